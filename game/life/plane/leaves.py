"""Leaves: squares of 16 × 16 cells packed to bits, from which both forms of a plane are made.

An array of leaves is uint16, [leaf, digit, row]. Each binary digit of the states has a word for each row,
with the leftmost cell in the lowest bit.
"""

from typing import NamedTuple

import numpy as np

from game.common.geometry import Area, whole_numbers
from game.life.plane.budget import check_fits

SHIFT = 4
SIDE = 1 << SHIFT
WORD = np.dtype("<u2")
_SAFE_INT64 = 1 << 61  # int64 coordinates below this can be added without overflow


class PlacedLeaves(NamedTuple):
    """Leaves in reading order, each with its row and column, which count leaves and not cells."""

    rows: np.ndarray
    columns: np.ndarray
    leaves: np.ndarray


def digits_for(states: int) -> int:
    """How many binary digits a state needs."""
    return (states - 1).bit_length()


def pack_leaves(cells: np.ndarray, digits: int) -> np.ndarray:
    """The leaves for states [leaf, row, column]."""
    leaves = np.empty((len(cells), digits, SIDE), WORD)
    for digit in range(digits):
        bits = np.packbits(cells & 1 << digit, axis=None, bitorder="little")
        leaves[:, digit] = bits.view(WORD).reshape(-1, SIDE)
    return leaves


def unpack_leaves(leaves: np.ndarray) -> np.ndarray:
    """The states [leaf, row, column] of leaves."""
    return _states(leaves.transpose(1, 0, 2)).reshape(-1, SIDE, SIDE)


def occupied(leaves: np.ndarray) -> np.ndarray:
    """The words [leaf, row] with a bit for each non-dead cell."""
    return leaves[:, 0] if leaves.shape[1] == 1 else np.bitwise_or.reduce(leaves, axis=1)


def as_flags(words: np.ndarray) -> np.ndarray:
    """The bits of some words, as a flat array of bool."""
    return np.unpackbits(np.ascontiguousarray(words).view(np.uint8), bitorder="little").view(bool)


def populations(leaves: np.ndarray) -> np.ndarray:
    """The number of non-dead cells in each leaf."""
    counts = np.bitwise_count(np.ascontiguousarray(occupied(leaves)).view(np.uint64)).astype(np.int64)
    return counts[:, 0] + counts[:, 1] + counts[:, 2] + counts[:, 3]


def within_states(leaves: np.ndarray, states: int) -> np.ndarray:
    """The leaves for a rule of so many states. Cells in any other die."""
    cells = unpack_leaves(leaves)
    return pack_leaves(cells * (cells <= states - 1), digits_for(states))


def covering(area: Area, shift: int = SHIFT) -> Area:
    """The squares of side 2 ** shift that an area meets, counted in squares."""
    bottom, right = -(-area.bottom >> shift), -(-area.right >> shift)
    return Area.between(area.top >> shift, area.left >> shift, bottom, right)


def cut_out(values: np.ndarray, area: Area) -> np.ndarray:
    """An area's part of an array that spans the leaves `covering` it."""
    return values[area.top % SIDE :, area.left % SIDE :][: area.height, : area.width]


