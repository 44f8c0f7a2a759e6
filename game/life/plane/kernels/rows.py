"""Kernels for the rows of a node table: finding them by their contents, and collecting them."""

import numpy as np
from numba import types

from game.life.compiling.jit import helper, kernel
from game.life.plane.kernels.instructions import prefetch
from game.life.plane.node_layout import (
    FULL_RESULT,
    ID_BITS,
    LEAF,
    MARKING,
    NO_TIME,
    NODE,
    PARTIAL_RESULT,
    ROW_COUNT,
    ROW_WORDS,
    STAMP,
    UNKNOWN,
    NodeArrays,
)

_U = np.uint64
_A, _B, _C, _D = (
    _U(0x9E3779B97F4A7C15),
    _U(0xC2B2AE3D27D4EB4F),
    _U(0xD6E8FEB86659FD93),
    _U(0xA0761D6478BD642F),
)
_ID_MASK, _LEAF_TAG = (1 << ID_BITS) - 1, 1 << 31
_WORDS, _BYTES, _INT = types.uint32[::1], types.uint8[::1], types.int64
_ARRAYS = types.NamedTuple((_WORDS, types.uint64[::1], _BYTES, _BYTES, _WORDS, _INT[::1]), NodeArrays)


@helper
def word(table: NodeArrays, row: int, column: int) -> int:
    """One word of a row."""
    return np.int64(table.words[_U(row * ROW_WORDS + column)])  # type: ignore[return-value]


@helper
def _mixed(value: np.uint64) -> np.uint64:
    return (value ^ value >> _U(32)) * _A


@helper
def _node_hash(nw: int, ne: int, sw: int, se: int) -> np.uint64:
    return _mixed(_U(nw) * _A + _U(ne) * _B + _U(sw) * _C + _U(se) * _D)


@helper
def _leaf_hash(table: NodeArrays, row: int) -> np.uint64:
    a, b = table.longs[_U(4 * row)], table.longs[_U(4 * row + 1)]
    c, d = table.longs[_U(4 * row + 2)], table.longs[_U(4 * row + 3)]
    half = _U(32)
    return _mixed((a ^ a >> half) * _A + (b ^ b >> half) * _B + (c ^ c >> half) * _C + (d ^ d >> half) * _D)


@helper
def _first_slot(table: NodeArrays, code: np.uint64) -> np.uint64:
    return (code >> _U(32)) * _U(len(table.slots)) >> _U(32)


@helper
def _next_slot(table: NodeArrays, slot: np.uint64) -> np.uint64:
    return slot + _U(1) if slot + _U(1) < _U(len(table.slots)) else _U(0)


@helper
def _tag(code: np.uint64) -> np.int64:
    return np.int64(code) & (_LEAF_TAG - 1 - _ID_MASK)


@helper
def _new_row(table: NodeArrays, slot: np.uint64, tag: int) -> int:
    row = table.counters[ROW_COUNT]
    table.counters[ROW_COUNT] = row + 1
    table.slots[slot] = tag | row
    table.kinds[_U(row)] = LEAF if tag & _LEAF_TAG else NODE
    return row


@helper
def expect_node(table: NodeArrays, nw: int, ne: int, sw: int, se: int) -> None:
    """Start fetching the slot that `find_node` will read, so that several such waits overlap."""
    prefetch(table.slots, _first_slot(table, _node_hash(nw, ne, sw, se)))


@helper
def expect_leaf(table: NodeArrays, scratch: int) -> None:
    """Start fetching the slot that `find_leaf` will read."""
    prefetch(table.slots, _first_slot(table, _leaf_hash(table, scratch)))


