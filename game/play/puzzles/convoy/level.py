"""What a level is made of, and which shots it allows. Rows and columns count from 0 in the field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from math import dist

import numpy as np

from game.play.puzzles.convoy.shapes import (
    DIAGONALS,
    PERIOD,
    Cell,
    Cells,
    Heading,
    bounds,
    cornered,
    glider_phases,
    shifted,
    ship_phases,
)
from game.play.puzzles.wording import Message

LAUNCH_CLEARANCE = 3
"""Nothing may be alive this near to a glider's centre when it is launched."""

MAX_PERIOD = 120
"""A board that repeats more slowly than this may not count as settled."""


class Goal(StrEnum):
    """The state in which the board must end."""

    STABLE = "stable"
    EMPTY = "empty"
    SILENCE = "silence"


@dataclass(frozen=True)
class Shot:
    """A glider that appears at generation `delay`, with its centre on (row, column)."""

    row: int
    column: int
    heading: Heading
    delay: int = 0

    def cells(self, generation: int | None = None) -> Cells:
        """Its cells at launch, or at a generation of undisturbed flight; none before the launch."""
        if generation is not None and generation < self.delay:
            return frozenset()
        cells, phase = divmod(0 if generation is None else generation - self.delay, PERIOD)
        down, right = self.heading.value
        return shifted(
            glider_phases(self.heading)[phase], self.row + cells * down, self.column + cells * right
        )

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
    def cells(self) -> Cells:
        """Its cells at generation 0."""
        return cornered(ship_phases(self.kind, self.heading)[self.phase], self.row, self.column)

    @cached_property
    def centre(self) -> Cell:
        """The cell that stands for it: on the middle of its lane, which is wider than any one phase."""
        phases = ship_phases(self.kind, self.heading)
        top, left, bottom, right = bounds(frozenset().union(*phases))
        own_top, own_left, own_bottom, own_right = bounds(phases[self.phase])
        if self.heading.value[0]:
            top, bottom = own_top, own_bottom
        else:
            left, right = own_left, own_right
        return self.row + (top + bottom) // 2 - own_top, self.column + (left + right) // 2 - own_left


@dataclass(frozen=True)
class Structure:
    """A still life or an oscillator on the field."""

    phases: tuple[Cells, ...]
    protected: bool = False

    @cached_property
    def footprint(self) -> Cells:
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
        return min(max(row, self.rows[0]), self.rows[-1]), min(max(column, self.columns[0]), self.columns[-1])


@dataclass(frozen=True)
class Par:
    """The scores that each earn a star."""

    gliders: int
    generations: int


@dataclass(frozen=True)
class Level:
    """One puzzle. `key` names it in commands and translations."""

    key: str
    name: str
    brief: str
    goal: Goal
    width: int
    height: int
    budget: int
    zones: tuple[Zone, ...]
    ships: tuple[Ship, ...] = ()
    guns: tuple[Cells, ...] = ()
    structures: tuple[Structure, ...] = ()
    time_limit: int = 400
    max_delay: int = 60
    # Generations shown after a ghost's first contact; None shows the full outcome.
    look_ahead: int | None = None
    # A lesson is meant to be won by almost any hit.
    lesson: bool = False
    # Both are missing until the author has run the search.
    par: Par | None = None
    solutions: tuple[tuple[Shot, ...], ...] = ()

    @property
    def task(self) -> Message:
        """The goal in words."""
        return Message(f"goal_{self.goal}")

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
    def protected(self) -> Cells:
        """The cells that must not be disturbed."""
        return frozenset().union(*(each.footprint for each in self.structures if each.protected))

    @property
    def headings(self) -> tuple[Heading, ...]:
        """The headings, clockwise, that any zone allows."""
        return _allowed_by(self.zones)

    def contains(self, row: int, column: int) -> bool:
        """Whether that cell is in the field."""
        return 0 <= row < self.height and 0 <= column < self.width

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

    def objection(self, shot: Shot, others: Sequence[Shot] = ()) -> Message | None:
        """Why the shot may not be added to the others, or None if it may."""
        headings = self.headings_at(shot.row, shot.column)
        if len(others) >= self.budget:
            return Message("refused_budget")
        if not headings:
            return Message("refused_zone")
        if shot.heading not in headings:
            return Message("refused_heading")
        if any(shot.crowds(other) for other in others):
            return Message("refused_crowded")
        return self.lateness(shot.delay)

    def lateness(self, delay: int) -> Message | None:
        """Why no glider may leave at that generation, or None if one may."""
        if delay < 0:
            return Message("refused_early")
        return Message("refused_late", {"generation": self.max_delay}) if delay > self.max_delay else None

    def first_objection(self, shots: Iterable[Shot]) -> Message | None:
        """Why these shots may not be fired together, or None if they may."""
        listed = list(shots)
        objections = (self.objection(shot, listed[:index]) for index, shot in enumerate(listed))
        return next(filter(None, objections), None)


def _allowed_by(zones: Sequence[Zone]) -> tuple[Heading, ...]:
    return tuple(heading for heading in DIAGONALS if any(heading in zone.headings for zone in zones))
