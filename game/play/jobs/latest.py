"""Background work on a question that keeps changing."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Generic, TypeVar

from game.common.errors import EXPECTED_ERRORS
from game.common.progress import Report
from game.play.jobs.job import Job

T = TypeVar("T")


class LatestAnswer(Generic[T]):
    """The latest answer about one subject, worked out a job at a time. Work that is refused gives none."""

    def __init__(self, executor: Executor) -> None:
        self.value: T | None = None
        self._executor = executor
        self._job: Job[T] | None = None
        self._subject: object = None
        self._version: object = None

    def ask(self, subject: object, version: object, work: Callable[[Report], T]) -> bool:
        """Keep `value` up to date, and say whether it has changed. Call this once a frame.

        Another subject drops the answer at once. Another version of it leaves it until there is a newer.
        """
        before = self.value
        if subject != self._subject:
            self.forget()
        if self._job is None and (subject, version) != (self._subject, self._version):
            self._subject, self._version, self._job = subject, version, Job(self._executor, work)
        if self._job is not None and self._job.done:
            job, self._job = self._job, None
            try:
                self.value = job.result()
            except EXPECTED_ERRORS:
                self.value = None
        return self.value is not before

    def forget(self) -> bool:
        """Give up the work and the answer, and say whether there was one."""
        if self._job is not None:
            self._job.cancel()
        had, self.value, self._job, self._subject, self._version = self.value, None, None, None, None
        return had is not None
