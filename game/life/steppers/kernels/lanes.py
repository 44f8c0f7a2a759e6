"""`Lanes`: eight 32-bit words that kernels treat as one value, so one operation works on 256 cells.

numba vectorises only the loops that LLVM finds simple enough, and a window sliding down a board is not one.
Lanes is LLVM's own vector type instead, which becomes one AVX2 register, or two NEON ones.
These functions work only inside kernels. Arrays are C-ordered uint32, indexed as if flat, and unchecked.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from game.life.steppers.packed_layout import LANES

IR_WORD, _IR_LONG = ir.IntType(32), ir.IntType(64)
IR_VECTOR = ir.VectorType(IR_WORD, LANES)
_IR_FLAGS = ir.VectorType(ir.IntType(1), LANES)
_ZERO = IR_VECTOR(None)

Lanes = Any  # what annotations call a value of the numba type below


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, IR_VECTOR)


LANES_TYPE = _LanesType()
WORDS_TYPE = types.Any  # an array, or the address that `scratch` gives


def _declare(function: Any, result: Any, parameters: tuple[Any, ...]) -> None:
    """Teach numba the types that a function takes and gives."""

    class Typing(AbstractTemplate):
        key = function

        def generic(self, given: tuple[Any, ...], keywords: Any) -> Any:
            if len(given) != len(parameters):
                return None
            pairs = list(zip(parameters, given, strict=True))
            if any(kind is LANES_TYPE and actual is not LANES_TYPE for kind, actual in pairs):
                return None
            return result(*(actual if kind is WORDS_TYPE else kind for kind, actual in pairs))

    infer_global(function, types.Function(Typing))


def _define(function: Any, result: Any, parameters: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    """Teach numba that calling a function means the code that `emit(builder, *values)` writes."""
    _declare(function, result, parameters)

    @lower_builtin(function, *parameters)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        made = emit(builder, *values)
        return context.get_dummy_value() if result is types.none else made


def instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Let kernels call a function, leaving out its `builder`. An array reaches it as an address."""

    def define(emit: Callable[..., Any]) -> Any:
        _define(emit, result, parameters, emit)
        return emit

    return define


def call_intrinsic(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Write a call to one of LLVM's own functions."""
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _address(builder: Any, words: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(words, [index]), IR_VECTOR.as_pointer())


def _flags(builder: Any, bits: Any) -> Any:
    return builder.bitcast(builder.trunc(bits, ir.IntType(LANES)), _IR_FLAGS)


def _splat(builder: Any, word: Any) -> Any:
    return builder.shuffle_vector(builder.insert_element(_ZERO, word, IR_WORD(0)), _ZERO, _ZERO)


@instruction(LANES_TYPE, types.uint32)
def splat(builder: Any, word: Any) -> Any:
    """The same word in every lane."""
    return _splat(builder, word)


@instruction(types.CPointer(types.uint32))
def scratch(builder: Any) -> Any:
    """The address of sixteen vectors on the stack, which last until the calling function returns."""
    with builder.goto_entry_block():  # numba's own helper for this would clear them at every call
        vectors = builder.alloca(ir.ArrayType(IR_VECTOR, 16))
    return builder.bitcast(vectors, IR_WORD.as_pointer())


@instruction(LANES_TYPE, WORDS_TYPE, types.int64)
def load(builder: Any, words: Any, index: Any) -> Any:
    """The eight words from `index` on."""
    return builder.load(_address(builder, words, index), align=4, typ=IR_VECTOR)


@instruction(types.none, WORDS_TYPE, types.int64, LANES_TYPE)
def store(builder: Any, words: Any, index: Any, value: Any) -> None:
    """Write eight words from `index` on."""
    builder.store(value, _address(builder, words, index), align=4)


@instruction(LANES_TYPE, WORDS_TYPE, types.int64, types.uint32)
def load_some(builder: Any, words: Any, index: Any, bits: Any) -> Any:
    """Like `load`, but a lane whose bit is clear is 0 and its memory is not touched."""
    address, flags = _address(builder, words, index), _flags(builder, bits)
    return call_intrinsic(builder, "llvm.masked.load.v8i32.p0", IR_VECTOR, address, IR_WORD(4), flags, _ZERO)


@instruction(types.none, WORDS_TYPE, types.int64, types.uint32, LANES_TYPE)
def store_some(builder: Any, words: Any, index: Any, bits: Any, value: Any) -> None:
    """Like `store`, but only for the lanes whose bits are set."""
    address, flags = _address(builder, words, index), _flags(builder, bits)
    call_intrinsic(builder, "llvm.masked.store.v8i32.p0", ir.VoidType(), value, address, IR_WORD(4), flags)


@instruction(LANES_TYPE, types.uint32, LANES_TYPE)
def only(builder: Any, bits: Any, value: Any) -> Any:
    """The lanes whose bits are set, and 0 in the others."""
    return builder.select(_flags(builder, bits), value, _ZERO)


@instruction(types.int64, LANES_TYPE)
def nonzero(builder: Any, value: Any) -> Any:
    """A bit for each lane, set where the lane is not 0."""
    return builder.zext(
        builder.bitcast(builder.icmp_unsigned("!=", value, _ZERO), ir.IntType(LANES)), _IR_LONG
    )


@instruction(LANES_TYPE, LANES_TYPE)
def count_bits(builder: Any, value: Any) -> Any:
    """How many bits are set in each lane."""
    return call_intrinsic(builder, "llvm.ctpop.v8i32", IR_VECTOR, value)


@instruction(LANES_TYPE, LANES_TYPE, LANES_TYPE)
def add_capped(builder: Any, first: Any, second: Any) -> Any:
    """Sums that stop at the largest word instead of overflowing."""
    return call_intrinsic(builder, "llvm.uadd.sat.v8i32", IR_VECTOR, first, second)


@instruction(types.int64, LANES_TYPE)
def total(builder: Any, value: Any) -> Any:
    """The sum of the lanes."""
    return call_intrinsic(
        builder, "llvm.vector.reduce.add.v8i64", _IR_LONG, builder.zext(value, ir.VectorType(_IR_LONG, LANES))
    )


@instruction(types.int64, WORDS_TYPE)
def take_ticket(builder: Any, counter: Any) -> Any:
    """Add one to an int64 array's first element and return its old value, atomically between threads."""
    return builder.atomic_rmw("add", counter, _IR_LONG(1), "monotonic")


def _define_operators() -> None:
    """Give Lanes Python's operators, lane by lane. The shifts take one count for every lane."""
    for name, method in {"and": "and_", "or": "or_", "xor": "xor", "add": "add", "sub": "sub"}.items():
        for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
            _define(function, LANES_TYPE, (LANES_TYPE, LANES_TYPE), getattr(ir.IRBuilder, method))
    shifted = (LANES_TYPE, types.uint32)
    _define(operator.lshift, LANES_TYPE, shifted, lambda builder, a, n: builder.shl(a, _splat(builder, n)))
    _define(operator.rshift, LANES_TYPE, shifted, lambda builder, a, n: builder.lshr(a, _splat(builder, n)))
    _define(
        operator.invert, LANES_TYPE, (LANES_TYPE,), lambda builder, a: builder.xor(a, IR_VECTOR([-1] * LANES))
    )


_define_operators()
