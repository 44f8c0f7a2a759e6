"""Help with aiming: lines of flight, where a glider will meet something, and a look at what follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from math import dist

import numpy as np

from game.common.progress import Report, no_report
from game.play.puzzles.convoy.contact import contacts
from game.play.puzzles.convoy.level import LAUNCH_CLEARANCE, MAX_PERIOD, Level, Shot
from game.play.puzzles.convoy.packed_level import shot_array
from game.play.puzzles.convoy.referee import Recording, Verdict, film, judge, outcome
from game.play.puzzles.convoy.shapes import (
    DIAGONALS,
    Cell,
    Cells,
    Heading,
    bounds,
    glider_phases,
    grown,
    shifted,
    step,
)
from game.play.puzzles.wording import Message

# Ships whose courses are no more than this many cells apart share a lane.
_LANE = 2


class Target(StrEnum):
    """What a glider meets first."""

    SHIP = "ship"
    GUN = "gun"
    OBSTACLE = "obstacle"
    PROTECTED = "protected"
    DEBRIS = "debris"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class FlightLine:
    """A straight course from one cell to the field's edge."""

    start: Cell
    end: Cell
    heading: Heading


@dataclass(frozen=True)
class Meeting:
    """The glider's last undisturbed generation, and where its centre is then."""

    target: Target
    generation: int
    cell: Cell


@dataclass(frozen=True)
class LookAhead:
    """The part of the future that the level shows: `film` from generation `first` to its end.

    `verdict` is that of all the shots together, if it falls within that part.
    """

    film: Recording
    first: int
    verdict: Verdict | None

    @property
    def cells(self) -> np.ndarray:
        """The field as far ahead as may be seen."""
        return self.film.cells(self.film.last)


@dataclass(frozen=True)
class Aim:
    """All that the player is told about one shot. An illegal one has only its `objection` and its line."""

    shot: Shot
    line: FlightLine
    objection: Message | None = None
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
    def message(self) -> Message:
        """One line for the status bar."""
        if self.objection:
            return self.objection
        if self.meeting:
            return Message(f"aim_{self.meeting.target}", {"generation": self.meeting.generation})
        if self.correction and not self.correctable:
            return Message("aim_near" if self.correction > 0 else "aim_far")
        if self.correction:
            key = "aim_early" if self.correction > 0 else "aim_late"
            return Message(key, {"generations": abs(self.correction)})
        return Message("aim_miss")


class Aimer:
    """Aims one more shot among others that stay put. Make one per change of those, and aim it often."""

    def __init__(self, level: Level, others: Sequence[Shot] = (), report: Report = no_report) -> None:
        self.level = level
        self.others = tuple(others)
        self._report = report

    @cached_property
    def scene(self) -> Recording:
        """What happens without the shot: `scene.cells(shot.delay)` is the field at its launch."""
        return film(self.level, self.others, report=self._report)

    def aim(self, shot: Shot) -> Aim:
        """Where the shot goes and what it does."""
        line = line_from(self.level, (shot.row, shot.column), shot.heading)
        if objection := self.level.objection(shot, self.others):
            return Aim(shot, line, objection)
        if self._is_blocked(shot):
            return Aim(shot, line, meeting=Meeting(Target.BLOCKED, shot.delay, line.start))
        generation = _contact(self.scene, shot)
        if generation < 0:
            change = self._correction(shot)
            allowed = not self.level.lateness(shot.delay + change)
            return Aim(shot, line, correction=change, correctable=allowed)
        top, left, bottom, right = bounds(shot.cells(generation))
        meeting = Meeting(
            self._target(shot, generation), generation, ((top + bottom) // 2, (left + right) // 2)
        )
        return Aim(shot, line, meeting=meeting, look_ahead=self._look_ahead(shot, generation))

    def _is_blocked(self, shot: Shot) -> bool:
        top, left = max(shot.row - LAUNCH_CLEARANCE, 0), max(shot.column - LAUNCH_CLEARANCE, 0)
        bottom, right = shot.row + LAUNCH_CLEARANCE + 1, shot.column + LAUNCH_CLEARANCE + 1
        return bool(self.scene.cells(shot.delay)[top:bottom, left:right].any())

    def _target(self, shot: Shot, generation: int) -> Target:
        for target, alone in self._convoy_films():
            if self._intact_contacts(alone, shot_array([shot]))[0] == generation:
                return target
        near = grown(shot.cells(generation), 2)
        for structure in self.level.structures:
            if not near.isdisjoint(structure.footprint):
                return Target.PROTECTED if structure.protected else Target.OBSTACLE
        return Target.DEBRIS

    def _convoy_films(self) -> Iterator[tuple[Target, Recording]]:
        """The ships alone, and the guns alone, if there are any."""
        bare, films = replace(self.level, structures=()), _kept_films(self.level)
        for target, part in ((Target.SHIP, replace(bare, guns=())), (Target.GUN, replace(bare, ships=()))):
            if part.ships or part.guns:
                if target not in films:
                    films[target] = film(part, (), report=self._report)
                yield target, films[target]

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
        for _, alone in self._convoy_films():
            meets |= self._intact_contacts(alone, shots) >= 0
        changes = delays[meets] - shot.delay
        return int(min(changes, key=abs, default=0))

    def _look_ahead(self, shot: Shot, contact: int) -> LookAhead:
        level, shots, report = self.level, (*self.others, shot), self._report
        verdict = judge(level, shots, report)
        if level.look_ahead is None:
            # Ships that are still to be aimed at must not cut the collision short by escaping.
            _, end, _ = outcome(level, shots, len(level.ships) + 1, report)
            return LookAhead(film(level, shots, max(end, contact), report), contact, verdict)
        last = min(contact + level.look_ahead, level.time_limit)
        seen = film(level, shots, last, report)
        return LookAhead(seen, contact, verdict if verdict.generation <= last else None)


def _contact(scene: Recording, shot: Shot) -> int:
    return int(contacts(scene, shot_array([shot]))[0])


@lru_cache(maxsize=4)
def _kept_films(_level: Level) -> dict[Target, Recording]:
    """Where a level's sights share the films of its convoy. Each fills it under its own `Report`."""
    return {}


def line_from(level: Level, start: Cell, heading: Heading) -> FlightLine:
    """The course from a cell to the field's edge."""
    (row, column), (down, right) = start, heading.value
    while level.contains(row + down, column + right):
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
    return *lanes(level), *(line_from(level, *muzzle) for gun in level.guns for muzzle in _muzzles(gun))


def _muzzles(gun: Cells) -> Iterator[tuple[Cell, Heading]]:
    """For each heading in which a gun fires, where a glider first stands clear of it."""
    top, left, bottom, right = bounds(gun)
    headings, cells = list(DIAGONALS), gun
    for _ in range(2 * MAX_PERIOD):
        cells = step(cells)
        outside = [
            (row, column) for row, column in cells if not (top <= row <= bottom and left <= column <= right)
        ]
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
