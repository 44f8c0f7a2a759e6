"""The timetable of a scene's generations."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    """A speed, in generations a second, that grows by a steady factor from `first` to `last` in `seconds`.

    It then stays at `last`. Times count from the moment at which the cells are let go.
    """

    first: float
    last: float
    seconds: float

    @property
    def _growth(self) -> float:
        return math.log(self.last / self.first) / self.seconds

    def speed_after(self, generations: float) -> float:
        """The speed once so many generations have gone by."""
        return min(self.first + self._growth * generations, self.last)

    def time_of(self, generations: float) -> float:
        """When so many generations have gone by."""
        if not (growth := self._growth):
            return generations / self.first
        gathering = min(generations, (self.last - self.first) / growth)
        return math.log1p(gathering * growth / self.first) / growth + (generations - gathering) / self.last

    def generations_by(self, seconds: float) -> float:
        """How many generations have gone by at that time."""
        if not (growth := self._growth):
            return self.first * seconds
        gathering = min(seconds, self.seconds)
        return self.first * math.expm1(growth * gathering) / growth + self.last * (seconds - gathering)

    def stride_after(self, generations: int, most_steps: float) -> int:
        """How many generations to make at once, so as to take at most that many steps a second."""
        return math.ceil(self.speed_after(generations) / most_steps)
