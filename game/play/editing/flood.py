"""Masks that spread: by a flood fill, or by one cell."""

from itertools import product

import numpy as np

from game.common.geometry import Cell


def flooded(cells: np.ndarray, start: Cell, wrap: bool = False, hexagonal: bool = False) -> np.ndarray:
    """A mask of the cells in the state of `start` that are joined to it side by side."""
    height, width = cells.shape
    # A spare column ends each row's last run, so that all the rows can be read as one.
    stride, alike = width + 1, np.zeros((height, width + 1), bool)
    np.equal(cells, cells[start], out=alike[:, :width])
    edges = np.flatnonzero(np.diff(alike.ravel(), prepend=False))
    starts, ends = edges[::2].copy(), edges[1::2].copy()
    reached = np.zeros(len(starts), bool)
    front = np.searchsorted(starts, [start[0] * stride + start[1]], "right") - 1
    while front.size:
        reached[front] = True
        rows, left = np.divmod(starts[front], stride)
        right = ends[front] - rows * stride
        # The stretches beside these runs: above, below, and on a torus across the seam.
        left = np.concatenate([left - hexagonal, left, left - 1])
        right = np.concatenate([right, right + hexagonal, right + 1])
        rows = np.concatenate([rows - 1, rows + 1, rows])
        if wrap:
            before, after = left < 0, right > width
            rows = np.concatenate([rows, rows[before], rows[after]]) % height
            left = np.concatenate([left, left[before] + width, left[after] * 0])
            right = np.concatenate([right, right[before] * 0 + width, right[after] - width])
        first = np.searchsorted(ends, rows * stride + left.clip(0), "right")
        counts = np.searchsorted(starts, rows * stride + right.clip(max=width)) - first
        touched = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        front = np.unique(touched[~reached[touched]])
    marks = np.zeros(alike.size, bool)
    marks[starts[reached]] = marks[ends[reached]] = True
    return np.logical_xor.accumulate(marks).reshape(alike.shape)[:, :width]


def with_neighbours(mask: np.ndarray) -> np.ndarray:
    """A mask that also has the eight neighbours of each of its cells."""
    padded, spread, (height, width) = np.pad(mask, 1), mask.copy(), mask.shape
    for down, across in product(range(3), repeat=2):
        spread |= padded[down : down + height, across : across + width]
    return spread
