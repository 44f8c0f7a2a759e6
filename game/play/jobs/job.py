"""The one kind of background job."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, wait
from typing import Any, Generic, TypeVar

from game.common.errors import EXPECTED_ERRORS
from game.common.progress import Cancelled, Report

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Job(Generic[T]):
    """A piece of work on a worker thread, with its progress and a way to cancel it.

    A bug in the work is logged with its traceback, even if nobody asks for the result.
    """

    def __init__(self, executor: Executor, work: Callable[[Report], T]) -> None:
        self.progress = 0.0
        self.cancelled = False
        self._future = executor.submit(self._run, work)

    @classmethod
    def call(cls, executor: Executor, function: Callable[..., T], *arguments: Any) -> "Job[T]":
        """A job for a call that is over too soon to report, and so can be cancelled only before it starts."""
        return cls(executor, lambda _report: function(*arguments))

    def _run(self, work: Callable[[Report], T]) -> list[T]:
        """The result in a list, or none. A kept `Cancelled` would keep boards alive through its traceback."""
        try:
            return [work(self._report)]
        except Cancelled:
            return []
        except EXPECTED_ERRORS:
            raise
        except Exception:
            _log.exception("A background job failed")
            raise

    def _report(self, progress: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = progress

    def cancel(self) -> None:
        """Ask the work to stop at its next report, or not to start."""
        self.cancelled = True
        self._future.cancel()

    @property
    def done(self) -> bool:
        """Whether the work has finished, failed or stopped."""
        return self._future.done()

    def wait(self, seconds: float | None = None) -> bool:
        """Block until the work is done, for at most that long, and say whether it is. Not for a frame."""
        return self.done or bool(wait([self._future], seconds).done)

    def result(self) -> T:
        """Wait for the work; return its value, or raise its exception or `Cancelled`."""
        if self._future.cancelled() or not (outcome := self._future.result()):
            raise Cancelled
        return outcome[0]
