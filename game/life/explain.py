"""Explanations of what happens next to a cell, in words that come from the rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, Cell
from game.common.language import ngettext, numeral, tr
from game.life.rules import Rule
from game.life.rules.families import WideCounts
from game.life.rules.hensel import CENTRE
from game.life.universe import Universe

_FEWER_NEIGHBOURS = {
    4: tr("{text} (only the four at its sides count)"),
    6: tr("{text} (a hexagon has six)"),
}


@dataclass(frozen=True)
class Explanation:
    """A cell's fate. On a 1D board's newest row, `next_state` is the state of the cell written below it."""

    # The (row, column) of each cell that counts, as often as it counts: twice, on a narrow enough torus.
    neighbours: list[Cell]
    live_neighbours: int
    next_state: int
    text: str
    # Under a rule table, the neighbours that decide. Otherwise the live ones do.
    deciding: list[Cell] | None = None
    # A wide neighbourhood, in place of `neighbours`: how far each of its rows reaches to either side.
    half_widths: list[int] = field(default_factory=list)


def explain(world: Universe, row: int, column: int, fed: bool = False) -> Explanation:
    """Say what the next generation does to a cell."""
    if (extent := world.extent) and not extent.holds((row, column)):
        raise InputError(f"row {row}, column {column} is not on the {extent.width} × {extent.height} board")
    if world.rule.rows_are_time:
        return _explain_line(world, row, column)
    if counts := world.rule.wide_counts:
        return _explain_wide(world, row, column, counts)
    if world.rule.tree:
        return _explain_table(world, row, column)
    return _explain_square(world, row, column, fed)


def coming_changes(world: Universe, area: Area, fed: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Which cells of an area the next generation will count as births, and which as deaths."""
    acting = np.zeros(area.shape, bool)
    acting[world.clip(area).slices_in(area)] = True
    if not world.rule.has_table:
        now, later = world.window(*area) != 0, _next_states(world, area) != 0
        return acting & later & ~now, acting & now & ~later
    rule, bordered = _acting_rule(world, fed), world.window(*area.grown(1), tiled=True)
    states, alive = bordered[1:-1, 1:-1], (bordered == 1).astype(np.uint16)
    triples = alive[:, :-2] | alive[:, 1:-1] << 1 | alive[:, 2:] << 2
    lives = rule.table.view(bool).take(triples[:-2] | triples[1:-1] << 3 | triples[2:] << 6)
    last_state = states == rule.states - 1
    return acting & (states == 0) & lives, acting & last_state & ~(lives & (states == 1))


def _next_states(world: Universe, area: Area) -> np.ndarray:
    reach = world.rule.reach
    around = world.window(*area.grown(reach), tiled=True)
    return world.rule.stepper.evolve(around, 1, False)[reach:-reach, reach:-reach]


def _explain_table(world: Universe, row: int, column: int) -> Explanation:
    rule, square = world.rule, world.window(row - 1, column - 1, 3, 3, tiled=True)
    later = _next_states(world, Area(row, column, 1, 1)).item()
    reason = rule.reason(square, later)
    assert reason is not None
    verdict = tr("Stays {state}") if later == square[1, 1] else tr("Becomes {state}")
    text = _sentence(verdict.format(state=rule.state_name(later)), reason.words)
    neighbours, deciding = (
        _cells_at(world, row, column, each) for each in (rule.neighbourhood, reason.deciding)
    )
    count = sum(bool(square[1 + down, 1 + across]) for down, across in rule.neighbourhood)
    return Explanation(neighbours, count, later, _noting_edge(world, (row, column), text), deciding)


