"""Comparing boards up to a shift round wrapped edges. A shift is (dx, dy): right and down."""

from collections.abc import Callable
from math import gcd, isqrt, lcm

import numpy as np

Shift = tuple[int, int]


def shifted(cells: np.ndarray, shift: Shift) -> np.ndarray:
    """The cells moved round the torus."""
    return np.roll(cells, shift, axis=(1, 0))


def find_shift(
    before: np.ndarray, after: np.ndarray, check: Callable[[], None] = lambda: None
) -> Shift | None:
    """A shift that turns `before` into `after`, or None. Of several, it gives the shortest.

    `check` is called before each pass over the board, and may raise to cancel.
    """
    downs = _matching_turns(before, after, axis=1)
    acrosses = _matching_turns(before, after, axis=0) if downs.size else downs
    height, width = before.shape
    possible = np.ones((downs.size, acrosses.size), bool)
    while possible.any():
        check()
        rows = np.flatnonzero(possible.any(axis=1))
        nearest = possible.argmax(axis=1)[rows]
        best = np.argmin(abs(downs[rows]) + abs(acrosses[nearest]))
        dx, dy = int(acrosses[nearest[best]]), int(downs[rows[best]])
        wrong = shifted(before, (dx, dy)) != after
        if not wrong.any():
            return dx, dy
        # The cell that refutes this shift refutes most of the others too, for far less than trying them.
        row, column = divmod(int(wrong.argmax()), width)
        possible &= before[np.ix_((row - downs) % height, (column - acrosses) % width)] == after[row, column]
        row, column = (row - dy) % height, (column - dx) % width
        possible &= after[np.ix_((row + downs) % height, (column + acrosses) % width)] == before[row, column]
    return None


def shifts_to_return(cells: np.ndarray, shift: Shift, check: Callable[[], None] = lambda: None) -> int:
    """How many times the cells must be shifted to look as they do now. `check` is as for `find_shift`."""
    height, width = cells.shape
    dx, dy = shift
    lap = lcm(width // gcd(width, dx), height // gcd(height, dy))
    # A pattern that is itself repetitive is back sooner than a whole lap, after a number that divides it.
    divisors = {d for small in range(1, isqrt(lap) + 1) if lap % small == 0 for d in (small, lap // small)}
    for divisor in sorted(divisors - {1}):
        while lap % divisor == 0:
            check()
            fewer = lap // divisor
            if not np.array_equal(shifted(cells, (dx * fewer, dy * fewer)), cells):
                break
            lap = fewer
    return lap


def _matching_turns(before: np.ndarray, after: np.ndarray, axis: int) -> np.ndarray:
    """The moves, shortest first, that line up the boards' sums along an axis."""
    # The sums may overflow: they only have to be equal where the lines are.
    old, new = (cells.sum(axis, dtype=np.uint8).tobytes() for cells in (before, after))
    length, twice = len(old), new + new
    first = twice.find(old)
    if first < 0:
        return np.zeros(0, int)
    turns = np.arange(first, length, (old + old).find(old, 1))
    turns[turns > length // 2] -= length
    return turns[np.argsort(abs(turns), kind="stable")]
