"""The staff's way out of the exhibit."""

import logging
from collections.abc import Callable, Hashable

from game.play.kiosk.pin import PinLock
from game.ui.kiosk.prompts import Keypad
from game.ui.system.pointers import Touch
from game.ui.toolkit.gui import Gui

_log = logging.getLogger(__name__)
_HOLD_SECONDS = 5.0
_CORNER = 0.1  # of the screen's short side


class StaffExit:
    """The way out: a request and then the PIN, if any. With a PIN, a long hold in a corner is a request."""

    def __init__(self, gui: Gui, pin: str | None, leave: Callable[[], None]) -> None:
        self._gui, self._leave = gui, leave
        self._lock = None if pin is None else PinLock(pin)
        self._held_since: dict[Hashable, float] = {}

    @property
    def asking(self) -> bool:
        """Whether the keypad is up."""
        return isinstance(self._gui.top, Keypad)

    def request(self) -> None:
        """Leave, or ask for the PIN."""
        self._held_since.clear()
        if self._lock is None:
            self._open()
        elif not self.asking:
            self._gui.open(Keypad(self._gui, self._lock, self._open))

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
        """Whether a finger has been in a corner for long enough to ask for the PIN."""
        return any(now - since >= _HOLD_SECONDS for since in self._held_since.values())

    def _open(self) -> None:
        _log.info("Closed by the staff")
        self._leave()
