"""The kernel for 1D rules. A row is small enough to stay in the cache, so it stays as bytes."""

import numpy as np

from game.life.compiling.jit import kernel


@kernel(_nrt=False)
def run_line(
    pair: np.ndarray,
    row_ages: np.ndarray,
    number: int,
    wrap: bool,
    start: int,
    stop: int,
    cells: np.ndarray,
    ages: np.ndarray,
) -> int:
    """Make the diagram's rows from `start` up to `stop`, and return the births.

    Rows before 0 have scrolled off, and are not written. `pair` holds the latest even and odd rows, each with
    a spare cell at both ends, and `row_ages` the ages of the newest.
    """
    width = len(row_ages)
    byte, word = np.uint8, np.uint32  # casting back keeps the loop narrow, and so its vectors full
    births = 0
    for row in range(start, stop):
        old, new = pair[~row & 1], pair[row & 1]
        if wrap:
            old[0], old[width + 1] = old[width], old[1]
        born = word(0)
        for x in range(width):
            centre = old[x + 1]
            alive = word(word(number) >> (byte(4 * old[x] + 2 * centre + old[x + 2]) & 7)) & word(1)
            new[x + 1] = alive
            born = word(born + (alive & ~centre))
            older = word(row_ages[x] + 1)
            row_ages[x] = max(older, row_ages[x]) if alive & centre else word(0)
        births += int(born)
        if row >= 0:
            for x in range(width):
                cells[row, x] = new[x + 1]
            if len(ages):
                for x in range(width):
                    ages[row, x] = row_ages[x]
    return births
