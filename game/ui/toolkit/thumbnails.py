"""Small pictures of patterns for the rows of a list, made in the background."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from game.common.progress import Report
from game.life.board.windows import pooled
from game.life.pattern import Pattern
from game.play.jobs import Job

Bytes = NDArray[np.uint8]
_MOST_KEPT = 256
_OVERVIEW_SIDE = 256


class ThumbnailCache:
    """A cache of cells shrunk to thumbnails. Only those on show are made, and only the latest are kept."""

    def __init__(self, executor: Executor) -> None:
        self.version = 0
        """Goes up when the list should be painted again."""
        self._executor = executor
        self._jobs: dict[Hashable, Job[Bytes]] = {}
        self._unfinished: set[Hashable] = set()
        self._asked: set[Hashable] = set()

    def get(self, key: Hashable, size: tuple[int, int], read: Callable[[Report], Bytes]) -> Bytes | None:
        """What `read` gives, shrunk to at most `size`, or None while it is on its way. Raises its error."""
        key = key, size
        job = self._jobs.pop(key, None) or Job(self._executor, lambda report: _shrunk(read(report), size))
        self._jobs[key] = job
        self._asked.add(key)
        if job.done:
            return job.result()
        self._unfinished.add(key)
        return None

    def update(self) -> None:
        """Note what has arrived, and give up what the latest painting did not ask for. Call it each frame."""
        asked, self._asked = self._asked, set()
        for key in list(self._unfinished):
            if self._jobs[key].done:
                self.version += 1
            elif asked and key not in asked:
                self._jobs.pop(key).cancel()
            else:
                continue
            self._unfinished.remove(key)
        for key in list(self._jobs)[:-_MOST_KEPT]:
            self._unfinished.discard(key)
            self._jobs.pop(key).cancel()

    def clear(self) -> None:
        """Give up every thumbnail."""
        for job in self._jobs.values():
            job.cancel()
        self._jobs, self._unfinished = {}, set()


def overview(pattern: Pattern) -> Bytes:
    """A pattern's cells or, if they are too many for an array, a picture of them from afar."""
    if pattern.plane is None or (bounds := pattern.plane.bounds) is None:
        return pattern.cells
    block = 1 << (max(bounds.shape) // _OVERVIEW_SIDE).bit_length()
    return pattern.plane.zoomed_window(*bounds.aligned(block), block)


def _shrunk(cells: Bytes, size: tuple[int, int]) -> Bytes:
    return pooled(cells, max(1, -(-cells.shape[1] // size[0]), -(-cells.shape[0] // size[1])))