@helper
def find_node(table: NodeArrays, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters, which is added if it is new."""
    if nw | ne | sw | se == 0:
        return 0
    code, north, south = _node_hash(nw, ne, sw, se), _U(nw | ne << 32), _U(sw | se << 32)
    slot, tag, longs = _first_slot(table, code), _tag(code), table.longs
    while table.slots[slot]:
        row = table.slots[slot] ^ tag
        if row <= _ID_MASK and longs[_U(4 * row)] == north and longs[_U(4 * row + 1)] == south:
            return row
        slot = _next_slot(table, slot)
    row = _new_row(table, slot, tag)
    longs[_U(4 * row)], longs[_U(4 * row + 1)] = north, south
    table.words[_U(row * ROW_WORDS + FULL_RESULT)] = UNKNOWN
    table.words[_U(row * ROW_WORDS + PARTIAL_RESULT)] = UNKNOWN
    table.words[_U(row * ROW_WORDS + STAMP)] = NO_TIME
    return row


@helper
def find_leaf(table: NodeArrays, scratch: int) -> int:
    """The leaf that is like a scratch row, which is added if it is new."""
    longs, at = table.longs, 4 * scratch
    a, b, c, d = longs[_U(at)], longs[_U(at + 1)], longs[_U(at + 2)], longs[_U(at + 3)]
    if not a | b | c | d:
        return 0
    code = _leaf_hash(table, scratch)
    slot, tag = _first_slot(table, code), _tag(code) | _LEAF_TAG
    while table.slots[slot]:
        row = table.slots[slot] ^ tag
        at = 4 * row
        if row <= _ID_MASK and not (
            longs[_U(at)] ^ a | longs[_U(at + 1)] ^ b | longs[_U(at + 2)] ^ c | longs[_U(at + 3)] ^ d
        ):
            return row
        slot = _next_slot(table, slot)
    row = _new_row(table, slot, tag)
    at = 4 * row
    longs[_U(at)], longs[_U(at + 1)], longs[_U(at + 2)], longs[_U(at + 3)] = a, b, c, d
    return row


@kernel(types.void(_ARRAYS, types.uint32[:, ::1], types.boolean, _WORDS), _nrt=False)
def add_rows(table: NodeArrays, rows: np.ndarray, are_leaves: bool, names: np.ndarray) -> None:
    """Find or add leaves, or nodes given by their quarters, and write their names."""
    for i in range(len(rows)):
        if are_leaves:
            for column in range(ROW_WORDS):
                table.words[ROW_WORDS + column] = rows[i, column]
            names[i] = find_leaf(table, np.int64(1))
        else:
            nw, ne, sw, se = (
                np.int64(rows[i, 0]),
                np.int64(rows[i, 1]),
                np.int64(rows[i, 2]),
                np.int64(rows[i, 3]),
            )
            names[i] = find_node(table, nw, ne, sw, se)


@helper
def _row_hash(table: NodeArrays, row: int) -> np.uint64:
    if table.kinds[_U(row)] == LEAF:
        return _leaf_hash(table, row)
    north, south = np.int64(table.longs[_U(4 * row)]), np.int64(table.longs[_U(4 * row + 1)])
    return _node_hash(north & UNKNOWN, north >> 32, south & UNKNOWN, south >> 32)


@kernel(types.void(_ARRAYS, _INT, _INT), _nrt=False)
def index_rows(table: NodeArrays, start: int, stop: int) -> None:
    """Put some rows in a new hash table."""
    for row in range(start, stop):
        prefetch(table.slots, _first_slot(table, _row_hash(table, min(row + 16, stop - 1))))
        code = _row_hash(table, row)
        slot = _first_slot(table, code)
        while table.slots[slot]:
            slot = _next_slot(table, slot)
        table.slots[slot] = _tag(code) | row | (_LEAF_TAG if table.kinds[row] == LEAF else 0)


@kernel(types.void(_ARRAYS, _BYTES, _WORDS, types.boolean, _INT), _nrt=False)
def mark_rows(
    table: NodeArrays, marks: np.ndarray, waiting: np.ndarray, with_results: bool, most: int
) -> None:
    """Take up to `most` marked rows from a stack, and mark and stack those that they name."""
    count = table.counters[MARKING]
    while count and most:
        count, most = count - 1, most - 1
        row = np.int64(waiting[count])
        if table.kinds[row] == NODE:
            for column in range(STAMP if with_results else FULL_RESULT):
                named = word(table, row, column)
                if named != UNKNOWN and not marks[named]:
                    prefetch(table.words, _U(named * ROW_WORDS))
                    marks[named], waiting[count] = 1, named
                    count += 1
    table.counters[MARKING] = count


@kernel(types.void(_ARRAYS, _BYTES, _WORDS, _INT, _INT), _nrt=False)
def move_rows(table: NodeArrays, marks: np.ndarray, names: np.ndarray, start: int, stop: int) -> None:
    """Move the marked rows down to their new names. Results that were not marked are forgotten."""
    for row in range(start, stop):
        if marks[row]:
            kind = table.kinds[row]
            table.kinds[names[row]] = kind
            for column in range(ROW_WORDS):
                value = word(table, row, column)
                if kind == NODE and column < STAMP and value != UNKNOWN:
                    value = np.int64(names[value]) if marks[value] else UNKNOWN
                table.words[names[row] * ROW_WORDS + column] = value
