"""The population graph of a game."""

from array import array
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

MAX_SAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Timeline:
    """The generations of the present game that can be reached."""

    first: int
    last: int
    dropped: bool
    """Whether older generations were given up to stay within the budget."""
    generations: NDArray[np.int64]
    """In order. A generation comes more than once where edits changed its population."""
    populations: NDArray[np.int64]
    marks: NDArray[np.int64]
    """The generations at which there are edits."""


class Series:
    """Populations noted at points in history, in order."""

    SAMPLE_BYTES = 32

    def __init__(self) -> None:
        self._columns = self._points, self._generations, self._populations = (
            array("q"),
            array("q"),
            array("q"),
        )

    @property
    def nbytes(self) -> int:
        """The memory that the samples take, with the arrays' room to grow."""
        return len(self._points) * self.SAMPLE_BYTES

    def _span(self, first: int, last: int) -> slice:
        return slice(bisect_left(self._points, first), bisect_right(self._points, last))

    def note(self, point: int, generation: int, population: int) -> None:
        """Add a sample, in place of any other at its point."""
        span = self._span(point, point)
        for column, value in zip(self._columns, (point, generation, population), strict=True):
            column[span] = array("q", [value])

    def forget(self, first: int, last: int) -> None:
        """Remove the samples from one point to another, inclusive."""
        span = self._span(first, last)
        for column in self._columns:
            del column[span]

    def between(self, first: int, last: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The generations and populations from one point to another, inclusive."""
        span = self._span(first, last)
        return np.frombuffer(self._generations[span], np.int64), np.frombuffer(
            self._populations[span], np.int64
        )

    def limit(self, first: int, last: int, most: int) -> None:
        """Halve a stretch's samples if there are more than `most`, keeping its ends, peaks and troughs."""
        span = self._span(first, last)
        if span.stop - span.start <= most:
            return
        points = np.frombuffer(self._points[span], np.int64)
        populations = np.frombuffer(self._populations[span], np.int64)
        edges = np.searchsorted(points, np.linspace(points[0], points[-1] + 1, most // 4))
        kept = {0, len(points) - 1}
        for start, end in pairwise(sorted(set(edges.tolist()))):
            bucket = populations[start:end]
            kept |= {start + int(bucket.argmin()), start + int(bucket.argmax())}
        order = sorted(kept)
        for column in self._columns:
            column[span] = array("q", [column[span.start + index] for index in order])
