"""The threads that jobs run on, away from the frame loop."""

import os
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_NICENESS = 10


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
