"""The kernel that steps scattered tiles of two states, such as a gun and its gliders, with their ages."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from game.life.compiling.jit import helper, kernel
from game.life.plane.leaves import SIDE
from game.life.plane.tiles import ROW
from game.life.steppers.ages import MAX_AGE

_NO_KEY = 2**63 - 1
_LINE = (1 << SIDE) - 1


@helper
def _gather(keys: np.ndarray, words: np.ndarray, key: int, cursors: np.ndarray, lines: np.ndarray) -> int:
    """Read the 18 rows round a place, each three tiles wide. Return the next place that is beside a tile.

    Places come in order, so a cursor for each of the three rows of tiles only moves forwards.
    """
    following = _NO_KEY
    for line in range(SIDE + 2):
        lines[line] = 0
    for down in range(-1, 2):
        middle, tile = key + down * ROW, cursors[down + 1]
        while tile < len(keys) and keys[tile] < middle - 1:
            tile += 1
        cursors[down + 1] = tile
        while tile < len(keys):
            across = keys[tile] - middle
            if across >= 0:
                following = min(following, key + max(1, across - 1))
            if across > 1:
                break
            shift = SIDE * (across + 1)
            if down < 0:
                lines[0] |= words[tile, SIDE - 1] << shift
            elif down > 0:
                lines[SIDE + 1] |= words[tile, 0] << shift
            else:
                for row in range(SIDE):
                    lines[row + 1] |= words[tile, row] << shift
            tile += 1
    return following


@kernel()
def step_tiles(
    keys: np.ndarray, words: np.ndarray, ages: np.ndarray, table: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
    """The keys, words [tile, row] and ages one generation on, and the births."""
    # Each tile and cell can give rise to nine at most. What is not written takes no memory.
    new_keys, new_words = (
        np.empty(9 * len(keys) + 1, np.int64),
        np.empty((9 * len(keys) + 1, SIDE), np.uint16),
    )
    new_ages = np.empty(min(9 * len(ages), len(new_keys) * SIDE**2), np.uint32)
    cursors, lines = np.zeros(3, np.int64), np.zeros(SIDE + 2, np.int64)
    tiles = read = written = births = 0
    key = keys[0] - ROW - 1
    while key != _NO_KEY:
        following, before, anything = _gather(keys, words, key, cursors, lines), written, 0
        for line in range(SIDE + 2):
            lines[line] = lines[line] >> SIDE - 1 & (4 << SIDE) - 1
            anything |= lines[line]
        for row in range(SIDE if anything else 0):
            above, here, below, word = lines[row], lines[row + 1], lines[row + 2], 0
            near = above | here | below
            near = (near | near >> 1 | near >> 2) & _LINE
            while near:
                column = trailing_zeros(near)
                near &= near - 1
                square = above >> column & 7 | (here >> column & 7) << 3 | (below >> column & 7) << 6
                was_alive = square >> 4 & 1
                if table[square]:
                    word |= 1 << column
                    new_ages[written] = min(ages[read] + 1, MAX_AGE) if was_alive else 0
                    written, births = written + 1, births + 1 - was_alive
                read += was_alive
            new_words[tiles, row] = word
        new_keys[tiles] = key
        tiles, key = tiles + (written > before), following
    return new_keys[:tiles].copy(), new_words[:tiles].copy(), new_ages[:written].copy(), births
