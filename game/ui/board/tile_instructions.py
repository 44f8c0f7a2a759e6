"""Vector instructions for the drawing kernels, in LLVM's portable terms. None checks its bounds."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

GROUP = 16  # bytes in a vector
_BYTES = ir.VectorType(ir.IntType(8), GROUP)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, item: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), item.as_pointer())


@intrinsic
def copy_pixels(_context: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    """`target[to : to + count] = source[start : start + count]`, for 32-bit items."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        into = _address(context, builder, target, values[0], values[1], cgutils.int32_t)
        out_of = _address(context, builder, source, values[2], values[3], cgutils.int32_t)
        cgutils.raw_memcpy(builder, into, out_of, values[4], 4)

    return types.void(target, types.intp, source, types.intp, types.intp), generate


@intrinsic
def is_blank(_context: Any, source: Any, start: Any) -> Any:
    """`not source[start : start + GROUP].any()`, for bytes."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, source, values[0], values[1], ir.IntType(8 * GROUP))
        return cgutils.is_null(builder, builder.load(address, align=1))

    return types.boolean(source, types.intp), generate


@intrinsic
def pick(_context: Any, target: Any, to: Any, source: Any, start: Any, offsets: Any) -> Any:
    """`target[to : to + GROUP] = source[start + offsets[to : to + GROUP]]`, for offsets below GROUP."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        group = builder.load(_address(context, builder, source, values[2], values[3], _BYTES), align=1)
        places = builder.load(_address(context, builder, offsets, values[4], values[1], _BYTES), align=1)
        picked = _BYTES(ir.Undefined)
        # LLVM makes one shuffle of all this, where the processor has one.
        for lane in map(cgutils.int32_t, range(GROUP)):
            byte = builder.extract_element(group, builder.extract_element(places, lane))
            picked = builder.insert_element(picked, byte, lane)
        builder.store(picked, _address(context, builder, target, values[0], values[1], _BYTES), align=1)

    return types.void(target, types.intp, source, types.intp, offsets), generate
