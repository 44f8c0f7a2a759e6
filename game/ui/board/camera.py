"""Which part of the board is in view, and how large."""

import math

import pygame

Cell = tuple[int, int]
# (top, left, height, width), in cells.
Area = tuple[int, int, int, int]

LARGEST_CELL = 128
_MOST_CELLS_A_PIXEL = 128
_KEPT_IN_VIEW = 48


def whole_size(size: float) -> float:
    """The largest cell size up to `size` that is a whole number of pixels, or of cells to a pixel."""
    if size >= 1:
        return min(int(size), LARGEST_CELL)
    return 1 / min(math.ceil(1 / max(size, 1e-6) - 1e-9), _MOST_CELLS_A_PIXEL)


class Camera:
    """Maps cells to pixels. Whole sizes keep every cell alike and its edges sharp."""

    def __init__(self) -> None:
        self.viewport = pygame.Rect(0, 0, 1, 1)
        # Pixels left free around a fitted board.
        self.margin = 0
        self.shape = (1, 1)
        self.size: float = 1
        # The pixel of the board's top left corner.
        self.x = self.y = 0
        # While the whole board is fitted, it stays so when the window changes.
        self.fitted = True

    @property
    def state(self) -> tuple[object, ...]:
        """All that the picture depends on."""
        return tuple(self.viewport), self.size, self.x, self.y

    def frame(self, viewport: pygame.Rect, margin: int) -> None:
        """Look through another part of the window, at the same middle."""
        self.x += viewport.centerx - self.viewport.centerx
        self.y += viewport.centery - self.viewport.centery
        moved = viewport != self.viewport
        self.viewport, self.margin = viewport, margin
        if self.fitted and moved:
            self.fit()
        self.pan(0, 0)

    def capacity(self, size: float) -> tuple[int, int]:
        """How many columns and rows of that size fill the view."""
        room = self.viewport.inflate(-2 * self.margin, -2 * self.margin)
        return max(1, int(room.width / size)), max(1, int(room.height / size))

    def fitting_size(self, height: int, width: int) -> float:
        """The cell size at which so many rows and columns fill the view."""
        across, down = self.capacity(1)
        return whole_size(min(across / width, down / height))

    def fit(self, area: Area | None = None, size: float | None = None) -> None:
        """Centre an area, or the whole board, as large as it fits but with cells of at most `size`."""
        _, _, height, width = area or (0, 0, *self.shape)
        self.centre(min(self.fitting_size(height, width), size or LARGEST_CELL), area)

    def centre(self, size: float, area: Area | None = None) -> None:
        """Centre an area, or the whole board, with cells of exactly that size."""
        top, left, height, width = area or (0, 0, *self.shape)
        self.size = size
        self.x = self.viewport.centerx - round((left + width / 2) * self.size)
        self.y = self.viewport.centery - round((top + height / 2) * self.size)
        self.fitted = area is None

    def pan(self, dx: int, dy: int) -> None:
        """Slide the board, always keeping some of it in view."""
        board, view = self.rect_of((0, 0, *self.shape)), self.viewport
        across, down = min(_KEPT_IN_VIEW, board.width), min(_KEPT_IN_VIEW, board.height)
        self.x = min(max(self.x + dx, view.left + across - board.width), view.right - across)
        self.y = min(max(self.y + dy, view.top + down - board.height), view.bottom - down)
        self.fitted &= not (dx or dy)

    def zoom(self, steps: int, around: tuple[int, int]) -> None:
        """Zoom in, or out for negative steps, keeping the cell under a pixel where it is."""
        size = self.size
        for _ in range(abs(steps)):
            size = self._larger(size) if steps > 0 else whole_size(size / 1.2)
        size = max(size, min(self.size, whole_size(self.fitting_size(*self.shape) / 3)))
        self.x = around[0] - round((around[0] - self.x) / self.size * size)
        self.y = around[1] - round((around[1] - self.y) / self.size * size)
        self.size, self.fitted = size, False
        self.pan(0, 0)

    @staticmethod
    def _larger(size: float) -> float:
        if size < 1:
            return 1 / max(1, int(round(1 / size) / 1.2))
        return min(math.ceil(size * 1.2), LARGEST_CELL)

    def reveal(self, cell: Cell) -> None:
        """Pan as little as brings a cell into view."""
        rect = self.rect_of((*cell, 1, 1))
        inside = rect.clamp(self.viewport.inflate(-self.margin, -self.margin))
        self.pan(inside.x - rect.x, inside.y - rect.y)

    def cell_at(self, position: tuple[float, float]) -> Cell:
        """The row and column under a pixel, which may be off the board."""
        row, column = (position[1] - self.y) / self.size, (position[0] - self.x) / self.size
        return math.floor(row + 1e-6), math.floor(column + 1e-6)

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is on the board."""
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    def nearest(self, cell: Cell) -> Cell:
        """The cell of the board that is nearest to `cell`."""
        return min(max(cell[0], 0), self.shape[0] - 1), min(max(cell[1], 0), self.shape[1] - 1)

    def point_of(self, row: float, column: float) -> tuple[float, float]:
        """The pixel of a place on the board; a cell's middle is half a row and half a column in."""
        return self.x + column * self.size, self.y + row * self.size

    def rect_of(self, area: Area) -> pygame.Rect:
        """The pixels of an area, at least one."""
        top, left, height, width = area
        x, y = (math.floor(value + 1e-6) for value in self.point_of(top, left))
        return pygame.Rect(x, y, math.ceil(width * self.size - 1e-6), math.ceil(height * self.size - 1e-6))

    def visible(self) -> tuple[slice, slice]:
        """The rows and columns in view."""
        top, left = self.nearest(self.cell_at(self.viewport.topleft))
        bottom, right = self.nearest(self.cell_at(self.viewport.bottomright))
        return slice(top, bottom + 1), slice(left, right + 1)
