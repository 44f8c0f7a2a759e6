"""The staff's PIN, and the slowing of wrong tries."""

import logging
import math

LONGEST_PIN = 12

_log = logging.getLogger(__name__)
_FIRST_DELAY, _LONGEST_DELAY = 2.0, 120.0
# So that a morning's guessing by children does not keep the staff waiting at closing time.
_FORGIVEN_AFTER = 900.0


class PinLock:
    """A lock that takes digits. Each wrong try doubles the wait before the next, even on a new keypad."""

    def __init__(self, pin: str) -> None:
        self._pin = pin
        self.entered = ""
        self._delay = 0.0
        self._failed_at = -math.inf

    def wait(self, now: float) -> float:
        """Seconds until digits are taken again."""
        return max(0.0, self._failed_at + self._delay - now)

    def type(self, digit: str, now: float) -> None:
        """Add a digit."""
        if not self.wait(now) and len(self.entered) < LONGEST_PIN:
            self.entered += digit

    def backspace(self) -> None:
        """Take back the last digit."""
        self.entered = self.entered[:-1]

    def cancel(self) -> None:
        """Forget the digits."""
        self.entered = ""

    def confirm(self, now: float) -> bool:
        """Whether the digits are right. No digits are no try."""
        entered, self.entered = self.entered, ""
        if entered and entered != self._pin:
            earlier = self._delay if now - self._failed_at < _FORGIVEN_AFTER else 0.0
            self._delay, self._failed_at = min(max(2 * earlier, _FIRST_DELAY), _LONGEST_DELAY), now
            _log.warning("A wrong PIN was tried; the next try waits %g seconds", self._delay)
        return entered == self._pin
