"""The timer that notices that a visitor has walked away."""

import math


class IdleCycle:
    """A timer that ends a visit after `idle_seconds` without input and then a countdown."""

    def __init__(self, idle_seconds: float, countdown_seconds: float) -> None:
        self.countdown_seconds = countdown_seconds
        self._idle_seconds = idle_seconds
        self._active_at = -math.inf

    def note_activity(self, now: float) -> None:
        """Start again, because someone did something."""
        self._active_at = now

    def seconds_left(self, now: float) -> float:
        """Until the visit is over; 0 once it is."""
        return max(0.0, self._active_at + self._idle_seconds + self.countdown_seconds - now)

    def counting(self, now: float) -> bool:
        """Whether the countdown is running."""
        return 0 < self.seconds_left(now) <= self.countdown_seconds
