"""The museum's logo over the show."""

import numpy as np
import pygame
from PIL import Image

from game.common.geometry import Size
from game.formats.palette import Colour
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style

_LARGEST = (240, 88)  # points
_MARGIN, _DROP = 20, 48
_PLATE_PADDING, _PLATE_RADIUS = 12, 14
_LIGHT_PLATE, _DARK_PLATE = (244, 246, 250), (19, 26, 38)
# Greys, from 0 to 255, that are lost on the dark plate and on the light one.
_TOO_DARK, _TOO_LIGHT = 70, 190
_CROSSING_SECONDS, _DROPPING_SECONDS = 170.0, 37.0
# It shares no factor with the two paces, or the same few places would come round again.
_STAY_SECONDS = 41.0


def _plate_colour(picture: Image.Image) -> Colour | None:
    """The ground on which least of a logo is lost, or None for an opaque one, which has its own."""
    inked = np.asarray(picture.getchannel("A")) > 127
    if inked.all():
        return None
    greys = np.asarray(picture.convert("L"))[inked]
    return _DARK_PLATE if (greys > _TOO_LIGHT).sum() > (greys < _TOO_DARK).sum() else _LIGHT_PLATE


def _on_plate(logo: pygame.Surface, colour: Colour, style: Style) -> pygame.Surface:
    padding = style.px(_PLATE_PADDING)
    plate = pygame.Surface(logo.get_rect().inflate(2 * padding, 2 * padding).size, pygame.SRCALPHA)
    paint.box(plate, colour, plate.get_rect(), style.px(_PLATE_RADIUS))
    plate.blit(logo, (padding, padding))
    return plate


class Logo:
    """A picture that drifts along the top of the screen at an even pace, so that it cannot burn in."""

    def __init__(self, picture: Image.Image, style: Style, size: Size, still: bool) -> None:
        zoom = style.scale * min(_LARGEST[0] / picture.width, _LARGEST[1] / picture.height)
        fitted = picture.resize((max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))))
        self._picture = pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA")
        if colour := _plate_colour(fitted):
            self._picture = _on_plate(self._picture, colour, style)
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
