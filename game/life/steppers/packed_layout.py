"""How a board lies in memory while it is packed to bits.

A plane holds one bit for each cell, in 32-bit words, the leftmost cell in the lowest bit. Each row begins
with a blank vector, and there is a blank row above and below the board. These are the cells beyond the edge:
they stay dead, or on a torus they hold copies of the opposite edge, so the kernel needs no edge cases.

Planes 0 and 1 hold the live cells of even and odd generations. Then come the binary digits of each cell's
state, for a rule with dying states, and the digits of the generation in which it was born. Last are the masks
of the cells born in each generation of the present batch. These planes of births have no borders, and go
down each column of vectors in turn, so that a tile's are together in the cache.
"""

from typing import NamedTuple

LANES = 8  # words in a vector
WORD = 32  # cells in a word
STRIP = LANES * WORD  # cells in a vector, and so the width of a tile
TILE = 64  # rows in a tile
BATCH = 8  # generations whose births are merged before their digits are written
FIRST_DIGIT = 2  # the plane after the two of live cells

# A rule that counts six or four neighbours has eight terms, then a mask: whether the NW and SE cells count.
SMALL_TOTAL_LENGTH = 9

# What a generation records for each row of tiles: three masks, with a bit for each tile that must run in the
# next generation in the row above, in the row itself and in the row below. On the widest boards, tiles 64
# apart share a bit, and so wake together.
ABOVE, HERE, BELOW = range(3)


class PackedLayout(NamedTuple):
    """The measurements of a packed board. They are all ints, which numba takes as one cheap argument."""

    height: int
    width: int
    wrap: int
    states: int
    strips: int  # vectors that hold a row
    stride: int  # words from one row to the next
    plane: int  # words from one plane to the next
    state_digits: int
    birth_digits: int  # 0 when no stats are kept
    birth_masks: int

    @classmethod
    def of(cls, height: int, width: int, wrap: bool, states: int, with_stats: int) -> "PackedLayout":
        """Lay out a board that is to run `with_stats` generations, or 0 if it keeps none."""
        strips = -(-width // STRIP)
        stride = ((strips + 1) | 1) * LANES  # an odd number of vectors spreads a tile over the cache's sets
        state_digits = (states - 1).bit_length() if states > 2 else 0
        plane = (height + 3) * stride
        births = with_stats.bit_length(), min(with_stats + 1, BATCH) if with_stats else 0
        return cls(height, width, int(wrap), states, strips, stride, plane, state_digits, *births)
