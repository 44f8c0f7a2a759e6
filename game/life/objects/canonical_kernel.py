"""The kernel that measures apgcodes without writing them, since nearly every candidate is too long."""

import numpy as np

from game.life.objects.apgcode import LONGEST_GAP, STRIP
from game.life.objects.portable import CELLS, elements, kernel


@kernel(CELLS, CELLS, False, False)
def spelling_length(rows: np.ndarray, columns: np.ndarray, flip_rows: bool, flip_columns: bool) -> int:
    """The length of `apgcode.spell` for cells that count from 0, sorted by column, perhaps mirrored."""
    rows, columns = elements(rows), elements(columns)
    bottom, right = 0, columns[-1]
    for row in rows:
        bottom = max(bottom, row)
    length = bottom // STRIP
    reached = elements(np.zeros(length + 1, np.int64))  # for each strip, the first column not yet spelled
    for turn in range(len(rows)):
        index = len(rows) - 1 - turn if flip_columns else turn
        strip = (bottom - rows[index] if flip_rows else rows[index]) // STRIP
        column = right - columns[index] if flip_columns else columns[index]
        gap = column - reached[strip]
        while gap > LONGEST_GAP:
            gap, length = gap - LONGEST_GAP, length + 2
        length += (gap >= 0) + (gap > 0) + (gap > 3)
        reached[strip] = column + 1
    return length
