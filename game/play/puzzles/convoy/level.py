"""A level's parts, and the shots that it allows. Rows and columns count from 0 in the field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from math import dist
from typing import ClassVar

import numpy as np

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.play.puzzles.kind import fingerprint_of
from game.play.puzzles.shapes import (
    DIAGONALS,
    PERIOD,
    CellSet,
    Heading,
    cornered,
    glider_phases,
    middle,
    shifted,
    ship_phases,
)
from game.play.puzzles.stars import Par

LAUNCH_CLEARANCE = 3
"""Nothing may be alive this near to a glider's centre when it is launched."""

MAX_PERIOD = 120
"""A board that repeats more slowly than this may not count as settled."""


class Goal(StrEnum):
    """The state in which the board must end."""

    STABLE = "stable"
    EMPTY = "empty"
    SILENCE = "silence"


_TASKS = {
    Goal.STABLE: tr("Stop every ship and let the board settle."),
    Goal.EMPTY: tr("Stop every ship and leave nothing behind."),
    Goal.SILENCE: tr("Stop every gun and ship, and let the board settle."),
}


@dataclass(frozen=True)
class Shot:
    """A glider that appears at generation `delay`, with its centre on (row, column)."""

    row: int
    column: int
    heading: Heading
    delay: int = 0

    @property
    def centre(self) -> Cell:
        """Its row and column."""
        return self.row, self.column

    def cells(self, generation: int | None = None) -> CellSet:
        """Its cells at launch, or at a generation of undisturbed flight; none before the launch."""
        if generation is not None and generation < self.delay:
            return frozenset()
        cells, phase = divmod(0 if generation is None else generation - self.delay, PERIOD)
        down, right = self.heading.value
        return shifted(
            glider_phases(self.heading)[phase], self.row + cells * down, self.column + cells * right
        )

    def flies_with(self, other: "Shot") -> bool:
        """Whether the two are the same glider once both have left, wherever each began."""
        generation = max(self.delay, other.delay)
        return self.cells(generation) == other.cells(generation)

    def crowds(self, other: "Shot") -> bool:
        """Whether either glider, flying freely, is in the way of the other's launch."""
        return any(
            max(abs(row - launched.row), abs(column - launched.column)) <= LAUNCH_CLEARANCE
            for flying, launched in ((self, other), (other, self))
            for row, column in flying.cells(launched.delay)
        )


@dataclass(frozen=True)
class Ship:
    """A ship of the convoy, whose bounding box starts at (row, column)."""

    kind: str
    row: int
    column: int
    heading: Heading
    phase: int = 0

    @cached_property
    def cells(self) -> CellSet:
        """Its cells at generation 0."""
        return cornered(ship_phases(self.kind, self.heading)[self.phase], self.row, self.column)

    @cached_property
    def centre(self) -> Cell:
        """The cell that stands for it: on the middle of its lane, which is wider than any one phase."""
        phases = ship_phases(self.kind, self.heading)
        own, lane = middle(phases[self.phase]), middle(frozenset().union(*phases))
        row, column = (own[0], lane[1]) if self.heading.value[0] else (lane[0], own[1])
        top, left = Area.around(phases[self.phase]).corner
        return self.row + row - top, self.column + column - left


@dataclass(frozen=True)
class Structure:
    """A still life or an oscillator on the field."""

    phases: tuple[CellSet, ...]
    protected: bool = False

    @cached_property
    def footprint(self) -> CellSet:
        """Every cell that it ever uses. To change one of these is to damage it."""
        return frozenset().union(*self.phases)


@dataclass(frozen=True)
class Zone:
    """A rectangle in which gliders may start, wholly inside it, in the given headings."""

    row: int
    column: int
    height: int
    width: int
    headings: tuple[Heading, ...] = DIAGONALS

    @property
    def area(self) -> Area:
        """Its rectangle."""
        return Area(self.row, self.column, self.height, self.width)

    @property
    def rows(self) -> range:
        """The rows that a glider's centre may be on."""
        return range(self.row + 1, self.row + self.height - 1)

    @property
    def columns(self) -> range:
        """The columns that a glider's centre may be on."""
        return range(self.column + 1, self.column + self.width - 1)

    def holds(self, row: int, column: int) -> bool:
        """Whether a glider centred there fits."""
        return row in self.rows and column in self.columns

    def nearest(self, row: int, column: int) -> Cell:
        """The nearest centre at which a glider fits."""
        return self.area.grown(-1).nearest((row, column))


