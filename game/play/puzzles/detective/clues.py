"""What one cell of the next generation tells about the nine cells that made it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from game.common.geometry import Area, Cell
from game.life.rules import LIFE

Known = Mapping[Cell, bool]
"""Whether each cell is alive. A hidden cell is absent."""


def lives(alive: bool, neighbours: int) -> bool:
    """Whether Life leaves a cell alive next."""
    return neighbours in (LIFE.survival if alive else LIFE.birth)


@cache
def _forced(centre: bool | None, alive: int, hidden: int, result: bool) -> tuple[bool | None, ...] | None:
    """What the centre, and every hidden neighbour, must be: None for either. None alone if nothing fits."""
    ways = [
        (state, more)
        for state in ((False, True) if centre is None else (centre,))
        for more in range(hidden + 1)
        if lives(state, alive + more) == result
    ]
    if not ways:
        return None
    states, counts = {state for state, _ in ways}, {more for _, more in ways}
    around = False if counts == {0} else True if counts == {hidden} else None
    return states.pop() if len(states) == 1 else None, around


class Clues:
    """The next generation of a board with dead cells beyond its edges. Each of its cells is a clue."""

    def __init__(self, after: Known) -> None:
        self.after, self.area = after, Area.around(after)
        self.neighbours = {cell: [each for each in _ring(cell) if each in after] for cell in after}

    def around(self, clue: Cell, known: Known) -> tuple[int, list[Cell]]:
        """How many of a clue's neighbours are known to be alive, and which are hidden."""
        neighbours = self.neighbours[clue]
        return sum(known.get(each, False) for each in neighbours), [n for n in neighbours if n not in known]

    def settled_by(self, clue: Cell, known: Known) -> dict[Cell, bool] | None:
        """The hidden cells that this clue alone decides, or None if it can no longer come true."""
        alive, hidden = self.around(clue, known)
        forced = _forced(known.get(clue), alive, len(hidden), self.after[clue])
        if forced is None:
            return None
        centre, others = forced
        settled = {} if others is None else dict.fromkeys(hidden, others)
        return settled if centre is None or clue in known else {clue: centre, **settled}

    def broken(self, known: Known) -> list[Cell]:
        """The clues that can no longer come true."""
        return [clue for clue in self.after if self.settled_by(clue, known) is None]

    def deductions(self, known: Known, first: Iterable[Cell] = ()) -> Iterator[dict[Cell, bool]]:
        """Everything that follows, a clue at a time and with no guess, starting with the `first` clues."""
        known, waiting = dict(known), deque([*first, *self.after])
        while waiting:
            if settled := self.settled_by(waiting.popleft(), known):
                known |= settled
                yield settled
                for cell in settled:
                    waiting.extendleft([cell, *self.neighbours[cell]])

    def deduce(self, known: Known) -> dict[Cell, bool]:
        """The known cells with all that follows from them."""
        return {**known, **{cell: state for step in self.deductions(known) for cell, state in step.items()}}


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in LIFE.neighbourhood]
