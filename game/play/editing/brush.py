"""The brush that the drawing tools share: its size and its mirrors."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag
from typing import Any

from game.common.geometry import Cell


class Symmetry(Flag):
    """The directions in which a drawing is mirrored."""

    NONE = 0
    LEFT_RIGHT = 1
    TOP_BOTTOM = 2
    BOTH = 3


@dataclass(frozen=True)
class Brush:
    """A square of `size` cells a side, with mirrors that cross at `centre`.

    `centre` is twice a row and twice a column, so that a mirror can lie between two cells.
    """

    size: int = 1
    symmetry: Symmetry = Symmetry.NONE
    centre: Cell = (0, 0)
    hexagonal: bool = False

    @property
    def crossing(self) -> Cell:
        """The `centre` as it is used. Hexagons map onto hexagons only about the middle of one."""
        return (self.centre[0] & -2, self.centre[1] & -2) if self.hexagonal else self.centre

    @property
    def offsets(self) -> list[Cell]:
        """The cells that it covers when it is at (0, 0)."""
        reach = range(-((self.size - 1) // 2), self.size // 2 + 1)
        return [(down, across) for down in reach for across in reach]

    def images(self, row: Any, column: Any) -> list[tuple[Any, Any]]:
        """A cell and its mirror images. The row and column may be arrays."""
        (rows, columns), images = self.crossing, [(row, column)]
        # Each row of hexagons lies half a cell to the left of the one above.
        slant = row - rows // 2 if self.hexagonal else 0
        if Symmetry.LEFT_RIGHT in self.symmetry:
            images.append((row, columns - column + slant))
        if Symmetry.TOP_BOTTOM in self.symmetry:
            images += [(rows - row, each - slant) for _, each in images]
        return images

    def dabs(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """The cells that it covers on its way through these: a list for each mirror image."""
        offsets = self.offsets
        covered = dict.fromkeys(
            (row + down, column + across) for row, column in cells for down, across in offsets
        )
        return [list(image) for image in zip(*(self.images(*cell) for cell in covered), strict=True)]
