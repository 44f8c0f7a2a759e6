"""Kernels that run a list of live cells on the unbounded plane."""

import numpy as np

from game.life.objects.cell_list import ROW
from game.life.objects.portable import CELLS, TABLES, helper, in_python, kernel

_END = 1 << 62  # follows the last cell of a buffer, and sorts after every cell
# For each place in a neighbourhood, the way from a cell there to the centre, and that cell's bit.
_TO_CENTRE = np.array([[down * ROW + across] for down in (1, 0, -1) for across in (1, 0, -1)])
_BITS = 1 << np.arange(9)


def _step_by_sorting(cells: np.ndarray, count: int, table: np.ndarray, out: np.ndarray) -> int:
    """`_step` for numpy: each cell gives a bit to its nine neighbourhoods, and sorting gathers them."""
    if not count:
        return 0
    centres = (cells[:count] + _TO_CENTRE).ravel()
    order = centres.argsort(kind="stable")
    centres = centres[order]
    firsts = np.concatenate(([True], centres[1:] != centres[:-1])).nonzero()[0]
    alive = centres[firsts[table[np.add.reduceat(_BITS[order // count], firsts)] != 0]][: len(out) - 1]
    out[: len(alive)] = alive
    return len(alive)


@in_python(_step_by_sorting)
@helper
def _step(cells: np.ndarray, population: int, table: np.ndarray, out: np.ndarray) -> int:
    """Slide a 3 × 3 window along the rows, jumping empty space, until `out` is full. Returns its count."""
    cells[population] = _END
    full = np.uint64(len(out) - 1)
    above = level = below = count = np.uint64(0)
    window = place = 0
    while True:
        next_above, next_level, next_below = cells[above] + ROW, cells[level], cells[below] - ROW
        window = window >> 1 & 0o333
        place = place + 1 if window else min(next_above, next_level, next_below)
        if place >= _END - ROW or count == full:
            return np.int64(count)  # type: ignore[return-value]
        top, middle, bottom = next_above == place, next_level == place, next_below == place
        window |= top << 2 | middle << 5 | bottom << 8
        above += np.uint64(top)
        level += np.uint64(middle)
        below += np.uint64(bottom)
        out[count] = place - 1
        count += np.uint64(table[np.uint64(window)])


@kernel(CELLS, CELLS)
def same_shape(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether one list of cells is the other, moved or not."""
    if len(first) != len(second):
        return False
    index = 1
    while index < len(first) and first[index] - first[0] == second[index] - second[0]:
        index += 1
    return index >= len(first)


@kernel(CELLS, TABLES, 0, 0, 0, CELLS, CELLS)
def advance(
    cells: np.ndarray,
    tables: np.ndarray,
    ticks: int,
    work: int,
    most: int,
    first: np.ndarray,
    second: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, int]:
    """Apply each table in turn, `ticks` times over. Returns the cells, each tick's population and work left.

    Stops early when the work is used up, or the cells die or take the shape of `first` or `second`. If they
    come to number more than `most`, only that many and one more are returned.
    """
    count = len(cells)
    now, spare = np.empty(count + 1, np.int64), np.empty(0, np.int64)
    for index in range(count):
        now[index] = cells[index]
    populations = np.empty(ticks, np.int64)
    done = 0
    while done < ticks and work > 0 and count:
        for turn in range(len(tables)):
            if len(spare) < 9 * count + 2:
                spare = np.empty(min(12 * count + 64, most + 2), np.int64)
            work -= count
            count = _step(now, count, tables[turn], spare)
            now, spare = spare, now
            if count > most:
                return now[:count], populations[:done], work
        populations[done] = count
        done += 1
        if same_shape(now[:count], first) or same_shape(now[:count], second):
            break
    return now[:count].copy(), populations[:done], work


@kernel()
def repeating_form(
    cells: np.ndarray, tables: np.ndarray, ticks: int, work: int
) -> tuple[np.ndarray, int, int]:
    """Run until a repeat. Returns the cycle wound back to tick 0 (or nothing), its shift and the work.

    For a whole object that is the cells themselves; for a ship's body it is the body with its sparks.
    """
    now, nothing = cells, cells[:0]
    done = spent = 0
    while done < ticks and spent < work and len(now):
        mark = now
        stride = min(max(done, 2), ticks - done)
        now, populations, _ = advance(mark, tables, stride, work - spent, _END, cells, mark)
        period = len(populations)
        done += period
        for population in populations:
            spent += population
        if same_shape(now, cells):
            return cells, now[0] - cells[0], spent
        if same_shape(now, mark):
            shift, extra = now[0] - mark[0], -done % period
            now = advance(now, tables, extra, _END, _END, nothing, nothing)[0]
            for index in range(len(now)):
                now[index] -= shift * ((done + extra) // period)
            return now, shift, spent
    return nothing, 0, spent
