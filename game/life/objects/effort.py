"""A meter that counts effort and memory, never measuring them, so that every machine answers alike."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.common.errors import InputError
from game.common.progress import Report

# In bytes. With Python, numba and the largest board, a process then stays under 1.5 GB.
MEMORY = 1_220_000_000
_CHUNK = 1 << 18


class EffortMeter:
    """An account of work and memory. It tells a callback of the work, which cancels by raising."""

    def __init__(self, progress: Report | None = None, expected: int = 1, refusal: str = "") -> None:
        self.spent = 0
        # The bytes that are left, beside what is being held.
        self.memory = MEMORY
        self._progress, self._refusal = progress, refusal
        self._expected = max(expected, 1)

    def spend(self, work: int) -> None:
        """Count some work, and report."""
        self.spent += work
        self.report()

    def report(self) -> None:
        """Give a chance to cancel. The fraction reported rises towards 1, since the total is only a guess."""
        if self._progress is not None:
            self._progress(self.spent / (self.spent + self._expected))

    def chunks(self, count: int, size: int = _CHUNK) -> Iterator[slice]:
        """Slices that cover `count` items, with a report before each. They keep temporary arrays small."""
        for start in range(0, count, size):
            self.report()
            yield slice(start, min(start + size, count))

    def need(self, memory: int) -> None:
        """Raise InputError unless that many more bytes may be used."""
        if memory > self.memory:
            raise InputError(self._refusal)

    @contextmanager
    def holding(self, memory: int) -> Iterator[None]:
        """Set that many bytes aside for a while, or raise InputError."""
        self.need(memory)
        self.memory -= memory
        try:
            yield
        finally:
            self.memory += memory
