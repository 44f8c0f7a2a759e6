"""The keypad on which the staff enter their PIN."""

import math
from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.common.language import tr
from game.play.kiosk.pin import PinLock
from game.ui.kiosk.prompts import open_card, paragraph
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import TOUCH_HEIGHT, Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem

_UNUSED_SECONDS = 30.0
_GAP = 8
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): str(digit) for digit in range(10)}


class Keypad(Layer):
    """A card that asks for the PIN, by touch or by keys. Left alone, it goes away."""

    def __init__(self, gui: Gui, lock: PinLock, prompt: str, unlocked: Callable[[], None]) -> None:
        super().__init__(gui)
        self._lock, self._prompt, self._unlocked = lock, prompt, unlocked
        self._used_at = gui.clock()
        lock.cancel()

    def build(self) -> None:
        """The prompt, a dot for each digit, and the keys, which in low reach take three wide rows."""

        def key(digit: str) -> Button:
            return Button(
                self, action(digit, partial(self._type, digit), enabled=lambda: not self._wait()), size=26
            )

        backspace = Button(self, action("", self._lock.backspace), icon="left", size=26)
        cancel = Button(self, action(literal(tr("Cancel")), self.close), size=18)
        confirm = Button(self, action(literal(tr("OK")), self._confirm), kind="primary", size=18)
        rows: list[Iterable[LayoutItem]]
        if self.gui.low_reach:
            rows = [map(key, "12345"), map(key, "67890"), (cancel, backspace, confirm)]
        else:
            rows = [map(key, digits) for digits in ("123", "456", "789")]
            rows += [(LayoutItem(), key("0"), backspace), (cancel, confirm)]
        open_card(
            self,
            460 if self.gui.low_reach else 340,
            paragraph(self, tr("Staff only"), 24, heading=True),
            paragraph(self, self._prompt, 16),
            10,
            Picture(self, self._paint_entry, lambda: (len(self._lock.entered), self._wait())).sized(
                height=54
            ),
            12,
            Column(*(EqualRow(*row, gap=_GAP).sized(height=TOUCH_HEIGHT) for row in rows), gap=_GAP),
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
