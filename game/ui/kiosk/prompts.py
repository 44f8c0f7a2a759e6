"""The card that asks "Still playing?", and the parts that the staff's cards share with it."""

import math

import pygame

from game.common.language import tr
from game.play.kiosk.idle import IdleCycle
from game.ui.toolkit import paint
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Stack

_RING_STEPS = 120
_PADDING = 24


class _Dimmer(Control):
    """An overlay that halves the light of all that is behind it."""

    def blank(self) -> pygame.Surface:
        surface = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        surface.fill((0, 0, 0, 128))
        return surface


def open_card(layer: Layer, width: int, *items: LayoutItem | int) -> None:
    """Add a card with a column of items, in the middle of a dimmed screen, or in low reach at its foot."""
    card, width = Stack(Card(layer, 22), Column(*items, padding=(_PADDING, _PADDING))), width + 2 * _PADDING
    area = pygame.Rect(0, 0, width, card.wanted_height(width))
    area.center = layer.gui.bounds.center
    area = layer.gui.lowered(area) if layer.gui.low_reach else area
    _Dimmer(layer, 1).at(layer.gui.bounds)
    card.at(area.clip(layer.gui.bounds))


def paragraph(layer: Layer, words: str, size: int, *, heading: bool = False) -> Label:
    """Centred words on a card."""
    colour = None if heading else layer.gui.style.theme.dim
    return Label(layer, words, colour, size=size, bold=heading, align="centre", wrap=True)


class Countdown(Layer):
    """A card that shows the seconds that are left. It has no button, since a touch anywhere answers it."""

    def __init__(self, gui: Gui, idle: IdleCycle) -> None:
        super().__init__(gui)
        self._idle = idle

    def build(self) -> None:
        """The question, a ring that runs down, and what to do."""
        question = paragraph(self, tr("Still playing?"), 36, heading=True)
        ring = Picture(self, self._paint_ring, self._left).sized(height=160)
        open_card(self, 460, question, ring, paragraph(self, tr("Touch the screen to carry on"), 20))

    def _left(self) -> tuple[int, int]:
        seconds = self._idle.seconds_left(self.gui.clock())
        return math.ceil(seconds), math.ceil(_RING_STEPS * seconds / self._idle.countdown_seconds)

    def _paint_ring(self, surface: pygame.Surface) -> None:
        style, (seconds, steps) = self.gui.style, self._left()
        centre, radius, line = pygame.Vector2(surface.get_rect().center), style.px(58), style.px(8)
        points = [
            centre + pygame.Vector2(0, -radius).rotate(-360 * n / _RING_STEPS) for n in range(_RING_STEPS + 1)
        ]
        for colour, count in ((style.theme.control, _RING_STEPS), (style.theme.accent, steps)):
            paint.stroke(surface, colour, [(point.x, point.y) for point in points[: count + 1]], line)
        size = 46 if seconds < 100 else 26
        style.write(surface, str(seconds), surface.get_rect(), size=size, bold=True, align="centre")
