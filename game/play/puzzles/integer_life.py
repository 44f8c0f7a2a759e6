"""Life on a board that is held as one Python integer, a bit for each cell. It needs no compiler."""

import numpy as np


def as_integer(array: np.ndarray) -> int:
    """An array's bits as one integer."""
    return int.from_bytes(array.tobytes(), "little")


def first_place(board: int) -> int:
    """The bit number of the first live cell, or -1."""
    return (board & -board).bit_length() - 1


def next_generation(board: int, stride: int) -> int:
    """One generation of Life on rows of `stride` bits, whose outermost cells must be dead."""
    west, east = board << 1, board >> 1
    # Two-bit sums: of the cells on either side, and of those with the cell between them.
    side_low, side_high = west ^ east, west & east
    low, high = side_low ^ board, side_high | (side_low & board)
    ones, carry = _add(low << stride, low >> stride, side_low)
    twos, fours = _add(high << stride, high >> stride, side_high)
    two_or_three = ((twos ^ carry) | fours) ^ fours
    return two_or_three & (ones | board)


def _add(a: int, b: int, c: int) -> tuple[int, int]:
    odd = a ^ b
    return odd ^ c, (a & b) | (odd & c)
