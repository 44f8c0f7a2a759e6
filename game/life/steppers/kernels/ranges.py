"""The kernel for Larger than Life.

Sums are cast back to their narrow types, and loops run over slices from 0, so that they vectorise.
"""

import numpy as np

from game.life.compiling.jit import helper, kernel


@helper
def _sum_row(cells: np.ndarray, above: np.ndarray, sums: np.ndarray) -> None:
    """Write the next row of the table of summed areas."""
    total = np.int32(0)
    for x in range(len(cells)):
        total = np.int32(total + np.int32(cells[x] == 1))
        sums[x] = np.int32(above[x] + total)


@helper
def _add_difference(counts: np.ndarray, plus: np.ndarray, minus: np.ndarray) -> None:
    for x in range(len(counts)):
        counts[x] = np.int32(counts[x] + np.int32(plus[x] - minus[x]))


@helper
def _decide(
    counts: np.ndarray,
    cells: np.ndarray,
    written: np.ndarray,
    marks: np.ndarray,
    mark: int,
    limits: np.ndarray,
) -> int:
    """Write a row's next states, clear its counts, and return its births."""
    least_born, past_born, least_kept, past_kept = limits[0], limits[1], limits[2], limits[3]
    last_state, births = np.uint8(limits[4] - 1), np.int32(0)
    for x in range(len(counts)):
        count, state = counts[x], cells[x]
        born = (state == 0) & (count >= least_born) & (count < past_born)
        kept = (state == 1) & (count >= least_kept) & (count < past_kept)
        decayed = np.uint8(state + 1) if (state != 0) & (state != last_state) else np.uint8(0)
        written[x] = np.uint8(1) if born | kept else decayed
        marks[x] = max(marks[x], np.uint8(mark * born))
        births = np.int32(births + np.int32(born))
        counts[x] = 0
    return int(births)


@kernel(
    "int64(uint8[:, ::1], uint8[:, ::1], uint8[:, ::1], uint8,"
    " int64[:, ::1], int32[::1], int32[:, ::1], int32[::1])",
    _nrt=False,
)
def sweep_ranges(
    now: np.ndarray,
    later: np.ndarray,
    born_in: np.ndarray,
    mark: int,
    rectangles: np.ndarray,
    limits: np.ndarray,
    sums: np.ndarray,
    counts: np.ndarray,
) -> int:
    """Write the next generation to `later`, and return the births.

    `sums` is a ring with the latest rows of the table of summed areas, and `counts` a row of zeros.
    """
    ring, reach, births = len(sums), len(sums) // 2 - 1, 0
    sums[0, :] = 0
    for row in range(len(now)):
        _sum_row(now[row], sums[row % ring, 1:], sums[(row + 1) % ring, 1:])
        y = row - 2 * reach
        if y < 0:
            continue
        upper, lower = sums[y % ring], sums[(row + 1) % ring]
        if upper[-1] != lower[-1]:  # some cell in reach of this row is alive
            for index in range(len(rectangles)):
                top, left = rectangles[index, 0], rectangles[index, 1]
                bottom, right = rectangles[index, 2], rectangles[index, 3]
                upper, lower = sums[(y + top) % ring], sums[(y + bottom) % ring]
                _add_difference(counts, lower[right:], lower[left:])
                _add_difference(counts, upper[left:], upper[right:])
        births += _decide(counts, now[y + reach, reach:], later[y + reach, reach:], born_in[y], mark, limits)
    return births
