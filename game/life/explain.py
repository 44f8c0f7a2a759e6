"""What happens next to a cell, and why, in words that come from the rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter

import numpy as np

from game.common.errors import InputError
from game.life.rules import Rule
from game.life.world import World

# Every word of an explanation. A translation may replace any of them, and use the same {fields}.
TEXTS = {
    "sentence": "{verdict}: {reason}",
    # Verdicts
    "born": "Is born",
    "survives": "Survives",
    "dies": "Dies",
    "stays_dead": "Stays dead",
    "starts_fading": "Starts to fade",
    "fades": "Keeps fading",
    # Reasons
    "just_right": "{neighbours} is just right",
    "loneliness": "{neighbours} is loneliness",
    "overcrowding": "{neighbours} is overcrowding",
    "survival_needs": "it has {neighbours}, and survival needs {counts}",
    "birth_needs": "it has {neighbours}, and birth needs {counts}",
    "nothing_survives": "no cell survives under this rule",
    "nothing_born": "no cell is born under this rule",
    "right_arrangement": "it has {neighbours}, in an arrangement that this rule accepts",
    "wrong_arrangement": "it has {neighbours}, but not in an arrangement that this rule accepts",
    "fed": "with feeding, {neighbours} will do",
    "even_when_fed": "{reason}, even with feeding",
    "fading": "it will be gone in {generations} generations, whatever its neighbours do",
    "faded": "it has finished fading",
    # Notes that follow the sentence
    "dead_edge": "{text} (beyond the edge, all is dead)",
    "wrapped_edge": "{text} (the edges wrap round)",
    "fading_neighbours": "{text} (fading cells do not count)",
    # Numbers
    "no_neighbours": "0 neighbours",
    "one_neighbour": "1 neighbour",
    "neighbours": "{count} neighbours",
    "or": "{others} or {last}",
    # 1D, where a cell and the two beside it decide the cell below
    "alive": "alive",
    "dead": "dead",
    "case": "rule {rule} turns {left}, {centre}, {right} into {outcome}",
    "newest_row": "The cell below will be {outcome}: {case}",
    "next_row": "Will be {outcome}: {case}",
    "past_row": "Was {outcome} in generation {generation}: {case}",
    "past_row_unexplained": "Was {outcome} in generation {generation}: only the newest row still acts",
    "future_row": "Not written yet: this row is for generation {generation}",
}

_CENTRE = 1 << 4
_BLOCK = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]

Cell = tuple[int, int]


@dataclass(frozen=True)
class Explanation:
    """A cell's fate. On a 1D board's newest row, `next_state` is the state of the cell written below it."""

    # The (row, column) of each cell that counts, as often as it counts: twice, on a narrow enough torus.
    neighbours: list[Cell]
    live_neighbours: int
    next_state: int
    text: str


def explain(
    world: World, row: int, column: int, fed: bool = False, texts: Mapping[str, str] | None = None
) -> Explanation:
    """Say what the next generation does to a cell. `texts` replaces any of the wording in TEXTS."""
    if not (0 <= row < world.height and 0 <= column < world.width):
        raise InputError(f"row {row}, column {column} is not on the {world.width} × {world.height} board")
    words = _Words({**TEXTS, **(texts or {})})
    if world.rule.dimensions == 1:
        return _explain_line(world, row, column, words)
    return _explain_plane(world, row, column, fed, words)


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


def check_text(key: str, text: str, originals: Mapping[str, str] = TEXTS) -> None:
    """Raise ValueError, naming the cause, unless `text` can stand in for `originals[key]`."""
    if key not in originals:
        raise InputError(f"there is no text called {key!r}")
    allowed = _fields(originals[key])
    try:
        unknown = _fields(text) - allowed
    except ValueError:
        raise InputError("a brace has no partner; write {{ or }} for a brace itself") from None
    if unknown:
        offer = f"only {', '.join(sorted(allowed))}" if allowed else "no fields"
        raise InputError(f"{min(unknown)} is unknown; this text can use {offer}")


def _fields(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


@dataclass(frozen=True)
class _Words:
    texts: Mapping[str, str]

    def __call__(self, key: str, **fields: object) -> str:
        return self.texts[key].format(**fields)

    def neighbours(self, count: int) -> str:
        return self({0: "no_neighbours", 1: "one_neighbour"}.get(count, "neighbours"), count=count)

    def any_of(self, counts: list[int]) -> str:
        *others, last = map(str, counts)
        return self("or", others=", ".join(others), last=last) if others else last

    def state(self, alive: int) -> str:
        return self("alive" if alive else "dead")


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


def _with_edge_note(world: World, text: str, words: _Words) -> str:
    return words("wrapped_edge" if world.wrap else "dead_edge", text=text)


def _explain_plane(world: World, row: int, column: int, fed: bool, words: _Words) -> Explanation:
    rule, state = _acting_rule(world, fed), int(world.cells[row, column])
    block = [_on_board(world, row + down, column + across) for down, across in _BLOCK]
    bits = sum(1 << bit for bit, cell in enumerate(block) if cell and world.cells[cell] == 1)
    neighbours = [cell for cell in block[:4] + block[5:] if cell]
    count = (bits & ~_CENTRE).bit_count()

    if state > 1:
        left = rule.states - state
        verdict, reason = ("fades", "fading") if left > 1 else ("dies", "faded")
        text = words("sentence", verdict=words(verdict), reason=words(reason, generations=left))
        return Explanation(neighbours, count, (state + 1) % rule.states, text)

    lives = bool(rule.table[bits])
    if lives:
        verdict, next_state = "survives" if state else "born", 1
    elif state:
        verdict, next_state = ("starts_fading", 2) if rule.states > 2 else ("dies", 0)
    else:
        verdict, next_state = "stays_dead", 0
    if lives and not world.rule.table[bits]:
        reason = words("fed", neighbours=words.neighbours(count))
    else:
        reason = _reason(rule, state, count, lives, words)
        if fed and not lives:
            reason = words("even_when_fed", reason=reason)
    text = words("sentence", verdict=words(verdict), reason=reason)
    if any(world.cells[cell] > 1 for cell in neighbours):
        text = words("fading_neighbours", text=text)
    if row in (0, world.height - 1) or column in (0, world.width - 1):
        text = _with_edge_note(world, text, words)
    return Explanation(neighbours, count, next_state, text)


def _reason(rule: Rule, state: int, count: int, lives: bool, words: _Words) -> str:
    """Why a dead (0) or live (1) cell with `count` neighbours lives, or does not."""
    living = np.flatnonzero(rule.table)
    possible = np.unique(np.bitwise_count(living[living & _CENTRE == _CENTRE * state]) - state).tolist()
    neighbours = words.neighbours(count)
    if count in (rule.survival if state else rule.birth):
        return words("just_right", neighbours=neighbours)
    if count in possible:
        return words("right_arrangement" if lives else "wrong_arrangement", neighbours=neighbours)
    if not possible:
        return words("nothing_survives" if state else "nothing_born")
    if state and not possible[0] < count < possible[-1]:
        return words("loneliness" if count < possible[0] else "overcrowding", neighbours=neighbours)
    needs = "survival_needs" if state else "birth_needs"
    return words(needs, neighbours=neighbours, counts=words.any_of(possible))


def _explain_line(world: World, row: int, column: int, words: _Words) -> Explanation:
    newest, state = world.living_rows.start, int(world.cells[row, column])
    generation = f"{world.generation + row - newest:,}"
    if row > newest + 1:
        return Explanation([], 0, 0, words("future_row", generation=generation))

    parent_row = row if row == newest else max(row - 1, 0)
    parents = [_on_board(world, parent_row, column + across) for across in (-1, 0, 1)]
    left, centre, right = (int(world.cells[cell]) if cell else 0 for cell in parents)
    outcome = world.rule.number >> (4 * left + 2 * centre + right) & 1
    if row < newest and (row == 0 or outcome != state):
        # Its parents have scrolled away, or it was drawn by hand or made by another rule.
        text = words("past_row_unexplained", outcome=words.state(state), generation=generation)
        return Explanation([], 0, state, text)

    states = {"left": left, "centre": centre, "right": right, "outcome": outcome}
    case = words("case", rule=world.rule.number, **{name: words.state(on) for name, on in states.items()})
    key = "past_row" if row < newest else "newest_row" if row == newest else "next_row"
    text = words(key, outcome=words.state(outcome), case=case, generation=generation)
    if column in (0, world.width - 1):
        text = _with_edge_note(world, text, words)
    neighbours = [cell for cell in (parents[::2] if row == newest else parents) if cell]
    return Explanation(neighbours, sum(int(world.cells[cell]) for cell in neighbours), outcome, text)
