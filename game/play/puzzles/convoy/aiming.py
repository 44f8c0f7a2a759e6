"""Help with aiming: lines of flight, where a glider will meet something, and a look at what follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from math import dist

import numpy as np

from game.common.geometry import Area, Cell
from game.common.language import ngettext, tr
from game.common.progress import Report, no_report
from game.play.puzzles.convoy.contact import contacts
from game.play.puzzles.convoy.level import LAUNCH_CLEARANCE, MAX_PERIOD, Level, Shot
from game.play.puzzles.convoy.packed_level import shot_array
from game.play.puzzles.convoy.referee import Recording, Verdict, judge, outcome, record_game
from game.play.puzzles.shapes import (
    DIAGONALS,
    CellSet,
    Heading,
    glider_phases,
    grown,
    middle,
    shifted,
    step,
)

# Ships whose courses are no more than this many cells apart share a lane.
_LANE = 2


class Target(StrEnum):
    """The kind of thing that a glider meets first."""

    SHIP = "ship"
    GUN = "gun"
    OBSTACLE = "obstacle"
    PROTECTED = "protected"
    DEBRIS = "debris"
    BLOCKED = "blocked"


_MEETINGS = {
    Target.SHIP: tr("On target: meets a ship at generation {generation}."),
    Target.GUN: tr("On target: meets the gun or its fire at generation {generation}."),
    Target.OBSTACLE: tr("Meets an obstacle at generation {generation}."),
    Target.PROTECTED: tr("Meets a protected structure at generation {generation}!"),
    Target.DEBRIS: tr("Meets debris or another glider at generation {generation}."),
    Target.BLOCKED: tr("Something is in the way of the launch."),
}


@dataclass(frozen=True)
class FlightLine:
    """A straight course from one cell to the field's edge."""

    start: Cell
    end: Cell
    heading: Heading


@dataclass(frozen=True)
class Meeting:
    """A glider's first contact: with what, its last undisturbed generation, and its centre then."""

    target: Target
    generation: int
    cell: Cell


@dataclass(frozen=True)
class LookAhead:
    """The part of the future that the level shows: `recording` from generation `first` to its end.

    `verdict` is that of all the shots together, if it falls within that part.
    """

    recording: Recording
    first: int
    verdict: Verdict | None


@dataclass(frozen=True)
class Aim:
    """All that the player is told about one shot. An illegal one has only its `objection` and its line."""

    shot: Shot
    line: FlightLine
    objection: str | None = None
    meeting: Meeting | None = None
    look_ahead: LookAhead | None = None
    # For a miss, the smallest change of delay that would meet the convoy; 0 if there is none.
    correction: int = 0
    # Whether the level allows the delay that the correction calls for.
    correctable: bool = False

    @property
    def on_target(self) -> bool:
        """Whether it meets a ship or a gun."""
        return self.meeting is not None and self.meeting.target in (Target.SHIP, Target.GUN)

    @property
    def message(self) -> str:
        """One line for the status bar."""
        if self.objection:
            return self.objection
        if self.meeting:
            return _MEETINGS[self.meeting.target].format(generation=self.meeting.generation)
        change = abs(self.correction)
        if not change:
            return tr("Misses. Aim it across the line of a ship.")
        if not self.correctable:
            if self.correction > 0:
                return tr("Misses: too early. Turn or move it to cross nearer to the ship.")
            return tr("Misses: too late. Turn or move it to cross further ahead of the ship.")
        if self.correction > 0:
            return ngettext(
                "Misses: too early. Add {generations} to the delay.",
                "Misses: too early. Add {generations} to the delay.",
                change,
                generations=change,
            )
        return ngettext(
            "Misses: too late. Take {generations} off the delay.",
            "Misses: too late. Take {generations} off the delay.",
            change,
            generations=change,
        )


