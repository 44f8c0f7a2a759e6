"""The museum's logo over the show."""

import pygame
from PIL import Image

from game.common.geometry import Size
from game.ui.toolkit.style import Style

_LARGEST = (240, 88)  # points
_MARGIN, _DROP = 20, 48
_CROSSING_SECONDS, _DROPPING_SECONDS = 170.0, 37.0
# It shares no factor with the two paces, or the same few places would come round again.
_STAY_SECONDS = 41.0


class Logo:
    """A picture that drifts along the top of the screen at an even pace, so that it cannot burn in."""

    def __init__(self, picture: Image.Image, style: Style, size: Size, still: bool) -> None:
        zoom = style.scale * min(_LARGEST[0] / picture.width, _LARGEST[1] / picture.height)
        fitted = picture.resize((max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))))
        self._picture = pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA")
        margin, self._still = style.px(_MARGIN), still
        self._room = pygame.Rect(margin, margin, size[0] - 2 * margin - self._picture.width, style.px(_DROP))

    def place(self, now: float) -> pygame.Rect:
        """Where it is. With reduced motion it does not drift, but takes a new place now and then."""
        time, room = now - now % _STAY_SECONDS if self._still else now, self._room
        across, down = (abs(time / pace % 2 - 1) for pace in (_CROSSING_SECONDS, _DROPPING_SECONDS))
        return self._picture.get_rect(topleft=(room.x + across * room.width, room.y + down * room.height))

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """Draw it."""
        surface.blit(self._picture, self.place(now))
