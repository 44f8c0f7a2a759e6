"""A line drawn by hand across cells."""

from dataclasses import dataclass, field

import numpy as np

from game.common.geometry import Area, Cell, whole_numbers
from game.play.editing.brush import Brush
from game.play.editing.figures import bridged, line


@dataclass
class Stroke:
    """The cells that a pointer has crossed within `limits`, and the state that it gives them."""

    state: int
    tip: Cell
    limits: Area | None = None
    cells: set[Cell] = field(default_factory=set)
    brush: Brush = field(default_factory=Brush)

    def extend(self, cell: Cell) -> list[Cell]:
        """Go on to a cell, however far off it is, and return the cells on the way."""
        return [each for image in self.extend_images(cell) for each in image]

    def extend_images(self, cell: Cell) -> list[list[Cell]]:
        """Like `extend`, with a list for each mirror image that has any cells."""
        top, left = self.tip
        steps = line(cell[0] - top, cell[1] - left)
        rows, columns = bridged(*steps) if self.brush.hexagonal else steps
        near = zip(rows.tolist(), columns.tolist(), strict=True)
        images = self.brush.dabs((top + row, left + column) for row, column in near)
        if self.limits:
            images = [list(filter(self.limits.holds, image)) for image in images]
        self.cells.update(*images)
        self.tip = cell
        return [image for image in images if image]

    @property
    def index(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns of its cells."""
        rows, columns = whole_numbers(list(self.cells)).reshape(-1, 2).T
        return rows, columns
