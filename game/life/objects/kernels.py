"""The choice of the objects' kernels: plain Python at first, and machine code once that is ready."""

import math
import time
from types import ModuleType

from game.life.compiling.loading import LONGEST_NUMPY_SECONDS, KernelSet
from game.life.objects.effort import EffortMeter
from game.life.objects.portable import F

KERNELS = KernelSet("game.life.objects.compiled")

# The most work that a kernel does before it returns, so that a caller can cancel.
SLICE, _PLAIN_SLICE = 2_000_000, 10_000
_MOST_PLAIN_CELLS = 20_000


class KernelChooser:
    """The choice of kernels for one piece of work. Both kinds give the same results, so it can switch."""

    def __init__(self, meter: EffortMeter) -> None:
        self._meter = meter
        self._compiled: ModuleType | None = KERNELS.choose()
        self._chosen_at = time.thread_time()

    @property
    def slice(self) -> int:
        """The work to do between two reports."""
        return SLICE if self._compiled else _PLAIN_SLICE

    def pick(self, kernel: F, cells: int = 0) -> F:
        """The form of a kernel to call now. Given too many cells for Python, it waits for machine code."""
        if self._compiled is None and cells > _MOST_PLAIN_CELLS:
            self._compiled = KERNELS.choose(math.inf, lambda _share: self._meter.report())
        elif self._compiled is None:
            last, self._chosen_at = self._chosen_at, time.thread_time()
            self._compiled = KERNELS.choose(min(self._chosen_at - last, LONGEST_NUMPY_SECONDS))
        return self._compiled.COMPILED[kernel] if self._compiled else kernel
