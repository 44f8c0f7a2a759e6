"""Effort is counted in cell updates, never in time, so that answers are the same on every machine."""

from game.life.progress import Report

# The most work that a kernel does before it returns, so that a caller can cancel.
SLICE = 2_000_000


class Meter:
    """Adds up the work done, and tells a callback, which cancels by raising."""

    def __init__(self, progress: Report | None = None, expected: int = 1) -> None:
        self.spent = 0
        self._progress = progress
        self._expected = max(expected, 1)

    def spend(self, work: int) -> None:
        """Count some work. The fraction reported rises towards 1, since the total is only a guess."""
        self.spent += work
        if self._progress is not None:
            self._progress(self.spent / (self.spent + self._expected))
