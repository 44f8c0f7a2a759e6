"""The population graph of a game."""

from array import array
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from game.common.geometry import whole_numbers

MAX_SAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Timeline:
    """The generations of the present game that can be reached. Its arrays are `whole_numbers`."""

    first: int
    last: int
    dropped: bool
    """Whether older generations were given up to stay within the budget."""
    generations: np.ndarray
    """In order. A generation comes more than once where edits changed its population."""
    populations: np.ndarray
    marks: np.ndarray
    """The generations at which there are edits."""


class Series:
    """A series of populations noted at points in history, in order."""

    SAMPLE_BYTES = 32

    def __init__(self) -> None:
        # Arrays are smaller and quicker to read. They become lists when a count outgrows 64 bits.
        self._columns: list[Any] = [array("q"), array("q"), array("q")]

    @property
    def nbytes(self) -> int:
        """The memory that the samples take, with the arrays' room to grow."""
        return len(self._columns[0]) * self.SAMPLE_BYTES

    def _span(self, first: int, last: int) -> slice:
        return slice(bisect_left(self._columns[0], first), bisect_right(self._columns[0], last))

    def note(self, point: int, generation: int, population: int) -> None:
        """Add a sample, in place of any other at its point."""
        span, values = self._span(point, point), (point, generation, population)
        if max(values) >= 1 << 63:
            self._columns = [list(column) for column in self._columns]
        for column, value in zip(self._columns, values, strict=True):
            del column[span]
            column.insert(span.start, value)

    def forget(self, first: int, last: int) -> None:
        """Remove the samples from one point to another, inclusive."""
        span = self._span(first, last)
        for column in self._columns:
            del column[span]

    def between(self, first: int, last: int) -> tuple[np.ndarray, np.ndarray]:
        """The generations and populations from one point to another, inclusive."""
        span = self._span(first, last)
        return whole_numbers(self._columns[1][span]), whole_numbers(self._columns[2][span])

    def limit(self, first: int, last: int, most: int) -> None:
        """Halve the samples between two points if over `most`, keeping their ends, peaks and troughs."""
        span = self._span(first, last)
        if span.stop - span.start <= most:
            return
        points, populations = self._columns[0][span], self._columns[2][span]
        length, buckets = points[-1] + 1 - points[0], most // 4 - 1
        edges = {bisect_left(points, points[0] + length * edge // buckets) for edge in range(buckets + 1)}
        kept = {0, len(points) - 1}
        for start, end in pairwise(sorted(edges)):
            kept |= {pick(range(start, end), key=populations.__getitem__) for pick in (min, max)}
        for column in self._columns:
            thinned = column[:0]
            thinned.extend(column[span.start + index] for index in sorted(kept))
            column[span] = thinned
