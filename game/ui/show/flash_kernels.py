"""The flash limiter's inner loops, which follow the luminance of every pixel.

A pixel's record is one word: its last extreme of luminance (bits 0-9), whether it is rising (bit 10), and
seven 3-bit counts of swings, one for each slot of time, the newest lowest (bits 11-31).
"""

from typing import Any

import numpy as np

from game.life.jit import kernel

Array = Any
f32, i32, u32 = np.float32, np.int32, np.uint32

# WCAG counts a change of 0.1. This is a little less, in 1023rds, to cover the approximation below.
_SWING = 96
_SWINGS_ALLOWED = 6
_RISING = 1 << 10
_COUNTS_SHIFT = 11
# The record of a pixel that may have swung with every slide, before these kernels were there to count.
AFTER_SLIDES = 4 << _COUNTS_SHIFT


@kernel(inline="always")
def _linear(byte: Any) -> Any:
    """A cubic within 0.002 of the sRGB curve, since looking up a table cannot be vectorised well."""
    level = f32(i32(byte & u32(255))) * f32(1 / 255)
    return level * (level * (level * f32(0.305306) + f32(0.682171)) + f32(0.012523))


@kernel(inline="always")
def _luminance(colour: Any) -> Any:
    red, green, blue = _linear(colour >> u32(16)), _linear(colour >> u32(8)), _linear(colour)
    return i32(red * f32(0.2126 * 1023) + green * f32(0.7152 * 1023) + blue * f32(0.0722 * 1023))


@kernel(inline="always")
def _is_spent(record: Any) -> Any:
    """Whether one more swing would be the pixel's seventh within the time that its record covers."""
    counts = u32(record >> u32(_COUNTS_SHIFT))
    pairs = u32(u32(counts & u32(0o7070707)) + u32(u32(counts >> u32(3)) & u32(0o70707)))
    return u32(u32(u32(pairs * u32(0o1010101)) >> u32(18)) & u32(63)) >= u32(_SWINGS_ALLOWED)


@kernel(inline="always")
def _retreat(record: Any, luminance: Any) -> Any:
    """How far the luminance has come back from its last extreme; negative if it has gone beyond it."""
    change = i32(luminance - i32(record & u32(1023)))
    return i32(-change) if record & u32(_RISING) else change


@kernel(inline="always")
def _recorded(record: Any, luminance: Any) -> Any:
    retreat = _retreat(record, luminance)
    swings = retreat >= i32(_SWING)
    moved = u32(u32(record & u32(0xFFFFFC00)) | u32(luminance))
    full = u32(record & u32(7 << _COUNTS_SHIFT)) == u32(7 << _COUNTS_SHIFT)
    counted = u32(u32(moved ^ u32(_RISING)) + (u32(0) if full else u32(1 << _COUNTS_SHIFT)))
    return counted if swings else (moved if retreat < i32(0) else record)


@kernel(inline="always")
def _nearer(shown: Any, wanted: Any, shift: Any, share: Any) -> Any:
    """One channel moved towards another, rounding onwards so that it always arrives."""
    start = i32(u32(shown >> shift) & u32(255))
    gap = i32(i32(u32(wanted >> shift) & u32(255)) - start)
    step = i32(i32(i32(gap * share) + (i32(255) if gap > i32(0) else i32(0))) >> i32(8))
    return u32(u32(start + step) << shift)


@kernel("void(i4[::1], i8, i8, i4[:, ::1])")
def _end_row(tally: Array, y: int, height: int, tiles: Array) -> None:
    """At the foot of a band of tiles, move the tally of each column of pixels into its tile."""
    band = y * len(tiles) // height
    if band != (y + 1) * len(tiles) // height:
        across = tiles.shape[1]
        for tile in range(across):
            tiles[band, tile] = tally[tile * len(tally) // across : (tile + 1) * len(tally) // across].sum()
        tally[:] = 0


@kernel("void(u4[::1], i8, u4[:, ::1], i8, i4[:, ::1])", fastmath=True)
def watch(pixels: Array, pitch: int, records: Array, slots: int, spent: Array) -> None:
    """Record a frame, `slots` slots after the last. Count the spent pixels of each tile in `spent`."""
    height, width = records.shape
    # Multiplying moves the counts along and drops the oldest. numba would widen a shift to 64 bits.
    ageing = u32(8**slots if slots < 7 else 0)
    tally = np.zeros(width, i32)
    for y in range(height):
        line, row = pixels[y * pitch : y * pitch + width], records[y]
        for x in range(width):
            record = u32(u32(row[x] & u32(0x7FF)) | u32(u32(row[x] & u32(0xFFFFF800)) * ageing))
            record = _recorded(record, _luminance(line[x]))
            row[x] = record
            tally[x] += i32(_is_spent(record))
        _end_row(tally, y, height, spent)


@kernel("i8(u4[::1], i8, u4[:, ::1], u4[:, ::1], i4, b1, i4[:, ::1])", fastmath=True)
def calm(
    pixels: Array, pitch: int, records: Array, shown: Array, share: int, hold: bool, restless: Array
) -> int:
    """Move what was `shown` only `share` 256ths of the way to the frame, and put the result in both.

    With `hold`, no spent pixel may swing. Counts in `restless`, by tile, the pixels left a swing or more
    from the frame, and returns how many differ from it at all.
    """
    height, width = records.shape
    behind, tally = 0, np.zeros(width, i32)
    for y in range(height):
        line, row, last = pixels[y * pitch : y * pitch + width], records[y], shown[y]
        differing = i32(0)
        for x in range(width):
            wanted, before = line[x], last[x]
            colour = u32(wanted & u32(0xFF000000)) | _nearer(before, wanted, u32(16), share)
            colour = u32(
                colour | _nearer(before, wanted, u32(8), share) | _nearer(before, wanted, u32(0), share)
            )
            luminance = _luminance(colour)
            # The margin keeps rounding here and in `watch` from disagreeing.
            held = hold & _is_spent(row[x]) & (_retreat(row[x], luminance) >= i32(_SWING - 1))
            colour = before if held else colour
            line[x] = last[x] = colour
            tally[x] += i32(abs(i32(_luminance(wanted) - luminance)) >= i32(_SWING))
            differing = i32(differing + i32(colour != wanted))
        behind += int(differing)
        _end_row(tally, y, height, restless)
    return behind
