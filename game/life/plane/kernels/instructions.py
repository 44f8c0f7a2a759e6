"""Instructions that HashLife's kernels need beyond those of `Lanes`."""

from typing import Any

from llvmlite import ir
from numba import types

from game.life.steppers.kernels.lanes import (
    IR_VECTOR,
    IR_WORD,
    LANES_TYPE,
    WORDS_TYPE,
    call_intrinsic,
    instruction,
)


@instruction(types.none, WORDS_TYPE, types.uint64)
def prefetch(builder: Any, words: Any, index: Any) -> None:
    """Start bringing a word into the cache."""
    address = builder.bitcast(builder.gep(words, [index]), ir.IntType(8).as_pointer())
    call_intrinsic(builder, "llvm.prefetch.p0", ir.VoidType(), address, IR_WORD(0), IR_WORD(3), IR_WORD(1))


def _shuffle(*lanes: int) -> Any:
    """An instruction that picks these lanes from the sixteen of two vectors."""

    def shuffle(builder: Any, first: Any, second: Any) -> Any:
        return builder.shuffle_vector(first, second, IR_VECTOR(list(lanes)))

    return instruction(LANES_TYPE, LANES_TYPE, LANES_TYPE)(shuffle)


even_lanes, odd_lanes = _shuffle(*range(0, 16, 2)), _shuffle(*range(1, 16, 2))
middle_lanes = _shuffle(2, 10, 3, 11, 4, 12, 5, 13)  # the middle four of each, interleaved
previous_lanes, next_lanes = _shuffle(7, *range(7)), _shuffle(*range(1, 8), 0)  # of the first vector alone
