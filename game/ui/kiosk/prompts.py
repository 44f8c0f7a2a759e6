"""The two things that the exhibit asks: "Still playing?", and the staff's PIN."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from game.play.kiosk.idle import IdleCycle
from game.play.kiosk.pin import PinLock
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action, columns
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer

_RING_STEPS = 120
_PATIENCE_SECONDS = 30.0
_KEY_HEIGHT, _GAP = 64, 8
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}


class _Dusk(Control):
    """Halves the light of all that is behind it."""

    def blank(self) -> pygame.Surface:
        surface = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        surface.fill((0, 0, 0, 128))
        return surface


def _open_card(layer: Layer, width: int, height: int) -> pygame.Rect:
    """Add a card in the middle of a dimmed screen, and return its inside."""
    inside = pygame.Rect(0, 0, width, height)
    inside.center = layer.gui.bounds.center
    _Dusk(layer, 1).at(layer.gui.bounds)
    Card(layer, 22).at(inside.inflate(48, 48))
    return inside


def _paragraph(
    layer: Layer, inside: pygame.Rect, top: int, words: str, size: int, *, heading: bool = False
) -> int:
    """Add centred words, `top` points down the card, and return the points down to their end."""
    theme = layer.gui.style.theme
    area = pygame.Rect(inside.left, inside.top + top, inside.width, _height(layer, words, inside.width, size))
    colour = theme.text if heading else theme.dim
    Label(layer, words, colour, size=size, bold=heading, align="centre", wrap=True).at(area)
    return top + area.height


def _height(layer: Layer, words: str, width: int, size: int) -> int:
    return min(len(layer.gui.style.lines(words, width, size, bold=True)), 3) * Label.pitch(size)


class Countdown(Layer):
    """Shows the seconds that are left. It has no button, since a touch anywhere answers it."""

    def __init__(self, gui: Gui, texts: Mapping[str, str], idle: IdleCycle) -> None:
        super().__init__(gui)
        self._texts, self._idle = texts, idle

    def build(self) -> None:
        """The question, a ring that runs down, and what to do."""
        question, advice, width, ring = self._texts["still_playing"], self._texts["carry_on"], 460, 160
        inside = _open_card(
            self, width, _height(self, question, width, 36) + ring + _height(self, advice, width, 20)
        )
        top = _paragraph(self, inside, 0, question, 36, heading=True)
        Picture(self, self._paint_ring, self._left).at(
            pygame.Rect(inside.left, inside.top + top, width, ring)
        )
        _paragraph(self, inside, top + ring, advice, 20)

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
    """Asks for the PIN, by touch or by keys. Left alone, it goes away."""

    def __init__(
        self, gui: Gui, texts: Mapping[str, str], lock: PinLock, unlocked: Callable[[], None]
    ) -> None:
        super().__init__(gui)
        self._texts, self._lock, self._unlocked = texts, lock, unlocked
        self._used_at = gui.clock()
        lock.cancel()

    def build(self) -> None:
        """The prompt, a dot for each digit, and the keys."""
        title, prompt, width = self._texts["pin_title"], self._texts["pin_prompt"], 340
        above = _height(self, title, width, 24) + _height(self, prompt, width, 16)
        inside = _open_card(self, width, above + 76 + 5 * (_KEY_HEIGHT + _GAP) - _GAP)
        _paragraph(self, inside, _paragraph(self, inside, 0, title, 24, heading=True), prompt, 16)
        row = pygame.Rect(inside.left, inside.top + above + 10, width, 54)
        Picture(self, self._paint_entry, lambda: (len(self._lock.entered), self._wait())).at(row)
        rows = [
            pygame.Rect(row.left, row.bottom + 12 + n * (_KEY_HEIGHT + _GAP), width, _KEY_HEIGHT)
            for n in range(5)
        ]
        *places, last = (place for each in rows[:4] for place in columns(each, 3, _GAP))
        del places[9]
        for digit, place in zip("1234567890", places, strict=True):
            Button(
                self,
                action(digit, partial(self._type, digit), enabled=lambda: not self._wait()),
                size=26,
            ).at(place)
        Button(self, action("", self._lock.rub_out), icon="left", size=26).at(last)
        cancel, confirm = columns(rows[4], 2, _GAP)
        Button(self, action(literal(self._texts["pin_cancel"]), self.close), size=18).at(cancel)
        Button(self, action(literal(self._texts["pin_confirm"]), self._confirm), kind="primary", size=18).at(
            confirm
        )

    def update(self) -> None:
        """Close once nobody has used it for a while."""
        if self.gui.clock() - self._used_at > _PATIENCE_SECONDS:
            self.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Digits, Backspace, Enter and Esc."""
        digit = _KEYPAD_DIGITS.get(event.key) or keys.letter(event) or getattr(event, "unicode", "")
        if getattr(event, "repeated", False):
            pass
        elif digit.isascii() and digit.isdigit():
            self._type(digit)
        elif event.key == pygame.K_BACKSPACE:
            self._lock.rub_out()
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
            words = self._texts["pin_wrong"].format(seconds=seconds)
            size = 16 if style.width_of(words, 16) < box.width / style.scale - 12 else 12
            style.write(
                surface, words, box.inflate(-style.px(12), 0), style.theme.danger, size=size, align="centre"
            )
        count = len(self._lock.entered)
        for place in range(count):
            x = box.centerx + (place - (count - 1) / 2) * style.px(26)
            pygame.draw.aacircle(surface, style.theme.text, (x, box.centery), style.px(7))
