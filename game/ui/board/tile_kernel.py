"""Kernels that shade cells and copy their faces into the window, several times as fast as numpy can."""

from typing import Any

import numpy as np
from numba import types

from game.life.compiling.jit import helper, kernel
from game.ui.board.tile_instructions import GROUP, copy_pixels, is_blank, pick

# Pixels move this many at a time, which is one vector instruction.
RUN = 8
_U = np.uint64


def _array(dtype: Any, dimensions: int, readonly: bool = False) -> Any:
    return types.Array(dtype, dimensions, "C", readonly=readonly)


_PIXELS, _CELLS = _array(types.uint32, 1), _array(types.uint8, 2, True)
_BYTES, _WORDS = _array(types.uint8, 1, True), _array(types.uint32, 1, True)


@kernel(types.void(_array(types.uint8, 2), _BYTES, types.intp, _WORDS, types.intp, types.intp))
def shade_by_age(faces: Any, cells: Any, cells_pitch: int, ages: Any, ages_pitch: int, oldest: int) -> None:
    """Fill `faces` with the shades of two-state cells, whose rows begin a pitch apart in flat arrays."""
    for row in range(len(faces)):
        line, alive, age = faces[row], cells[row * cells_pitch :], ages[row * ages_pitch :]
        for column in range(len(line)):
            line[column] = (
                np.uint8(np.uint32(min(age[column], np.uint32(oldest))) + np.uint32(1)) * alive[column]
            )


@helper
def _look_up(line: Any, values: Any, table: Any, step: int) -> None:
    """`line[:] = table[values * step]`, with a short cut through empty space."""
    blank, whole = table[0], len(values) - len(values) % GROUP
    for start in range(0, whole, GROUP):
        if is_blank(values, start):
            for index in range(GROUP):
                line[_U(start + index)] = blank
        else:
            for index in range(GROUP):
                line[_U(start + index)] = table[_U(values[_U(start + index)] * step)]
    for index in range(whole, len(values)):
        line[index] = table[values[index] * step]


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
    if size == 1:
        for y in range(height):
            _look_up(pixels[y * pitch :], faces[top + y][left : left + width], atlas, RUN)
        return
    padded = -(-size // RUN) * RUN
    line = np.empty(faces.shape[1] * size + padded, np.uint32)
    for y in range(height):
        row, within = divmod(top + y, size)
        if y == 0 or within == 0 or not flat:
            cells, first, step = faces[row], within * padded, size * padded
            if padded == RUN:
                for column in range(len(cells)):
                    copy_pixels(line, column * size, atlas, first + cells[column] * step, RUN)
            else:
                for column in range(len(cells)):
                    copy_pixels(line, column * size, atlas, first + cells[column] * step, size)
        copy_pixels(pixels, y * pitch, line, left, width)


@helper
def _are_whole(places: Any) -> bool:
    """Whether each place falls on the next sample, so that nothing is blended."""
    return bool(places[0] & 255 == 0 and places[-1] - places[0] == 256 * (len(places) - 1))


@helper
def _blend(first: Any, second: Any, weight: Any) -> Any:
    return np.uint16(np.uint16(first * np.uint16(256 - weight)) + np.uint16(second * weight)) >> 8


@kernel(types.void(_array(types.uint8, 2), _BYTES, types.intp, _BYTES, _WORDS, _WORDS))
def stretch(faces: Any, samples: Any, pitch: int, tones: Any, rows: Any, columns: Any) -> None:
    """Fill `faces` with the samples' tones, blended at rows and columns that are given in 256ths.

    Rows of samples begin a pitch apart. Columns are at most 256 apart, so a group of pixels picks from one
    group of samples.
    """
    width, reach = len(columns), np.intp(columns[-1] >> 8) + 2
    if _are_whole(rows) and _are_whole(columns):
        for y in range(len(rows)):
            start = np.intp(rows[y] >> 8) * pitch + np.intp(columns[0] >> 8)
            _look_up(faces[y], samples[start : start + width], tones, 1)
        return
    lines, held = np.empty((2, width), np.uint8), np.full(2, -1)
    toned = np.zeros(reach + GROUP, np.uint8)
    before, after = np.empty(width + GROUP, np.uint8), np.empty(width + GROUP, np.uint8)
    offsets, weights = np.zeros(width + GROUP, np.uint8), np.empty(width, np.uint8)
    for x in range(width):
        offsets[x] = min((columns[x] >> 8) - (columns[x - x % GROUP] >> 8), GROUP - 1)
        weights[x] = columns[x] & 255
    for y in range(len(rows)):
        above = np.intp(rows[y] >> 8)
        for row in range(above, above + 2):
            if held[row & 1] != row:
                held[row & 1], line = row, lines[row & 1]
                _look_up(toned, samples[row * pitch : row * pitch + reach], tones, 1)
                for x in range(0, width, GROUP):
                    first = np.intp(columns[_U(x)] >> 8)
                    pick(before, x, toned, first, offsets)
                    pick(after, x, toned, first + 1, offsets)
                for x in range(width):
                    line[x] = _blend(before[x], after[x], np.uint16(weights[x]))
        line, upper, lower = faces[y], lines[above & 1], lines[1 - (above & 1)]
        weight = np.uint16(rows[y] & 255)
        for x in range(width):
            line[x] = _blend(upper[x], lower[x], weight)
