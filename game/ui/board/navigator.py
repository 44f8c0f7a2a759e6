"""The user's control of the camera: fitting, panning and zooming."""

import math
from fractions import Fraction

import pygame

from game.common.geometry import Area, Cell, Pixel
from game.play.camera import Camera

LARGEST_CELL = 128
_MOST_CELLS_A_PIXEL = 128  # on a board with edges
_KEPT_IN_VIEW = 48  # pixels
_ZOOM_STEP = 1.2


class Navigator:
    """The camera's controller in a window. It keeps to whole sizes, so all cells are alike and sharp."""

    def __init__(self, camera: Camera[pygame.Rect]) -> None:
        self.camera = camera
        # Pixels left free around a fitted board.
        self._margin = 0
        # While the whole board is fitted, it stays so when the window changes.
        self._fitted = True

    def set_viewport(self, viewport: pygame.Rect, margin: int) -> None:
        """Look through another part of the window, at the same middle."""
        camera, old = self.camera, self.camera.viewport
        camera.x += viewport.centerx - old.centerx
        camera.y += viewport.centery - old.centery
        camera.viewport, self._margin = viewport, margin
        if self._fitted and viewport != old:
            self.fit()
        self.pan(0, 0)

    def capacity(self, size: float) -> tuple[int, int]:
        """How many columns and rows of that size fill the view."""
        room = self.camera.viewport.inflate(-2 * self._margin, -2 * self._margin)
        return max(1, int(room.width / size)), max(1, int(room.height / size))

    def fitting_size(self, height: int, width: int) -> float:
        """The cell size at which so many rows and columns fill the view."""
        across, down = self.capacity(1)
        return self._whole_size(min(across / width, down / height))

    def fit(self, area: Area | None = None, size: float | None = None) -> None:
        """Centre an area, or the whole board, as large as it fits but with cells of at most `size`."""
        if shown := area or self.camera.extent:
            self.centre(min(self.fitting_size(*shown[2:]), size or LARGEST_CELL), area)

    def centre(self, size: float, area: Area | None = None) -> None:
        """Centre an area, or the whole board, with cells of exactly that size."""
        camera = self.camera
        top, left, height, width = area or camera.extent or camera.in_view()
        camera.size, self._fitted = size, area is None
        self._pin(top + Fraction(height, 2), left + Fraction(width, 2), camera.viewport.center)

    def pan(self, dx: int, dy: int) -> None:
        """Slide the board, keeping some of it in view if it has edges."""
        camera, view = self.camera, self.camera.viewport
        self._fitted &= not (dx or dy)
        if camera.extent:
            left, top, right, bottom = camera.edges_of(camera.extent)
            across, down = min(_KEPT_IN_VIEW, right - left), min(_KEPT_IN_VIEW, bottom - top)
            dx = min(max(dx, view.left + across - right), view.right - across - left)
            dy = min(max(dy, view.top + down - bottom), view.bottom - down - top)
        camera.x += dx
        camera.y += dy

    def zoom(self, steps: int, around: Pixel) -> None:
        """Zoom in, or out for negative steps, keeping the cell under a pixel where it is."""
        camera, size = self.camera, self.camera.size
        for _ in range(abs(steps)):
            if steps < 0:
                size = self._whole_size(size / _ZOOM_STEP)
            elif size < 1:
                size = 1 / max(1, int(round(1 / size) / _ZOOM_STEP))
            else:
                size = min(math.ceil(size * _ZOOM_STEP), LARGEST_CELL)
        if camera.extent:
            size = max(size, min(camera.size, self._whole_size(self.fitting_size(*camera.extent.shape) / 3)))
        row, column = (Fraction(at) / self._exact_size for at in (around[1] - camera.y, around[0] - camera.x))
        camera.size, self._fitted = size, False
        self._pin(row, column, around)
        self.pan(0, 0)

    def reveal(self, cell: Cell) -> None:
        """Pan as little as brings a cell into view."""
        left, top, right, bottom = self.camera.edges_of((*cell, 1, 1))
        room = self.camera.viewport.inflate(-self._margin, -self._margin)
        self.pan(
            max(room.left - left, min(0, room.right - right)),
            max(room.top - top, min(0, room.bottom - bottom)),
        )

    @property
    def _exact_size(self) -> Fraction:
        pixels, cells = self.camera.scale
        return Fraction(pixels) / cells

    def _pin(self, row: Fraction, column: Fraction, pixel: Pixel) -> None:
        """Put a point of the board at a pixel."""
        size = self._exact_size
        self.camera.x, self.camera.y = pixel[0] - round(column * size), pixel[1] - round(row * size)

    def _whole_size(self, size: float) -> float:
        """The largest cell size up to `size` that is a whole number of pixels, or of cells to a pixel."""
        if size >= 1:
            return min(int(size), LARGEST_CELL)
        block = math.ceil(1 / size - 1e-9)
        return 1 / (min(block, _MOST_CELLS_A_PIXEL) if self.camera.extent else block)