def grid_states(leaves: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """The states of a 2-D grid of leaves, given by their indices."""
    words = leaves.take(grid, axis=0).transpose(2, 0, 3, 1)
    return _states(words).reshape(grid.shape[0] * SIDE, grid.shape[1] * SIDE)


def aligned(values: np.ndarray, top: int, left: int) -> np.ndarray:
    """An array with its corner at a cell, padded with zeros to whole leaves."""
    area = Area(top, left, *values.shape)
    shape = tuple(side * SIDE for side in covering(area).shape)
    if shape == values.shape:
        return values
    padded = np.zeros(shape, values.dtype)
    cut_out(padded, area)[:] = values
    return padded


def leaves_of_array(cells: np.ndarray, top: int, left: int, digits: int) -> PlacedLeaves:
    """The non-empty leaves of an array of states with its corner at a cell."""
    cells = aligned(cells, top, left)
    height, width = (side // SIDE for side in cells.shape)
    words = np.empty((digits, height, SIDE, width), WORD)
    for digit in range(digits):
        bits = np.packbits(cells & 1 << digit if digits > 1 else cells, axis=None, bitorder="little")
        words[digit] = bits.view(WORD).reshape(height, SIDE, width)
    rows, columns = np.nonzero(words.any(axis=(0, 2)))
    leaves = np.ascontiguousarray(words[:, rows, :, columns])
    return PlacedLeaves(moved(rows, top >> SHIFT), moved(columns, left >> SHIFT), leaves)


def leaves_of_runs(
    rows: np.ndarray, columns: np.ndarray, lengths: np.ndarray, states: np.ndarray, digits: int
) -> PlacedLeaves:
    """The leaves that hold runs of cells along rows. Runs of different states must not overlap."""
    rows, columns, lengths, states = map(np.asarray, (rows, columns, lengths, states))
    wanted = (lengths > 0) & (states > 0)
    rows, columns, lengths, states = (values[wanted] for values in (rows, columns, lengths, states))
    check_fits(int(lengths.sum(dtype=object if lengths.max(initial=0) >> 32 else np.int64)) >> SHIFT - 1)
    rows, columns, starts = as_coordinates(rows), as_coordinates(columns), (columns % SIDE).astype(np.int64)
    stops = starts + lengths.astype(np.int64)
    run, nth = ragged(-(-stops >> SHIFT))
    first, last = ((ends[run] - nth * SIDE).clip(0, SIDE) for ends in (starts, stops))
    words = ((1 << last) - (1 << first)).astype(WORD)
    leaf_rows, leaf_columns, leaf = distinct_places(rows[run] >> SHIFT, (columns[run] >> SHIFT) + nth)
    check_fits(len(leaf_rows))
    leaves = np.zeros((len(leaf_rows), digits, SIDE), WORD)
    places = leaf * digits * SIDE + (rows % SIDE).astype(np.int64)[run]
    for digit in range(digits):
        has_digit = (states.astype(np.int64) >> digit & 1).astype(WORD)
        np.bitwise_or.at(leaves.reshape(-1), places + digit * SIDE, words * has_digit[run])
    return PlacedLeaves(leaf_rows, leaf_columns, leaves)


def cells_of(placed: PlacedLeaves) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows, columns and states of the non-dead cells, in reading order."""
    cells = unpack_leaves(placed.leaves)
    leaf, row, column = np.nonzero(cells)
    strip = np.unique(placed.rows, return_inverse=True)[1]
    order = np.argsort(strip[leaf] * SIDE + row, kind="stable")
    leaf, row, column = leaf[order], row[order], column[order]
    tops, lefts = (
        as_coordinates(places, _SAFE_INT64 >> SHIFT) * SIDE for places in (placed.rows, placed.columns)
    )
    return tops[leaf] + row, lefts[leaf] + column, cells[leaf, row, column]


def ragged(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For groups of these sizes laid end to end: the group of each item, and its place in that group."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def distinct_places(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct places in reading order, as rows and columns, and the index there of each one given."""
    (row_values, row), (column_values, column) = _ranked(rows), _ranked(columns)
    keys, index = np.unique(row * len(column_values) + column, return_inverse=True)
    row, column = np.divmod(keys, max(1, len(column_values)))
    return row_values[row], column_values[column], index


def as_coordinates(values: np.ndarray, limit: int = _SAFE_INT64) -> np.ndarray:
    """Coordinates as int64 if all are within a limit, and otherwise as Python's integers."""
    small = not values.size or (-limit < values.min() and values.max() < limit)
    return values.astype(np.int64 if small else object, copy=False)


def moved(values: np.ndarray, offset: int) -> np.ndarray:
    """Small coordinates plus an offset of any size."""
    return values + as_coordinates(whole_numbers([offset]))


def _ranked(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sorted values among which all these are, and the index of each."""
    if values.size and values.dtype != object and int(values.max()) - (least := int(values.min())) < 1 << 12:
        return np.arange(least, values.max() + 1), values - least
    return np.unique(values, return_inverse=True)


def _states(words: np.ndarray) -> np.ndarray:
    """The flat states for words [digit, ...]."""
    cells = as_flags(words[-1]).view(np.uint8)
    for digit in words[-2::-1]:
        cells += cells
        cells |= as_flags(digit)
    return cells
