"""The player's parts on one level, and every way to change them."""

from collections import Counter, defaultdict
from functools import cached_property
from math import dist

from game.common.language import tr
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.lattice import Spot
from game.play.puzzles.machine.level import MachineLevel, MachinePart, Parts
from game.play.puzzles.machine.placing import candidates, is_legal
from game.play.puzzles.machine.traffic import Traffic

Place = tuple[float, float]
"""A point measured in spots, which may lie between them."""

_KEPT_UNDOS = 500


class FreeSpots:
    """The spots on which one more part of a type can go, beside some others."""

    def __init__(self, level: MachineLevel, others: Parts, part_type: PartType) -> None:
        self.level, self.others, self.type = level, others, part_type

    @cached_property
    def ways(self) -> dict[Spot, list[MachinePart]]:
        """For each spot, the ways round in which it fits there."""
        lanes, ways = LaneMap(self.level, self.others), defaultdict(list)
        for part in dict.fromkeys(candidates(lanes, self.type)):
            if is_legal(lanes, part):
                ways[part.spot].append(part)
        return dict(ways)

    def nearest(self, place: Place) -> Spot | None:
        """The nearest spot, if there is any."""
        return min(self.ways, key=lambda spot: dist(spot, place), default=None)

    def towards(self, start: Spot, way: Spot) -> Spot:
        """The next spot that way from `start`, or `start` if there is none."""

        def effort(spot: Spot) -> tuple[int, int]:
            down, right = spot[0] - start[0], spot[1] - start[1]
            aside = down * way[1] + right * way[0]
            return down * way[0] + right * way[1] + 2 * abs(aside), aside

        onward = (s for s in self.ways if (s[0] - start[0]) * way[0] + (s[1] - start[1]) * way[1] > 0)
        return min(onward, key=effort, default=start)

    def choices(self, spot: Spot) -> list[MachinePart]:
        """What Turn goes through at a spot. Of a gun's two ways to lie, only the better is offered."""
        ways = self.ways.get(spot, [])
        if self.type is not PartType.GUN:
            return ways
        headings = dict.fromkeys(part.heading for part in ways)
        return [min((p for p in ways if p.heading is each), key=self._trouble) for each in headings]

    def best(self, spot: Spot, like: MachinePart | None = None) -> MachinePart:
        """The part for a spot: the same way round as `like` if it can be, or else the likeliest way."""
        choices = self.choices(spot)
        if like:
            same = [each for each in choices if each.heading is like.heading]
            if self.type is not PartType.GUN:
                same = [each for each in same if each.mirrored == like.mirrored]
            choices = [each._replace(slips=like.slips) for each in same or choices]
        return min(choices, key=self._trouble)

    def _trouble(self, part: MachinePart) -> tuple[bool, bool, float]:
        """Whether a part's lanes lead nowhere or into something, and how far they stay from any target."""
        own = [lane for lane in LaneMap(self.level, (*self.others, part)).lanes if lane.origin == part]
        useful = any(lane.crossings or (lane.end and not lane.hit) for lane in own)
        gaps = (dist(spot, each.spot) for lane in own for spot in lane.spots for each in self.level.targets)
        return not useful, any(lane.hit for lane in own), min(gaps, default=0)


