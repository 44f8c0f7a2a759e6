"""Cells and rectangles of cells. Rows always come before columns, except in a `Size`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Cell = tuple[int, int]
"""A row and a column."""

Size = tuple[int, int]
"""A width and a height, in the order in which people say them."""

Box = tuple[float | Fraction, float | Fraction, float | Fraction, float | Fraction]
"""A top, left, height and width that need not be whole cells. Far out, only a Fraction is exact."""

Pixel = tuple[int, int]
"""A place in a window, as x and y."""


class Area(NamedTuple):
    """A rectangle of cells, anywhere on the plane. It is empty if it has no height or no width."""

    top: int
    left: int
    height: int
    width: int

    @classmethod
    def between(cls, top: int, left: int, bottom: int, right: int) -> "Area":
        """The area with these edges, of which `bottom` and `right` are just outside it."""
        return cls(top, left, max(0, bottom - top), max(0, right - left))

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Area":
        """The smallest area that holds these cells, of which there is at least one."""
        rows, columns = zip(*cells, strict=True)
        return cls.between(min(rows), min(columns), max(rows) + 1, max(columns) + 1)

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.top + self.height

    @property
    def right(self) -> int:
        """The first column to its right."""
        return self.left + self.width

    @property
    def corner(self) -> Cell:
        """Its top left cell."""
        return self.top, self.left

    @property
    def shape(self) -> tuple[int, int]:
        """Its height and width, as an array's shape."""
        return self.height, self.width

    @property
    def cell_count(self) -> int:
        """How many cells it covers."""
        return self.height * self.width

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its index in an array whose first cell is (0, 0)."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def slices_in(self, outer: "Area") -> tuple[slice, slice]:
        """The index of the part that it shares with `outer`, in an array that covers `outer`."""
        return (self & outer).moved(-outer.top, -outer.left).slices

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is inside it."""
        return self.top <= cell[0] < self.bottom and self.left <= cell[1] < self.right

    def nearest(self, cell: Cell) -> Cell:
        """Its cell that is nearest to `cell`."""
        return min(max(cell[0], self.top), self.bottom - 1), min(max(cell[1], self.left), self.right - 1)

    def moved(self, down: int, across: int) -> "Area":
        """The same rectangle elsewhere."""
        return Area(self.top + down, self.left + across, self.height, self.width)

    def grown(self, margin: int) -> "Area":
        """The area with that many more cells on every side."""
        return Area(self.top - margin, self.left - margin, self.height + 2 * margin, self.width + 2 * margin)

    def aligned(self, step: int) -> "Area":
        """The smallest area that holds it and whose edges are all multiples of `step`."""
        top, left = self.top - self.top % step, self.left - self.left % step
        return Area.between(top, left, self.bottom + -self.bottom % step, self.right + -self.right % step)

    def __and__(self, other: "Area") -> "Area":
        """What the two share, which may be empty."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        return Area.between(top, left, min(self.bottom, other.bottom), min(self.right, other.right))

    def __or__(self, other: "Area") -> "Area":
        """The smallest area that holds both."""
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Area.between(top, left, max(self.bottom, other.bottom), max(self.right, other.right))


def whole_numbers(values: ArrayLike) -> np.ndarray:
    """Coordinates or counts as a new array: of int64 if they all fit, and otherwise of Python's integers."""
    try:
        return np.array(values, np.int64)
    except OverflowError:
        return np.array(values, object)


def live_bounds(cells: np.ndarray) -> Area | None:
    """The smallest area that holds every non-dead cell of an array, if it has any."""
    rows = np.flatnonzero(cells.any(axis=1))
    if rows.size == 0:
        return None
    columns = np.flatnonzero(cells[rows[0] : rows[-1] + 1].any(axis=0))
    return Area.between(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)
