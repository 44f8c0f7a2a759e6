"""What happens next to a cell, and why, in words that come from the rule."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Cell
from game.common.language import ngettext, tr
from game.life.rules import Rule
from game.life.world import World

_CENTRE = 1 << 4
_BLOCK = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


@dataclass(frozen=True)
class Explanation:
    """A cell's fate. On a 1D board's newest row, `next_state` is the state of the cell written below it."""

    # The (row, column) of each cell that counts, as often as it counts: twice, on a narrow enough torus.
    neighbours: list[Cell]
    live_neighbours: int
    next_state: int
    text: str


def explain(world: World, row: int, column: int, fed: bool = False) -> Explanation:
    """Say what the next generation does to a cell."""
    if not (0 <= row < world.height and 0 <= column < world.width):
        raise InputError(f"row {row}, column {column} is not on the {world.width} × {world.height} board")
    if world.rule.dimensions == 1:
        return _explain_line(world, row, column)
    return _explain_plane(world, row, column, fed)


def coming_changes(
    world: World, rows: slice, columns: slice, fed: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Which of `world.cells[rows, columns]` the next generation will count as births, and which as deaths."""
    rule = _acting_rule(world, fed)
    states = world.cells[rows, columns]
    row_numbers, left = np.arange(world.height)[rows], columns.indices(world.width)[0]
    if {rows.step, columns.step} - {None, 1}:
        raise InputError("the region must be a solid rectangle, so its slices can have no step")
    if states.size == 0:
        return np.zeros(states.shape, bool), np.zeros(states.shape, bool)
    alive = _alive_with_border(world, row_numbers[0], left, *states.shape)
    triples = alive[:, :-2] | alive[:, 1:-1] << 1 | alive[:, 2:] << 2
    lives = rule.table.view(bool).take(triples[:-2] | triples[1:-1] << 3 | triples[2:] << 6)
    living = world.living_rows
    acting = ((living.start <= row_numbers) & (row_numbers < living.stop))[:, None]
    last_legs = states == rule.states - 1
    return acting & (states == 0) & lives, acting & last_legs & ~(lives & (states == 1))


def _acting_rule(world: World, fed: bool) -> Rule:
    return _fed(world.rule) if fed and world.rule.can_feed else world.rule


@lru_cache(maxsize=4)
def _fed(rule: Rule) -> Rule:
    """The fed rule, kept because the lens asks at every frame and its table is slow to make."""
    return rule.fed()


def _alive_with_border(world: World, top: int, left: int, height: int, width: int) -> np.ndarray:
    """1 for each live cell of a region and of the ring of cells round it."""
    rows, columns = np.arange(top - 1, top + height + 1), np.arange(left - 1, left + width + 1)
    # Cutting the columns first keeps the cost to that of the region, however wide the board.
    inner = world.cells[:, left : left + width]
    sides = world.cells[np.ix_(rows % world.height, columns[[0, -1]] % world.width)]
    states = np.hstack([sides[:, :1], inner[rows % world.height], sides[:, 1:]])
    alive = (states == 1).astype(np.uint16)
    if not world.wrap:
        alive[(rows < 0) | (rows >= world.height)] = 0
        alive[:, (columns < 0) | (columns >= world.width)] = 0
    return alive


def _on_board(world: World, row: int, column: int) -> Cell | None:
    """Where a position falls on the board, or None beyond a dead edge."""
    cell = row % world.height, column % world.width
    return cell if world.wrap or cell == (row, column) else None


def _with_edge_note(world: World, text: str) -> str:
    if world.wrap:
        return tr("{text} (the edges wrap round)", text=text)
    return tr("{text} (beyond the edge, all is dead)", text=text)


def _sentence(verdict: str, reason: str) -> str:
    return tr("{verdict}: {reason}", verdict=verdict, reason=reason)


def _neighbours(count: int) -> str:
    return ngettext("{count} neighbour", "{count} neighbours", count)


def _state_name(state: int) -> str:
    return tr("alive") if state else tr("dead")


