"""Words on cards that are laid over the board: the invitation, a hint, a story."""

import math
from functools import lru_cache

import pygame

from game.formats.palette import Colour
from game.ui.toolkit import paint, text
from game.ui.toolkit.style import Style

SHORT_SIDE = 720
"""The screen's short side in points, whatever its pixels."""

Paragraph = tuple[str, int, Colour, bool]
"""Words, their size in points, their colour, and whether they are bold."""

_SIDE, _TOP = 22, 10
_MOST_LINES = 8
_CROSSING_SECONDS = 23.0
_BOBBING_SECONDS = 7.0
_STAY_SECONDS = 40.0


@lru_cache(maxsize=16)
def card(
    style: Style, paragraphs: tuple[Paragraph, ...], width: int, outlined: bool = True
) -> pygame.Surface:
    """Centred paragraphs on a card at most `width` points wide. Blank ones take no room."""
    lines = [
        text.render(line, style.px(size), colour, bold)
        for words, size, colour, bold in paragraphs
        if words
        for line in style.lines(words, width - 2 * _SIDE, size, bold)[:_MOST_LINES]
    ]
    if not lines:
        return pygame.Surface((0, 0))
    top = style.px(_TOP if outlined else _TOP / 2)
    size = (
        max(line.width for line in lines) + 2 * style.px(_SIDE),
        sum(line.height for line in lines) + 2 * top,
    )
    picture = pygame.Surface(size, pygame.SRCALPHA)
    if outlined:
        style.card(picture, picture.get_rect(), style.theme.panel, 18)
    else:
        paint.box(picture, style.theme.palette.tank, picture.get_rect(), style.px(14), alpha=230)
    for line in lines:
        picture.blit(line, ((picture.width - line.width) // 2, top))
        top += line.height
    return picture


class Invitation:
    """The title and a call to touch, which roam along the foot of the show so that they cannot burn in."""

    def __init__(self, style: Style, size: tuple[int, int], title: str, call: str, still: bool) -> None:
        theme, self._still = style.theme, still
        paragraphs = (title, 18, theme.text, False), (call, 28, theme.accent, True)
        self._card = card(style, paragraphs, min(640, round(0.7 * size[0] / style.scale)))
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
