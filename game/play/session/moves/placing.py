"""Where rectangles land on a board."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.life.world import World

Area = tuple[int, int, int, int]
"""Top, left, height and width."""

Window = tuple[slice, slice]


def overlap(start: int, length: int, first: int, end: int) -> tuple[slice, slice]:
    """The part of a span that lies from `first` to `end`: as a slice of the board, and of the span."""
    low, high = max(start, first), min(start + length, end)
    if high <= low:
        return slice(0, 0), slice(0, 0)
    return slice(low, high), slice(low - start, high - start)


def _spans(start: int, length: int, size: int, allowed: slice, wrap: bool) -> list[tuple[slice, slice]]:
    first, end, _ = allowed.indices(size)
    if not wrap:
        return [overlap(start, length, first, end)]
    return [overlap(start % size - lap, min(length, size), first, end) for lap in (0, size)]


def pieces(world: World, area: Area, wrap: bool) -> Iterator[tuple[Window, Window]]:
    """The parts of an area that fall on the living rows: each as a window on the board, and on the area.

    An area goes round a torus at most once, so it never covers itself.
    """
    top, left, height, width = area
    # The rows of a 1D board are time, which does not wrap.
    rows = _spans(top, height, world.height, world.living_rows, wrap and world.rule.dimensions == 2)
    columns = _spans(left, width, world.width, slice(None), wrap)
    for (board_rows, own_rows), (board_columns, own_columns) in product(rows, columns):
        yield (board_rows, board_columns), (own_rows, own_columns)


def _shift_to_middle(occupied: NDArray[np.generic], size: int) -> int:
    places = np.flatnonzero(occupied)
    first, last = (int(places[0]), int(places[-1])) if places.size else (0, occupied.size - 1)
    return (size - (last - first + 1)) // 2 - first


def centring(world: World, width: int, height: int) -> tuple[int, int]:
    """How far down and right the cells move to be centred on a board of another size."""
    if (width, height) == (world.width, world.height):
        return 0, 0
    living = world.cells[world.living_rows]
    right = _shift_to_middle(living.max(axis=0), width)
    if world.rule.dimensions == 1:
        return world.rule.living_rows(world.generation, height).start - world.living_rows.start, right
    return _shift_to_middle(living.max(axis=1), height), right
