"""Live cells as a sorted int64 array of `row * ROW + column`, so that moving them all is one addition."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

ROW = 1 << 32
HALF_ROW = ROW // 2


def pack(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The cells at these rows and columns, in the same order."""
    return rows * ROW + columns


def unpack(cells: Any) -> tuple[Any, Any]:
    """The rows and columns of some cells, or of one cell or shift. Either may be negative."""
    rows = (cells + HALF_ROW) >> 32
    return rows, cells - rows * ROW


def live_cells(board: np.ndarray) -> np.ndarray:
    """The live cells of a two-state uint8 array."""
    places = np.flatnonzero(board.view(bool))
    width = max(board.shape[1], 1)
    places += places // width * (ROW - width)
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
    labelled = np.flatnonzero(labels)
    order = labelled[np.argsort(labels[labelled], kind="stable")]
    return order, np.flatnonzero(np.diff(labels[order], prepend=0, append=0))


@dataclass(frozen=True, eq=False)
class Area:
    """Live cells on a board of a given size."""

    cells: np.ndarray
    height: int
    width: int
    wrap: bool = False

    def only(self, chosen: np.ndarray) -> Self:
        """The same board with just the chosen cells."""
        return replace(self, cells=self.cells[chosen])
