"""Kernels that shade cells and copy their faces into the window, several times as fast as numpy can."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from game.life.compiling.jit import helper, kernel

# Pixels move this many at a time, which is one vector instruction.
RUN = 8
# Empty space is skipped this many pixels at a time.
STRETCH = 128


def _array(dtype: Any, dimensions: int, readonly: bool = False) -> Any:
    return types.Array(dtype, dimensions, "C", readonly=readonly)


@intrinsic
def _copy(_context: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    """`target[to : to + count] = source[start : start + count]`, with no checks and no loop of numba's."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(which: int) -> Any:
            array = context.make_array(signature.args[which])(context, builder, arguments[which])
            return builder.gep(array.data, [arguments[which + 1]])

        cgutils.raw_memcpy(builder, address(0), address(2), arguments[4], 4)

    return types.void(target, types.intp, source, types.intp, types.intp), generate


_PIXELS, _CELLS = _array(types.uint32, 1), _array(types.uint8, 2, True)
_STATES, _AGES = _array(types.uint8, 1, True), _array(types.uint32, 1, True)


@kernel(types.void(_array(types.uint8, 2), _STATES, types.intp, _AGES, types.intp, types.intp))
def shade_by_age(faces: Any, cells: Any, cells_pitch: int, ages: Any, ages_pitch: int, oldest: int) -> None:
    """Fill `faces` with the shades of two-state cells, whose rows begin a pitch apart in flat arrays."""
    for row in range(len(faces)):
        line, alive, age = faces[row], cells[row * cells_pitch :], ages[row * ages_pitch :]
        for column in range(len(line)):
            line[column] = (
                np.uint8(np.uint32(min(age[column], np.uint32(oldest))) + np.uint32(1)) * alive[column]
            )


@helper
def _any(values: Any) -> bool:
    seen = np.uint8(0)
    for index in range(len(values)):
        seen = np.uint8(seen | values[index])
    return bool(seen)


@helper
def _lay_pixels(line: Any, cells: Any, atlas: Any) -> None:
    if _any(cells):
        for column in range(len(cells)):
            line[column] = atlas[np.uint32(cells[column]) * np.uint32(RUN)]
    else:
        dead = atlas[0]
        for column in range(len(cells)):
            line[column] = dead


@kernel(types.void(_PIXELS, _CELLS, _PIXELS, *(types.intp,) * 7))
def lay_tiles(
    pixels: Any,
    faces: Any,
    atlas: Any,
    size: int,
    pitch: int,
    left: int,
    top: int,
    width: int,
    height: int,
    flat: int,
) -> None:
    """Fill `width` × `height` pixels with the tiled faces, starting `left` and `top` pixels into them.

    The atlas's lines are padded to whole runs, and each cell's last run is overwritten by the next cell.
    With `flat`, all the lines of a face are alike, so a row of cells is put together only once.
    """
    padded = -(-size // RUN) * RUN
    line = np.empty(faces.shape[1] * size + padded, np.uint32)
    for y in range(height):
        row, within = divmod(top + y, size)
        if y == 0 or within == 0 or not flat:
            cells, first, step = faces[row], within * padded, size * padded
            if size == 1:
                for start in range(0, len(cells), STRETCH):
                    _lay_pixels(line[start:], cells[start : start + STRETCH], atlas)
            elif padded == RUN:
                for column in range(len(cells)):
                    _copy(line, column * size, atlas, first + cells[column] * step, RUN)
            else:
                for column in range(len(cells)):
                    _copy(line, column * size, atlas, first + cells[column] * step, size)
        _copy(pixels, y * pitch, line, left, width)


@helper
def _blend(line: Any, first: Any, second: Any, weight: Any) -> None:
    rest = np.uint16(256 - weight)
    for index in range(len(line)):
        line[index] = np.uint16(np.uint16(first[index] * rest) + np.uint16(second[index] * weight)) >> 8


@helper
def _look_up(line: Any, samples: Any, tones: Any) -> None:
    for index in range(len(line)):
        line[index] = tones[np.uint64(samples[index])]


@helper
def _spread(line: Any, toned: Any, places: Any, pairs: Any) -> None:
    # Only the gathering is done a pixel at a time; the blending is vectorised.
    for index in range(len(line)):
        left = np.uint64(places[index] >> 8)
        pairs[index] = np.uint16(toned[left]) | np.uint16(toned[left + np.uint64(1)]) << 8
    for index in range(len(line)):
        weight, pair = np.uint16(places[index] & 255), pairs[index]
        line[index] = (
            np.uint16(np.uint16((pair & 255) * (256 - weight)) + np.uint16((pair >> 8) * weight)) >> 8
        )


@kernel(types.void(_array(types.uint8, 2), _CELLS, _STATES, _AGES, _AGES))
def stretch(faces: Any, samples: Any, tones: Any, rows: Any, columns: Any) -> None:
    """Fill `faces` with the samples' tones, blended at rows and columns that are given in 256ths."""
    lines, held = np.empty((2, len(columns)), np.uint8), np.full(2, -1)
    toned, pairs = np.empty(samples.shape[1], np.uint8), np.empty(STRETCH, np.uint16)
    for y in range(len(rows)):
        above = np.intp(rows[y] >> 8)
        for row in range(above, above + 2):
            if held[row & 1] != row:
                held[row & 1] = row
                for start in range(0, len(columns), STRETCH):
                    line, places = lines[row & 1, start : start + STRETCH], columns[start : start + STRETCH]
                    first, stop = np.intp(places[0] >> 8), np.intp(places[-1] >> 8) + 2
                    if not _any(samples[row, first:stop]):
                        line[:] = 0
                    elif places[0] & 255 == 0 and places[-1] - places[0] == 256 * (len(places) - 1):
                        _look_up(line, samples[row, first:], tones)
                    else:
                        _look_up(toned[first:stop], samples[row, first:], tones)
                        _spread(line, toned, places, pairs)
        _blend(faces[y], lines[above & 1], lines[1 - (above & 1)], np.uint16(rows[y] & 255))