@dataclass(frozen=True)
class Level:
    """One puzzle. `key` names it in commands and kiosk files."""

    kind: ClassVar[str] = "convoy"

    key: str
    name: str
    brief: str
    goal: Goal
    width: int
    height: int
    budget: int
    zones: tuple[Zone, ...]
    ships: tuple[Ship, ...] = ()
    guns: tuple[CellSet, ...] = ()
    structures: tuple[Structure, ...] = ()
    time_limit: int = 400
    max_delay: int = 60
    # Generations shown after a ghost's first contact; None shows the full outcome.
    look_ahead: int | None = None
    # A lesson is meant to be won by almost any hit.
    lesson: bool = False
    # The first hint: how to think about it, in words.
    idea: str = ""
    # Both are missing until the author has run the search.
    par: Par | None = None
    solutions: tuple[tuple[Shot, ...], ...] = ()

    @property
    def task(self) -> str:
        """The goal in words."""
        if self.ships:
            return _TASKS[self.goal]
        if self.goal is Goal.EMPTY:
            return tr("Stop every gun and leave nothing behind.")
        return tr("Stop every gun, and let the board settle.")

    @cached_property
    def area(self) -> Area:
        """The field."""
        return Area(0, 0, self.height, self.width)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of what is played, so that records survive a new name or par but not a new layout."""
        zones = [(*zone.area, [each.label for each in zone.headings]) for zone in self.zones]
        rules = [self.goal.value, self.width, self.height, self.max_delay, zones, sorted(self.protected)]
        return fingerprint_of(repr(rules).encode() + self.cells.tobytes())

    @cached_property
    def cells(self) -> np.ndarray:
        """The field at generation 0, read-only."""
        parts = [*(ship.cells for ship in self.ships), *self.guns, *(s.phases[0] for s in self.structures)]
        field = np.zeros((self.height, self.width), np.uint8)
        for part in parts:
            field[tuple(np.array(list(part)).T)] = 1
        field.flags.writeable = False
        return field

    @cached_property
    def protected(self) -> CellSet:
        """The cells that must not be disturbed."""
        return frozenset().union(*(each.footprint for each in self.structures if each.protected))

    @property
    def headings(self) -> tuple[Heading, ...]:
        """The headings, clockwise, that any zone allows."""
        return _allowed_by(self.zones)

    def headings_at(self, row: int, column: int) -> tuple[Heading, ...]:
        """The headings, clockwise, in which a glider may start there; none outside the zones."""
        return _allowed_by([zone for zone in self.zones if zone.holds(row, column)])

    def nearest_launch(self, row: int, column: int) -> Cell:
        """The nearest centre at which a glider fits in a zone."""
        places = (zone.nearest(row, column) for zone in self.zones)
        return min(places, key=partial(dist, (row, column)))

    def launch_towards(self, row: int, column: int, rows: int, columns: int) -> Cell:
        """The centre nearest to that far away among those that lie that way; (row, column) if none does."""
        goal = row + rows, column + columns
        places = (zone.nearest(*goal) for zone in self.zones)
        ahead = [place for place in places if (place[0] - row) * rows + (place[1] - column) * columns > 0]
        return min(ahead, key=partial(dist, goal), default=(row, column))

    def objection(self, shot: Shot, others: Sequence[Shot] = ()) -> str | None:
        """Why the shot may not be added to the others, or None if it may."""
        headings = self.headings_at(*shot.centre)
        if len(others) >= self.budget:
            return tr("No gliders are left. Move one or take one back.")
        if not headings:
            return tr("Gliders start inside a launch zone.")
        if shot.heading not in headings:
            return tr("This zone does not fire in that direction.")
        if any(shot.crowds(other) for other in others):
            return tr("Too close to another glider. Move them apart first.")
        return self.lateness(shot.delay)

    def lateness(self, delay: int) -> str | None:
        """Why no glider may leave at that generation, or None if one may."""
        if delay < 0:
            return tr("A glider cannot leave before generation 0. Move it closer instead.")
        return (
            tr("Gliders must leave by generation {generation}.", generation=self.max_delay)
            if delay > self.max_delay
            else None
        )

    def first_objection(self, shots: Iterable[Shot]) -> str | None:
        """Why these shots may not be fired together, or None if they may."""
        listed = list(shots)
        objections = (self.objection(shot, listed[:index]) for index, shot in enumerate(listed))
        return next(filter(None, objections), None)


def _allowed_by(zones: Sequence[Zone]) -> tuple[Heading, ...]:
    return tuple(heading for heading in DIAGONALS if any(heading in zone.headings for zone in zones))
