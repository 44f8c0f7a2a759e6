"""The staff's way out of the exhibit."""

import logging
from collections.abc import Callable, Hashable, Mapping

import pygame

from game.play.kiosk.pin import PinLock
from game.ui.kiosk.prompts import Keypad
from game.ui.system.pointers import Touch
from game.ui.toolkit.gui import Gui

_log = logging.getLogger(__name__)
_HOLD_SECONDS = 5.0
_CORNER = 0.1  # of the screen's short side


class StaffExit:
    """Opens to a shortcut and then the PIN, if any. A long hold in a corner also asks for the PIN."""

    def __init__(
        self, gui: Gui, texts: Mapping[str, str], pin: str | None, leave: Callable[[], None]
    ) -> None:
        self._gui, self._texts, self._leave = gui, texts, leave
        self._lock = None if pin is None else PinLock(pin)
        self._held_since: dict[Hashable, float] = {}

    @staticmethod
    def is_knock(event: pygame.Event) -> bool:
        """Whether a key press is Ctrl+Shift+Q. On a layout without a Q, that is the key in its place."""
        is_q = event.key == pygame.K_q or (
            event.key > 0xFF and getattr(event, "scancode", 0) == pygame.KSCAN_Q
        )
        return is_q and bool(event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_SHIFT)

    @property
    def asking(self) -> bool:
        """Whether the keypad is up."""
        return isinstance(self._gui.top, Keypad)

    def knock(self) -> None:
        """Leave, or ask for the PIN."""
        self._held_since.clear()
        if self._lock is None:
            self._open()
        elif not self.asking:
            self._gui.open(Keypad(self._gui, self._texts, self._lock, self._open))

    def watch(self, touch: Touch, size: tuple[int, int]) -> None:
        """Follow the fingers that are held in a corner."""
        reach = _CORNER * min(size)
        in_corner = all(
            min(place, side - place) < reach for place, side in zip(touch.position, size, strict=True)
        )
        if touch.phase == "up" or not in_corner:
            self._held_since.pop(touch.finger, None)
        elif touch.phase == "down" and self._lock is not None:
            self._held_since[touch.finger] = self._gui.clock()

    def held_long_enough(self, now: float) -> bool:
        """Whether a finger has been in a corner for long enough to knock."""
        return any(now - since >= _HOLD_SECONDS for since in self._held_since.values())

    def _open(self) -> None:
        _log.info("Closed by the staff")
        self._leave()
