"""The kernels that shrink a board for a zoomed-out window."""

import numpy as np
from numba import types

from game.life.compiling.jit import helper, kernel


@helper
def _raise_to(highest: np.ndarray, states: np.ndarray, count: int) -> None:
    for index in range(count):
        highest[index] = np.uint8(max(highest[index], states[index]))


@kernel(types.void(types.uint8[:, ::1], types.Array(types.uint8, 2, "C", True), *(types.intp,) * 5))
def pool(
    result: np.ndarray, cells: np.ndarray, top: int, left: int, height: int, width: int, block: int
) -> None:
    """Fill `result` with the highest state in each square of cells, for a part of the board."""
    highest, spread = np.zeros(width + block, np.uint8), np.empty(width, np.uint8)
    for row in range(len(result)):
        highest[:] = 0
        for source in range(row * block, min((row + 1) * block, height)):
            _raise_to(highest, cells[top + source, left:], width)
        spread[:] = 0
        for offset in range(block):
            _raise_to(spread, highest[offset:], width)
        line = result[row]
        for column in range(len(line)):
            line[column] = spread[np.uint64(column * block)]


@helper
def _add_living(counts: np.ndarray, states: np.ndarray, width: int) -> None:
    for index in range(width):
        counts[index] = np.uint8(counts[index] + np.uint8(states[index] != 0))


@helper
def _add(sums: np.ndarray, counts: np.ndarray) -> None:
    for index in range(len(sums)):
        sums[index] = np.uint16(sums[index] + counts[index])


@kernel(
    types.void(
        types.uint8[:, ::1], types.Array(types.uint8, 2, "C", True), types.uint8[::1], *(types.intp,) * 5
    )
)
def count(
    result: np.ndarray,
    cells: np.ndarray,
    table: np.ndarray,
    top: int,
    left: int,
    height: int,
    width: int,
    block: int,
) -> None:
    """Fill `result` with the table's entry for the number of non-dead cells in each square."""
    counts, sums = np.zeros(width + block, np.uint8), np.empty(width, np.uint16)
    for row in range(len(result)):
        counts[:] = 0
        for source in range(row * block, min((row + 1) * block, height)):
            _add_living(counts, cells[top + source, left:], width)
        sums[:] = 0
        for offset in range(block):
            _add(sums, counts[offset:])
        line = result[row]
        for column in range(len(line)):
            line[column] = table[sums[np.uint64(column * block)]]
