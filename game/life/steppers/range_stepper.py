"""The stepper for Larger than Life."""

from itertools import groupby
from types import ModuleType

import numpy as np

from game.life.compiling.loading import KernelSet
from game.life.steppers.bordered_stepper import BorderedStepper, Sweep


class RangeStepper(BorderedStepper):
    """A stepper that counts live cells over a wide shape, as rectangles in a table of summed areas.

    `half_widths` has the shape's reach to each side, row by row. `birth` and `survival` count the whole
    shape, with the cell itself. States above 1 are dying.
    """

    kernels = KernelSet("game.life.steppers.kernels.ranges")

    def __init__(self, half_widths: list[int], birth: range, survival: range, states: int) -> None:
        self.reach = len(half_widths) // 2
        self._birth, self._survival, self._states = birth, survival, states
        rectangles, top = [], 0
        for half_width, rows in groupby(half_widths):
            bottom = top + len(list(rows))
            rectangles.append((top, self.reach - half_width, bottom, self.reach + half_width + 1))
            top = bottom
        self._rectangles = np.array(rectangles, np.int64)

    def step(self, padded: np.ndarray) -> np.ndarray:
        """The next states of the cells inside a border of `reach` cells."""
        cells = self._inside(padded)
        height, width = cells.shape
        sums = np.zeros(np.add(padded.shape, 1), np.int32)
        sums[1:, 1:] = (padded == 1).cumsum(axis=1, dtype=np.int32).cumsum(axis=0, dtype=np.int32)
        counts = np.zeros(cells.shape, np.int32)
        for top, left, bottom, right in self._rectangles:
            for row, plus, minus in ((bottom, right, left), (top, left, right)):
                counts += sums[row : row + height, plus : plus + width]
                counts -= sums[row : row + height, minus : minus + width]
        born = (cells == 0) & (counts >= self._birth.start) & (counts < self._birth.stop)
        kept = (cells == 1) & (counts >= self._survival.start) & (counts < self._survival.stop)
        decayed = (cells + np.uint8(1)) * ((cells > 0) & (cells < self._states - 1))
        return np.where(born | kept, np.uint8(1), decayed)

    def _step_seconds(self, cells: int) -> float:
        return (8 + len(self._rectangles)) * (8e-6 + cells * 1.5e-9)

    def _sweep(self, kernels: ModuleType, height: int, width: int) -> Sweep:
        limits = [self._birth.start, self._birth.stop, self._survival.start, self._survival.stop]
        limits.append(self._states - 1)
        padded_width, kind = width + 2 * self.reach, np.min_scalar_type((2 * self.reach + 1) ** 2 + 2)
        rest: tuple[np.ndarray, ...]
        if len(self._rectangles) == 1 and kind.itemsize <= 2:
            rest = np.array(limits, kind), np.zeros((4, padded_width), kind)
            return lambda *boards: kernels.sweep_square(*boards, *rest)
        sums = np.zeros((2 * self.reach + 2, padded_width + 1), np.int32)
        rest = self._rectangles, np.array(limits, np.int32), sums, np.zeros(width, np.int32)
        return lambda *boards: kernels.sweep_ranges(*boards, *rest)
