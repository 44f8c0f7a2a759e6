"""The painter's inner loops. Work is done once a cell where it can be, and by vectors of pixels where not.

Colours that reach the pixel loop are packed as 0xAARRGGBB, and blended two channels to a multiplication.
"""

from typing import Any

import numpy as np

from game.life.compiling.jit import kernel
from game.ui.show.paint_numpy import DEAD_OPACITY, GLOW, LIFE, TRAIL

Array = Any
f32, i32, u32 = np.float32, np.int32, np.uint32


@kernel(inline="always")
def _blend(start: Any, end: Any, share: Any) -> Any:
    """The packed colour that is `share` 256ths of the way from `start` to `end`."""
    rest = u32(u32(256) - share)
    outer = u32(u32(u32(start & u32(0xFF00FF)) * rest) + u32(u32(end & u32(0xFF00FF)) * share))
    inner = u32(u32(u32(start & u32(0xFF00)) * rest) + u32(u32(end & u32(0xFF00)) * share))
    return u32(u32(u32(outer & u32(0xFF00FF00)) | u32(inner & u32(0xFF0000))) >> u32(8))


@kernel(inline="always")
def _byte(value: Any) -> Any:
    return u32(i32(min(max(value + f32(0.5), f32(0)), f32(255))))


@kernel("void(f4[:, :, ::1], i2[:, ::1], f4[:, ::1], f4[::1], f4, f4)", fastmath=True)
def ease(state: Array, shades: Array, colours: Array, trail: Array, share: float, kept: float) -> None:
    """Move each cell `share` of the way to its shade's colour, and keep `kept` of each trail.

    A shade of -1 is beyond the board, and picks the last of the colours.
    """
    for row in range(shades.shape[0]):
        for column in range(shades.shape[1]):
            shade = shades[row, column]
            alive = f32(shade > 0)
            # Numbers that decay for ever end up denormal, which is slow.
            left = max(alive, state[TRAIL, row, column] * kept, f32(1e-6))
            state[TRAIL, row, column] = left
            state[LIFE, row, column] += (alive + f32(1e-6) - state[LIFE, row, column]) * share
            for channel in range(3):
                wanted = colours[shade, channel] + (left - alive) * trail[channel] + f32(1e-6)
                state[channel, row, column] += (wanted - state[channel, row, column]) * share


@kernel("void(f4[:, :, ::1], f4[::1], u4[:, ::1], u4[:, ::1])", fastmath=True, error_model="numpy")
def light(state: Array, tank: Array, faces: Array, glows: Array) -> None:
    """Pack each cell's face, with its opacity, and the blurred light that falls on the tank behind it."""
    height, width = faces.shape
    shine = np.zeros((height + 4, width + 4), f32)
    down = np.zeros(width + 4, f32)
    faces[:] = 0
    glows[:] = 0
    for channel in range(3):
        shift, ground = u32(16 - 8 * channel), tank[channel]
        for row in range(height):
            colour, life, trail = state[channel, row], state[LIFE, row], state[TRAIL, row]
            source, face = shine[row + 2, 2:], faces[row]
            for column in range(width):
                source[column] = colour[column] * life[column]
                # Dead cells are nearly clear, so that the glow shows through them.
                opacity = min(f32(DEAD_OPACITY) + f32(0.4) * trail[column] + life[column], f32(1))
                packed = _byte(ground + colour[column] / opacity) << shift
                face[column] |= u32(packed | _byte(opacity * f32(255)) << u32(24))
        for row in range(height):
            a, b, c, d, e = shine[row], shine[row + 1], shine[row + 2], shine[row + 3], shine[row + 4]
            for column in range(width + 4):
                down[column] = a[column] + e[column] + f32(3) * (b[column] + d[column]) + f32(5) * c[column]
            glow = glows[row]
            for column in range(width):
                total = down[column] + down[column + 4] + f32(3) * (down[column + 1] + down[column + 3])
                total += f32(5) * down[column + 2]
                glow[column] |= u32(_byte(ground + total * f32(GLOW / 169)) << shift)


@kernel("void(u4[::1], u4[::1], u4[::1], u4[::1], i4[::1], i4, u4)")
def _scanline(
    line: Array, faces: Array, upper: Array, lower: Array, covers: Array, cover_y: int, glow_share: int
) -> None:
    for x in range(len(line)):
        depth = i32(covers[x] + cover_y)
        cover = u32(i32(0) if depth < i32(0) else i32(257) if depth > i32(257) else depth)
        share = u32(u32(u32(cover * u32(faces[x] >> u32(24))) + u32(255)) >> u32(8))
        line[x] = _blend(_blend(upper[x], lower[x], glow_share), faces[x], share) | u32(0xFF000000)


@kernel("void(u4[::1], i8, u4[:, ::1], u4[:, ::1], i4[:, ::1], i4[:, ::1])")
def paint(pixels: Array, pitch: int, faces: Array, glows: Array, across: Array, down: Array) -> None:
    """Draw the faces as rounded buttons over the glow. `across` and `down` come from `axis_table`."""
    width = across.shape[1]
    columns, covers, glow_columns, glow_shares = across[0], across[1], across[2], across[3]
    face_line, upper, lower = np.empty(width, u32), np.empty(width, u32), np.empty(width, u32)
    face_row = glow_row = -2
    for y in range(down.shape[1]):
        # Rows of cells are stretched to rows of pixels once, not once a scanline.
        if down[0, y] != face_row:
            face_row = down[0, y]
            source = faces[face_row]
            for x in range(width):
                face_line[x] = source[u32(columns[x])]
        if down[2, y] != glow_row:
            for row in range(max(down[2, y], glow_row + 2), down[2, y] + 2):
                upper, lower = lower, upper
                source = glows[row]
                for x in range(width):
                    column = u32(glow_columns[x])
                    lower[x] = _blend(source[column], source[column + u32(1)], u32(glow_shares[x]))
            glow_row = down[2, y]
        _scanline(
            pixels[y * pitch : y * pitch + width], face_line, upper, lower, covers, down[1, y], down[3, y]
        )


@kernel("void(u4[::1], u4[::1], i4[::1], i4[::1], i4)")
def _hexagon_scanline(line: Array, faces: Array, sides: Array, slopes: Array, lost: int) -> None:
    for x in range(len(line)):
        cover = u32(max(i32(0), min(sides[x], i32(slopes[x] - lost))))
        share = u32(u32(u32(cover * u32(faces[x] >> u32(24))) + u32(255)) >> u32(8))
        line[x] = _blend(line[x], faces[x], share) | u32(0xFF000000)


@kernel("void(u4[::1], i8, u4[:, ::1], i4[:, ::1], i4[:, ::1])")
def paint_hexagons(pixels: Array, pitch: int, faces: Array, across: Array, down: Array) -> None:
    """Draw every other row of faces as hexagons, over the picture. The tables come from `hexagon_tables`."""
    width = across.shape[1]
    columns, sides, slopes = across[0], across[1], across[2]
    face_line, face_row, deepest = np.empty(width, u32), -1, slopes.max()
    for y in range(down.shape[1]):
        if down[1, y] >= deepest:
            continue
        if down[0, y] != face_row:
            face_row = down[0, y]
            source = faces[face_row]
            for x in range(width):
                face_line[x] = source[u32(columns[x])]
        _hexagon_scanline(pixels[y * pitch : y * pitch + width], face_line, sides, slopes, down[1, y])
