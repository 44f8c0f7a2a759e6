"""A filter that keeps whatever is drawn under the general flash and red flash thresholds of WCAG 2.3.1.

No more than a quarter of any 10° field may flash more than three times in a second, a flash being two
opposite swings. A pixel with six swings in the last second is *spent*, and only a spent pixel can break the
limit in the next frame. So while they cover little of every field, frames pass untouched. Otherwise frames
are averaged over time, which turns a strobe into a steady picture, and one that would still break the limit
is replaced by the frame before it.
"""

import math

import pygame

from game.ui.show.flash_meter import FlashMeter, differences, worst_field
from game.ui.system.pixels import canvas

_SWINGS_ALLOWED = 6
# A quarter, less four standard errors of the meter's sample.
_AREA_LIMIT = 0.225
_RESTLESS_AREA = 0.2
_AVERAGING = 0.45  # seconds
_RELEASE = 1.0
_BAND_ROWS = 32  # few enough for the processor's cache


def _average(surface: pygame.Surface, shown: pygame.Surface, share: int) -> None:
    """Replace a frame by `shown` moved `share` 256ths of the way to it.

    An alpha blit rounds down and would leave a ghost; a multiplying blit rounds up, and always arrives.
    """
    rise, fall, factor = (canvas((surface.width, _BAND_ROWS)) for _ in range(3))
    factor.fill((share, share, share))
    for top in range(0, surface.height, _BAND_ROWS):
        area = pygame.Rect(0, top, surface.width, min(_BAND_ROWS, surface.height - top))
        band, before = surface.subsurface(area), shown.subsurface(area)
        for gap, high, low in ((rise, band, before), (fall, before, band)):
            gap.blit(high)
            gap.blit(low, special_flags=pygame.BLEND_RGB_SUB)
            gap.blit(factor, special_flags=pygame.BLEND_RGB_MULT)
        band.blit(before)
        band.blit(rise, special_flags=pygame.BLEND_RGB_ADD)
        band.blit(fall, special_flags=pygame.BLEND_RGB_SUB)


class FlashLimiter:
    """A filter for every finished frame of one picture."""

    def __init__(self) -> None:
        self._meter = FlashMeter()
        # The last frame shown, which is kept only while calming.
        self._shown: pygame.Surface | None = None
        self._shown_at = 0.0
        self._calm_until = -math.inf

    @property
    def calming(self) -> bool:
        """Whether frames are being changed. Until they are not, keep drawing and applying."""
        return self._shown is not None

    def apply(self, surface: pygame.Surface, now: float) -> None:
        """Change the freshly drawn surface, if need be. `now` is in seconds on a steady clock."""
        if not surface.width or not surface.height:
            return
        self._meter.move_to(now)
        if self._shown is None:
            self._meter.record(self._meter.read(surface), now)
            restless = False
        else:
            restless = self._calm(surface, self._shown, now)
        self._shown_at = now
        if restless or worst_field(self._meter.swings >= _SWINGS_ALLOWED) > _AREA_LIMIT:
            self._calm_until = now + _RELEASE
        if 0 < self._calm_until - now <= _RELEASE + 1e-6:
            if self._shown is None or self._shown.size != surface.size:
                self._shown = canvas(surface.size)
            self._shown.blit(surface)
        else:
            self._shown = None

    def _calm(self, surface: pygame.Surface, shown: pygame.Surface, now: float) -> bool:
        """Show only a safe step towards the frame, and say whether much of it is still a swing away."""
        meter = self._meter
        if shown.size != surface.size:
            shown = pygame.transform.scale(shown, surface.size)
        wanted = meter.read(surface)
        averaging = _AVERAGING * min(max((self._calm_until - now) / _RELEASE, 1e-6), 1)
        share = math.ceil(255 * (1 - math.exp(-max(now - self._shown_at, 0) / averaging)))
        _average(surface, shown, share)
        reading = meter.read(surface)
        if worst_field(meter.swings + reading.swung > _SWINGS_ALLOWED) > _AREA_LIMIT:
            surface.blit(shown)
            return True
        meter.record(reading, now)
        return worst_field(differences(wanted, reading)) > _RESTLESS_AREA
