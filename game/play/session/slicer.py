"""Running generations in slices that are short enough to cancel and long enough to be efficient."""

import math
from collections.abc import Callable

from game.common.progress import Report, no_report
from game.life.plane.plane import Plane
from game.life.universe import Universe
from game.play.session.history.costs import generation_work
from game.play.session.leaps import power_of_two

_FIRST_WORK = 1 << 22
_FRAME_SECONDS = 0.02
_LONGEST_SECONDS = 0.4
# A call to a big board spends a fixed time on packing and statistics, which should be a small share.
_CALLS_WORTH = 8
_FASTEST_GROWTH, _FASTEST_SHRINKING = 16, 4


class Slicer:
    """A learner of how many generations make a good slice, as one board runs on unedited."""

    def __init__(self, world: Universe, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._quickest = math.inf
        self.size = max(1, _FIRST_WORK // generation_work(world.work))

    def run(
        self,
        world: Universe,
        generations: int,
        watch: Callable[[Universe], None],
        longest: int | None = None,
        leap: bool = False,
        report: Report = no_report,
    ) -> Universe:
        """Run them all, in slices of at most `longest`, or on the plane with `leap` all at once.

        `watch` sees each result, and `report` hears from within a slice of the plane. Both may cancel.
        """
        if leap and isinstance(world, Plane):
            world, generations = world.leap(generations, report), 0
            watch(world)
        while generations:
            most, started = min(generations, longest or generations), self._clock()
            if (period := world.known_period) and most > max(period, self.size):
                count = most - most % period
                world = world.advance(count)
            else:
                count = min(most, self.size)
                if isinstance(world, Plane):
                    count = count if count == generations else power_of_two(count)
                    world = world.step(count, report)
                else:
                    world = world.advance(count)
                self._learn(count, self._clock() - started)
            generations -= count
            watch(world)
        return world

    def _learn(self, count: int, seconds: float) -> None:
        if seconds <= 0:
            return
        self._quickest = min(self._quickest, seconds)
        amortised = min(_CALLS_WORTH * self._quickest, max(_LONGEST_SECONDS, 2 * self._quickest))
        fitting = max(1, round(count * max(_FRAME_SECONDS, amortised) / seconds))
        if fitting < count:
            # One slow call may be a compile or a busy machine.
            self.size = max(fitting, self.size // _FASTEST_SHRINKING)
        else:
            self.size = max(self.size, min(fitting, count * _FASTEST_GROWTH))
