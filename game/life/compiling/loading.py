"""Choosing between numba's kernels, which are slow to get ready, and plain numpy, which is slow to run.

This module does not import numba. What is loaded is a fact about the whole process, so it is kept here.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any, Literal

from game.common.progress import Report

# About what importing numba and reading a kernel from its cache costs.
LOAD_SECONDS = 0.5
# The most numpy work in one call that is better than a wait, while kernels are loaded in the background.
LONGEST_NUMPY_SECONDS = 2.0
_POLL_SECONDS = 0.05

Way = Literal["kernels", "numpy"]


class NotCached(Exception):
    """The signal that a kernel would have to be compiled, where only reading the cache was allowed."""


@dataclass
class _Process:
    forced: Way | None = None
    request: Callable[["KernelSet"], None] | None = None


class _Thread(threading.local):
    loading: tuple["KernelSet", ...] = ()
    cached_only = False


_process, _thread = _Process(), _Thread()


class KernelSet:
    """The kernels that one kind of work needs, and whether they are ready to be called without a wait.

    `module` is the name of the module that holds them. Kernels with no signature compile when first called,
    so `exercise` must call each as real work does; meanwhile `choose` gives it the module. It must be a
    top-level function, or a `partial` of one, because it is also sent to another process.
    """

    def __init__(self, module: str, exercise: Callable[[], object] | None = None) -> None:
        self.name, self._exercise = module, exercise
        self._module: ModuleType | None = None
        self._numpy_seconds = 0.0
        self._broken = False

    def __reduce__(self) -> tuple[Any, ...]:
        return KernelSet, (self.name, self._exercise)

    @property
    def ready(self) -> bool:
        """Whether every kernel has been loaded."""
        return self._module is not None

    def load(self, cached_only: bool = False) -> ModuleType:
        """The module, after a wait of seconds if it must be compiled; or instead `NotCached`, if asked."""
        if self._module is not None:
            return self._module
        if self in _thread.loading:
            return import_module(self.name)
        before = _thread.loading, _thread.cached_only
        _thread.loading, _thread.cached_only = (*before[0], self), before[1] or cached_only
        try:
            module = import_module(self.name)
            if self._exercise is not None:
                self._exercise()
        except Exception as error:
            self._broken = not isinstance(error, NotCached)
            raise
        finally:
            _thread.loading, _thread.cached_only = before
        self._module = module
        return module

    def choose(self, numpy_seconds: float = 0.0, report: Report | None = None) -> ModuleType | None:
        """The module, or None if work that takes numpy about this long should be done with numpy.

        It waits for the kernels only when that pays, and so never for 0. A window has them loaded in the
        background. A script loads them once its numpy work adds up to the cost of doing so.
        In a window, a `report` can cancel the wait.
        """
        if _thread.loading or _process.forced == "kernels":
            return self.load()
        if _process.forced == "numpy":
            return None
        if self._module is not None:
            return self._module
        if (request := _process.request) is not None:
            request(self)
            if numpy_seconds <= LONGEST_NUMPY_SECONDS:
                return None
            while report and not (self.ready or self._broken) and _process.request is request:
                report(0.0)
                time.sleep(_POLL_SECONDS)
            return self.load()
        self._numpy_seconds += numpy_seconds
        return self.load() if numpy_seconds and self._numpy_seconds > LOAD_SECONDS else None


def may_compile() -> bool:
    """Whether this thread may compile a kernel that is not in the cache."""
    return not _thread.cached_only


@contextmanager
def loading_by(request: Callable[[KernelSet], None]) -> Iterator[None]:
    """Have `choose` pass the kernels that it lacks to `request`, which must return at once."""
    before, _process.request = _process.request, request
    try:
        yield
    finally:
        _process.request = before


@contextmanager
def forced(way: Way | None) -> Iterator[None]:
    """Make every `choose`, on every thread, go one way; None leaves it free. For tests and benchmarks."""
    before, _process.forced = _process.forced, way
    try:
        yield
    finally:
        _process.forced = before
