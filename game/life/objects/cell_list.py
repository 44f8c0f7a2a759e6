"""Live cells as a sorted int64 array of `row * ROW + column`, so that moving them all is one addition."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

ROW = 1 << 32
HALF_ROW = ROW // 2
_BAND_CELLS = 1 << 18  # read at a time, which keeps temporary arrays small


def pack(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The cells at these rows and columns, in the same order."""
    return rows * ROW + columns


def unpack(cells: Any) -> tuple[Any, Any]:
    """The rows and columns of some cells, or of one cell or shift. Either may be negative."""
    rows = (cells + HALF_ROW) >> 32
    return rows, cells - rows * ROW


def live_cells(board: np.ndarray) -> np.ndarray:
    """The live cells of a two-state uint8 array."""
    places = np.empty(np.count_nonzero(board), np.int64)
    width, done = max(board.shape[1], 1), 0
    band = 1 + _BAND_CELLS // width
    for top in range(0, len(board), band):
        found = np.flatnonzero(board[top : top + band].view(bool))
        places[done : done + len(found)] = found + found // width * (ROW - width) + top * ROW
        done += len(found)
    return places


def picture(cells: np.ndarray) -> tuple[np.ndarray, int, int]:
    """The smallest array that holds these cells, with its top row and left column."""
    rows, columns = unpack(cells)
    top, left = int(rows.min()), int(columns.min())
    array = np.zeros((rows.max() - top + 1, columns.max() - left + 1), np.uint8)
    array[rows - top, columns - left] = 1
    return array, top, left


def members(labels: np.ndarray) -> list[np.ndarray]:
    """For each label but 0, the indices that carry it, in rising order."""
    order, starts = by_label(labels)
    return [order[start:stop] for start, stop in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True)]


def by_label(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the labels other than 0, sorted by label; and where each run starts, then their end."""
    order = np.flatnonzero(labels)
    if not len(order):
        return order, order
    # Sorted in place, with each label as the high half of its index: far quicker than a stable argsort.
    high = order.view(np.int32)[np.little_endian :: 2]
    high[:] = labels[order]
    order.sort()
    starts = np.flatnonzero(np.concatenate([[True], high[1:] != high[:-1], [True]]))
    high[:] = 0
    return order, starts


def any_alike(labels: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """For each cell, whether a chosen cell has its label. No label is more than the number of cells."""
    marked = np.zeros(len(labels) + 1, bool)
    marked[labels[chosen]] = True
    return marked[labels]


def count_alike(labels: np.ndarray) -> np.ndarray:
    """For each cell, how many have its label. It takes a third of the memory of `np.bincount`."""
    counts = np.zeros(int(labels.max()) + 1, np.int32)
    np.add.at(counts, labels, np.int32(1))
    return counts[labels]


@dataclass(frozen=True, eq=False)
class CellList:
    """Live cells on a board of a given size."""

    cells: np.ndarray
    height: int
    width: int
    wrap: bool = False

    def only(self, chosen: np.ndarray) -> Self:
        """The same board with just the chosen cells."""
        return self if chosen.all() else replace(self, cells=self.cells[chosen])


def in_one_piece(lines: np.ndarray, size: int) -> np.ndarray:
    """Rows or columns of a wrapped board, renumbered to begin after their widest gap."""
    used = np.flatnonzero(np.bincount(lines))
    first = used[np.diff(used, prepend=used[-1] - size).argmax()]
    return lines + size * (lines < first)
