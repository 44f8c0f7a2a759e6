"""HashLife's memory: distinct nodes and their results, which grow up to a budget and are collected."""

from collections.abc import Iterator, Sequence
from types import ModuleType

import numpy as np

from game.common.progress import Report
from game.life.plane import node_layout as layout
from game.life.plane.budget import NODE_BYTES, over_budget
from game.life.plane.node_layout import FIRST_ROW, ROW_COUNT, ROW_WORDS, SPARE_ROWS, NodeArrays
from game.life.plane.tree_nodes import Nodes

_FIRST_ROOM, _GROWTH = 1 << 15, 4
_ROWS_AT_ONCE = 1 << 18  # between reports
_MOST_WITH_RESULTS, _MOST_KEPT = 0.7, 0.9  # shares of the table that may outlive a collection


class NodeTable:
    """The nodes for one rule. It is only a cache: planes own copies of their nodes, and never read it."""

    def __init__(self, kernels: ModuleType, budget: int) -> None:
        self._kernels = kernels
        self._capacity = min(budget // NODE_BYTES, 1 << layout.ID_BITS)
        self.intact = True  # False if it was interrupted while being rearranged
        # Memory that is never written is never taken. Rows start on a cache line.
        memory = np.zeros((self._capacity + 2) * ROW_WORDS, np.uint32)
        words = memory[-memory.ctypes.data // 4 % 16 :][: self._capacity * ROW_WORDS]
        self._rows = words.reshape(-1, ROW_WORDS)
        self._room = min(_FIRST_ROOM, self._capacity)
        kinds, slots = np.zeros(self._capacity, np.uint8), np.zeros(2 * self._room, np.uint32)
        counters = np.array([FIRST_ROW, 0, 0])
        self.arrays = NodeArrays(words, words.view(np.uint64), words.view(np.uint8), kinds, slots, counters)

    @property
    def limit(self) -> int:
        """The number of rows at which work must stop to `make_room`."""
        return self._room - SPARE_ROWS

    @property
    def count(self) -> int:
        """The number of rows in use."""
        return int(self.arrays.counters[ROW_COUNT])

    def add(self, leaves: np.ndarray, levels: Sequence[np.ndarray], report: Report) -> int:
        """Put in a quadtree whose leaves are given as rows, and return its root."""
        needed = len(leaves) + sum(map(len, levels))
        if FIRST_ROW + SPARE_ROWS + needed > self._capacity * _MOST_KEPT:
            raise over_budget()
        names = self._add(leaves, True, report)
        for level in levels:
            names = self._add(names[level], False, report)
        return int(names[-1])

    def take(self, root: int, height: int, report: Report) -> Nodes:
        """A copy of the quadtree under a root, with its leaves as rows."""
        names, levels = np.unique(np.array([0, root], np.uint32)), []
        for _ in range(height):
            report(0.0)
            names, level = np.unique(self._rows[names, :4], return_inverse=True)
            levels.append(level.astype(np.int32).reshape(-1, 4))
        return self._rows[names], levels[::-1]

    def make_room(self, roots: np.ndarray, report: Report) -> np.ndarray:
        """Grow, or at the budget drop what these nodes do not need. Return their names afterwards."""
        self.intact = False
        self.arrays = self.arrays._replace(slots=np.zeros(0, np.uint32))
        if self._room < self._capacity:
            self._room *= _GROWTH
            if 2 * self._room > self._capacity:
                self._room = self._capacity
        else:
            roots = self._collect(roots, report)
        self.arrays = self.arrays._replace(slots=np.zeros(2 * self._room, np.uint32))
        for start, stop in _batches(FIRST_ROW, self.count, report):
            self._kernels.index_rows(self.arrays, start, stop)
        self.intact = True
        return roots

    def _add(self, rows: np.ndarray, are_leaves: bool, report: Report) -> np.ndarray:
        """The names of leaves or nodes, which are added if they are new."""
        names, done = np.zeros(len(rows), np.uint32), 0
        while done < len(rows):
            report(0.0)
            if self.count >= self.limit:
                if are_leaves:
                    names = self.make_room(names, report)
                else:
                    both = self.make_room(np.column_stack([rows, names]), report)
                    rows, names = both[:, :-1].copy(), both[:, -1].copy()
            stop = min(len(rows), done + _ROWS_AT_ONCE, done + self.limit - self.count)
            self._kernels.add_rows(self.arrays, rows[done:stop], are_leaves, names[done:stop])
            done = stop
        return names

    def _collect(self, roots: np.ndarray, report: Report) -> np.ndarray:
        """Keep the roots' nodes, with their results if there is room, and close up the gaps."""
        marks = self._marks(roots, True, report)
        if np.count_nonzero(marks) > self.limit * _MOST_WITH_RESULTS:
            marks = self._marks(roots, False, report)
            if np.count_nonzero(marks) > self.limit * _MOST_KEPT:
                raise over_budget()
        names, kept = np.empty(len(marks), np.uint32), 0
        for start, stop in _batches(0, len(marks), report):
            names[start:stop] = np.cumsum(marks[start:stop], dtype=np.int64) + (kept - 1)
            kept = int(names[stop - 1]) + 1
        for start, stop in _batches(FIRST_ROW, len(marks), report):
            self._kernels.move_rows(self.arrays, marks, names, start, stop)
        self.arrays.counters[ROW_COUNT] = kept
        return names[roots]

    def _marks(self, roots: np.ndarray, with_results: bool, report: Report) -> np.ndarray:
        marks = np.zeros(self.count, np.uint8)
        marks[:FIRST_ROW] = 1
        waiting = np.empty(self.count, np.uint32)  # little of it is ever written
        first = np.unique(roots[roots != 0])
        waiting[: len(first)], marks[first], self.arrays.counters[layout.MARKING] = first, 1, len(first)
        while self.arrays.counters[layout.MARKING]:
            report(0.0)
            self._kernels.mark_rows(self.arrays, marks, waiting, with_results, _ROWS_AT_ONCE)
        return marks


def _batches(start: int, stop: int, report: Report) -> Iterator[tuple[int, int]]:
    for first in range(start, stop, _ROWS_AT_ONCE):
        report(0.0)
        yield first, min(first + _ROWS_AT_ONCE, stop)
