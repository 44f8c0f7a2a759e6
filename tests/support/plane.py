"""Life on an unbounded plane, written apart from the engine, for checking what is claimed of patterns.

A state is a sorted array of live cells, each packed as row * ROW + column.
"""

import numpy as np

ROW = 1 << 15
_CENTRE = ROW // 2
_BLOCK = np.array([r * ROW + c for r in (-1, 0, 1) for c in (-1, 0, 1)], np.int32)
# A live cell marks its own place with the low bit, which sorts last among the marks for that place.
_MARKS = 2 * _BLOCK + (_BLOCK == 0).astype(np.int32)


def place(cells):
    """The state that has these cells in the middle of the plane."""
    rows, columns = np.nonzero(cells)
    return ((rows + _CENTRE) * ROW + columns + _CENTRE).astype(np.int32)


def run(state, generations=1):
    """The state some generations on."""
    for _ in range(generations):
        if not len(state):
            break
        marks = np.sort((_MARKS[:, None] + 2 * state).ravel())
        places = marks >> 1
        last = np.flatnonzero(np.append(places[1:] != places[:-1], True))
        in_block = np.diff(last, prepend=-1)
        state = places[last[(in_block == 3) | ((in_block == 4) & (marks[last] & 1 == 1))]]
    return state


def to_cells(state):
    """The state as a cropped array."""
    rows, columns = np.divmod(state, ROW)
    cells = np.zeros((np.ptp(rows) + 1, np.ptp(columns) + 1), np.uint8)
    cells[rows - rows.min(), columns - columns.min()] = 1
    return cells


def split_ash(state):
    """(cells that stay, number of gliders) when the state is nothing but oscillators and gliders, or None."""
    period = 60  # a multiple of the period of everything that the bundled patterns leave
    later = run(state, period)
    staying = np.intersect1d(state, later)
    if len(later) != len(state):
        return None
    moving = np.setdiff1d(state, staying)
    flights = [period // 4 * (dy * ROW + dx) for dy in (-1, 1) for dx in (-1, 1)]
    fleets = [moving[np.isin(moving + flight, later)] for flight in flights]
    if not np.array_equal(np.unique(np.concatenate(fleets)), moving):
        return None
    return staying, len(moving) // 5
