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
    """Write a row's next states, and return its births."""
    least_born, past_born, least_kept, past_kept = limits[0], limits[1], limits[2], limits[3]
    last_state, births = np.uint8(limits[4]), np.uint16(0)
    for x in range(len(marks)):
        count, state = counts[x], cells[x]
        born = (state == 0) & (count >= least_born) & (count < past_born)
        kept = (state == 1) & (count >= least_kept) & (count < past_kept)
        decayed = np.uint8(state + 1) if (state != 0) & (state != last_state) else np.uint8(0)
        written[x] = np.uint8(1) if born | kept else decayed
        was = marks[x]
        marks[x] = mark if born else was
        births = np.uint16(births + np.uint16(born))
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
        counts[:] = 0
    return births


@helper
def _slide_down(columns: np.ndarray, entering: np.ndarray, leaving: np.ndarray) -> None:
    for x in range(len(columns)):
        columns[x] = columns[x] + np.uint8(entering[x] == 1) - np.uint8(leaving[x] == 1)


@helper
def _add_rows(sums: np.ndarray, first: np.ndarray, second: np.ndarray, third: np.ndarray) -> None:
    for x in range(len(sums)):
        sums[x] = first[x] + second[x] + third[x]


@kernel(
    [
        f"int64(uint8[:, ::1], uint8[:, ::1], uint8[:, ::1], uint8, {count}[::1], {count}[:, ::1])"
        for count in ("uint8", "uint16")
    ],
    _nrt=False,
)
def sweep_square(
    now: np.ndarray, later: np.ndarray, born_in: np.ndarray, mark: int, limits: np.ndarray, rows: np.ndarray
) -> int:
    """`sweep_ranges` for a square whose count fits the narrow type of `rows`.

    Running sums of columns are widened by doubling, once for each binary digit of the side. The first
    three `rows` are scratch space, and the fourth is zeros.
    """
    reach, births = (len(now) - len(born_in)) // 2, 0
    side, columns, zeros = 2 * reach + 1, rows[0], rows[3]
    columns[:] = 0
    for row in range(side - 1):
        for x in range(len(columns)):
            columns[x] += now[row, x] == 1
    top_digit = 0
    while side >> (top_digit + 1):
        top_digit += 1
    for y in range(len(born_in)):
        if y:
            _slide_down(columns, now[y + side - 1], now[y - 1])
        else:
            for x in range(len(columns)):
                columns[x] += now[side - 1, x] == 1
        counts, span = columns, 1
        for digit in range(top_digit - 1, -1, -1):
            wider, odd = rows[1 + digit % 2], columns if side >> digit & 1 else zeros
            _add_rows(wider[: len(columns) - (side >> digit) + 1], counts, counts[span:], odd[2 * span :])
            counts, span = wider, side >> digit
        births += _decide(counts, now[y + reach, reach:], later[y + reach, reach:], born_in[y], mark, limits)
    return births