class Workbench:
    """The parts placed on a level, with the selection, the part in hand, undo and hints.

    Either a placed part is `selected`, or the next one is in hand and shown as a `ghost` under the pointer.
    """

    def __init__(self, level: MachineLevel) -> None:
        self.level = level
        self.parts: Parts = ()
        self.selected: MachinePart | None = None
        self.ghost: MachinePart | None = None
        self.tool = level.stock[0]
        # Why the last edit was refused, or what a hint did.
        self.notice = ""
        self.idea_shown = False
        # Whether a hint has ever placed a part.
        self.assisted = False
        self._undo: list[Parts] = []
        self._redo: list[Parts] = []
        self._free_spots = FreeSpots(level, (), self.tool)
        self._forecast: tuple[Parts, LaneMap, list[Traffic]] | None = None

    def left(self, part_type: PartType) -> int:
        """How many parts of a type are still in stock."""
        return self.level.stock.count(part_type) - sum(part.type is part_type for part in self.parts)

    @property
    def free_spots(self) -> FreeSpots | None:
        """Where the next part can go; or, once there is none, where the selected one can."""
        return self._free_spots_for(None) if self.left(self.tool) else self.selected and self.moves

    @property
    def moves(self) -> FreeSpots:
        """Where the selected part can go, or else the next one."""
        return self._free_spots_for(self.selected)

    def _free_spots_for(self, moving: MachinePart | None) -> FreeSpots:
        others, part_type = tuple(p for p in self.parts if p != moving), moving.type if moving else self.tool
        if (others, part_type) != (self._free_spots.others, self._free_spots.type):
            self._free_spots = FreeSpots(self.level, others, part_type)
        return self._free_spots

    def forecast(self, case: int) -> tuple[LaneMap, Traffic]:
        """The lanes of the parts and the ghost, and what flies on them in a case."""
        shown = (*self.parts, self.ghost) if self.ghost else self.parts
        if self._forecast is None or self._forecast[0] != shown:
            lanes = LaneMap(self.level, shown)
            self._forecast = shown, lanes, [Traffic(lanes, each) for each in range(len(self.level.cases))]
        return self._forecast[1], self._forecast[2][case]

    def take(self, part_type: PartType) -> None:
        """Take a type of part in hand; or, if all of them are placed, select one."""
        self.ghost = self.selected = None
        if self.left(part_type):
            self.tool = part_type
        else:
            self.selected = next(part for part in self.parts if part.type is part_type)

    def select(self, part: MachinePart | None) -> None:
        """Select a placed part, or none."""
        self.selected, self.ghost = part, None

    def select_next(self) -> None:
        """Select the placed parts in turn."""
        index = self.parts.index(self.selected) + 1 if self.selected else 0
        self.select(self.parts[index % len(self.parts)])

    def preview(self, spot: Spot | None) -> None:
        """Show the next part on a spot, if it can go there."""
        free_spots = self._free_spots_for(None)
        if spot is None or not self.left(self.tool) or spot not in free_spots.ways:
            self.ghost = None
        elif not self.ghost or self.ghost.spot != spot:
            self.ghost = free_spots.best(spot)

    def place(self, spot: Spot) -> None:
        """Put the next part on one of its spots, and select it."""
        self.preview(spot)
        if part := self.ghost:
            self._change((*self.parts, part), part)

    def confirm(self) -> None:
        """Place the ghost; or, if there is none, bring one out."""
        free_spots = self._free_spots_for(None)
        if self.ghost:
            self.place(self.ghost.spot)
        elif not self.left(self.tool):
            self.notice = tr("No parts are left. Move one, or take one back.")
        elif spot := free_spots.nearest((self.level.rows / 2, self.level.columns / 2)):
            self.selected = None
            self.preview(spot)
        else:
            self.notice = tr("There is no room for that part on any lane.")

    def nudge(self, way: Spot) -> None:
        """Move the ghost, or else the selected part, to its next spot that way."""
        if self.ghost:
            self.preview(self._free_spots_for(None).towards(self.ghost.spot, way))
        elif self.selected:
            self.move(self.moves.towards(self.selected.spot, way))
        else:
            self.confirm()

    def move(self, spot: Spot, same_drag: bool = False) -> None:
        """Move the selected part to one of its spots. A whole drag is undone at once."""
        if self.selected and spot != self.selected.spot:
            self._replace(self.moves.best(spot, self.selected), same_drag)

    def turn(self) -> None:
        """Put the ghost, or else the selected part, its next way round."""
        if not (part := self.ghost or self.selected):
            return
        choices = self._free_spots_for(None if self.ghost else part).choices(part.spot)
        alike = (n for n, each in enumerate(choices) if each._replace(slips=part.slips) == part)
        index = next(alike, -1)
        if len(choices) <= (index >= 0):
            self.notice = tr("It fits here in no other way.")
        else:
            self._alter(choices[(index + 1) % len(choices)]._replace(slips=part.slips))

    @property
    def can_retime(self) -> bool:
        """Whether the ghost or the selected part is a gun that is slow enough to slip through a stream."""
        part = self.ghost or self.selected
        return part is not None and part.type is PartType.GUN and self.level.guns_can_slip

    def retime(self) -> None:
        """Switch such a gun between meeting the gliders that cross its lane, and slipping between them."""
        if part := self.ghost or self.selected:
            self._alter(part._replace(slips=not part.slips))

    def take_back(self) -> None:
        """Put the selected part, or else the last, back in stock."""
        part = self.selected or self.parts[-1]
        self._change(tuple(each for each in self.parts if each != part), None)
        self.tool = part.type

    def load(self, parts: Parts, assisted: bool) -> None:
        """Begin with these parts in place, and the last of them selected."""
        self._show(parts, parts[-1])
        self.assisted = assisted

    def clear(self) -> None:
        """Put every part back in stock."""
        self._change((), None)

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to undo."""
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        """Whether there is a change to redo."""
        return bool(self._redo)

    def undo(self) -> None:
        """Undo the last change."""
        self._redo.append(self.parts)
        self._show(self._undo.pop(), None)

    def redo(self) -> None:
        """Redo what was undone."""
        self._undo.append(self.parts)
        self._show(self._redo.pop(), None)

    @property
    def has_hint(self) -> bool:
        """Whether a hint has anything to add."""
        unplaced = set(self.level.solution) - set(self.parts)
        return bool(unplaced or (self.level.idea and not self.idea_shown))

    def hint(self) -> None:
        """Tell the level's idea. After that, keep what agrees with its solution, and place one part more."""
        if self.level.idea and not self.idea_shown:
            self.idea_shown = True
            return
        kept = tuple(part for part in self.level.solution if part in self.parts)
        part = next(part for part in self.level.solution if part not in kept)
        if len(kept) < len(self.parts):
            self.notice = tr(
                "The hint took back the parts that its solution does not use. Undo restores them."
            )
        self._change((*kept, part), part)
        self.assisted = True

    def _alter(self, part: MachinePart) -> None:
        if self.ghost:
            self.ghost = part
        else:
            self._replace(part)

    def _replace(self, part: MachinePart, merge: bool = False) -> None:
        parts = tuple(part if each == self.selected else each for each in self.parts)
        (self._show if merge else self._change)(parts, part)

    def _change(self, parts: Parts, selected: MachinePart | None) -> None:
        self._undo, self._redo = [*self._undo[-_KEPT_UNDOS:], self.parts], []
        self._show(parts, selected)

    def _show(self, parts: Parts, selected: MachinePart | None) -> None:
        self.parts = parts
        self.select(selected)
        in_stock = Counter(self.level.stock) - Counter(part.type for part in parts)
        if self.tool not in in_stock:
            self.tool = next(iter(in_stock), self.tool)
