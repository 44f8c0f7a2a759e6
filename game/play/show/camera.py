"""Which part of a board is on screen, to a fraction of a cell."""

import math
from dataclasses import dataclass

from game.life.world import World

Size = tuple[int, int]
"""Width and height in pixels."""


@dataclass(frozen=True)
class Camera:
    """The point of the board at the centre of the screen, and the side of a cell in pixels.

    The cell at [0, 0] covers rows and columns from 0.0 to 1.0. A board that wraps is seen as tiled, so
    positions may lie beyond it.
    """

    row: float
    column: float
    cell_size: float

    @classmethod
    def fitting(cls, world: World, size: Size) -> "Camera":
        """The closest camera that shows the whole board."""
        return cls(world.height / 2, world.width / 2, min(size[0] / world.width, size[1] / world.height))

    def point_at(self, pixel: tuple[float, float], size: Size) -> tuple[float, float]:
        """The fractional row and column at a pixel (x, y)."""
        return (
            self.row + (pixel[1] - size[1] / 2) / self.cell_size,
            self.column + (pixel[0] - size[0] / 2) / self.cell_size,
        )

    def pixel_of(self, row: float, column: float, size: Size) -> tuple[float, float]:
        """Where on screen (x, y) a point of the board is."""
        return (
            size[0] / 2 + (column - self.column) * self.cell_size,
            size[1] / 2 + (row - self.row) * self.cell_size,
        )

    def cell_at(self, pixel: tuple[float, float], size: Size, world: World) -> tuple[int, int] | None:
        """The row and column of the cell under a pixel (x, y), or None beyond a dead edge."""
        row, column = map(math.floor, self.point_at((pixel[0] + 0.5, pixel[1] + 0.5), size))
        if world.wrap:
            return row % world.height, column % world.width
        return (row, column) if 0 <= row < world.height and 0 <= column < world.width else None
