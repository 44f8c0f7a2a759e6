"""Patterns running on the unbounded plane, and the cycles that they fall into."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.life.objects.cell_list import HALF_ROW, ROW, unpack
from game.life.objects.effort import EffortMeter
from game.life.objects.kernels import SLICE, KernelChooser
from game.life.objects.sparse_kernel import advance, same_shape
from game.life.rules import Rule

NOTHING = np.zeros(0, np.int64)


def require_two_states(rule: Rule, task: str) -> None:
    """Raise ValueError unless the rule is a two-state 2D one; `task` is what needs that."""
    fields = {"task": task, "rule": rule, "states": rule.states}
    if rule.rows_are_time:
        raise InputError(tr("{task} needs a 2D rule, but {rule} is one-dimensional", **fields))
    if rule.wide_counts:
        raise InputError(tr("{task} does not apply to Larger than Life rules, such as {rule}", **fields))
    if not rule.two_state:
        words = tr(
            "{task} needs two states, or a Generations rule without B0 or MAP; {rule} has {states} states"
        )
        raise InputError(words.format(**fields))


class SparseStepper:
    """A stepper of cell lists on the unbounded plane, for any two-state 2D rule without both B0 and S8.

    It counts in ticks. A tick is one generation, or under B0 two: the empty plane is then alive at odd
    generations, which are therefore held as their dead cells.
    """

    def __init__(self, rule: Rule, meter: EffortMeter) -> None:
        table = rule.table
        self.rule = rule
        self.meter = meter
        self.kernels = KernelChooser(meter)
        self.tables = np.array([1 - table, table[::-1]] if table[0] else [table])
        self.generations_per_tick = len(self.tables)

    def run_slice(
        self, cells: np.ndarray, ticks: int, first: np.ndarray = NOTHING, second: np.ndarray = NOTHING
    ) -> tuple[np.ndarray, np.ndarray]:
        """Run for a moment, up to `ticks` or either shape. Returns the cells and each tick's population."""
        # The kernel copies the cells in and out, so each of them is held twice.
        held = cells.nbytes + sum({id(each): each.nbytes for each in (cells, first, second)}.values())
        self.meter.need(held)
        most = (self.meter.memory - held) // (2 * cells.itemsize)
        if len(cells) > SLICE:
            cells = self._tick_in_bands(cells, held, most)
            self.meter.spend(len(cells))
            return cells, np.array([len(cells)])
        ticks, work, history = min(ticks, SLICE), SLICE, []
        # Plain Python takes several calls over a slice, but ends it at the same tick.
        while True:
            kernel, allowed = self.kernels.pick(advance, len(cells)), min(work, self.kernels.slice)
            cells, populations, left = kernel(cells, self.tables, ticks, allowed, most, first, second)
            self.meter.need(held + 2 * cells.nbytes)
            self.meter.spend(int(populations.sum()))
            history.append(populations)
            ticks, work = ticks - len(populations), work - allowed + left
            ended = work <= 0 or not (ticks and len(cells))
            if ended or self.same_shape(cells, first) or self.same_shape(cells, second):
                return cells, np.concatenate(history)

    def _tick_in_bands(self, cells: np.ndarray, held: int, most: int) -> np.ndarray:
        """One tick of so many cells that it must be possible to cancel between bands of rows."""
        halo, bands = self.generations_per_tick * ROW, []
        tops = np.unique(unpack(cells[::SLICE])[0])[1:] * ROW - HALF_ROW
        for start, stop in pairwise([cells[0] - 2 * halo, *tops, cells[-1] + 2 * halo]):
            band = cells[cells.searchsorted(start - halo) : cells.searchsorted(stop + halo)]
            band = self.kernels.pick(advance, len(band))(band, self.tables, 1, 1, most, NOTHING, NOTHING)[0]
            held += 2 * band.nbytes
            self.meter.need(held)
            self.meter.report()
            bands.append(band[band.searchsorted(start) : band.searchsorted(stop)])
        return np.concatenate(bands)

    def same_shape(self, first: np.ndarray, second: np.ndarray) -> bool:
        """Whether one list of cells is the other, moved or not."""
        return self.kernels.pick(same_shape)(first, second)

    def run(self, cells: np.ndarray, ticks: int) -> np.ndarray:
        """The cells `ticks` later."""
        while ticks and len(cells):
            cells, populations = self.run_slice(cells, ticks)
            ticks -= len(populations)
        return cells

    def cycle(self, cells: np.ndarray, ticks: int) -> "Cycle | None":
        """The cycle that these cells are in, if they come back within `ticks`."""
        later, done = cells, 0
        while done < ticks and len(later):
            later, populations = self.run_slice(later, ticks - done, cells)
            done += len(populations)
            if self.same_shape(later, cells):
                return Cycle(self, cells, done, int(later[0] - cells[0]))
        return None


@dataclass(frozen=True, eq=False)
class Cycle:
    """Cells that come back every `period` ticks, moved by the packed `shift`."""

    stepper: SparseStepper
    cells: np.ndarray
    period: int
    shift: int

    def phases(self) -> Iterator[np.ndarray]:
        """The cells at each tick of one period."""
        cells = self.cells
        yield cells
        for _ in range(self.period - 1):
            cells = self.stepper.run_slice(cells, 1)[0]
            yield cells

    def after(self, ticks: int) -> np.ndarray:
        """The cells some ticks later, or earlier when that is negative."""
        laps, rest = divmod(ticks, self.period)
        return self.stepper.run(self.cells, rest) + laps * self.shift
