"""The kernels for a level's packed board: stepping, launching gliders, and finding what leaves.

`first` and `last` bracket the live words, so the work follows the action and not the board's size.
"""

import numpy as np
from numba import int64, uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from game.life.compiling.jit import kernel
from game.play.puzzles.convoy.level import LAUNCH_CLEARANCE
from game.play.puzzles.convoy.packed_level import (
    MARGIN,
    PAD,
    SPRITE_REACH,
    STENCIL_BIT,
    STENCIL_ROW,
    STENCIL_ROWS,
    PackedLevel,
    Stencils,
)

# numba turns arithmetic between signed and unsigned words into floating point, so these are typed.
ZERO = np.uint64(0)
ONE = np.uint64(1)
_TOP_BIT = np.uint64(63)
_WINDOW = np.uint64(0xFFFF)
_LAUNCH_PAD = np.uint64(((2 << 2 * LAUNCH_CLEARANCE) - 1) << (STENCIL_BIT - LAUNCH_CLEARANCE))


@kernel()
def add_bits(a: int, b: int, c: int) -> tuple[int, int]:
    """The low and high bits of 64 sums."""
    return a ^ b ^ c, (a & b) | (c & (a | b))


@kernel()
def survivors(alive: int, lows: tuple[int, int, int], highs: tuple[int, int, int]) -> int:
    """The next generation of a word, from the three-cell sums of its own row and those either side."""
    ones, carry = add_bits(*lows)
    high, fours = add_bits(*highs)
    twos, fours = high ^ carry, fours ^ (high & carry)
    return (ones & twos & ~fours) | (alive & ~ones & ~twos & fours)


@kernel()
def step(board: np.ndarray, sums: np.ndarray, words: int, first: int, last: int) -> tuple[int, int]:
    """Advance the board one generation in place, and return the new bracket."""
    row = uint64(words)
    first, last = first - words - 1, last + words + 1
    for i in range(uint64(first - words), uint64(last + words + 1)):
        west = (board[i] << ONE) | (board[i - ONE] >> _TOP_BIT)
        east = (board[i] >> ONE) | (board[i + ONE] << _TOP_BIT)
        sums[0, i], sums[1, i] = add_bits(west, board[i], east)
    for i in range(uint64(first), uint64(last + 1)):
        lows = sums[0, i - row], sums[0, i], sums[0, i + row]
        highs = sums[1, i - row], sums[1, i], sums[1, i + row]
        board[i] = survivors(board[i], lows, highs)
    return bracket(board, first, last)


@kernel()
def bracket(board: np.ndarray, first: int, last: int) -> tuple[int, int]:
    """Narrow a bracket to the live words. An empty board's is one word in the middle."""
    while first <= last and board[uint64(first)] == ZERO:
        first += 1
    if first > last:
        return board.size // 2, board.size // 2
    while board[uint64(last)] == ZERO:
        last -= 1
    return first, last


@kernel()
def any_under(board: np.ndarray, mask: np.ndarray, first: int, last: int) -> bool:
    """Whether any live cell lies under the mask."""
    found = ZERO
    for i in range(uint64(first), uint64(last + 1)):
        found |= board[i] & mask[i]
    return bool(found)


@kernel()
def first_place(board: np.ndarray, mask: np.ndarray) -> int:
    """The place of the first live cell under the mask, or -1."""
    for i in range(board.size):
        if board[i] & mask[i]:
            return i * 64 + int64(trailing_zeros(board[i] & mask[i]))
    return -1


@kernel()
def window(board: np.ndarray, place: int) -> int:
    """The 16 cells of a row that a stencil over this place would cover."""
    word, bit = uint64((place - STENCIL_BIT) >> 6), uint64((place - STENCIL_BIT) & 63)
    return ((board[word] >> bit) | (board[word + ONE] << ONE << (_TOP_BIT - bit))) & _WINDOW


@kernel()
def flip(board: np.ndarray, rows: np.ndarray, place: int, words: int) -> None:
    """Invert the cells of a stencil or sprite whose first row lies over this place."""
    word, bit = (place - STENCIL_BIT) >> 6, uint64((place - STENCIL_BIT) & 63)
    for row in range(rows.size):
        board[word + row * words] ^= rows[row] << bit
        board[word + row * words + 1] ^= rows[row] >> ONE >> (_TOP_BIT - bit)


@kernel()
def place_of(row: int, column: int, words: int) -> int:
    """The place of a cell of the field."""
    return (row + PAD) * words * 64 + column + PAD


@kernel()
def crowded(board: np.ndarray, place: int, words: int) -> bool:
    """Whether anything is alive too near to this place for a glider to start there."""
    found = ZERO
    for row in range(-LAUNCH_CLEARANCE, LAUNCH_CLEARANCE + 1):
        found |= window(board, place + row * words * 64) & _LAUNCH_PAD
    return bool(found)


