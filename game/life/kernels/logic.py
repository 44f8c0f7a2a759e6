"""Rules as logic on 512 cells at once.

Each bit of a vector is a different cell, so a number is held as one vector for each binary digit, and adding
is done with the gates of a hardware adder. A row is added across once, as left + centre + right, and that sum
serves the rows above and below as well. Three such sums make the total of the 3 × 3 square.

Life then takes a few more gates. Any other rule is data: its outcomes are spread into masks of all ones or
all zeros, and a tree of two-way choices picks each cell's outcome, by the digits of its total for a Life-like
rule and by its nine cells for an isotropic one. So no rule needs a compile of its own.
"""

import numpy as np

from game.life.jit import helper
from game.life.kernels.lanes import Lanes, constant, gate, load, splat
from game.life.layout import WORD

Row = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]  # left, centre, right, and the two digits of their sum


@helper
def read_row(words: np.ndarray, index: int) -> Row:
    """The 512 cells at `index`, with their neighbours to each side."""
    centre = load(words, index)
    left = centre << 1 | load(words, index - 1) >> WORD - 1
    right = centre >> 1 | load(words, index + 1) << WORD - 1
    ones, twos = _add(left, centre, right)
    return left, centre, right, ones, twos


@helper
def next_alive(
    above: Row, row: Row, below: Row, totals: np.ndarray | None, table: np.ndarray | None
) -> Lanes:
    """Which cells of the row are next alive: by the table, or by the totals, or with neither by Life.

    numba drops the branches for an argument that is None, so each of the three is compiled on its own.
    """
    if table is not None:
        return _by_table(above, row, below, table)
    ones, twos = _add(above[3], row[3], below[3])
    more_twos, fours = _add(above[4], row[4], below[4])
    if totals is not None:
        return _by_total(row[1], ones, twos ^ more_twos, twos & more_twos, fours, totals)
    # Life: the square holds 3, or 4 with the centre alive.
    return choose(ones, _make_four(twos, more_twos, fours) & row[1], _make_two(twos, more_twos, fours))


@gate
def choose(which: Lanes, clear: Lanes, marked: Lanes) -> Lanes:
    """Each bit from `marked` where `which` is set, and otherwise from `clear`."""
    return clear ^ which & (clear ^ marked)


@helper
def digit_mask(number: int, digit: int) -> Lanes:
    """All ones if this binary digit of the number is 1, and otherwise all zeros."""
    return splat(-(number >> digit & 1))


@gate
def _odd(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a ^ b ^ c


@gate
def _majority(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a & b | (a ^ b) & c


@gate
def _make_two(twos: Lanes, more_twos: Lanes, fours: Lanes) -> Lanes:
    return (twos ^ more_twos) & ~fours


@gate
def _make_four(twos: Lanes, more_twos: Lanes, fours: Lanes) -> Lanes:
    return (twos ^ fours) & (more_twos ^ fours)


@helper
def _add(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    return _odd(a, b, c), _majority(a, b, c)


@helper
def _pick(masks: np.ndarray, first: int, low: Lanes, middle: Lanes, high: Lanes) -> Lanes:
    """For each cell, one of the eight masks from `first` on, by the three digits of its index."""
    return choose(
        high, _pick_of_four(masks, first, low, middle), _pick_of_four(masks, first + 4, low, middle)
    )


@helper
def _pick_of_four(masks: np.ndarray, first: int, low: Lanes, high: Lanes) -> Lanes:
    lower = choose(low, constant(masks, first), constant(masks, first + 1))
    return choose(high, lower, choose(low, constant(masks, first + 2), constant(masks, first + 3)))


@helper
def _by_total(
    centre: Lanes, ones: Lanes, twos: Lanes, fours: Lanes, more_fours: Lanes, totals: np.ndarray
) -> Lanes:
    """`totals[2 * total + centre]` for each cell. A total with two fours is 8 or 9."""
    under_eight = choose(
        fours ^ more_fours, _pick(totals, 0, centre, ones, twos), _pick(totals, 8, centre, ones, twos)
    )
    return choose(fours & more_fours, under_eight, _pick_of_four(totals, 16, centre, ones))


@helper
def _by_table(above: Row, row: Row, below: Row, table: np.ndarray) -> Lanes:
    """`table[neighbourhood]` for each cell."""
    alive = splat(0)
    for bottom in range(8):
        found = splat(0)
        for middle in range(8):
            found |= _spells(row, middle) & _pick(
                table, 64 * bottom + 8 * middle, above[0], above[1], above[2]
            )
        alive |= found & _spells(below, bottom)
    return alive


@helper
def _spells(row: Row, number: int) -> Lanes:
    """Where left, centre and right are the three digits of this number."""
    return ~(row[0] ^ digit_mask(number, 0) | row[1] ^ digit_mask(number, 1) | row[2] ^ digit_mask(number, 2))
