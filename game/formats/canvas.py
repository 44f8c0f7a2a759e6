"""A piece of the unbounded plane that grows as a reader draws on it, but never past the limits."""

from typing import NamedTuple

import numpy as np

from game.common.errors import InputError
from game.life.limits import check_size
from game.life.pattern import PatternError

_LEAST_SLACK = 16


class Box(NamedTuple):
    """A rectangle of the plane; `bottom` and `right` are just outside it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        """Its height and width."""
        return self.bottom - self.top, self.right - self.left

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of this box in an array."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def joined(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        return Box(
            min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3])
        )

    def moved(self, down: int, across: int) -> "Box":
        """The same box elsewhere."""
        return Box(self.top + down, self.left + across, self.bottom + down, self.right + across)

    def check(self, line: int | None) -> None:
        """Raise PatternError, blaming that line, unless a board could hold the box."""
        try:
            check_size(*self.shape)
        except InputError as error:
            raise PatternError(f"the cells up to here are too far apart: {error}", line) from None


def bounds(cells: np.ndarray) -> Box | None:
    """The smallest box around the non-zero cells, if there are any."""
    rows = np.flatnonzero(cells.any(axis=1))
    if rows.size == 0:
        return None
    columns = np.flatnonzero(cells[rows[0] : rows[-1] + 1].any(axis=0))
    return Box(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)


class Canvas:
    """Cells drawn at any coordinates. `box` is the part that has been claimed, if any."""

    def __init__(self) -> None:
        self.box: Box | None = None
        self._room = Box(0, 0, 0, 0)
        self._cells = np.zeros((0, 0), np.uint8)

    def claim(self, box: Box, line: int | None) -> np.ndarray:
        """A view of that box to draw in. The size is checked, blaming `line`, before anything grows."""
        whole = box.joined(self.box) if self.box else box
        if whole != self.box:
            whole.check(line)
            if whole.joined(self._room) != self._room:
                self._grow(whole)
            self.box = whole
        return self._view(box)

    def dot(self, rows: np.ndarray, columns: np.ndarray, lines: np.ndarray) -> None:
        """Bring single cells to life; `lines` says where in the file each one was."""
        if rows.size == 0:
            return
        box = Box(int(rows.min()), int(columns.min()), int(rows.max()) + 1, int(columns.max()) + 1)
        try:
            self.claim(box, int(lines[0]))[rows - box.top, columns - box.left] = 1
        except PatternError:
            if rows.size == 1:
                raise
            # Halving finds the very line that passes the limit.
            for half in (slice(rows.size // 2), slice(rows.size // 2, None)):
                self.dot(rows[half], columns[half], lines[half])

    def cells(self) -> np.ndarray:
        """A view of everything that has been claimed."""
        return self._view(self.box) if self.box else self._cells

    def _view(self, box: Box) -> np.ndarray:
        return self._cells[box.moved(-self._room.top, -self._room.left).slices]

    def _grow(self, needed: Box) -> None:
        # Growing by a share of the size keeps the copying in step with the area.
        drawn = self.cells()
        if self.box is None:
            self._room = needed
        else:
            down, across = (max(side // 2, _LEAST_SLACK) for side in needed.shape)
            room = self._room
            self._room = Box(
                needed.top - down if needed.top < room.top else room.top,
                needed.left - across if needed.left < room.left else room.left,
                needed.bottom + down if needed.bottom > room.bottom else room.bottom,
                needed.right + across if needed.right > room.right else room.right,
            )
        self._cells = np.zeros(self._room.shape, np.uint8)
        if self.box:
            self._view(self.box)[:] = drawn
