"""The captions over the show, which fade in, drift and fade out so that they cannot burn in."""

import math
from dataclasses import replace

import pygame

from game.ui.toolkit.style import Paragraph, Style

_FADE = 1.0
_MOST_LINES = 6
_SMALLEST_TEXT = 11
SMALLEST_SCREEN = 240


class Caption:
    """A title and a sentence on a soft card, shown from `start` to `end` seconds into a scene."""

    def __init__(
        self, title: str, sentence: str, start: float, end: float, place: tuple[float, float]
    ) -> None:
        """`place` runs from (0, 0) for the top left corner of the area to (1, 1) for the bottom right."""
        self.start, self.end = start, end
        self._title, self._sentence = title, sentence
        self._place = place
        self._card: tuple[tuple[int, int], pygame.Surface] | None = None

    def draw(
        self, surface: pygame.Surface, area: pygame.Rect, style: Style, seconds: float, drifting: bool
    ) -> pygame.Rect | None:
        """Draw within the area, if it is time to and there is room, and say where."""
        strength = min(1.0, (seconds - self.start) / _FADE, (self.end - seconds) / _FADE)
        if strength <= 0 or min(area.size) < SMALLEST_SCREEN or not (self._title or self._sentence):
            return None
        if self._card is None or self._card[0] != area.size:
            self._card = area.size, self._render(area.size, style)
        card = self._card[1]
        unit = min(area.size)
        room = area.inflate(-0.09 * unit, -0.09 * unit)
        x = room.x + self._place[0] * (room.width - card.width)
        y = room.y + self._place[1] * (room.height - card.height)
        if drifting:
            x += math.copysign(0.004 * unit, 0.5 - self._place[0]) * (seconds - self.start)
        card.set_alpha(round(255 * strength))
        return surface.blit(card, (x, y))

    def _render(self, size: tuple[int, int], style: Style) -> pygame.Surface:
        theme, height = style.theme, max(_SMALLEST_TEXT, round(min(size) / 38))
        width, pad = min(int(0.76 * size[0]), 30 * height), round(0.8 * height)
        return replace(style, scale=1).text_card(
            (
                Paragraph(self._title, round(1.4 * height), theme.text, bold=True),
                Paragraph(self._sentence, height, theme.dim if self._title else theme.pointer),
            ),
            width + 1,
            fill=theme.palette.tank,
            radius=pad,
            padding=(pad, 3 * pad // 4),
            alpha=225,
            most_lines=_MOST_LINES,
        )
