"""Noticing that a visitor has walked away."""

import math


class IdleCycle:
    """Quiet for `idle_seconds`, then a countdown of `countdown_seconds`, and the visit is over."""

    def __init__(self, idle_seconds: float, countdown_seconds: float) -> None:
        self.countdown_seconds = countdown_seconds
        self._idle_seconds = idle_seconds
        self._stirred_at = -math.inf

    def stir(self, now: float) -> None:
        """Someone did something."""
        self._stirred_at = now

    def seconds_left(self, now: float) -> float:
        """Until the visit is over; 0 once it is."""
        return max(0.0, self._stirred_at + self._idle_seconds + self.countdown_seconds - now)

    def counting(self, now: float) -> bool:
        """Whether the countdown is running."""
        return 0 < self.seconds_left(now) <= self.countdown_seconds
