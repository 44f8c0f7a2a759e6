"""The camera through which every shell and overlay sees a board."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, Protocol, Self, TypeVar

from game.common.geometry import Area, Box, Cell, Pixel
from game.common.hexagons import hexagon_at, point_height, row_height, row_shift

# Rectangles are cut off this far outside the window, so that they fit 32 bits even when inflated.
_FARTHEST_PIXEL = 1 << 28


class PixelRect(Protocol):
    """A rectangle of pixels, such as a `pygame.Rect`."""

    x: int
    y: int
    w: int
    h: int

    def move_to(self, *, x: int, y: int, w: int, h: int) -> Self:
        """A rectangle of the same type with these measures."""


Rect = TypeVar("Rect", bound=PixelRect)


@dataclass
class Camera(Generic[Rect]):
    """A mapping between cells and pixels. The user's `Navigator` or the show's `CameraFollower` aims it.

    It is exact at any distance while `x` and `y` are integers and `size` is a whole number or one over a
    whole number, as the Navigator keeps them.
    """

    viewport: Rect
    # The board's cells, or None if it has no edges.
    extent: Area | None = None
    # The side of a cell in pixels, and the pixel of the top left corner of cell (0, 0).
    size: float = 1
    x: float = 0
    y: float = 0
    # Whether the board is shown repeated beyond its edges.
    tiled: bool = False
    # Whether each row lies half a cell to the left of the one above. `size` is then a hexagon's width.
    hexagonal: bool = False

    def look_at(self, row: float, column: float, size: float) -> Self:
        """Put a point of the board in the middle of the viewport, to a fraction of a pixel."""
        view, self.size = self.viewport, size
        self.x, self.y = view.x + view.w / 2 - column * size, view.y + view.h / 2 - row * size
        return self

    @property
    def state(self) -> tuple[float, ...]:
        """A value that changes whenever the camera moves."""
        view = self.viewport
        return view.x, view.y, view.w, view.h, self.size, self.x, self.y, self.hexagonal

    @property
    def block(self) -> int:
        """How many cells share a pixel along each side."""
        return max(1, round(1 / self.size))

    @property
    def scale(self) -> tuple[float, int]:
        """A number of pixels and the number of cells that they span, both integers where that is possible."""
        if self.size < 1 and math.isclose(self.block * self.size, 1):
            return 1, self.block
        return self.size if self.size % 1 else int(self.size), 1

    def point_of(self, row: float | Fraction, column: float | Fraction) -> tuple[float, float]:
        """The x and y of a point of the board. A cell's middle is half a row and half a column in."""
        x, y = self._offset_of(Fraction(row), Fraction(column))
        return float(Fraction(self.x) + x), float(Fraction(self.y) + y)

    def point_at(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """The fractional row and column at an x and y."""
        row, column = self.exact_point_at(pixel)
        return float(row), float(column)

    def exact_point_at(self, pixel: tuple[float, float]) -> tuple[Fraction, Fraction]:
        """`point_at`, at any distance."""
        across, down = self._steps
        row = Fraction(pixel[1] - self.y) / down
        return row, Fraction(pixel[0] - self.x) / across + self._slant(row)

    def pin(self, row: Fraction, column: Fraction, pixel: Pixel) -> None:
        """Put a point of the board at a pixel."""
        x, y = self._offset_of(row, column)
        self.x, self.y = pixel[0] - round(x), pixel[1] - round(y)

    @property
    def _steps(self) -> tuple[Fraction, Fraction]:
        """The pixels from one column to the next, and from one row to the next."""
        pixels, cells = self.scale
        return Fraction(pixels) / cells, Fraction(
            row_height(int(pixels)) if self.hexagonal else pixels
        ) / cells

    def _slant(self, row: Fraction) -> Fraction:
        """How many columns to the left a point in this row is drawn."""
        return (row - Fraction(1, 2)) / 2 if self.hexagonal else Fraction(0)

    def _offset_of(self, row: Fraction, column: Fraction) -> tuple[Fraction, Fraction]:
        across, down = self._steps
        return (column - self._slant(row)) * across, row * down

    def cell_at(self, pixel: Pixel) -> Cell:
        """The cell under a pixel, which may be off the board."""
        pixels, cells = self.scale
        if self.hexagonal:
            row, column = hexagon_at(int(pixel[0] - self.x), int(pixel[1] - self.y), int(pixels))
            return row * cells, column * cells
        # Doubled, to reach the pixel's middle without a float.
        row, column = (
            int((2 * (place - origin) * cells + 1) // (2 * pixels))
            for place, origin in ((pixel[1], self.y), (pixel[0], self.x))
        )
        return row, column

    def board_cell_at(self, pixel: Pixel) -> Cell | None:
        """The cell of the board that shows at a pixel, if one does."""
        row, column = self.cell_at(pixel)
        if self.tiled and self.extent:
            top, left, height, width = self.extent
            return top + (row - top) % height, left + (column - left) % width
        return (row, column) if self.holds((row, column)) else None

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is on the board."""
        return self.extent is None or self.extent.holds(cell)

    def nearest(self, cell: Cell) -> Cell:
        """The cell of the board that is nearest to `cell`."""
        return self.extent.nearest(cell) if self.extent else cell

    def edges_of(self, area: Box) -> tuple[int, int, int, int]:
        """The left, top, right and bottom pixels of an area (top, left, height, width), however far off."""
        (top, left, height, width), (pixels, cells) = area, self.scale
        if self.hexagonal:
            return self._hexagonal_edges_of(area)
        if cells == 1:
            x, y = round(self.x + left * pixels), round(self.y + top * pixels)
            return x, y, x + round(width * pixels), y + round(height * pixels)
        x, y = round(self.x + left // cells), round(self.y + top // cells)
        return x, y, x - int(-width // cells), y - int(-height // cells)

    def _hexagonal_edges_of(self, area: Box) -> tuple[int, int, int, int]:
        (top, left, height, width), size, block = area, int(self.scale[0]), self.block
        if block > 1:
            top, left, height, width = top // block, left // block, -(-height // block), -(-width // block)
        down, point = row_height(size), point_height(size)
        return (
            round(self.x + left * size - row_shift(top + height - 1, size)),
            round(self.y + top * down) - point,
            round(self.x + (left + width) * size - row_shift(top, size)),
            round(self.y + (top + height) * down) + point,
        )

    def rect_of(self, area: Box) -> Rect:
        """The pixels of an area, at least one."""
        x, y, right, bottom = edges = self.edges_of(area)
        if min(edges) < -_FARTHEST_PIXEL or max(edges) > _FARTHEST_PIXEL:
            x, y, right, bottom = (min(max(edge, -_FARTHEST_PIXEL), _FARTHEST_PIXEL) for edge in edges)
        return self.viewport.move_to(x=x, y=y, w=max(1, right - x), h=max(1, bottom - y))

    def area_of(self, rect: PixelRect) -> Area | None:
        """The cells that show under some pixels, if any do."""
        pixels, cells = self.scale
        if self.hexagonal:
            corners = [(x, y) for x in (rect.x, rect.x + rect.w) for y in (rect.y, rect.y + rect.h)]
            area = Area.around(map(self.cell_at, corners)).grown(2 * cells)
        else:
            top, left = ((edge * cells) // pixels for edge in (rect.y - self.y, rect.x - self.x))
            bottom, right = (
                -(-edge * cells // pixels) for edge in (rect.y + rect.h - self.y, rect.x + rect.w - self.x)
            )
            area = Area.between(int(top), int(left), int(bottom), int(right))
        if self.extent and not self.tiled:
            area &= self.extent
        return area if area.cell_count else None

    def in_view(self) -> Area:
        """The cells in the viewport, or the nearest one if there are none."""
        view = self.viewport
        return self.area_of(view) or Area(*self.nearest(self.cell_at((view.x, view.y))), 1, 1)