class Aimer:
    """A calculator of one more shot's aim among others that stay put. It can be used for many shots."""

    def __init__(self, level: Level, others: Sequence[Shot] = (), report: Report = no_report) -> None:
        self.level = level
        self.others = tuple(others)
        self._report = report

    @cached_property
    def scene(self) -> Recording:
        """What happens without the shot: `scene.cells(shot.delay)` is the field at its launch."""
        return record_game(self.level, self.others, report=self._report)

    def aim(self, shot: Shot) -> Aim:
        """Where the shot goes and what it does."""
        line = line_from(self.level, shot.centre, shot.heading)
        if objection := self.level.objection(shot, self.others):
            return Aim(shot, line, objection)
        if self._is_blocked(shot):
            return Aim(shot, line, meeting=Meeting(Target.BLOCKED, shot.delay, line.start))
        generation = int(contacts(self.scene, shot_array([shot]))[0])
        if generation < 0:
            change = self._correction(shot)
            allowed = not self.level.lateness(shot.delay + change)
            return Aim(shot, line, correction=change, correctable=allowed)
        meeting = Meeting(self._target(shot, generation), generation, middle(shot.cells(generation)))
        return Aim(shot, line, meeting=meeting, look_ahead=self._look_ahead(shot, generation))

    def _is_blocked(self, shot: Shot) -> bool:
        near = Area(*shot.centre, 1, 1).grown(LAUNCH_CLEARANCE)
        return bool(self.scene.cells(shot.delay)[near.slices_in(self.level.area)].any())

    def _target(self, shot: Shot, generation: int) -> Target:
        for target, alone in self._convoy_recordings():
            if self._intact_contacts(alone, shot_array([shot]))[0] == generation:
                return target
        near = grown(shot.cells(generation), 2)
        for structure in self.level.structures:
            if not near.isdisjoint(structure.footprint):
                return Target.PROTECTED if structure.protected else Target.OBSTACLE
        return Target.DEBRIS

    def _convoy_recordings(self) -> Iterator[tuple[Target, Recording]]:
        """The ships alone, and the guns alone, if there are any."""
        bare, recordings = replace(self.level, structures=()), _kept_recordings(self.level)
        for target, part in ((Target.SHIP, replace(bare, guns=())), (Target.GUN, replace(bare, ships=()))):
            if part.ships or part.guns:
                if target not in recordings:
                    recordings[target] = record_game(part, (), report=self._report)
                yield target, recordings[target]

    def _intact_contacts(self, alone: Recording, shots: np.ndarray) -> np.ndarray:
        """Contacts with part of the convoy, where the other shots have left it there to be met."""
        self._report(1)
        met = contacts(alone, shots)
        hits = np.flatnonzero(met >= 0)
        met[hits[contacts(self.scene, shots[hits]) != met[hits]]] = -1
        return met

    def _correction(self, shot: Shot) -> int:
        longest = max(self.level.max_delay, 2 * max(self.level.width, self.level.height))
        # A delay that the level does not allow stands for starting closer, or further back.
        delays = np.arange(-longest, longest + 1)
        shots = np.repeat(shot_array([shot]), len(delays), axis=0)
        shots[:, 0] = delays
        meets = np.zeros(len(delays), bool)
        for _, alone in self._convoy_recordings():
            meets |= self._intact_contacts(alone, shots) >= 0
        changes = delays[meets] - shot.delay
        return int(min(changes, key=abs, default=0))

    def _look_ahead(self, shot: Shot, contact: int) -> LookAhead:
        level, shots, report = self.level, (*self.others, shot), self._report
        verdict = judge(level, shots, report)
        if level.look_ahead is None:
            # Ships that are still to be aimed at must not cut the collision short by escaping.
            _, end, _ = outcome(level, shots, len(level.ships) + 1, report)
            return LookAhead(record_game(level, shots, max(end, contact), report), contact, verdict)
        last = min(contact + level.look_ahead, level.time_limit)
        seen = record_game(level, shots, last, report)
        return LookAhead(seen, contact, verdict if verdict.generation <= last else None)


@lru_cache(maxsize=4)
def _kept_recordings(_level: Level) -> dict[Target, Recording]:
    """Where a level's aimers share the recordings of its convoy. Each fills it under its own `Report`."""
    return {}


def line_from(level: Level, start: Cell, heading: Heading) -> FlightLine:
    """The course from a cell to the field's edge."""
    (row, column), (down, right) = start, heading.value
    while level.area.holds((row + down, column + right)):
        row, column = row + down, column + right
    return FlightLine(start, (row, column), heading)


def lanes(level: Level) -> list[FlightLine]:
    """The course of each ship, except those that follow another down the same lane."""
    courses = [line_from(level, ship.centre, ship.heading) for ship in level.ships]
    leaders: list[FlightLine] = []
    for course in sorted(courses, key=lambda each: dist(each.start, each.end)):
        if not any(
            each.heading is course.heading and dist(each.end, course.end) <= _LANE for each in leaders
        ):
            leaders.append(course)
    return leaders


@lru_cache(maxsize=4)
def convoy_lines(level: Level) -> tuple[FlightLine, ...]:
    """The ships' lanes, and then each gun's line of fire."""
    return *lanes(level), *(line_from(level, *start) for gun in level.guns for start in _gun_exits(gun))


def _gun_exits(gun: CellSet) -> Iterator[tuple[Cell, Heading]]:
    """For each heading in which a gun fires, where a glider first stands clear of it."""
    body, headings, cells = Area.around(gun), list(DIAGONALS), gun
    for _ in range(2 * MAX_PERIOD):
        cells = step(cells)
        outside = [cell for cell in cells if not body.holds(cell)]
        for heading in tuple(headings):
            glider = glider_phases(heading)[0]
            first_row, first_column = min(glider)
            for row, column in outside:
                centre = row - first_row, column - first_column
                shape = shifted(glider, *centre)
                if shape <= cells and cells & grown(shape, 2) == shape:
                    headings.remove(heading)
                    yield centre, heading
                    break
