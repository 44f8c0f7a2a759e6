"""The stepper for every 2D rule that depends on the 3 × 3 square alone."""

from functools import partial

import numpy as np

from game.life.compiling.loading import KernelSet
from game.life.steppers import numpy_stepper
from game.life.steppers.ages import Ages
from game.life.steppers.packed import Logic, PackedBoard, polynomial_terms
from game.life.steppers.packed_layout import SMALL_TOTAL_LENGTH
from game.life.steppers.stepper import RunResult, Stepper
from game.life.steppers.threads import KernelThreads

# For each entry of a table: how many of the nine cells are alive, and whether the centre is.
_TOTALS, _CENTRES = np.bitwise_count(np.arange(512)), np.arange(512) >> 4 & 1
_LIFE_TABLE = (_TOTALS == 3) | (_TOTALS == 4) & (_CENTRES == 1)
_SQUARE, _HEXAGON, _CROSS = 0b111_111_111, 0b110_111_011, 0b010_111_010  # the cells that a rule may count


class TableStepper(Stepper):
    """A stepper for any `Rule.table`, symmetric or not. States above 1 are dying."""

    def __init__(self, table: np.ndarray, states: int = 2) -> None:
        self._table, self._states = table, states
        self.logic: Logic
        if states == 2 and np.array_equal(table, _LIFE_TABLE):
            self.kernels, self.logic = _LIFE_KERNELS, (None, None)
        elif (terms := _terms_by_total(table)) is not None:
            self.kernels, self.logic = _TOTAL_KERNELS, (terms, None)
        else:
            self.kernels, self.logic = _TABLE_KERNELS, (None, polynomial_terms(table, 4))

    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new array of the cells `n` generations on."""
        if not self._kernels_pay(cells.size, n):
            for _ in range(n):
                cells = numpy_stepper.step(cells, self._table, self._states, wrap)
            return cells
        with KernelThreads() as threads:
            board = PackedBoard(cells, self.logic, self._states, wrap, n, stats=False)
            board.run(threads)
        return board.cells()

    def run(self, cells: np.ndarray, ages: Ages, n: int, wrap: bool, generation: int) -> RunResult:
        """Run the board, keeping ages and counting births."""
        if not self._kernels_pay(cells.size, n):
            cells, values, births = numpy_stepper.run(cells, ages.part(), n, self._table, self._states, wrap)
            total_age = int(values.sum(dtype=np.uint64))
            return RunResult(cells, Ages(cells, values), births, int(np.count_nonzero(cells)), total_age)
        with KernelThreads() as threads:
            board = PackedBoard(cells, self.logic, self._states, wrap, n, stats=True)
            board.run(threads)
            cells = board.cells()
            ages, population, total_age = board.ages(ages, cells, threads)
        return RunResult(cells, ages, board.births, population, total_age)


def _terms_by_total(table: np.ndarray) -> np.ndarray | None:
    """The `totals` of `next_alive`, if the table depends only on the centre and a count of cells."""
    for counted in (_SQUARE, _HEXAGON, _CROSS):
        totals, by_total = np.bitwise_count(np.arange(512) & counted), np.zeros((16, 2), np.uint8)
        by_total[totals, _CENTRES] = table
        if np.array_equal(table, by_total[totals, _CENTRES]):
            terms = polynomial_terms(by_total.ravel(), 2)
            if counted == _SQUARE:
                return terms
            return np.append(terms[: SMALL_TOTAL_LENGTH - 1], np.uint32(0xFFFFFFFF * (counted == _HEXAGON)))
    return None


def _exercise(table: np.ndarray) -> None:
    cells = np.zeros((1, 1), np.uint8)
    TableStepper(table.view(np.uint8)).run(cells, Ages.newborn(cells), 1, True, 0)


# Life's own gates, a rule of totals and any other table are compiled apart.
_LIFE_KERNELS, _TOTAL_KERNELS, _TABLE_KERNELS = (
    KernelSet("game.life.steppers.kernels.sweep", partial(_exercise, table))
    for table in (_LIFE_TABLE, _TOTALS == 2, np.arange(512) == 3)
)
