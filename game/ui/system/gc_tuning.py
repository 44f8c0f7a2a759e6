"""Keeping the garbage collector's pauses shorter than a frame."""

import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_OLDEST_GENERATION = 2
_LONG_PAUSE_SECONDS = 0.008


@contextmanager
def short_pauses() -> Iterator[None]:
    """After a full collection that was slow, exempt its survivors from later ones.

    They are nearly all numba's, which stay to the end and take five frames to walk through. An exempt object
    is still freed when its last reference goes.
    """
    started = 0.0

    def watch(phase: str, details: Mapping[str, int]) -> None:
        nonlocal started
        if details["generation"] != _OLDEST_GENERATION:
            return
        if phase == "start":
            started = time.thread_time()
        elif time.thread_time() - started > _LONG_PAUSE_SECONDS:
            gc.freeze()

    gc.callbacks.append(watch)
    try:
        yield
    finally:
        gc.callbacks.remove(watch)
