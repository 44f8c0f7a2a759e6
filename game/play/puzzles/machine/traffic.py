"""The forecast of which gliders get how far along a machine's lanes, which is drawn while it is built."""

from game.play.puzzles.machine.lanes import TOUCHING_LAGS, Crossing, Encounter, Lane, LaneMap
from game.play.puzzles.machine.lattice import Spot
from game.play.puzzles.machine.level import MachinePart

Gliders = int
"""Some of a gun's gliders: bit n stands for its nth. A negative number is a stream that never ends."""

_ALL: Gliders = -1
# A stream that cuts itself off never settles.
_MOST_ROUNDS = 16


class Traffic:
    """The gliders on each lane in one case."""

    def __init__(self, lanes: LaneMap, case: int) -> None:
        self._map, self._case = lanes, case
        self._arriving: dict[tuple[Lane, Crossing], Gliders] = {}
        # For each lane, what leaves its first spot and each crossing.
        self._leaving: dict[Lane, dict[Spot, Gliders]] = {}
        for _ in range(_MOST_ROUNDS):
            before = dict(self._arriving)
            for lane in lanes.lanes:
                self._follow(lane)
            if self._arriving == before:
                break

    def stretches(self, lane: Lane) -> dict[Spot, Gliders]:
        """What sets out from a lane's first spot, and from each of its crossings in turn."""
        return self._leaving[lane]

    def delivered(self, lane: Lane) -> Gliders:
        """What reaches the end of a lane."""
        return next(reversed(self._leaving[lane].values()))

    def is_fed(self, part: MachinePart) -> bool:
        """Whether an endless stream goes into a part."""
        return part in self._map.feeds and self.delivered(self._map.feeds[part]) < 0

    def meetings(self, crossing: Crossing) -> Gliders:
        """Those of a crossing's first lane that touch another glider there."""
        return self._arriving[crossing.first, crossing] & self._opposing(crossing.first, crossing)

    @property
    def hits(self) -> list[Lane]:
        """The lanes on which a glider runs into a part."""
        return [lane for lane in self._map.lanes if lane.hit and self.delivered(lane)]

    @property
    def crashes(self) -> list[Crossing]:
        """The crossings at which gliders meet out of step."""
        crossings = self._map.crossings
        return [c for c in crossings if self._map.encounter(c) is Encounter.CRASH and self.meetings(c)]

    @property
    def leaks(self) -> list[Lane]:
        """The lanes on which an endless stream leaves the field."""
        return [lane for lane in self._map.lanes if lane.end is None and self.delivered(lane) < 0]

    @property
    def wrong_targets(self) -> list[MachinePart]:
        """The targets that are fed and should not be, or the reverse."""
        return [
            each for each in self._map.level.targets if self.is_fed(each) != (each.wants[self._case] == "1")
        ]

    @property
    def works(self) -> bool:
        """Whether it foresees a win."""
        return not (self.wrong_targets or self.leaks or self.hits or self.crashes)

    @property
    def settled_by(self) -> int:
        """The generation by which the first gliders have arrived, and any short bursts have passed."""
        period = self._map.level.period
        return max(
            (
                self._map.time_at(lane, lane.spots[-1]) + period * gliders.bit_length()
                for lane, stretches in self._leaving.items()
                for gliders in stretches.values()
                if gliders
            ),
            default=0,
        )

    def _follow(self, lane: Lane) -> None:
        on = self._map.level.is_on(lane.gun, self._case)
        gliders = self.delivered(lane.parent) if lane.parent else _ALL * on
        self._leaving[lane] = {lane.spots[0]: gliders}
        for crossing in lane.crossings:
            self._arriving[lane, crossing] = gliders
            gliders &= ~self._opposing(lane, crossing)
            self._leaving[lane][crossing.spot] = gliders

    def _opposing(self, lane: Lane, crossing: Crossing) -> Gliders:
        """Those of a lane's gliders for which one of the other lane's is waiting at a crossing."""
        periods, rest = divmod(self._map.lag(crossing) - TOUCHING_LAGS.start, self._map.level.period)
        if rest >= len(TOUCHING_LAGS):
            return 0
        other, shift = (crossing.second, periods) if lane is crossing.first else (crossing.first, -periods)
        gliders = self._arriving.get((other, crossing), 0)
        return gliders << shift if shift >= 0 else gliders >> -shift
