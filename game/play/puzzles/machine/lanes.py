"""The lanes of a machine: where they run and cross, and how its guns are timed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations

from game.common.geometry import Cell
from game.play.puzzles.machine.designs import GUN_CLEAR, PartType
from game.play.puzzles.machine.lattice import HOP, Spot, ahead, cell_of, turned
from game.play.puzzles.machine.level import MachineLevel, MachinePart
from game.play.puzzles.machine.part_shape import Hop
from game.play.puzzles.shapes import Heading

# Two gliders reach a crossing, the one whose heading is a right turn from the other's so much later.
CANCELLING_LAGS = (-13, -6, 2, 9)
"""The lags at which both vanish at once."""
TOUCHING_LAGS = range(-20, 17)
"""The lags at which they touch at all."""


class Encounter(Enum):
    """What the gliders of two lanes do where those cross."""

    CANCEL = auto()
    MISS = auto()
    CRASH = auto()


@dataclass(eq=False)
class Lane:
    """A straight run of gliders, from a part to another or to the edge."""

    origin: MachinePart
    # The gun that its gliders first came from, and the lane that feeds its origin.
    gun: MachinePart
    parent: "Lane | None"
    heading: Heading
    # The generations from that gun to its first spot.
    delay: int
    spots: list[Spot]
    # The part that takes it in or that it runs into, and in the second case where. None is the edge.
    end: MachinePart | None = None
    hit: Cell | None = None
    crossings: "list[Crossing]" = field(default_factory=list)

    def delay_at(self, spot: Spot) -> int:
        """The generations from its gun to one of its spots."""
        return self.delay + HOP * abs(spot[0] - self.spots[0][0])


@dataclass(eq=False)
class Crossing:
    """A spot that two lanes pass. The second's heading is a right turn from the first's."""

    spot: Spot
    first: Lane
    second: Lane


class LaneMap:
    """All the lanes of a level with the player's parts, as if every gun were on and no glider were lost."""

    def __init__(self, level: MachineLevel, placed: Sequence[MachinePart]) -> None:
        self.level = level
        # Sorted, so that the order of placing makes no difference to the timing.
        self.parts = (*level.fixed, *sorted(placed, key=lambda part: part.spot))
        # Each lane comes after its parent.
        self.lanes: list[Lane] = []
        # The lane that each part takes in.
        self.feeds: dict[MachinePart, Lane] = {}
        self._blocked: dict[Hop, list[tuple[MachinePart, Cell]]] = defaultdict(list)
        for part in self.parts:
            (row, column), (top, left) = part.spot, cell_of(part.spot)
            for (spot, heading), cell in level.shape(part).blocked.items():
                hop = (row + spot[0], column + spot[1]), heading
                self._blocked[hop].append((part, (top + cell[0], left + cell[1])))
        guns = [part for part in self.parts if part.type is PartType.GUN]
        for gun in guns:
            self._follow(gun, gun, None, 0)
        self.crossings = self._find_crossings()
        self._timings = {gun: gun.timing for gun in guns if gun.timing is not None}
        # A gun may have to wait for another to be timed.
        for gun in [gun for gun in guns if gun.timing is None] * 2:
            self._time(gun)

    def time_at(self, lane: Lane, spot: Spot) -> int:
        """The generation at which a lane's first glider is due at one of its spots."""
        return self._timings[lane.gun] + 1 - GUN_CLEAR + lane.delay_at(spot)

    def time_of(self, part: MachinePart) -> int:
        """The generation at which the first glider is due at a part; 0 if none is."""
        if part.type is PartType.GUN:
            return self._timings[part] + 1 - GUN_CLEAR
        return self.time_at(self.feeds[part], part.spot) if part in self.feeds else 0

    def lag(self, crossing: Crossing) -> int:
        """How much later the second lane's first glider is due than the first lane's."""
        return self.time_at(crossing.second, crossing.spot) - self.time_at(crossing.first, crossing.spot)

    def encounter(self, crossing: Crossing) -> Encounter:
        """What happens at a crossing while both lanes are in use."""
        lag = (self.lag(crossing) - TOUCHING_LAGS.start) % self.level.period + TOUCHING_LAGS.start
        if lag in CANCELLING_LAGS:
            return Encounter.CANCEL
        return Encounter.CRASH if lag in TOUCHING_LAGS else Encounter.MISS

    def _follow(self, origin: MachinePart, gun: MachinePart, parent: Lane | None, delay: int) -> None:
        for (down, right), turns, time in self.level.shape(origin).outlets:
            start = origin.spot[0] + down, origin.spot[1] + right
            lane = Lane(origin, gun, parent, turned(origin.heading, turns), delay + time, [start])
            self.lanes.append(lane)
            self._extend(lane)
            if lane.end and not lane.hit:
                self.feeds[lane.end] = lane
                self._follow(lane.end, gun, lane, lane.delay_at(lane.end.spot))

    def _extend(self, lane: Lane) -> None:
        """Lengthen a lane until it ends."""
        heading, spot = lane.heading, lane.spots[0]
        while spot in self.level.spots:
            for part, cell in self._blocked.get((spot, heading), ()):
                if part != lane.origin and not self._takes_in(part, lane):
                    lane.end, lane.hit = part, cell
                    return
            reached = (part for part, _ in self._blocked.get((spot, heading), ()) if part != lane.origin)
            spot = ahead(spot, heading)
            lane.spots.append(spot)
            lane.end = next((part for part in reached if part.spot == spot), None)
            if lane.end:
                return

    def _takes_in(self, part: MachinePart, lane: Lane) -> bool:
        """Whether a lane is heading straight into a part's way in."""
        if (
            part.type in (PartType.GUN, PartType.POND)
            or part.heading is not lane.heading
            or part in self.feeds
        ):
            return False
        hops = (part.spot[0] - lane.spots[-1][0]) * lane.heading.value[0]
        return hops > 0 and ahead(lane.spots[-1], lane.heading, hops) == part.spot

    def _find_crossings(self) -> list[Crossing]:
        passing: dict[Spot, list[Lane]] = defaultdict(list)
        for lane in self.lanes:
            for spot in lane.spots[1 : None if lane.hit else -1]:
                passing[spot].append(lane)
        crossings = [
            Crossing(spot, first, second)
            for spot, lanes in passing.items()
            for pair in combinations(lanes, 2)
            for first, second in (pair, pair[::-1])
            if turned(first.heading, 1) is second.heading
        ]
        for lane in self.lanes:
            own = [each for each in crossings if lane in (each.first, each.second)]
            lane.crossings = sorted(own, key=lambda each: lane.delay_at(each.spot))
        return crossings

    def _time(self, gun: MachinePart) -> None:
        """Time a gun for the first lane that it crosses, and then as well as may be for each later one."""
        self._timings[gun] = 0
        crossings = [
            each
            for lane in self.lanes
            if lane.gun == gun
            for each in lane.crossings
            if each.first.gun != each.second.gun and {each.first.gun, each.second.gun} <= self._timings.keys()
        ]
        wanted, timings = Encounter.MISS if gun.slips else Encounter.CANCEL, list(range(self.level.period))
        for crossing in crossings:
            by_encounter = defaultdict(list)
            for timing in timings:
                self._timings[gun] = timing
                by_encounter[self.encounter(crossing)].append(timing)
            timings = next(filter(None, (by_encounter[each] for each in (wanted, *Encounter))))
        self._timings[gun] = timings[0]
