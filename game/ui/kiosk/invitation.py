"""The card over the show that invites a visitor to play."""

import math

import pygame

from game.common.geometry import Size
from game.common.language import tr
from game.ui.kiosk.cards import card
from game.ui.toolkit.style import Paragraph, Style

_CROSSING_SECONDS = 23.0
_BOBBING_SECONDS = 7.0
_STAY_SECONDS = 40.0


class Invitation:
    """The title and a call to touch, which roam along the foot of the show so that they cannot burn in."""

    def __init__(self, style: Style, size: Size, title: str, still: bool) -> None:
        theme, self._still = style.theme, still
        call = Paragraph(tr("Touch the screen to play"), 28, theme.accent, bold=True)
        self._card = card(
            style, min(640, round(0.7 * size[0] / style.scale)), Paragraph(title, 18, theme.text), call
        )
        margin, play = style.px(14), style.px(26)
        self.height = self._card.height + margin + play
        """Pixels from the foot of the screen to the highest that it goes."""
        self._room = pygame.Rect(margin, size[1] - self.height, size[0] - 2 * margin - self._card.width, play)

    def place(self, now: float) -> pygame.Rect:
        """Where it is. With reduced motion it does not glide, but takes a new place now and then."""
        time = now - now % _STAY_SECONDS if self._still else now
        across, down = ((1 + math.sin(time / pace)) / 2 for pace in (_CROSSING_SECONDS, _BOBBING_SECONDS))
        room = self._room
        return self._card.get_rect(topleft=(room.x + across * room.width, room.y + down * room.height))

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """Draw it."""
        surface.blit(self._card, self.place(now))
