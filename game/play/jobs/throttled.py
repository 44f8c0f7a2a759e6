"""Background work that is done again and again, and must leave the processor mostly to the game."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Generic, TypeVar

from game.common.progress import Report
from game.play.jobs.job import Job

T = TypeVar("T")
_REST_FACTOR = 8
# A first run may have been slow only because it compiled its kernels.
_LONGEST_REST_SECONDS = 4.0


class ThrottledJob(Generic[T]):
    """A job that is run again and again, resting eight times as long as it ran, and at least `least_rest`."""

    def __init__(self, executor: Executor, least_rest: float) -> None:
        self._executor, self._least_rest = executor, least_rest
        self._job: Job[T] | None = None
        self._sent = self._rested = float("-inf")

    @property
    def pending(self) -> bool:
        """Whether a job has yet to be collected."""
        return self._job is not None

    def ready(self, now: float) -> bool:
        """Whether another job may be sent."""
        return self._job is None and now >= self._rested

    def send(self, work: Callable[[Report], T], now: float) -> None:
        """Start a job."""
        self._job, self._sent = Job(self._executor, work), now

    def collect(self, now: float) -> T | None:
        """The job's result, once. A job that ran out of memory gives none."""
        if self._job is None or not self._job.done:
            return None
        job, self._job = self._job, None
        rest = min(_REST_FACTOR * (now - self._sent), _LONGEST_REST_SECONDS)
        self._rested = now + max(rest, self._least_rest)
        try:
            return job.result()
        except MemoryError:
            return None

    def cancel(self) -> None:
        """Give up the job, if there is one."""
        if self._job is not None:
            self._job.cancel()
            self._job = None
