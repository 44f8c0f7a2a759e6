"""Instructions that HashLife's kernels need beyond those of `Lanes`."""

from typing import Any

from llvmlite import ir
from numba import types

from game.life.steppers.kernels.lanes import _LANES, _VECTOR, _WORD, _WORDS, _call, _instruction


@_instruction(types.none, _WORDS, types.uint64)
def prefetch(builder: Any, words: Any, index: Any) -> None:
    """Start bringing a word into the cache."""
    address = builder.bitcast(builder.gep(words, [index]), ir.IntType(8).as_pointer())
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _WORD(0), _WORD(3), _WORD(1))


def _shuffle(*lanes: int) -> Any:
    """An instruction that picks these lanes from the sixteen of two vectors."""

    def shuffle(builder: Any, first: Any, second: Any) -> Any:
        return builder.shuffle_vector(first, second, _VECTOR(list(lanes)))

    return _instruction(_LANES, _LANES, _LANES)(shuffle)


even_lanes, odd_lanes = _shuffle(*range(0, 16, 2)), _shuffle(*range(1, 16, 2))
middle_lanes = _shuffle(2, 10, 3, 11, 4, 12, 5, 13)  # the middle four of each, interleaved
previous_lanes, next_lanes = _shuffle(7, *range(7)), _shuffle(*range(1, 8), 0)  # of the first vector alone