def _explain_wide(world: Universe, row: int, column: int, counts: WideCounts) -> Explanation:
    rule, reach = world.rule, world.rule.reach
    around = world.window(*Area(row, column, 1, 1).grown(reach), tiled=True)
    inside = np.abs(np.arange(-reach, reach + 1)) <= np.array(counts.half_widths)[:, None]
    state = int(around[reach, reach])
    others = int(np.count_nonzero(around[inside] == 1)) - (state == 1)
    if state > 1:
        return Explanation(
            [], others, (state + 1) % rule.states, _fading(rule, state), None, counts.half_widths
        )
    with_itself = state == 1 and counts.counts_itself
    count, wanted = others + with_itself, counts.survival if state else counts.birth
    verdict, later = _verdict(rule, state, count in wanted)
    found = ngettext(
        "{count:,} live cell within {reach}", "{count:,} live cells within {reach}", count, reach=reach
    )
    found = tr("{found}, counting itself", found=found) if with_itself else found
    needs = (
        tr("{found}; survival needs {least:,} to {most:,}")
        if state
        else tr("{found}; birth needs {least:,} to {most:,}")
    )
    text = _sentence(verdict, needs.format(found=found, least=wanted[0], most=wanted[-1]))
    return Explanation([], others, later, _noting_edge(world, (row, column), text), None, counts.half_widths)


def _cells_at(world: Universe, row: int, column: int, offsets: Iterable[Cell]) -> list[Cell]:
    around = (_on_board(world, row + down, column + across) for down, across in offsets)
    return [cell for cell in around if cell]


def _noting_edge(world: Universe, cell: Cell, text: str) -> str:
    at_edge = world.extent and not world.extent.grown(-world.rule.reach).holds(cell)
    return _with_edge_note(world, text) if at_edge else text


def _fading(rule: Rule, state: int) -> str:
    left = rule.states - state
    fading = ngettext(
        "it will be gone in {generations} generation, whatever its neighbours do",
        "it will be gone in {generations} generations, whatever its neighbours do",
        left,
        generations=left,
    )
    faded = _sentence(tr("Dies"), tr("it has finished fading"))
    return _sentence(tr("Keeps fading"), fading) if left > 1 else faded


def _verdict(rule: Rule, state: int, lives: bool) -> tuple[str, int]:
    """What becomes of a dead or live cell, in words and as a state."""
    if lives:
        return tr("Survives") if state else tr("Is born"), 1
    if state:
        return (tr("Starts to fade"), 2) if rule.dying_states else (tr("Dies"), 0)
    return tr("Stays dead"), 0


def _acting_rule(world: Universe, fed: bool) -> Rule:
    return world.rule.fed() if fed and world.rule.can_feed else world.rule


def _on_board(world: Universe, row: int, column: int) -> Cell | None:
    """Where a position falls on the board, or None beyond a dead edge."""
    extent = world.extent
    if extent and world.surface:
        rows, columns, found = world.surface.locate(np.array(row), np.array(column), extent.shape)
        return (int(rows), int(columns)) if found else None
    cell = (row % extent.height, column % extent.width) if extent else (row, column)
    return cell if world.wrap or cell == (row, column) else None


def _with_edge_note(world: Universe, text: str) -> str:
    if world.surface:
        return tr("{text} (at the edge of the {surface})", text=text, surface=world.surface.name)
    if world.wrap:
        return tr("{text} (the edges wrap round)", text=text)
    return tr("{text} (beyond the edge, all is dead)", text=text)


def _sentence(verdict: str, reason: str) -> str:
    return tr("{verdict}: {reason}", verdict=verdict, reason=reason)


def _neighbours(count: int) -> str:
    return ngettext("{count} neighbour", "{count} neighbours", count)


def _state_name(state: int) -> str:
    return tr("alive") if state else tr("dead")


