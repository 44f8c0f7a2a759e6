"""The canvases that readers draw on: one within the limits of a board, and one with no such limits."""

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.geometry import Area, Cell, whole_numbers
from game.common.language import tr
from game.life.limits import check_size
from game.life.pattern import PatternError
from game.life.plane.budget import memory_budget, over_budget
from game.life.plane.plane import Plane
from game.life.rules import Rule

_LEAST_SLACK = 16
_BYTES_A_RUN = 64  # while it is read and a plane is built from it
_RUNS_A_PATCH = 8  # what a small array weighs


class BeyondBoardError(PatternError):
    """A file whose cells no board could hold, though the endless plane might."""


def check_budget(needed: int, line: int | None) -> None:
    """Raise PatternError, blaming that line, if a file needs more bytes than the plane may have."""
    if needed > memory_budget():
        raise PatternError(cause_of(over_budget()), line)


def check_area(area: Area, line: int | None) -> None:
    """Raise PatternError, blaming that line, unless a board could hold the area."""
    try:
        check_size(area.height, area.width)
    except InputError as error:
        raise BeyondBoardError(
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
        box = box_around(rows, columns)
        try:
            self.claim(box, int(lines[0]))[rows - box.top, columns - box.left] = 1
        except PatternError:
            if rows.size == 1:
                raise
            # Halving finds the very line that passes the limit.
            for half in (slice(rows.size // 2), slice(rows.size // 2, None)):
                self.dot(rows[half], columns[half], lines[half])

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been drawn."""
        return self.box is None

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


class EndlessCanvas(Canvas):
    """A canvas that keeps what a board could not hold as runs. `overflow` is then why it could not."""

    def __init__(self) -> None:
        super().__init__()
        self.overflow: BeyondBoardError | None = None
        self._runs: list[tuple[np.ndarray, ...]] = []
        self._patches: list[tuple[Area, np.ndarray]] = []
        self._count = 0

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been drawn, in the array or beyond it."""
        return self.box is None and self.overflow is None

    def overflows(self, box: Area) -> bool:
        """Whether cells in that box must be kept as runs, as all later ones then are."""
        if self.overflow is None:
            try:
                check_area(box | (self.box or box), None)
            except BeyondBoardError as error:
                self.overflow = error
        return self.overflow is not None

    def claim(self, box: Area, line: int | None) -> np.ndarray:
        """An array for that box, to draw in."""
        if not self.overflows(box):
            return super().claim(box, line)
        self._spend(box.cell_count + _RUNS_A_PATCH, line)
        self._patches.append((box, np.zeros(box.shape, np.uint8)))
        return self._patches[-1][1]

    def dot(self, rows: np.ndarray, columns: np.ndarray, lines: np.ndarray) -> None:
        """Bring single cells to life, wherever they are."""
        if rows.size and self.overflows(box_around(rows, columns)):
            self.add_runs(rows, columns, np.ones(len(rows), np.int64), np.ones(len(rows), np.uint8))
        else:
            super().dot(rows, columns, lines)

    def add_runs(
        self, rows: np.ndarray, columns: np.ndarray, lengths: np.ndarray, states: np.ndarray
    ) -> None:
        """Keep runs of cells, each starting at a row and a column."""
        self._spend(len(rows), None)
        self._runs.append((rows, columns, lengths, states))

    def expect_runs(self, count: int) -> None:
        """Raise PatternError now if that many more runs would pass the memory budget."""
        check_budget((self._count + count) * _BYTES_A_RUN, None)

    def states(self) -> np.ndarray:
        """The states that have been drawn, perhaps more than once each."""
        return np.concatenate([np.unique(self.cells()), *(np.unique(runs[-1]) for runs in self._runs)])

    def plane(self, states: np.ndarray, rule: Rule, generation: int, position: Cell) -> Plane:
        """Everything drawn, with the canvas's (0, 0) at `position`. `states` says what each state becomes."""
        parts = list(self._runs)
        for box, cells in self._patches:
            rows, columns = np.nonzero(cells)
            parts.append(
                (_moved(rows, box.top), _moved(columns, box.left), np.ones_like(rows), cells[cells > 0])
            )
        rows, columns, lengths, drawn = map(np.concatenate, zip(*parts, strict=True))
        kept = states[drawn] != 0
        rows, columns = _moved(rows[kept], position[0]), _moved(columns[kept], position[1])
        plane = Plane.from_runs(
            rows, columns, lengths[kept], states[drawn[kept]], rule, generation=generation
        )
        return plane.write(states[self.cells()], *self.box.moved(*position).corner) if self.box else plane

    def _spend(self, runs: int, line: int | None) -> None:
        self._count += runs
        check_budget(self._count * _BYTES_A_RUN, line)


def box_around(rows: np.ndarray, columns: np.ndarray) -> Area:
    """The smallest area that holds the cells at these rows and columns."""
    return Area.between(int(rows.min()), int(columns.min()), int(rows.max()) + 1, int(columns.max()) + 1)


def _moved(places: np.ndarray, by: int) -> np.ndarray:
    """Rows or columns plus a number, exactly."""
    if places.dtype != object and max(abs(by), int(np.abs(places).max(initial=0))) < 1 << 62:
        return places + by
    return whole_numbers(places.astype(object) + by)
