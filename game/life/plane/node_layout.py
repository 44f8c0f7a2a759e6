"""How HashLife's nodes and its stack lie in memory.

A node or leaf is a row of eight 32-bit words, and is named by the row's number. Row 0 is the empty square of
every size. A leaf fills its row with 16 × 16 bits, or with more states half of it with 4 × 4 bytes.
A node holds its four quarters, then its results: its centre some generations on. The full result is a quarter
of the node's side later. The partial one is any less, and its stamp says how much.
"""

from typing import NamedTuple

import numpy as np

ROW_WORDS = 8
FULL_RESULT, PARTIAL_RESULT, STAMP = 4, 5, 6
UNKNOWN = 0xFFFFFFFF  # a result that has not been worked out
NO_TIME, FULL_TIME = 0, 1  # the stamps of no generations, and of a full result

FIRST_ROW = 20  # those before it, but for row 0, are scratch space
SPARE_ROWS = 32  # the most that one turn of the main loop adds
ID_BITS = 27  # of a hash slot; the others hold some of the hash, and whether it is a leaf's
LEAF, NODE = 1, 2  # the kinds of row

# The stack has a frame for each height. Its thirteen parts are the nine overlapping squares of a node, and
# then the four that their results make. Each is replaced by its own result.
NINE, PARTS = 9, 13
SUBJECT, NEXT_PART, STAGE, WANTED = 13, 14, 15, 16
FRAME = 17
FRESH, FIRST_HALF, SECOND_HALF = range(3)  # the stages

ROW_COUNT, HEIGHT, MARKING = range(3)  # the counters


class NodeArrays(NamedTuple):
    """The arrays of a node table, as kernels take them."""

    words: np.ndarray  # the rows, flat
    longs: np.ndarray  # the same memory as uint64
    octets: np.ndarray  # and as uint8
    kinds: np.ndarray
    slots: np.ndarray  # the hash table, probed in order; 0 is free
    counters: np.ndarray
