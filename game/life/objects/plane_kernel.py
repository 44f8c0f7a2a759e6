"""Kernels that run a list of live cells on the unbounded plane."""

import numpy as np

from game.life.jit import helper, kernel
from game.life.objects.cells import ROW

_END = 1 << 62  # follows the last cell of a buffer, and sorts after every cell


@helper
def _step(cells: np.ndarray, table: np.ndarray, out: np.ndarray) -> int:
    """Slide a 3 × 3 window along the rows, jumping empty space. Returns the new population."""
    above = level = below = count = np.uint64(0)
    window = place = 0
    while True:
        next_above, next_level, next_below = cells[above] + ROW, cells[level], cells[below] - ROW
        window = window >> 1 & 0o333
        place = place + 1 if window else min(next_above, next_level, next_below)
        if place >= _END - ROW:
            out[count] = _END
            return np.int64(count)  # type: ignore[return-value]
        top, middle, bottom = next_above == place, next_level == place, next_below == place
        window |= top << 2 | middle << 5 | bottom << 8
        above += np.uint64(top)
        level += np.uint64(middle)
        below += np.uint64(bottom)
        out[count] = place - 1
        count += np.uint64(table[np.uint64(window)])


@kernel()
def same_shape(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether one list of cells is the other, moved or not."""
    if len(first) != len(second):
        return False
    index = 1
    while index < len(first) and first[index] - first[0] == second[index] - second[0]:
        index += 1
    return index >= len(first)


@kernel()
def advance(
    cells: np.ndarray, tables: np.ndarray, ticks: int, work: int, first: np.ndarray, second: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Apply each table in turn, `ticks` times over. Returns the cells and the population after each tick.

    Stops early when the work is used up, or the cells die or take the shape of `first` or `second`.
    """
    count = len(cells)
    now, spare = np.empty(count + 1, np.int64), np.empty(0, np.int64)
    for index in range(count):
        now[index] = cells[index]
    now[count] = _END
    populations = np.empty(ticks, np.int64)
    done = 0
    while done < ticks and work > 0 and count:
        for turn in range(len(tables)):
            if len(spare) < 9 * count + 2:
                spare = np.empty(12 * count + 64, np.int64)
            work -= count
            count = _step(now, tables[turn], spare)
            now, spare = spare, now
        populations[done] = count
        done += 1
        if same_shape(now[:count], first) or same_shape(now[:count], second):
            break
    return now[:count].copy(), populations[:done]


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
        now, populations = advance(mark, tables, min(max(done, 2), ticks - done), work - spent, cells, mark)
        period = len(populations)
        done += period
        for population in populations:
            spent += population
        if same_shape(now, cells):
            return cells, now[0] - cells[0], spent
        if same_shape(now, mark):
            shift, extra = now[0] - mark[0], -done % period
            now = advance(now, tables, extra, np.int64(_END), nothing, nothing)[0]
            for index in range(len(now)):
                now[index] -= shift * ((done + extra) // period)
            return now, shift, spent
    return nothing, 0, spent
