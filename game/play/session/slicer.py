"""Running generations in slices that are short enough to cancel and long enough to be efficient."""

import math
from collections.abc import Callable

from game.life.universe import Universe
from game.play.session.history.costs import generation_work

_FIRST_WORK = 1 << 22
_FRAME_SECONDS = 0.02
_LONGEST_SECONDS = 0.4
# A call to a big board spends a fixed time on packing and statistics, which should be a small share.
_CALLS_WORTH = 8
_FASTEST_GROWTH = 4


class Slicer:
    """A learner of how many generations make a good slice, on one size of board under one rule."""

    def __init__(self, world: Universe, clock: Callable[[], float]) -> None:
        self._board = world.extent, world.rule
        self._clock = clock
        self._quickest = math.inf
        self.size = max(1, _FIRST_WORK // generation_work(world.work))

    def suited_to(self, world: Universe) -> "Slicer":
        """This slicer, or a new one if what it has learnt does not hold for `world`."""
        return self if self._board == (world.extent, world.rule) else Slicer(world, self._clock)

    def run(
        self, world: Universe, generations: int, watch: Callable[[Universe], None], longest: int | None = None
    ) -> Universe:
        """Run them all, in slices of at most `longest`. `watch` sees each result, and may raise to cancel."""
        while generations:
            count = min(generations, self.size, longest or generations)
            started = self._clock()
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
            self.size = max(fitting, self.size // _FASTEST_GROWTH)
        else:
            self.size = max(self.size, min(fitting, count * _FASTEST_GROWTH))
