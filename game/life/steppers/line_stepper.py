"""The stepper for 1D rules."""

import numpy as np

from game.life.compiling.loading import KernelSet
from game.life.steppers import numpy_stepper
from game.life.steppers.ages import Ages
from game.life.steppers.stepper import RunResult, Stepper

LINE_CELLS = 1 << 27  # work between looks at Ctrl+C


def _exercise() -> None:
    LineStepper(0, np.zeros(512, np.uint8)).evolve(np.zeros((1, 1), np.uint8), 1, True)


class LineStepper(Stepper):
    """A stepper that grows a diagram by an elementary rule, given by its number and its `Rule.table`."""

    kernels = KernelSet("game.life.steppers.kernels.line", _exercise)

    def __init__(self, number: int, table: np.ndarray) -> None:
        self._number, self._table = number, table

    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new diagram, grown from row 0."""
        return self.run(cells, None, n, wrap, 0).cells

    def run(self, cells: np.ndarray, ages: Ages | None, n: int, wrap: bool, generation: int) -> RunResult:
        """Add `n` rows to a 1D diagram, scrolling it once it is full. Rows below the newest end up blank."""
        height, width = cells.shape
        was_newest = min(generation, height - 1)
        stop = min(generation + n + 1, height)
        start = stop - n  # where the first new row ends up, which may be above the board
        kept = slice(was_newest + 1 - max(start, 0), was_newest + 1)
        new_cells = np.zeros((height, width), np.uint8)
        new_ages = np.zeros((0 if ages is None else height, width), np.uint32)
        new_cells[: max(start, 0)] = cells[kept]
        pair, row_ages = np.zeros((2, width + 2), np.uint8), np.zeros(width, np.uint32)
        pair[~start & 1, 1:-1] = cells[was_newest]
        if ages is not None:
            new_ages[: max(start, 0)] = ages.part(kept)
            row_ages[:] = ages.part(slice(was_newest, was_newest + 1))
        births, rows = 0, LINE_CELLS // max(width, 64)
        if self._kernels_pay(width, n):
            run_line = self.kernels.load().run_line
            for first in range(start, stop, rows):
                last = min(first + rows, stop)
                births += run_line(pair, row_ages, self._number, wrap, first, last, new_cells, new_ages)
        else:
            line = cells[was_newest : was_newest + 1]
            for row in range(start, stop):
                line, row_ages[:], born = numpy_stepper.run(line, row_ages, 1, self._table, 2, wrap)
                births += born
                if row >= 0:
                    new_cells[row], new_ages[row : row + 1] = line, row_ages
        population = int(np.count_nonzero(new_cells[stop - 1]))
        store = Ages.newborn(new_cells) if ages is None else Ages(new_cells, new_ages)
        return RunResult(new_cells, store, births, population, int(row_ages.sum(dtype=np.uint64)))
