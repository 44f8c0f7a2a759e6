"""Run a board for some generations: alone, or keeping its ages and totals."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from game.life.arguments import as_cells, as_count, as_wrap
from game.life.board import numpy_stepper
from game.life.board.ages import MAX_AGE, Ages
from game.life.board.packed import PackedBoard
from game.life.board.threads import KernelThreads
from game.life.compiling.loading import KernelSet
from game.life.rules import LIFE, Rule, parse_rule

__all__ = ["MAX_AGE", "RunResult", "as_cells", "evolve", "evolve_with_stats", "stepping_kernels"]

LINE_CELLS = 1 << 27  # 1D work between looks at Ctrl+C
_LARGEST_PLAIN = 1 << 22  # cells; numpy needs many bytes for each


class RunResult(NamedTuple):
    """A board after a run, the births on the way, and the totals of its living rows."""

    cells: np.ndarray
    ages: Ages
    births: int
    population: int
    total_age: int


def evolve(cells: Any, n: int, rule: Rule | str = LIFE, wrap: bool = False) -> np.ndarray:
    """A new array of the cells `n` generations on. A 1D rule grows a diagram from row 0."""
    rule, n, wrap = parse_rule(rule), as_count(n, "the number of generations"), as_wrap(wrap)
    cells = as_cells(cells, rule)
    if n == 0 or cells.size == 0:
        return cells.copy()
    if rule.dimensions == 1:
        return _run_line(cells, None, n, rule, wrap, 0).cells
    if not _kernels_pay(rule, cells.size, n):
        for _ in range(n):
            cells = numpy_stepper.step(cells, rule, wrap)
        return cells
    with KernelThreads() as crew:
        board = PackedBoard(cells, rule, wrap, n, stats=False)
        board.run(crew)
    return board.cells()


def evolve_with_stats(
    cells: np.ndarray, ages: Ages, n: int, rule: Rule, wrap: bool, generation: int
) -> RunResult:
    """Run a World's arrays for one generation or more, keeping ages and counting births."""
    if rule.dimensions == 1:
        return _run_line(cells, ages, n, rule, wrap, generation)
    if not _kernels_pay(rule, cells.size, n):
        cells, values, births = numpy_stepper.run(cells, ages.part(), n, rule, wrap)
        total_age = int(values.sum(dtype=np.uint64))
        return RunResult(cells, Ages(cells, values), births, int(np.count_nonzero(cells)), total_age)
    births = 0
    with KernelThreads() as crew:
        while n:
            count = min(n, MAX_AGE)  # a generation of birth must fit in a lane
            board = PackedBoard(cells, rule, wrap, count, stats=True)
            board.run(crew)
            births += board.births
            cells = board.cells()
            ages, population, total_age = board.ages(ages, cells, crew)
            n = min(n - count, MAX_AGE) if board.settled else n - count
    return RunResult(cells, ages, births, population, total_age)


def stepping_kernels(rule: Rule) -> KernelSet:
    """The kernels that run boards under this rule."""
    if rule.dimensions == 1:
        return _LINE_KERNELS
    if rule == LIFE:
        return _LIFE_KERNELS
    return _TOTALISTIC_KERNELS if rule.totalistic else _ISOTROPIC_KERNELS


def _kernels_pay(rule: Rule, cells: int, n: int) -> bool:
    """Whether to run so many cells for `n` generations with the kernels, which are then loaded."""
    seconds = min(n, MAX_AGE) * numpy_stepper.step_seconds(cells) if cells <= _LARGEST_PLAIN else math.inf
    return stepping_kernels(rule).choose(seconds) is not None


def _exercise(rule: str) -> None:
    cells = np.zeros((1, 1), np.uint8)
    evolve_with_stats(cells, Ages.newborn(cells), 1, parse_rule(rule), True, 0)


_LINE_KERNELS = KernelSet("game.life.board.kernels.line", partial(_exercise, "W30"))
_LIFE_KERNELS, _TOTALISTIC_KERNELS, _ISOTROPIC_KERNELS = (
    KernelSet("game.life.board.kernels.sweep", partial(_exercise, rule))
    for rule in ("B3/S23", "B2/S", "B2a/S")
)


def _run_line(
    cells: np.ndarray, ages: Ages | None, n: int, rule: Rule, wrap: bool, generation: int
) -> RunResult:
    """Add `n` rows to a 1D diagram, scrolling it once it is full. Rows below the newest end up blank."""
    height, width = cells.shape
    was_newest = rule.living_rows(generation, height).start
    stop = rule.living_rows(generation + n, height).stop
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
    if _kernels_pay(rule, width, n):
        run_line = _LINE_KERNELS.load().run_line
        for first in range(start, stop, rows):
            last = min(first + rows, stop)
            births += run_line(pair, row_ages, rule.number, wrap, first, last, new_cells, new_ages)
    else:
        line = cells[was_newest : was_newest + 1]
        for row in range(start, stop):
            line, row_ages[:], born = numpy_stepper.run(line, row_ages, 1, rule, wrap)
            births += born
            if row >= 0:
                new_cells[row], new_ages[row : row + 1] = line, row_ages
    population = int(np.count_nonzero(new_cells[stop - 1]))
    store = Ages.newborn(new_cells) if ages is None else Ages(new_cells, new_ages)
    return RunResult(new_cells, store, births, population, int(row_ages.sum(dtype=np.uint64)))