def _explain_square(world: Universe, row: int, column: int, fed: bool) -> Explanation:
    states = world.window(row - 1, column - 1, 3, 3, tiled=True).ravel().tolist()
    rule, state = _acting_rule(world, fed), states[4]
    bits = sum(1 << bit for bit, each in enumerate(states) if each == 1)
    neighbours = _cells_at(world, row, column, rule.neighbourhood)
    count = (bits & _counted_bits(rule)).bit_count()

    if state > 1:
        return Explanation(neighbours, count, (state + 1) % rule.states, _fading(rule, state))

    lives = bool(rule.table[bits])
    verdict, next_state = _verdict(rule, state, lives)
    if lives and not world.rule.table[bits]:
        reason: str = tr("with feeding, {neighbours} will do", neighbours=_neighbours(count))
    else:
        reason = _reason(rule, state, count, lives)
        if fed and not lives:
            reason = tr("{reason}, even with feeding", reason=reason)
    text = _sentence(verdict, reason)
    if max(states) > 1:
        text = tr("{text} (fading cells do not count)", text=text)
    if note := _FEWER_NEIGHBOURS.get(len(rule.neighbourhood)):
        text = note.format(text=text)
    return Explanation(neighbours, count, next_state, _noting_edge(world, (row, column), text))


def _counted_bits(rule: Rule) -> int:
    """The bits of a 3 × 3 square that are the centre's neighbours."""
    return sum(1 << 3 * (down + 1) + across + 1 for down, across in rule.neighbourhood)


def _reason(rule: Rule, state: int, count: int, lives: bool) -> str:
    """Why a dead (0) or live (1) cell with `count` neighbours lives, or does not."""
    living = np.flatnonzero(rule.table)
    possible = np.unique(
        np.bitwise_count(living[living & CENTRE == CENTRE * state] & _counted_bits(rule))
    ).tolist()
    fields = {"neighbours": _neighbours(count)}
    if count in (rule.survival if state else rule.birth):
        reason = tr("{neighbours} is just right")
    elif count in possible and lives:
        reason = tr("it has {neighbours}, in an arrangement that this rule accepts")
    elif count in possible:
        reason = tr("it has {neighbours}, but not in an arrangement that this rule accepts")
    elif not possible:
        reason = tr("no cell survives under this rule") if state else tr("no cell is born under this rule")
    elif state and count < possible[0]:
        reason = tr("{neighbours} is loneliness")
    elif state and count > possible[-1]:
        reason = tr("{neighbours} is overcrowding")
    else:
        *others, last = map(str, possible)
        fields["counts"] = tr("{others} or {last}", others=", ".join(others), last=last) if others else last
        survival = tr("it has {neighbours}, and survival needs {counts}")
        reason = survival if state else tr("it has {neighbours}, and birth needs {counts}")
    return reason.format(**fields)


def _explain_line(world: Universe, row: int, column: int) -> Explanation:
    line = world.living_area
    assert line is not None
    newest, state = line.top, world.window(row, column, 1, 1).item()
    generation = numeral(world.generation + row - newest)
    if row > newest + 1:
        text: str = tr("Not written yet: this row is for generation {generation}", generation=generation)
        return Explanation([], 0, 0, text)

    parent_row = row if row == newest else max(row - 1, 0)
    parents = [_on_board(world, parent_row, column + across) for across in (-1, 0, 1)]
    left, centre, right = world.window(parent_row, column - 1, 1, 3, tiled=True)[0].tolist()
    outcome = world.rule.number >> (4 * left + 2 * centre + right) & 1
    if row < newest and (row == 0 or outcome != state):
        # Its parents have scrolled away, or it was drawn by hand or made by another rule.
        past = tr("Was {outcome} in generation {generation}: only the newest row still acts")
        return Explanation([], 0, state, past.format(outcome=_state_name(state), generation=generation))

    states = {"left": left, "centre": centre, "right": right, "outcome": outcome}
    names = {key: _state_name(each) for key, each in states.items()}
    case = tr("rule {rule} turns {left}, {centre}, {right} into {outcome}", rule=world.rule.number, **names)
    if row < newest:
        sentence = tr("Was {outcome} in generation {generation}: {case}")
    elif row == newest:
        sentence = tr("The cell below will be {outcome}: {case}")
    else:
        sentence = tr("Will be {outcome}: {case}")
    text = sentence.format(outcome=names["outcome"], case=case, generation=generation)
    if column in (0, line.right - 1):
        text = _with_edge_note(world, text)
    neighbours = [cell for cell in (parents[::2] if row == newest else parents) if cell]
    return Explanation(neighbours, left + right + centre * (row != newest), outcome, text)
