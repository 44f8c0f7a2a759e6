"""What `identify` answers, and how it is put into words."""

from dataclasses import dataclass
from math import gcd

from game.life.objects.canonical import canonical_spelling
from game.life.objects.cell_list import unpack
from game.life.objects.names import name_of
from game.life.objects.sparse import Cycle
from game.life.rules import LIFE

STILL_LIFE, OSCILLATOR, SPACESHIP = "still life", "oscillator", "spaceship"
EMPTY, DIES, FILLS, SETTLES, NO_REPEAT = "empty", "dies", "fills", "settles", "no repeat"


@dataclass(frozen=True)
class Identity:
    """What a pattern is. Only a still life, oscillator or spaceship has a period and an apgcode."""

    kind: str
    period: int | None = None
    dx: int = 0  # columns to the right in one period
    dy: int = 0  # rows down in one period
    apgcode: str | None = None
    name: str | None = None
    generation: int = 0  # when it dies, fills the plane or settles; with no repeat, how far it was run
    population: int = 0  # at that generation
    becomes: "Identity | None" = None  # what it settles into, when that repeats as a whole
    escaping: int = 0  # otherwise, how many ships fly away

    @property
    def speed(self) -> str | None:
        """A spaceship's speed, such as "c/4 diagonal" or "(2,1)c/6 oblique"."""
        minor, major = sorted((abs(self.dx), abs(self.dy)))
        if not major or self.period is None:
            return None
        common = gcd(major, minor, self.period)
        major, minor, period = major // common, minor // common, self.period // common
        light = "c" if period == 1 else f"c/{period}"
        if 0 < minor < major:
            return f"({major},{minor}){light} oblique"
        return f"{major if major > 1 else ''}{light} {'diagonal' if minor else 'orthogonal'}"

    def describe(self) -> str:
        """One line for a person, such as "Glider: spaceship, period 4, c/4 diagonal"."""
        cells = counted(self.population, "cell")
        if self.kind == EMPTY:
            return "Empty: there are no live cells"
        if self.kind == DIES:
            return f"Dies at generation {self.generation:,}"
        if self.kind == FILLS:
            return "Fills the plane at generation 1, for good: the rule has both B0 and S8"
        if self.kind == NO_REPEAT:
            return f"No repeat within the limit: {cells} after {counted(self.generation, 'generation')}"
        if self.kind == SETTLES:
            start = f"Settles at generation {self.generation:,}"
            if self.becomes is None:
                return f"{start} with {cells}, including {counted(self.escaping, 'escaping spaceship')}"
            facts = self.becomes._facts()
            return f"{start} into {self.becomes.name} ({facts})" if self.becomes.name else f"{start}: {facts}"
        facts = self._facts()
        return f"{self.name}: {facts}" if self.name else facts[0].upper() + facts[1:]

    def _facts(self) -> str:
        size = counted(self.population, "cell") if self.kind == STILL_LIFE else f"period {self.period:,}"
        return ", ".join(filter(None, (self.kind, size, self.speed)))


def identity_of(cycle: Cycle) -> Identity:
    """The identity of a cycle, which takes a pass over every phase."""
    period, population = cycle.period * cycle.plane.generations_per_tick, len(cycle.cells)
    if cycle.shift:
        kind, prefix = SPACESHIP, f"xq{period}"
    elif period > 1:
        kind, prefix = OSCILLATOR, f"xp{period}"
    else:
        kind, prefix = STILL_LIFE, f"xs{population}"
    code = f"{prefix}_{canonical_spelling(cycle.phases(), cycle.plane.meter)}"
    dy, dx = unpack(cycle.shift)
    name = name_of(code) if cycle.plane.rule == LIFE else None
    return Identity(kind, period, dx, dy, code, name, population=population)


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 cell" or "1,103 cells"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
