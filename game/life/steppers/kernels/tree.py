"""The kernel that runs a decision tree, passing over the tiles in which nothing can have changed."""

import numpy as np
from numba import types

from game.life.compiling.jit import helper, kernel
from game.life.steppers.decision_tree import ROOT_BY_STATE

TILE = 8

_BOARD = types.uint8[:, ::1]
_NODES = types.Array(types.uint32, 1, "C", readonly=True)
_ONE, _TWO = np.uint64(1), np.uint64(2)


@helper
def _is_quiet(changed: np.ndarray, row: int, column: int) -> bool:
    """Whether neither a tile nor those around it changed. One at an edge also depends on the border."""
    if row == 0 or column == 0 or row == changed.shape[0] - 1 or column == changed.shape[1] - 1:
        return False
    stirred = 0
    for near in range(row - 1, row + 2):
        stirred |= changed[near, column - 1] | changed[near, column] | changed[near, column + 1]
    return stirred == 0


@kernel(
    types.int64(
        _BOARD, _BOARD, _BOARD, types.uint8, _NODES, types.uint32, types.bool_, types.uint8[:, :, ::1]
    ),
    _nrt=False,
)
def sweep_tree(
    now: np.ndarray,
    later: np.ndarray,
    born_in: np.ndarray,
    mark: int,
    nodes: np.ndarray,
    root: int,
    corners: bool,
    changed: np.ndarray,
) -> int:
    """Write the next generation to `later`, which holds the previous one, and return the births.

    `changed[0]` says which tiles differ between the two, before and after. `changed[1]` is scratch space.
    """
    height, width = born_in.shape
    before, after = changed[1], changed[0]
    for row in range(after.shape[0]):
        for column in range(after.shape[1]):
            before[row, column], after[row, column] = after[row, column], 0
    births = 0
    for row in range(after.shape[0]):
        for column in range(after.shape[1]):
            if _is_quiet(before, row, column):
                continue
            differs = 0
            # Unsigned indices spare numba its checks for negative ones.
            for y in range(np.uint64(row * TILE), np.uint64(min((row + 1) * TILE, height))):
                above, middle, below, written, marks = (
                    now[y],
                    now[y + _ONE],
                    now[y + _TWO],
                    later[y + _ONE],
                    born_in[y],
                )
                for x in range(np.uint64(column * TILE), np.uint64(min((column + 1) * TILE, width))):
                    at, state = root, middle[x + _ONE]
                    if root == ROOT_BY_STATE:
                        at = nodes[state]
                    if corners:
                        at = nodes[nodes[at + above[x]] + above[x + _TWO]]
                        at = nodes[nodes[at + below[x]] + below[x + _TWO]]
                    at = nodes[nodes[at + above[x + _ONE]] + middle[x]]
                    at = nodes[nodes[at + middle[x + _TWO]] + below[x + _ONE]]
                    written[x + _ONE] = result = np.uint8(nodes[at + state])
                    differs |= int(result != state)
                    born = np.uint8((state == 0) & (result != 0))
                    marks[x] = max(marks[x], np.uint8(mark * born))
                    births += int(born != 0)
            after[row, column] = differs
    return births
