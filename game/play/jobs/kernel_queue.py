"""The queue that loads kernels in the background, one set at a time, while numpy does their work."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress

from game.life.compiling.compiler import CompilerProcess
from game.life.compiling.loading import KernelSet, NotCached, loading_by
from game.play.jobs import Job

# Importing numba slows the frame loop, so the first frames go first.
_HEAD_START_SECONDS = 0.5


class KernelQueue:
    """The kernels still to load: first those that work has lacked, then the rest of those `expected`.

    Both groups go in the order of `expected`. What the cache lacks is compiled by a child process.
    """

    def __init__(self, executor: Executor, expected: Sequence[KernelSet]) -> None:
        self._executor, self._expected = executor, expected
        self._waiting = list(expected)
        self._lacked: set[KernelSet] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._compiler: CompilerProcess | None = None
        Job.call(executor, self._closed.wait, _HEAD_START_SECONDS)
        for _ in expected:
            Job.call(executor, self._load_next)

    def request(self, kernels: KernelSet) -> None:
        """Load these soon. Any thread may ask, and as often as it likes."""
        with self._lock:
            if kernels in self._lacked or self._closed.is_set():
                return
            self._lacked.add(kernels)
            if kernels in self._expected:
                return
            self._waiting.append(kernels)
        Job.call(self._executor, self._load_next)

    def close(self) -> None:
        """Drop what is still to do, without waiting."""
        with self._lock:
            self._closed.set()
            if self._compiler is not None:
                self._compiler.kill()

    def _load_next(self) -> None:
        with self._lock:
            kernels = min(self._waiting, key=lambda each: each not in self._lacked)
            self._waiting.remove(kernels)
        try:
            if not self._closed.is_set():
                self._load(kernels)
        finally:
            self._dismiss_compiler()

    def _load(self, kernels: KernelSet) -> None:
        with suppress(NotCached):
            kernels.load(cached_only=True)
            return
        with suppress(OSError):
            self._start_compiler().compile(kernels)
        # If there could be no child, or it could not write the cache, this compiles.
        if not self._closed.is_set():
            kernels.load()

    def _start_compiler(self) -> CompilerProcess:
        compiler = self._compiler or CompilerProcess()
        with self._lock:
            self._compiler = compiler
            if self._closed.is_set():
                compiler.kill()
        return compiler

    def _dismiss_compiler(self) -> None:
        """Give back the child's memory, once it has no more to do."""
        compiler = self._compiler
        if compiler is not None and (self._closed.is_set() or not self._waiting):
            self._compiler = None
            compiler.close()


@contextmanager
def loading_in_background(executor: Executor, expected: Sequence[KernelSet]) -> Iterator[None]:
    """Within this, small work never waits for kernels: a `KernelQueue` loads them on a worker thread."""
    queue = KernelQueue(executor, expected)
    try:
        with loading_by(queue.request):
            yield
    finally:
        queue.close()
