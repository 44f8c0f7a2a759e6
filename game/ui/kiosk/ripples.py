"""The rings that spread from where fingers come down."""

from collections import deque

import pygame

from game.common.geometry import Pixel
from game.ui.toolkit.style import Style

_SECONDS = 0.6
_MOST = 12
_FIRST_RADIUS, _LAST_RADIUS = 14, 70  # points


class Ripples:
    """The ripples that are spreading now. If they are `still`, they only fade."""

    def __init__(self, still: bool) -> None:
        self._still = still
        self._touches: deque[tuple[Pixel, float]] = deque(maxlen=_MOST)

    def add(self, position: Pixel, now: float) -> None:
        """Start one."""
        self._touches.append((position, now))

    def draw(self, surface: pygame.Surface, style: Style, now: float) -> None:
        """Draw them, and forget those that have faded."""
        while self._touches and now - self._touches[0][1] >= _SECONDS:
            self._touches.popleft()
        for position, began in self._touches:
            left = 1 - (now - began) / _SECONDS
            spread = 0.4 if self._still else 1 - left**2
            radius = style.px(_FIRST_RADIUS + (_LAST_RADIUS - _FIRST_RADIUS) * spread)
            ring = pygame.Surface((2 * radius + 4, 2 * radius + 4), pygame.SRCALPHA)
            pygame.draw.aacircle(
                ring, style.theme.pointer, ring.get_rect().center, radius, style.px(2 + 3 * left)
            )
            ring.set_alpha(round(230 * left))
            surface.blit(ring, ring.get_rect(center=position))
