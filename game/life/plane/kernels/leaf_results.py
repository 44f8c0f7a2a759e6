"""HashLife's base case: the centre of four leaves some generations on, written to a scratch row."""

import numpy as np

from game.life.compiling.jit import helper
from game.life.plane.kernels.instructions import (
    even_lanes,
    middle_lanes,
    next_lanes,
    odd_lanes,
    previous_lanes,
)
from game.life.plane.kernels.rows import word
from game.life.plane.node_layout import FIRST_ROW, ROW_WORDS, NodeArrays
from game.life.steppers.decision_tree import ROOT_BY_STATE
from game.life.steppers.kernels.lanes import Lanes, load, splat, store
from game.life.steppers.kernels.logic import Row, next_alive
from game.life.steppers.packed_layout import SMALL_TOTAL_LENGTH

_U = np.uint64
_GRID = (FIRST_ROW - 4) * 32  # the first of two scratch grids of 8 × 8 bytes


@helper
def _row(centre: Lanes) -> Row:
    left, right = centre << 1, centre >> 1
    return left, centre, right, left ^ right ^ centre, left & right | (left ^ right) & centre


@helper
def _above(row: Row) -> Row:
    a, b, c, d, e = row
    return (
        previous_lanes(a, a),
        previous_lanes(b, b),
        previous_lanes(c, c),
        previous_lanes(d, d),
        previous_lanes(e, e),
    )


@helper
def _below(row: Row) -> Row:
    a, b, c, d, e = row
    return next_lanes(a, a), next_lanes(b, b), next_lanes(c, c), next_lanes(d, d), next_lanes(e, e)


@helper
def _joined(table: NodeArrays, node: int, first: int) -> tuple[Lanes, Lanes]:
    """The even and the odd rows of two leaves side by side."""
    west = load(table.words, word(table, node, first) * ROW_WORDS)
    east = load(table.words, word(table, node, first + 1) * ROW_WORDS)
    return west & splat(0xFFFF) | east << 16, west >> 16 | east & splat(0xFFFF0000)


@helper
def run_bits(
    table: NodeArrays, node: int, n: int, scratch: int, totals: np.ndarray | None, terms: np.ndarray | None
) -> None:
    """Run 32 × 32 bits for up to 8 generations, in four vectors that each hold every fourth row."""
    north_even, north_odd = _joined(table, node, np.int64(0))
    south_even, south_odd = _joined(table, node, np.int64(2))
    a, b = even_lanes(north_even, south_even), even_lanes(north_odd, south_odd)
    c, d = odd_lanes(north_even, south_even), odd_lanes(north_odd, south_odd)
    small = totals is not None and len(totals) == SMALL_TOTAL_LENGTH
    for _ in range(n):
        first, second, third, fourth = _row(a), _row(b), _row(c), _row(d)
        above, below = _above(fourth), _below(first)
        a = next_alive((above, first, second), second, above, totals, terms, small)
        b = next_alive((first, second, third), first, third, totals, terms, small)
        c = next_alive((second, third, fourth), fourth, second, totals, terms, small)
        d = next_alive((third, fourth, below), third, below, totals, terms, small)
    centre = middle_lanes(a, c) >> 8 & splat(0xFFFF) | middle_lanes(b, d) << 8 & splat(0xFFFF0000)
    store(table.words, scratch * ROW_WORDS, centre)


@helper
def _decide(decisions: np.ndarray, at: int, cells: np.ndarray, cell: int) -> int:
    return np.int64(decisions[_U(at + cells[_U(cell)])])  # type: ignore[return-value]


@helper
def run_bytes(
    table: NodeArrays, node: int, n: int, scratch: int, decisions: np.ndarray, root: int, corners: bool
) -> None:
    """Run 8 × 8 bytes for up to 2 generations."""
    cells, grid = table.octets, _GRID
    for quarter in range(4):
        leaf = word(table, node, quarter)
        for row in range(4):
            table.words[_U(_GRID // 4 + quarter // 2 * 8 + quarter % 2 + 2 * row)] = word(table, leaf, row)
    for margin in range(3 - n, 3):
        later = 2 * _GRID + 64 - grid
        for row in range(margin, 8 - margin):
            for place in range(8 * row + margin, 8 * row + 8 - margin):
                at, cell = root, grid + place
                if root == ROOT_BY_STATE:
                    at = _decide(decisions, 0, cells, cell)
                if corners:
                    at = _decide(decisions, _decide(decisions, at, cells, cell - 9), cells, cell - 7)
                    at = _decide(decisions, _decide(decisions, at, cells, cell + 7), cells, cell + 9)
                at = _decide(decisions, _decide(decisions, at, cells, cell - 8), cells, cell - 1)
                at = _decide(decisions, _decide(decisions, at, cells, cell + 1), cells, cell + 8)
                cells[_U(later + place)] = _decide(decisions, at, cells, cell)
        grid = later
    for place in range(16):
        cells[_U(32 * scratch + place)] = cells[_U(grid + 18 + place // 4 * 8 + place % 4)]
        cells[_U(32 * scratch + 16 + place)] = 0
