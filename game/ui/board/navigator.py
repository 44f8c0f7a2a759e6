"""The user's control of the camera: fitting, panning and zooming."""

import math
from collections.abc import Callable
from fractions import Fraction

import pygame

from game.common.geometry import Area, Box, Cell, Pixel
from game.common.hexagons import point_height, row_height
from game.play.camera import Camera

LARGEST_CELL = 128
_MOST_CELLS_A_PIXEL = 128  # on a board with edges
_KEPT_IN_VIEW = 48  # pixels
# A fitted pattern gets this many cells of room, or this fraction of its shorter side.
_LEAST_ROOM, _ROOM_SHARE = 4, 32
_LARGEST_FITTED = 32  # pixels to a cell
_ROUND_THE_ORIGIN = Area(0, 0, 0, 0).grown(24)
_ZOOM_STEP = 1.2
# From this many cells a pixel, a step is longer, or it would take a hundred of them to reach billions.
_FAR_BLOCK, _FAR_ZOOM_STEP = 64, 1.5
_SMALLEST_CELL = 2.0**-960  # near the least that a float can hold


class Navigator:
    """The camera's controller in a window. It keeps to whole sizes, so all cells are alike and sharp.

    `bounds` gives the area of the live cells, if there are any.
    """

    def __init__(self, camera: Camera[pygame.Rect], bounds: Callable[[], Area | None] = lambda: None) -> None:
        self.camera, self._bounds = camera, bounds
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
        if not self.camera.hexagonal:
            return self.whole_size(min(across / width, down / height))
        size = self.whole_size(min(2 * across / (2 * width + height), 4 * down / (3 * height)))
        while size > 1 and row_height(int(size)) * height + 2 * point_height(int(size)) > down:
            size -= 1
        return size if size > 1 else min(size, self.whole_size(down / height))

    def fit(self, area: Area | None = None, size: float | None = None) -> None:
        """Centre an area, or the whole board, as large as it fits but with cells of at most `size`.

        The plane has no whole, so there it is the pattern.
        """
        if shown := area or self.camera.extent:
            self.centre(min(self.fitting_size(*shown[2:]), size or LARGEST_CELL), area)
        else:
            self.fit_pattern(size)

    def fit_pattern(self, size: float | None = None) -> None:
        """Fit the live cells with some room round them; with none, the board or the plane's origin."""
        if live := self._bounds():
            room = live.grown(max(_LEAST_ROOM, min(live.shape) // _ROOM_SHARE))
            self.fit(room & (self.camera.extent or room), size or _LARGEST_FITTED)
        else:
            self.fit(None if self.camera.extent else _ROUND_THE_ORIGIN, size)

    def centre(self, size: float, area: Area | None = None) -> None:
        """Centre an area, or the whole board, with cells of exactly that size."""
        camera = self.camera
        top, left, height, width = area or camera.extent or camera.in_view()
        camera.size, self._fitted = size, area is None and camera.extent is not None
        camera.pin(top + Fraction(height, 2), left + Fraction(width, 2), camera.viewport.center)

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
            size = self._next_size(size, steps > 0)
        if camera.extent:
            size = max(size, min(camera.size, self.whole_size(self.fitting_size(*camera.extent.shape) / 3)))
        point = camera.exact_point_at(around)
        camera.size, self._fitted = size, False
        camera.pin(*point, around)
        self.pan(0, 0)

    def reveal(self, cell: Cell) -> None:
        """Pan as little as brings a cell into view."""
        self._pan_to(Area(*cell, 1, 1))

    def _pan_to(self, area: Area) -> None:
        left, top, right, bottom = self.camera.edges_of(area)
        room = self.camera.viewport.inflate(-self._margin, -self._margin)
        self.pan(
            max(room.left - left, min(0, room.right - right)),
            max(room.top - top, min(0, room.bottom - bottom)),
        )

    def look_at(self, box: Box) -> None:
        """Put the middle of a box in the middle of the view, at the same zoom."""
        top, left, height, width = (Fraction(measure) for measure in box)
        self.camera.pin(top + height / 2, left + width / 2, self.camera.viewport.center)
        self._fitted = False

    def keep_in_view(self, area: Area) -> None:
        """Zoom out and pan as little as shows all of an area."""
        camera = self.camera
        if (size := self.fitting_size(*area.shape)) < camera.size:
            point = camera.exact_point_at(camera.viewport.center)
            camera.size, self._fitted = size, False
            camera.pin(*point, camera.viewport.center)
        self._pan_to(area)

    def _next_size(self, size: float, larger: bool) -> float:
        if size > 1 or (size == 1 and larger):
            return (
                min(math.ceil(size * _ZOOM_STEP), LARGEST_CELL) if larger else max(1, int(size / _ZOOM_STEP))
            )
        block = round(1 / size)
        step = _FAR_ZOOM_STEP if block > _FAR_BLOCK else _ZOOM_STEP
        # No step passes over a power of two, at which the picture is sharpest.
        if larger:
            return 1 / max(int(block / step), 1 << (block - 1).bit_length() - 1)
        return self.whole_size(max(size / step, 1 / (1 << block.bit_length())))

    def whole_size(self, size: float) -> float:
        """The largest cell size up to `size` that is a whole number of pixels, or of cells to a pixel."""
        if size >= 1:
            return min(int(size), LARGEST_CELL)
        block = math.ceil(1 / max(size, _SMALLEST_CELL) - 1e-9)
        return 1 / (min(block, _MOST_CELLS_A_PIXEL) if self.camera.extent else block)