@kernel()
def launch(packed: PackedLevel, board: np.ndarray, shot: np.ndarray) -> tuple[int, int, int]:
    """Put a shot's glider on the board. Returns the new bracket, and the place if it was blocked, else -1."""
    place = place_of(shot[1], shot[2], packed.words)
    blocked = crowded(board, place, packed.words)
    if not blocked:
        flip(board, packed.sprites[shot[3], 0], place - SPRITE_REACH * packed.words * 64, packed.words)
    first, last = bracket(board, 0, board.size - 1)
    return first, last, place if blocked else -1


@kernel()
def first_cells(board: np.ndarray, word: int, words: int) -> int:
    """The live cells of a word with nothing before them or just above, where a stencil may fit."""
    above = board[word - words]
    before = (board[word] | above) << ONE | (board[word - 1] | board[word - words - 1]) >> _TOP_BIT
    return board[word] & ~(before | above | above >> ONE | board[word - words + 1] << _TOP_BIT)


@kernel()
def shape_at(stencils: Stencils, board: np.ndarray, place: int, words: int) -> int:
    """The index of the glider or ship whose first cell is at this place, or -1."""
    key = ZERO
    for row in range(4):
        key |= window(board, place + row * words * 64) << uint64(16 * row)
    likely = 0
    for shape in range(stencils.live_keys.size):
        likely += key & stencils.clear_keys[shape] == stencils.live_keys[shape]
    for shape in range(stencils.live_keys.size if likely else 0):
        for row in range(STENCIL_ROWS):
            cells = window(board, place + (row - STENCIL_ROW) * words * 64)
            if cells & stencils.clear[shape, row] != stencils.live[shape, row]:
                break
        else:
            return shape
    return -1


@kernel()
def _way_is_clear(
    packed: PackedLevel, board: np.ndarray, row: int, column: int, down: int, right: int
) -> bool:
    while -MARGIN < row < packed.height + MARGIN and -MARGIN < column < packed.width + MARGIN:
        if crowded(board, place_of(row, column, packed.words), packed.words):
            return False
        row, column = row + down, column + right
    return True


@kernel()
def _take_if_leaving(packed: PackedLevel, board: np.ndarray, shape: int, place: int) -> tuple[bool, int]:
    """Remove a ship that touches the margin, or a glider that has left the field and will meet nothing.

    Returns whether it went, and the place of its centre if it was a ship, else -1.
    """
    down, right, left_edge, bottom_edge, right_edge = packed.stencils.facts[shape]
    top, column = place // (packed.words * 64) - PAD, place % (packed.words * 64) - PAD
    bottom, west, east = top + bottom_edge, column + left_edge, column + right_edge
    cells, corner = packed.stencils.live[shape], place - STENCIL_ROW * packed.words * 64
    if not (down and right):
        if top >= 0 and west >= 0 and bottom < packed.height and east < packed.width:
            return False, -1
        flip(board, cells, corner, packed.words)
        return True, place_of((top + bottom) // 2, (west + east) // 2, packed.words)
    past_rows = top >= packed.height if down > 0 else bottom < 0
    past_columns = west >= packed.width if right > 0 else east < 0
    if not (past_rows or past_columns):
        return False, -1
    flip(board, cells, corner, packed.words)
    if _way_is_clear(packed, board, top + 1, west + 1, down, right):
        return True, -1
    flip(board, cells, corner, packed.words)
    return False, -1


@kernel()
def sweep(packed: PackedLevel, board: np.ndarray, first: int, last: int) -> tuple[int, int, int]:
    """Clear the margin of ships and stray gliders. Returns how many of each, and the place of a ship."""
    ships, gliders, escape = 0, 0, -1
    rim, words, stencils = packed.rim, packed.words, packed.stencils
    for word in range(first, last + 1):
        starts = first_cells(board, word, words) & rim[word] if board[word] & rim[word] else ZERO
        while starts:
            place = word * 64 + int64(trailing_zeros(starts))
            starts &= starts - ONE
            shape = shape_at(stencils, board, place, words)
            if shape >= 0:
                taken, centre = _take_if_leaving(packed, board, shape, place)
                if centre >= 0:
                    ships, escape = ships + 1, centre
                elif taken:
                    gliders += 1
    return ships, gliders, escape


@kernel()
def find_spaceship(packed: PackedLevel, board: np.ndarray, first: int, last: int) -> int:
    """The place of any glider or ship, or -1."""
    for place in range(first * 64, (last + 1) * 64):
        alive = board[place >> 6] >> uint64(place & 63) & ONE
        if alive and shape_at(packed.stencils, board, place, packed.words) >= 0:
            return place
    return -1
