"""Rules as logic on 256 cells at once.

Each bit of a vector is a different cell, so a number is held as one vector for each binary digit, and adding
is done with the gates of a hardware adder. A row is added across once, as left + centre + right, and that sum
serves the rows above and below as well. Three such sums make the total of the 3 × 3 square. Rows are made in
pairs, and the sum of the pair serves both. Life then takes ten more gates.

Any other rule is data, so that no rule needs a compile of its own. Every function of some bits is a
polynomial in them, with AND to multiply and XOR to add, and Horner's method takes two gates a term. The bits
are the digits of the total for a rule that counts its neighbours, and the cells themselves for any other. The
first one or two bits cost almost nothing: every function of them is worked out, and each term names one.
"""

from typing import Any

import numpy as np

from game.life.compiling.jit import helper
from game.life.steppers.kernels.lanes import Lanes, load, scratch, splat, store
from game.life.steppers.packed_layout import LANES, SMALL_TOTAL_LENGTH, WORD

Row = tuple[Lanes, Lanes, Lanes, Lanes, Lanes]  # left, centre, right, and the two digits of their sum
Square = tuple[Row, Row, Row]  # from the top down


@helper
def read_row(words: np.ndarray, index: int) -> Row:
    """The cells at `index`, with their neighbours to each side."""
    centre = load(words, index)
    left = centre << 1 | load(words, index - 1) >> WORD - 1
    right = centre >> 1 | load(words, index + 1) << WORD - 1
    ones, twos = _add(left, centre, right)
    return left, centre, right, ones, twos


@helper
def next_alive(
    square: Square, twin: Row, other: Row, totals: np.ndarray | None, table: np.ndarray | None, small: bool
) -> Lanes:
    """Which cells of the middle row are next alive: by the table, or by the totals, or with neither by Life.

    Of its two neighbours, `twin` is the other row of the pair, and `other` lies on the far side. What is
    worked out from the pair alone comes first, so that LLVM shares it between the pair's two calls.
    numba drops the branches for an argument that is None, so each of the three is compiled on its own.
    `small` says that `totals` is of a rule that counts six or four neighbours.
    """
    if table is not None:
        return _by_table(square, table)
    row = square[1]
    pair_ones, carry = row[3] ^ twin[3], row[3] & twin[3]
    one_two, both_twos = row[4] ^ twin[4], row[4] & twin[4]
    pair_twos, ones = one_two ^ carry, pair_ones ^ other[3]
    if totals is not None:
        if small:
            return _by_small_total(square, totals)
        pair_fours = both_twos | one_two & carry
        twos, more_fours = _add(pair_twos, other[4], pair_ones & other[3])
        return _by_total(row[1], ones, twos, pair_fours ^ more_fours, pair_fours & more_fours, totals)
    # Life: the square holds 3, or 4 with the centre alive. Half of the total, rounded up, is then even. So
    # it is for 0, 7 and 8, which the last factor rules out; a search found no shorter way.
    half_is_odd = pair_twos ^ other[4] ^ (pair_ones | other[3])
    return (ones | row[1]) & ~half_is_odd & ((pair_twos | one_two ^ other[4]) ^ both_twos)


@helper
def digit_mask(number: int, digit: int) -> Lanes:
    """All ones if this binary digit of the number is 1, and otherwise all zeros."""
    return splat(-(number >> digit & 1))


@helper
def _add(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    return a ^ b ^ c, a & b | (a ^ b) & c


@helper
def _term(functions: Any, terms: np.ndarray, first: int, bits: tuple[Lanes, ...]) -> Lanes:
    return load(functions, terms[first])


def _polynomial(count: int) -> Any:
    """A helper that adds up 2 ** count terms from `first` on, each times the bits set in its position."""
    if count == 0:
        return _term
    smaller, half = _polynomial(count - 1), 1 << count - 1

    @helper
    def polynomial(functions: Any, terms: np.ndarray, first: int, bits: tuple[Lanes, ...]) -> Lanes:
        upper = smaller(functions, terms, first + half, bits)
        return smaller(functions, terms, first, bits) ^ bits[count - 1] & upper

    return polynomial


_in_one_bit, _in_three_bits, _in_seven_bits = (_polynomial(count) for count in (1, 3, 7))


@helper
def _by_total(
    centre: Lanes, ones: Lanes, twos: Lanes, fours: Lanes, eights: Lanes, terms: np.ndarray
) -> Lanes:
    """A total with an eight is 8 or 9, so the terms stop there."""
    functions, digits = scratch(), (ones, twos, fours)
    _store_functions(functions, 0, splat(0), centre)
    under_eight = _in_three_bits(functions, terms, np.int64(0), digits)
    return under_eight ^ eights & _in_one_bit(functions, terms, np.int64(8), digits)


@helper
def _by_small_total(square: Square, terms: np.ndarray) -> Lanes:
    """The total of a hexagon's seven cells, or of a cross's five, which lacks the NW and SE corners."""
    above, row, below = square
    corners = splat(terms[SMALL_TOTAL_LENGTH - 1])
    outer_ones, outer_twos = _add(above[0] & corners, above[1], below[1])
    ones, carry = _add(outer_ones, below[2] & corners, row[3])
    twos, fours = _add(outer_twos, carry, row[4])
    functions = scratch()
    _store_functions(functions, 0, splat(0), row[1])
    return _in_three_bits(functions, terms, np.int64(0), (ones, twos, fours))


@helper
def _by_table(square: Square, terms: np.ndarray) -> Lanes:
    """The cells are taken in reading order, as in `Rule.table`."""
    above, row, below = square
    functions, first, second = scratch(), above[0], above[1]
    _store_functions(functions, 0, splat(0), first)
    _store_functions(functions, 4, second, first)
    _store_functions(functions, 8, second & first, first)
    _store_functions(functions, 12, second & ~first, first)
    cells = (above[2], row[0], row[1], row[2], below[0], below[1], below[2])
    return _in_seven_bits(functions, terms, np.int64(0), cells)


@helper
def _store_functions(functions: Any, place: int, base: Lanes, bit: Lanes) -> None:
    """Store `base` plus each of the four polynomials in one bit: 0, 1, the bit, and the bit plus 1."""
    store(functions, place * LANES, base)
    store(functions, (place + 1) * LANES, ~base)
    store(functions, (place + 2) * LANES, base ^ bit)
    store(functions, (place + 3) * LANES, ~base ^ bit)
