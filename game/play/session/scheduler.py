"""Turning elapsed time into generations, and measuring the rate that results."""

from collections import deque

STALL_SECONDS = 0.25
"""A longer gap between frames is a stall, and earns one generation at most."""

_BACKLOG_SECONDS = 0.05
_ROUNDING = 1e-6
_METER_SECONDS = 1.0


class Scheduler:
    """A fixed timestep: the rate does not depend on the frame rate, and lost time is not made up."""

    def __init__(self, cycle_seconds: float = 0.1) -> None:
        self.cycle_seconds = cycle_seconds
        self._last = 0.0
        self._owed = 0.0

    def start(self, now: float) -> None:
        """Begin afresh: the first generation is due one cycle from now."""
        self._last, self._owed = now, 0.0

    def change_cycle(self, seconds: float) -> None:
        """Change the rate, without running what was owed at the old one."""
        self.cycle_seconds, self._owed = seconds, min(self._owed, 1.0)

    def idle(self, now: float) -> None:
        """Let the time up to `now` pass without counting."""
        self._last = now

    def due(self, now: float) -> int:
        """How many generations are owed by `now`. Those not taken soon are dropped."""
        elapsed, self._last = max(0.0, now - self._last), now
        earned = elapsed / self.cycle_seconds
        if elapsed > STALL_SECONDS + _ROUNDING:
            self._owed = min(self._owed + earned, 1.0)
        else:
            self._owed = min(self._owed, max(1.0, _BACKLOG_SECONDS / self.cycle_seconds)) + earned
        return int(self._owed + _ROUNDING)

    def seconds_until_due(self, now: float) -> float:
        """How long from `now` it is until a generation is owed."""
        return max(0.0, self._last + (1 - self._owed) * self.cycle_seconds - now)

    def take(self, generations: int) -> None:
        """Note that some of what was owed is being run."""
        self._owed = max(0.0, self._owed - generations)


class RateMeter:
    """A meter of the generations a second, over about the last second."""

    def __init__(self) -> None:
        self._totals: deque[tuple[float, int]] = deque()

    def clear(self) -> None:
        """Forget the past, as when the run pauses."""
        self._totals.clear()

    def count(self, now: float, generations: int) -> None:
        """Note generations that have just been run."""
        self._totals.append((now, generations + (self._totals[-1][1] if self._totals else 0)))
        while len(self._totals) > 2 and self._totals[1][0] <= now - _METER_SECONDS:
            self._totals.popleft()

    @property
    def rate(self) -> float:
        """The measured rate, or 0 until there is one."""
        if not self._totals:
            return 0.0
        (start, before), (end, after) = self._totals[0], self._totals[-1]
        return (after - before) / (end - start) if end > start else 0.0
