"""The two things that the exhibit asks: "Still playing?", and the staff's PIN."""

import math
from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.common.language import tr
from game.play.kiosk.idle import IdleCycle
from game.play.kiosk.pin import PinLock
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Stack

_RING_STEPS = 120
_UNUSED_SECONDS = 30.0
_KEY_HEIGHT, _GAP, _PADDING = 64, 8, 24
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}


class _Dimmer(Control):
    """An overlay that halves the light of all that is behind it."""

    def blank(self) -> pygame.Surface:
        surface = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        surface.fill((0, 0, 0, 128))
        return surface


def _open_card(layer: Layer, width: int, *items: LayoutItem | int) -> None:
    """Add a card with a column of items, in the middle of a dimmed screen."""
    card, width = Stack(Card(layer, 22), Column(*items, padding=(_PADDING, _PADDING))), width + 2 * _PADDING
    area = pygame.Rect(0, 0, width, card.wanted_height(width))
    area.center = layer.gui.bounds.center
    _Dimmer(layer, 1).at(layer.gui.bounds)
    card.at(area.clip(layer.gui.bounds))


def _paragraph(layer: Layer, words: str, size: int, *, heading: bool = False) -> Label:
    colour = None if heading else layer.gui.style.theme.dim
    return Label(layer, words, colour, size=size, bold=heading, align="centre", wrap=True)


class Countdown(Layer):
    """A card that shows the seconds that are left. It has no button, since a touch anywhere answers it."""

    def __init__(self, gui: Gui, idle: IdleCycle) -> None:
        super().__init__(gui)
        self._idle = idle

    def build(self) -> None:
        """The question, a ring that runs down, and what to do."""
        question = _paragraph(self, tr("Still playing?"), 36, heading=True)
        ring = Picture(self, self._paint_ring, self._left).sized(height=160)
        _open_card(self, 460, question, ring, _paragraph(self, tr("Touch the screen to carry on"), 20))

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


class Keypad(Layer):
    """A card that asks for the PIN, by touch or by keys. Left alone, it goes away."""

    def __init__(self, gui: Gui, lock: PinLock, unlocked: Callable[[], None]) -> None:
        super().__init__(gui)
        self._lock, self._unlocked = lock, unlocked
        self._used_at = gui.clock()
        lock.cancel()

    def build(self) -> None:
        """The prompt, a dot for each digit, and the keys."""

        def key(digit: str) -> Button:
            return Button(
                self, action(digit, partial(self._type, digit), enabled=lambda: not self._wait()), size=26
            )

        backspace = Button(self, action("", self._lock.backspace), icon="left", size=26)
        cancel = Button(self, action(literal(tr("Cancel")), self.close), size=18)
        confirm = Button(self, action(literal(tr("OK")), self._confirm), kind="primary", size=18)
        rows: list[Iterable[LayoutItem]] = [map(key, digits) for digits in ("123", "456", "789")]
        rows += [(LayoutItem(), key("0"), backspace), (cancel, confirm)]
        _open_card(
            self,
            340,
            _paragraph(self, tr("Staff only"), 24, heading=True),
            _paragraph(self, tr("Enter the PIN to close the exhibit"), 16),
            10,
            Picture(self, self._paint_entry, lambda: (len(self._lock.entered), self._wait())).sized(
                height=54
            ),
            12,
            Column(*(EqualRow(*row, gap=_GAP).sized(height=_KEY_HEIGHT) for row in rows), gap=_GAP),
        )

    def update(self) -> None:
        """Close once nobody has used it for a while."""
        if self.gui.clock() - self._used_at > _UNUSED_SECONDS:
            self.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Digits, Backspace, Enter and Esc."""
        digit = _KEYPAD_DIGITS.get(event.key) or keys.letter(event) or getattr(event, "unicode", "")
        if getattr(event, "repeated", False):
            pass
        elif digit.isascii() and digit.isdigit():
            self._type(digit)
        elif event.key == pygame.K_BACKSPACE:
            self._lock.backspace()
        elif event.key in keys.ENTER:
            self._confirm()
        elif event.key == pygame.K_ESCAPE:
            self.close()
        return True

    def _wait(self) -> int:
        return math.ceil(self._lock.wait(self.gui.clock()))

    def _type(self, digit: str) -> None:
        self._used_at = self.gui.clock()
        self._lock.type(digit, self._used_at)

    def _confirm(self) -> None:
        self._used_at = self.gui.clock()
        if self._lock.confirm(self._used_at):
            self._unlocked()

    def _paint_entry(self, surface: pygame.Surface) -> None:
        style, box = self.gui.style, surface.get_rect()
        style.card(surface, box, style.theme.field)
        if seconds := self._wait():
            words = tr("Wrong PIN. Try again in {seconds} s", seconds=seconds)
            size = 16 if style.width_of(words, 16) < box.width / style.scale - 12 else 12
            style.write(
                surface, words, box.inflate(-style.px(12), 0), style.theme.danger, size=size, align="centre"
            )
        count = len(self._lock.entered)
        for place in range(count):
            x = box.centerx + (place - (count - 1) / 2) * style.px(26)
            pygame.draw.aacircle(surface, style.theme.text, (x, box.centery), style.px(7))
