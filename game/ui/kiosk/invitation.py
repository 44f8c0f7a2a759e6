"""The card over the show that invites a visitor to play."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pygame

from game.common.geometry import Size
from game.common.language import Language, tr
from game.ui.kiosk.cards import card
from game.ui.toolkit.style import Paragraph, Style

_CROSSING_SECONDS = 23.0
_BOBBING_SECONDS = 7.0
_STAY_SECONDS = 40.0
_TURN_SECONDS = 6.0


class Invitation:
    """The title and a call to touch, which roam along the foot of the show so that they cannot burn in."""

    def __init__(
        self, style: Style, size: Size, title: str, still: bool, languages: Sequence[Language] = ()
    ) -> None:
        theme, self._still = style.theme, still
        call = Paragraph(tr("Touch the screen to play"), 28, theme.accent, bold=True)
        width, heading = min(640, round(0.7 * size[0] / style.scale)), Paragraph(title, 18, theme.text)
        self._cards = [
            card(replace(style, language=each), width, heading, call)
            for each in languages or [style.language]
        ]
        self._box = pygame.Rect().unionall([each.get_rect() for each in self._cards])
        margin, play = style.px(14), style.px(26)
        self.height = self._box.height + margin + play
        """Pixels from the foot of the screen to the highest that it goes."""
        self._room = pygame.Rect(margin, size[1] - self.height, size[0] - 2 * margin - self._box.width, play)

    def card(self, now: float) -> pygame.Surface:
        """Its picture, in the language whose turn it is."""
        return self._cards[int(now // _TURN_SECONDS) % len(self._cards)]

    def place(self, now: float) -> pygame.Rect:
        """Where it is. With reduced motion it does not glide, but takes a new place now and then."""
        time = now - now % _STAY_SECONDS if self._still else now
        across, down = ((1 + math.sin(time / pace)) / 2 for pace in (_CROSSING_SECONDS, _BOBBING_SECONDS))
        room = self._room
        box = self._box.move(room.x + across * room.width, room.y + down * room.height)
        return self.card(now).get_rect(center=box.center)

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """Draw it."""
        surface.blit(self.card(now), self.place(now))
