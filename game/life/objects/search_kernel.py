"""The kernel that runs groups of a board's cells alone, and claims those that repeat."""

from typing import NamedTuple

import numpy as np

from game.life.objects.cell_list import HALF_ROW, ROW
from game.life.objects.portable import CELLS, LABELS, TABLES, elements, helper, kernel
from game.life.objects.sparse_kernel import repeating_form

_MOST_CUTS = 3


class Claims(NamedTuple):
    """For each cell, the repeating set that it is in."""

    cells: np.ndarray
    height: int  # of a wrapped board; 0 when nothing wraps
    width: int
    owners: np.ndarray  # the set's number, or 0
    sizes: np.ndarray  # the set's population
    moving: np.ndarray
    unwrapped: np.ndarray  # the cell's place once its set is in one piece, perhaps beyond an edge
    serial: np.ndarray  # holds the last number given out


_CLAIMS = Claims(CELLS, 0, 0, LABELS, LABELS, np.zeros(0, bool), CELLS, LABELS)


@kernel()
def _cuts(lines: np.ndarray, size: int) -> np.ndarray:
    """The lines at which a group on a ring of `size` lines may begin: those after its widest gaps."""
    low = high = lines[0]
    for line in lines:
        low, high = min(low, line), max(high, line)
    cuts = np.zeros(_MOST_CUTS, np.int64)
    if 2 * (high - low + 1) <= size or size == 0:
        return cuts[:1]
    gaps = np.zeros(size, np.int64)
    for line in lines:
        gaps[line] = 1
    previous = high - size
    for line in range(low, high + 1):
        if gaps[line]:
            gaps[line], previous = line - previous - 1, line
    for count in range(_MOST_CUTS):
        widest = 0
        for line in range(size):
            widest = line if gaps[line] > gaps[widest] else widest
        if gaps[widest] == 0:
            return cuts[:count]
        cuts[count] = widest
        if 2 * gaps[widest] >= size:
            return cuts[: count + 1]
        gaps[widest] = 0
    return cuts


@kernel()
def _unwrap(
    rows: np.ndarray, columns: np.ndarray, top: int, left: int, height: int, width: int
) -> np.ndarray:
    """The cells in order, with those above `top` or before `left` moved on by one board."""
    rows, columns, cells = elements(rows), elements(columns), np.empty(len(rows), np.int64)
    count = 0
    for below in range(2):
        start = 0
        while start < len(rows):
            stop = start
            while stop < len(rows) and rows[stop] == rows[start]:
                stop += 1
            for beyond in range(2):
                for index in range(start, stop):
                    if (rows[index] < top) == below and (columns[index] < left) == beyond:
                        cells[count] = (rows[index] + below * height) * ROW + columns[index] + beyond * width
                        count += 1
            start = stop
    return cells


@helper
def _find(cells: np.ndarray, cell: int) -> int:
    low, high = 0, len(cells) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if cells[middle] < cell else (low, middle)
    return low if cells[low] == cell else -1


@kernel()
def _claim(claims: Claims, group: np.ndarray, form: np.ndarray, moving: bool) -> bool:
    """Claim a form that holds the whole group, is on the board, and is larger than the claims in its way."""
    covered = 0
    for cell in group:
        covered += _find(form, cell) >= 0
    if covered < len(group):
        return False
    indices: np.ndarray = np.empty(len(form), np.int64)
    for place, cell in enumerate(form):
        if claims.height:
            row = (cell + HALF_ROW) // ROW
            cell = row % claims.height * ROW + (cell - row * ROW) % claims.width
        index = indices[place] = _find(claims.cells, cell)
        if index < 0 or claims.sizes[index] >= len(form):
            return False
    claims.serial[0] += 1
    for place, index in enumerate(indices):
        claims.owners[index], claims.sizes[index] = claims.serial[0], len(form)
        claims.moving[index], claims.unwrapped[index] = moving, form[place]
    return True


@kernel(_CLAIMS, CELLS, CELLS, TABLES, 0, 0)
def try_groups(
    claims: Claims, order: np.ndarray, starts: np.ndarray, tables: np.ndarray, ticks: int, work: int
) -> tuple[int, int]:
    """Run each group alone for up to `ticks`, until the work is used up. Returns groups tried and work."""
    tried = spent = 0
    while tried < len(starts) - 1 and spent < work:
        size = starts[tried + 1] - starts[tried]
        rows, columns = np.empty(size, np.int64), np.empty(size, np.int64)
        for place in range(size):
            rows[place], columns[place] = divmod(claims.cells[order[starts[tried] + place]], ROW)
        tops, lefts = _cuts(rows, claims.height), _cuts(columns, claims.width)
        for choice in range(len(tops) * len(lefts)):
            top, left = tops[choice // len(lefts)], lefts[choice % len(lefts)]
            group = _unwrap(rows, columns, top, left, claims.height, claims.width)
            # The work allowed lets an object swell to several times its size, but cuts an explosion short.
            form, shift, cost = repeating_form(group, tables, ticks, ticks * (4 * size + 64))
            spent += cost + size
            if len(form) and _claim(claims, group, form, shift != 0):
                break
        tried += 1
    return tried, spent
