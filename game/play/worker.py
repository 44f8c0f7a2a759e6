"""Running slow work away from the frame loop."""

import os
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_NICENESS = 10

Report = Callable[[float], None]
"""Called by slow work with the share that is done. It raises `Cancelled` when the work should stop."""


class Cancelled(Exception):
    """The work was cancelled before it finished."""


def _fulfil(future: Future[T], call: Callable[[], T]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(call())
    except Exception as error:
        future.set_exception(error)


class InlineExecutor(Executor):
    """Runs each call at once, on the caller's thread."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Call `fn` and return its finished future."""
        future: Future[T] = Future()
        _fulfil(future, partial(fn, *args, **kwargs))
        return future


def _give_way() -> None:
    """Let the frame loop go before this thread and those that it starts. Only Linux ranks single threads."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


def _serve(calls: SimpleQueue[Callable[[], None] | None]) -> None:
    _give_way()
    while (call := calls.get()) is not None:
        call()
        del call  # An idle thread must not keep a big board alive.


class _DaemonExecutor(Executor):
    """Unlike ThreadPoolExecutor, it is not joined at exit, so a compile or a long jump never delays that."""

    def __init__(self, name: str) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._calls,), name=name, daemon=True)
        self._unfinished: weakref.WeakSet[Future[Any]] = weakref.WeakSet()
        self._end_thread = weakref.finalize(self, self._calls.put, None)
        self._thread.start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Queue a call behind those already submitted."""
        if not self._end_thread.alive:
            raise RuntimeError(f"the {self._thread.name} worker has been shut down")
        future: Future[T] = Future()
        self._unfinished.add(future)
        self._calls.put(partial(_fulfil, future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the thread after the calls that are queued."""
        if cancel_futures:
            for future in list(self._unfinished):
                future.cancel()
        self._end_thread()
        if wait:
            self._thread.join()


def background(name: str) -> Executor:
    """An executor that runs calls in order on one daemon thread."""
    return _DaemonExecutor(name)


class Job(Generic[T]):
    """One piece of slow work that reports its progress and can be cancelled."""

    def __init__(self, executor: Executor, work: Callable[[Report], T]) -> None:
        self.progress = 0.0
        self._cancelled = False
        self._future = executor.submit(self._run, work)

    def _run(self, work: Callable[[Report], T]) -> list[T]:
        """The result in a list, or none. A kept `Cancelled` would keep boards alive through its traceback."""
        try:
            return [work(self._report)]
        except Cancelled:
            return []

    def _report(self, progress: float) -> None:
        if self._cancelled:
            raise Cancelled
        self.progress = progress

    def cancel(self) -> None:
        """Ask the work to stop at its next report, or not to start."""
        self._cancelled = True
        self._future.cancel()

    @property
    def done(self) -> bool:
        """Whether the work has finished, failed or stopped."""
        return self._future.done()

    def result(self) -> T:
        """Wait for the work; return its value, or raise its exception or `Cancelled`."""
        if self._future.cancelled() or not (outcome := self._future.result()):
            raise Cancelled
        return outcome[0]
