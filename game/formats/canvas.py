"""A piece of the unbounded plane that grows as a reader draws on it, but never past the limits."""

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.geometry import Area
from game.common.language import tr
from game.life.limits import check_size
from game.life.pattern import PatternError

_LEAST_SLACK = 16


def check_area(area: Area, line: int | None) -> None:
    """Raise PatternError, blaming that line, unless a board could hold the area."""
    try:
        check_size(area.height, area.width)
    except InputError as error:
        raise PatternError(
            tr("the cells up to here are too far apart: {cause}", cause=cause_of(error)), line
        ) from None


class Canvas:
    """A growing array of cells at any coordinates. `box` is the part that has been claimed, if any."""

    def __init__(self) -> None:
        self.box: Area | None = None
        self._room = Area(0, 0, 0, 0)
        self._cells = np.zeros((0, 0), np.uint8)

    def claim(self, box: Area, line: int | None) -> np.ndarray:
        """A view of that box to draw in. The size is checked, blaming `line`, before anything grows."""
        whole = box | self.box if self.box else box
        if whole != self.box:
            check_area(whole, line)
            if whole | self._room != self._room:
                self._grow(whole)
            self.box = whole
        return self._view(box)

    def dot(self, rows: np.ndarray, columns: np.ndarray, lines: np.ndarray) -> None:
        """Bring single cells to life; `lines` says where in the file each one was."""
        if rows.size == 0:
            return
        box = Area.between(int(rows.min()), int(columns.min()), int(rows.max()) + 1, int(columns.max()) + 1)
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

    def _view(self, box: Area) -> np.ndarray:
        return self._cells[box.moved(-self._room.top, -self._room.left).slices]

    def _grow(self, needed: Area) -> None:
        # Growing by a share of the size keeps the copying in step with the area.
        drawn = self.cells()
        if self.box is None:
            self._room = needed
        else:
            down, across = (max(side // 2, _LEAST_SLACK) for side in needed.shape)
            room = self._room
            self._room = Area.between(
                needed.top - down if needed.top < room.top else room.top,
                needed.left - across if needed.left < room.left else room.left,
                needed.bottom + down if needed.bottom > room.bottom else room.bottom,
                needed.right + across if needed.right > room.right else room.right,
            )
        self._cells = np.zeros(self._room.shape, np.uint8)
        if self.box:
            self._view(self.box)[:] = drawn
