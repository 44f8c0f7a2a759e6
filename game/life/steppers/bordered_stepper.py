"""The base of the steppers that keep a byte a cell, with a border for what is beyond the edges."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from types import ModuleType

import numpy as np

from game.life.steppers.ages import BAND_CELLS, MAX_AGE, Ages
from game.life.steppers.stepper import RunResult, Stepper

# A kernel's generation: from one bordered board to another, writing a mark at each birth and counting them.
Sweep = Callable[[np.ndarray, np.ndarray, np.ndarray, int], int]

_LONGEST_LEG = 255  # a generation of birth must fit in a byte


class BorderedStepper(Stepper):
    """A stepper for any 2D rule that looks at most `reach` cells away."""

    reach = 1

    @abstractmethod
    def step(self, padded: np.ndarray) -> np.ndarray:
        """The next states of the cells inside a border of `reach` cells, by numpy alone."""

    @abstractmethod
    def _step_seconds(self, cells: int) -> float:
        """About how long `step` takes for this many cells, the border included."""

    @abstractmethod
    def _sweep(self, kernels: ModuleType, height: int, width: int) -> Sweep:
        """The kernel, ready for consecutive generations of a board of this size."""

    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new array of the cells `n` generations on."""
        return self._run_leg(cells, n, wrap, self._kernels_for(cells, n))[0]

    def run(self, cells: np.ndarray, ages: Ages, n: int, wrap: bool, generation: int) -> RunResult:
        """Run the board, keeping ages and counting births."""
        births, kernels = 0, self._kernels_for(cells, n)
        for done in range(0, n, _LONGEST_LEG):
            length = min(n - done, _LONGEST_LEG)
            cells, born_in, born = self._run_leg(cells, length, wrap, kernels)
            ages = ages.rewritten(cells, partial(_aged, cells, born_in, length))
            births += born
        return RunResult(cells, ages, births, int(np.count_nonzero(cells)), ages.total(slice(None)))

    def _kernels_for(self, cells: np.ndarray, n: int) -> ModuleType | None:
        size = math.prod(side + 2 * self.reach for side in cells.shape)
        seconds = min(n, MAX_AGE) * self._step_seconds(size) if size <= BAND_CELLS else math.inf
        return self.kernels.choose(seconds)

    def _run_leg(
        self, cells: np.ndarray, n: int, wrap: bool, kernels: ModuleType | None
    ) -> tuple[np.ndarray, np.ndarray, int]:
        """The later cells, the last generation from 1 in which each was born (else 0), and the births."""
        sweep = self._sweep(kernels, *cells.shape) if kernels else self._plain_sweep
        now = np.pad(cells, self.reach)
        later, born_in, births = np.zeros_like(now), np.zeros(cells.shape, np.uint8), 0
        for generation in range(n):
            if wrap:
                _wrap_rows(now.T, self.reach)
                _wrap_rows(now, self.reach)
            births += sweep(now, later, born_in, generation % _LONGEST_LEG + 1)
            now, later = later, now
        return self._inside(now).copy(), born_in, births

    def _plain_sweep(self, now: np.ndarray, later: np.ndarray, born_in: np.ndarray, mark: int) -> int:
        cells = self._inside(later)
        cells[...] = self.step(now)
        born = (self._inside(now) == 0) & (cells != 0)
        born_in[born] = mark
        return int(np.count_nonzero(born))

    def _inside(self, padded: np.ndarray) -> np.ndarray:
        return padded[self.reach : -self.reach, self.reach : -self.reach]


def _wrap_rows(padded: np.ndarray, border: int) -> None:
    """Fill the top and bottom borders as on a torus, which may be smaller than they are."""
    height = len(padded) - 2 * border
    if border <= height:
        padded[:border], padded[-border:] = padded[height:-border], padded[border : 2 * border]
    else:
        padded[:] = padded[border + np.arange(-border, height + border) % height]


def _aged(cells: np.ndarray, born_in: np.ndarray, length: int, rows: slice, ages: np.ndarray) -> np.ndarray:
    """The ages of some rows after `length` generations."""
    cells, born_in = cells[rows], born_in[rows]
    occupied = cells != 0
    ages = np.minimum(ages, np.uint32(MAX_AGE - length))
    ages *= occupied & (born_in == 0)
    ages += (np.uint8(length) - born_in) * occupied
    return ages
