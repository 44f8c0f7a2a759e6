"""Threads for the length of one run.

numba's `prange` is no use here: its fallback threading layer aborts when two threads enter it at once.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

import numpy as np

MOST_THREADS = 8


def cores() -> int:
    """How many threads are worth running on this machine."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MOST_THREADS)


class KernelThreads:
    """The calling thread, and helpers that start when first needed and stop on leaving the `with` block."""

    def __init__(self) -> None:
        self._pool: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def share(self, kernel: Callable[..., Any], arguments: tuple[Any, ...], threads: int) -> list[Any]:
        """Call a kernel on up to this many threads, and return each one's result.

        Its last argument is a counter from which it takes tickets for work until none is left, so a thread
        that is held up leaves its share to the others.
        """
        arguments = (*arguments, np.zeros(1, np.int64))
        helpers = []
        if threads > 1 and (spare := cores() - 1):
            self._pool = self._pool or ThreadPoolExecutor(spare, thread_name_prefix="evolve")
            # A pool takes no work once Python is exiting; this thread then takes every ticket.
            with suppress(RuntimeError):
                helpers = [self._pool.submit(kernel, *arguments) for _ in range(min(threads - 1, spare))]
        return [kernel(*arguments), *(helper.result() for helper in helpers if not helper.cancel())]