def _explain_plane(world: World, row: int, column: int, fed: bool) -> Explanation:
    rule, state = _acting_rule(world, fed), int(world.cells[row, column])
    block = [_on_board(world, row + down, column + across) for down, across in _BLOCK]
    bits = sum(1 << bit for bit, cell in enumerate(block) if cell and world.cells[cell] == 1)
    neighbours = [cell for cell in block[:4] + block[5:] if cell]
    count = (bits & ~_CENTRE).bit_count()

    if state > 1:
        left = rule.states - state
        fading = ngettext(
            "it will be gone in {generations} generation, whatever its neighbours do",
            "it will be gone in {generations} generations, whatever its neighbours do",
            left,
            generations=left,
        )
        faded = _sentence(tr("Dies"), tr("it has finished fading"))
        text = _sentence(tr("Keeps fading"), fading) if left > 1 else faded
        return Explanation(neighbours, count, (state + 1) % rule.states, text)

    lives = bool(rule.table[bits])
    if lives:
        verdict, next_state = tr("Survives") if state else tr("Is born"), 1
    elif state:
        verdict, next_state = (tr("Starts to fade"), 2) if rule.states > 2 else (tr("Dies"), 0)
    else:
        verdict, next_state = tr("Stays dead"), 0
    if lives and not world.rule.table[bits]:
        reason = tr("with feeding, {neighbours} will do", neighbours=_neighbours(count))
    else:
        reason = _reason(rule, state, count, lives)
        if fed and not lives:
            reason = tr("{reason}, even with feeding", reason=reason)
    text = _sentence(verdict, reason)
    if any(world.cells[cell] > 1 for cell in neighbours):
        text = tr("{text} (fading cells do not count)", text=text)
    if row in (0, world.height - 1) or column in (0, world.width - 1):
        text = _with_edge_note(world, text)
    return Explanation(neighbours, count, next_state, text)


def _reason(rule: Rule, state: int, count: int, lives: bool) -> str:
    """Why a dead (0) or live (1) cell with `count` neighbours lives, or does not."""
    living = np.flatnonzero(rule.table)
    possible = np.unique(np.bitwise_count(living[living & _CENTRE == _CENTRE * state]) - state).tolist()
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


def _explain_line(world: World, row: int, column: int) -> Explanation:
    newest, state = world.living_rows.start, int(world.cells[row, column])
    generation = f"{world.generation + row - newest:,}"
    if row > newest + 1:
        text: str = tr("Not written yet: this row is for generation {generation}", generation=generation)
        return Explanation([], 0, 0, text)

    parent_row = row if row == newest else max(row - 1, 0)
    parents = [_on_board(world, parent_row, column + across) for across in (-1, 0, 1)]
    left, centre, right = (int(world.cells[cell]) if cell else 0 for cell in parents)
    outcome = world.rule.number >> (4 * left + 2 * centre + right) & 1
    if row < newest and (row == 0 or outcome != state):
        # Its parents have scrolled away, or it was drawn by hand or made by another rule.
        past = tr("Was {outcome} in generation {generation}: only the newest row still acts")
        return Explanation([], 0, state, past.format(outcome=_state_name(state), generation=generation))

    states = {"left": left, "centre": centre, "right": right, "outcome": outcome}
    names = {field: _state_name(each) for field, each in states.items()}
    case = tr("rule {rule} turns {left}, {centre}, {right} into {outcome}", rule=world.rule.number, **names)
    if row < newest:
        sentence = tr("Was {outcome} in generation {generation}: {case}")
    elif row == newest:
        sentence = tr("The cell below will be {outcome}: {case}")
    else:
        sentence = tr("Will be {outcome}: {case}")
    text = sentence.format(outcome=names["outcome"], case=case, generation=generation)
    if column in (0, world.width - 1):
        text = _with_edge_note(world, text)
    neighbours = [cell for cell in (parents[::2] if row == newest else parents) if cell]
    return Explanation(neighbours, sum(int(world.cells[cell]) for cell in neighbours), outcome, text)
