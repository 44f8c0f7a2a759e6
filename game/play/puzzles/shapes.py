"""Sets of cells, which the puzzles share: their geometry, and gliders and spaceships in every phase."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from functools import cache
from itertools import product

import numpy as np

from game.common.geometry import Area, Cell

CellSet = frozenset[Cell]

PERIOD = 4
"""Of the glider and of all three ships."""

_GLIDER = ".O./..O/OOO"
_SHIPS = {
    "lwss": "O..O./....O/O...O/.OOOO",
    "mwss": "..O.../O...O./.....O/O....O/.OOOOO",
    "hwss": "..OO.../O....O./......O/O.....O/.OOOOOO",
}
SHIP_KINDS = tuple(_SHIPS)


class Heading(Enum):
    """A direction of travel, as (rows, columns). Ships go straight and gliders diagonally."""

    NORTH = (-1, 0)
    NORTH_EAST = (-1, 1)
    EAST = (0, 1)
    SOUTH_EAST = (1, 1)
    SOUTH = (1, 0)
    SOUTH_WEST = (1, -1)
    WEST = (0, -1)
    NORTH_WEST = (-1, -1)

    @property
    def label(self) -> str:
        """The spelling in level files, such as "north-east"."""
        return self.name.lower().replace("_", "-")


DIAGONALS = tuple(heading for heading in Heading if all(heading.value))
STRAIGHTS = tuple(heading for heading in Heading if not all(heading.value))


def shifted(cells: Iterable[Cell], rows: int, columns: int) -> CellSet:
    """The cells, moved down and right."""
    return frozenset((row + rows, column + columns) for row, column in cells)


def middle(cells: CellSet) -> Cell:
    """The middle of the cells' bounding box, rounded up and to the left."""
    top, left, height, width = Area.around(cells)
    return top + (height - 1) // 2, left + (width - 1) // 2


def cornered(cells: CellSet, row: int = 0, column: int = 0) -> CellSet:
    """The cells, moved so that their bounding box starts at that row and column."""
    top, left = Area.around(cells).corner
    return shifted(cells, row - top, column - left)


def as_array(cells: CellSet) -> np.ndarray:
    """The cells' bounding box, with ones where they are."""
    array = np.zeros(Area.around(cells).shape, np.uint8)
    array[*zip(*cornered(cells), strict=True)] = 1
    return array


def grown(cells: Iterable[Cell], reach: int) -> CellSet:
    """Every cell within `reach` king's moves of these."""
    around = tuple(product(range(-reach, reach + 1), repeat=2))
    return frozenset((row + down, column + right) for row, column in cells for down, right in around)


def step(cells: CellSet) -> CellSet:
    """One generation of Life. Small shapes are stepped here so that listing levels needs no compiler."""
    around = tuple(product((-1, 0, 1), repeat=2))
    counts = Counter((row + down, column + right) for row, column in cells for down, right in around)
    return frozenset(cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in cells))


def _drawn(art: str) -> CellSet:
    lines = enumerate(art.split("/"))
    return frozenset((row, column) for row, line in lines for column, mark in enumerate(line) if mark == "O")


def _phases(cells: CellSet) -> tuple[CellSet, ...]:
    phases = [cells]
    while len(phases) < PERIOD:
        phases.append(step(phases[-1]))
    return tuple(phases)


@cache
def glider_phases(heading: Heading) -> tuple[CellSet, ...]:
    """A glider's first four generations, launched with its centre on (0, 0)."""
    down, right = heading.value
    return _phases(
        frozenset((row * down, column * right) for row, column in shifted(_drawn(_GLIDER), -1, -1))
    )


@cache
def ship_phases(kind: str, heading: Heading) -> tuple[CellSet, ...]:
    """A ship's first four generations. The last two are mirror images of the first two."""
    down, right = heading.value
    eastward = _drawn(_SHIPS[kind])
    return _phases(
        frozenset((row, column * right) if right else (column * down, row) for row, column in eastward)
    )
