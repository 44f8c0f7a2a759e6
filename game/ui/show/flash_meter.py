"""A meter of flashes as WCAG 2.3.1 defines them, on a sample of a picture's pixels."""

from collections import deque
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.system.pixels import packed_pixels

Levels = NDArray[np.float32]
Flags = NDArray[np.bool_]

# One pixel is watched in each cell of this grid. Its place in the cell is random, so no pattern can hide.
_ROWS, _COLUMNS = 144, 288
_FIELD_ROWS, _FIELD_COLUMNS = _ROWS // 3, _COLUMNS // 3
_COUNTED_SECONDS = 1.1
# Just under a swing of relative luminance (0.1), and of R - G - B (20 / 320).
_SWING = np.array([0.099, 0.062], np.float32).reshape(2, 1, 1)
# A saturated red has R / (R + G + B) of 0.8 or more. No colour over 0.72 lies 0.2 from one in CIE 1976 UCS.
_TURNS_RED, _STAYS_RED = 0.79, 0.72

_BYTES = np.arange(256) / 255
_LINEAR = np.where(_BYTES <= 0.04045, _BYTES / 12.92, ((_BYTES + 0.055) / 1.055) ** 2.4).astype(np.float32)


class Reading(NamedTuple):
    """The state of the watched pixels in one frame. Arrays with a first axis of 2 are general, then red."""

    levels: Levels
    red: Flags
    extremes: Levels  # the furthest that each level has gone since it last swung
    directions: Levels  # 1 where that swing was upwards, else -1
    swung: Flags


def worst_field(marked: Flags) -> float:
    """The greatest share of marked pixels, general or red, in any field of a third by a third."""
    worst = 0
    for kind in marked:
        if kind.any():
            sums = np.zeros((_ROWS + 1, _COLUMNS + 1), np.int32)
            kind.cumsum(1, np.int32).cumsum(0, out=sums[1:, 1:])
            bands = sums[_FIELD_ROWS:] - sums[:-_FIELD_ROWS]
            worst = max(worst, int((bands[:, _FIELD_COLUMNS:] - bands[:, :-_FIELD_COLUMNS]).max()))
    return worst / (_FIELD_ROWS * _FIELD_COLUMNS)


def differences(one: Reading, other: Reading) -> Flags:
    """The pixels that would swing between two frames."""
    apart: Flags = np.abs(one.levels - other.levels) >= _SWING
    apart[1] |= one.red != other.red
    return apart


class FlashMeter:
    """A count of each watched pixel's swings in the last second. It follows a picture that changes size."""

    def __init__(self) -> None:
        shape = (2, _ROWS, _COLUMNS)
        self.swings = np.zeros(shape, np.int16)
        self._places = np.indices(shape[1:]) + np.random.default_rng(0).random(shape)
        self._layout, self._offsets = (0, 0, 0), np.zeros(0, np.intp)
        self._recent: deque[tuple[float, Flags]] = deque()
        dark, none = np.zeros(shape, np.float32), np.zeros(shape, bool)
        self._last = Reading(dark, none[0], dark, dark - 1, none)

    def move_to(self, now: float) -> None:
        """Forget the swings that are too old to count."""
        while self._recent and abs(now - self._recent[0][0]) > _COUNTED_SECONDS:
            self.swings -= self._recent.popleft()[1]

    def read(self, surface: pygame.Surface) -> Reading:
        """What showing this frame next would do."""
        last, colours = self._last, self._sample(surface)
        red, green, blue = (_LINEAR.take((colours >> shift).astype(np.uint8)) for shift in (16, 8, 0))
        total = red + green + blue
        is_red = (red > _TURNS_RED * total) | (last.red & (red > _STAYS_RED * total))
        levels = np.stack((0.2126 * red + 0.7152 * green + 0.0722 * blue, (red - green - blue) * is_red))
        retreat = (last.extremes - levels) * last.directions
        swung = retreat >= _SWING
        # Arithmetic is several times as fast as np.where on flags that follow no pattern.
        moved = swung | (retreat < 0)
        extremes = levels * moved + last.extremes * ~moved
        directions = last.directions - 2 * last.directions * swung
        swung[1] |= is_red != last.red
        return Reading(levels, is_red, extremes, directions, swung)

    def record(self, reading: Reading, now: float) -> None:
        """Count a frame as shown."""
        self._last = reading
        if reading.swung.any():
            self.swings += reading.swung
            self._recent.append((now, reading.swung))

    def _sample(self, surface: pygame.Surface) -> NDArray[np.uint32]:
        with packed_pixels(surface) as (pixels, pitch):
            if self._layout != (*surface.size, pitch):
                self._layout = (*surface.size, pitch)
                rows = (self._places[0] * surface.height / _ROWS).astype(np.intp)
                columns = (self._places[1] * surface.width / _COLUMNS).astype(np.intp)
                self._offsets = rows * pitch + columns
            return pixels.take(self._offsets)
