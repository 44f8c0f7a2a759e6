"""A line drawn by hand across cells."""

from dataclasses import dataclass, field

import numpy as np

from game.common.geometry import Area, Cell, whole_numbers
from game.play.held_pattern import line_between


@dataclass
class Stroke:
    """The cells that a pointer has crossed within `limits`, and the state that it gives them."""

    state: int
    tip: Cell
    limits: Area | None = None
    cells: set[Cell] = field(default_factory=set)

    def extend(self, cell: Cell) -> list[Cell]:
        """Go on to a cell, however far off it is, and return the cells on the way."""
        # Floats are exact only near 0. An even origin keeps the way in which halves are rounded.
        top, left = (place & ~1 for place in cell)
        near = line_between((self.tip[0] - top, self.tip[1] - left), (cell[0] - top, cell[1] - left))
        line = [(top + row, left + column) for row, column in near]
        line = list(filter(self.limits.holds, line)) if self.limits else line
        self.cells.update(line)
        self.tip = cell
        return line

    @property
    def index(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns of its cells."""
        rows, columns = whole_numbers(list(self.cells)).reshape(-1, 2).T
        return rows, columns
