"""Keeps whatever is drawn under the general flash threshold of WCAG 2.3.1.

A flash is two opposite swings of a tenth in relative luminance. No more than a quarter of any 10° field,
taken as a third of the picture's width and height, may flash more than three times in a second.

Every pixel's swings are counted as shown, and a pixel with six in the last second is *spent*. Only a
spent pixel can break the limit in the next frame. So while they cover less than a quarter of every field,
the frame passes untouched; otherwise no spent pixel is allowed to swing. Frames are then also averaged
over time, which turns a strobe into a steady picture, until the source has calmed down.
"""

import math
from concurrent.futures import Executor
from importlib import import_module

import numpy as np
import pygame
from numpy.typing import NDArray

from game.play.jobs import InlineExecutor, Job
from game.ui.pixels import packed_pixels

# Seven slots, the newest just begun, always reach back over a second.
_SLOT = 0.175
_TILES = 36
_FIELD_TILES = _TILES // 3
_AREA_LIMIT = 0.245
_RESTLESS_AREA = 0.2
_AVERAGING = 0.45  # seconds
_RELEASE = 1.0
# Until the kernels are loaded, showing few enough frames keeps the same promise.
_SLIDE_SECONDS = 0.3


def _worst_field(tiles: NDArray[np.int32], pixels: int) -> float:
    """No field, wherever it lies, has a greater share than this of the pixels counted by tile."""
    sums = np.zeros((_TILES + 1, _TILES + 1), np.int64)
    sums[1:, 1:] = tiles.cumsum(0).cumsum(1)
    # A field that is not aligned with the tiles touches one more each way.
    reach = _FIELD_TILES + 1
    fields = sums[reach:, reach:] - sums[:-reach, reach:] - sums[reach:, :-reach] + sums[:-reach, :-reach]
    return float(fields.max()) * 9 / pixels


class FlashLimiter:
    """Apply it to every finished frame of one picture. With an executor, its kernels compile there."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._loading = Job.call(executor or InlineExecutor(), import_module, "game.ui.show.flash_kernels")
        self._records = np.zeros((1, 1), np.uint32)
        # The last frame shown, which is kept only while calming.
        self._shown: NDArray[np.uint32] | None = None
        self._slide: pygame.Surface | None = None
        self._shown_at = self._slot = 0.0
        self._calm_until = -math.inf
        self._holding = False
        self.converged = True
        """Whether the last frame was shown as drawn. Until then, keep drawing and applying."""

    @property
    def calming(self) -> bool:
        """Whether frames are being changed."""
        return self._shown is not None

    def apply(self, surface: pygame.Surface, now: float) -> None:
        """Change the freshly drawn surface, if need be. `now` is in seconds on a steady clock."""
        if not surface.width or not surface.height:
            return
        if not self._loading.done or (self._slide and 0 <= now - self._shown_at < _SLIDE_SECONDS):
            self._show_slides(surface, now)
            return
        if self._slide:
            self._slide, self._slot = None, now // _SLOT
            self._records[:] = self._loading.result().AFTER_SLIDES
        if self._records.shape != (surface.height, surface.width):
            self._resize(surface.height, surface.width)
        with packed_pixels(surface) as (pixels, pitch):
            self._limit(pixels, pitch, now)

    def _limit(self, pixels: NDArray[np.uint32], pitch: int, now: float) -> None:
        kernels = self._loading.result()
        height, width = self._records.shape
        restless, spent = np.zeros((2, _TILES, _TILES), np.int32)
        self.converged = True
        if self._shown is not None:
            averaging = _AVERAGING * min(max((self._calm_until - now) / _RELEASE, 1e-6), 1)
            share = math.ceil(256 * (1 - math.exp(-max(now - self._shown_at, 0) / averaging)))
            behind = kernels.calm(pixels, pitch, self._records, self._shown, share, self._holding, restless)
            self.converged = not behind
        slot = now // _SLOT
        kernels.watch(pixels, pitch, self._records, int(max(slot - self._slot, 0)), spent)
        self._slot, self._shown_at = slot, now
        self._holding = _worst_field(spent, height * width) > _AREA_LIMIT
        if self._holding or (self.calming and _worst_field(restless, height * width) > _RESTLESS_AREA):
            self._calm_until = now + _RELEASE
            if self._shown is None:
                self._shown = np.lib.stride_tricks.as_strided(pixels, (height, width), (4 * pitch, 4)).copy()
        elif not 0 < self._calm_until - now <= _RELEASE:
            self._shown = None

    def _resize(self, height: int, width: int) -> None:
        """Stretch what is known, so that dragging a window's corner does not lift the limit."""
        old_height, old_width = self._records.shape
        nearest = np.ix_(np.arange(height) * old_height // height, np.arange(width) * old_width // width)
        self._records = self._records[nearest]
        if self._shown is not None:
            self._shown = self._shown[nearest]

    def _show_slides(self, surface: pygame.Surface, now: float) -> None:
        self.converged = self._slide is None or not 0 <= now - self._shown_at < _SLIDE_SECONDS
        if self._slide is None or self.converged:
            self._slide, self._shown_at = surface.copy(), now
        else:
            surface.blit(pygame.transform.scale(self._slide, surface.size))
