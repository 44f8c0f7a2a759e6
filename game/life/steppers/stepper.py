"""The interface through which a rule runs a board."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from game.life.compiling.loading import KernelSet
from game.life.steppers import numpy_stepper
from game.life.steppers.ages import Ages

_LARGEST_PLAIN = 1 << 22  # cells; numpy needs many bytes for each


class RunResult(NamedTuple):
    """A board after a run, the births on the way, and the totals of its living rows."""

    cells: np.ndarray
    ages: Ages
    births: int
    population: int
    total_age: int


class Stepper(ABC):
    """The code that runs boards under one rule, for one generation or more, and fewer than 2 ** 32.

    Longer runs, and surfaces other than the torus, are dealt with above it.
    """

    kernels: KernelSet

    @abstractmethod
    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new array of the cells `n` generations on."""

    @abstractmethod
    def run(self, cells: np.ndarray, ages: Ages, n: int, wrap: bool, generation: int) -> RunResult:
        """Run on from a generation, keeping ages and counting births."""

    def _kernels_pay(self, cells: int, n: int) -> bool:
        """Whether to run so many cells for `n` generations with the kernels, which are then loaded."""
        seconds = n * numpy_stepper.step_seconds(cells) if cells <= _LARGEST_PLAIN else math.inf
        return self.kernels.choose(seconds) is not None
