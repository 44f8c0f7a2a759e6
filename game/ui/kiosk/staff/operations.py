"""The state that the open and the closed exhibit share, and that the staff panel shows."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from game.play.kiosk.health import Health
from game.play.kiosk.pin import PinLock
from game.play.kiosk.settings import KioskSettings
from game.play.kiosk.visit_counts import VisitCounts
from game.play.kiosk.watchdog import Watchdog
from game.play.sound.soundtrack import Soundtrack
from game.ui.shell import ShellStack

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReachSwitch:
    """The exhibit's low reach, as the staff panel reads and switches it."""

    is_low: Callable[[], bool]
    switch: Callable[[], object]


@dataclass
class _VisitTimes:
    day: date
    first_input: float
    last_input: float


class Operations:
    """The exhibit's PIN, hours, sound, health, watchdog and count of visits."""

    def __init__(self, app: ShellStack, settings: KioskSettings, watchdog: Watchdog, reach: ReachSwitch):
        self.app, self.settings, self.watchdog, self.reach = app, settings, watchdog, reach
        services, self._clock = app.services, app.services.clock
        self.lock = None if settings.pin is None else PinLock(settings.pin)
        self.health = Health(self._clock())
        self.health.watch()
        self.counts = VisitCounts(services.folders, services.executor("visits"))
        services.speaker.volume = settings.room.volume
        self.soundtrack = Soundtrack(services.speaker, self._clock, lambda: True)
        self._visit: _VisitTimes | None = None

    @property
    def is_open(self) -> bool:
        """Whether it is within the opening hours."""
        return self.settings.room.hours.is_open(self.app.services.local_time())

    def begin_visit(self) -> None:
        """Start timing a visit."""
        self._visit = _VisitTimes(self.app.services.local_time().date(), self._clock(), self._clock())

    def note_activity(self) -> None:
        """A visit lasts until its last input, not until the exhibit notices that it is over."""
        if self._visit:
            self._visit.last_input = self._clock()

    def end_visit(self) -> None:
        """Count the visit that is being timed, if any."""
        visit, self._visit = self._visit, None
        if visit:
            self.counts.add(visit.day, visit.last_input - visit.first_input)

    def note_staff(self, since: float) -> None:
        """The staff have been here since then. A visit that their own touch began is not counted."""
        if self._visit and self._visit.first_input >= since:
            self._visit = None
        self.end_visit()

    def leave(self) -> None:
        """Close the exhibit."""
        _log.info("Closed by the staff")
        self.app.quit()

    def close(self) -> None:
        """Save the count, and tell the watchdog."""
        self.watchdog.stop()
        self.end_visit()
        self.counts.close()
        self.health.close()
