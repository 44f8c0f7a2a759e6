"""The answer of `identify`, and its wording."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import gcd

from game.common.language import joined, ngettext, numeral, tr

STILL_LIFE, OSCILLATOR, SPACESHIP = "still life", "oscillator", "spaceship"
EMPTY, DIES, FILLS, SETTLES, NO_REPEAT = "empty", "dies", "fills", "settles", "no repeat"
KIND_NAMES = {STILL_LIFE: tr("Still life"), OSCILLATOR: tr("Oscillator"), SPACESHIP: tr("Spaceship")}
GUN, PUFFER, RAKE = "gun", "puffer", "rake"
EMITTER_NAMES = {GUN: tr("Gun"), PUFFER: tr("Puffer"), RAKE: tr("Rake")}
_KINDS_IN_A_SENTENCE = {
    STILL_LIFE: tr("still life"),
    OSCILLATOR: tr("oscillator"),
    SPACESHIP: tr("spaceship"),
}
SPEEDS = {
    # Translators: a spaceship's speed, such as c/4, and the direction in which it travels.
    "orthogonal": tr("{speed} orthogonal"),
    "diagonal": tr("{speed} diagonal"),
    "oblique": tr("{speed} oblique"),
}


@dataclass(frozen=True)
class Emission:
    """One kind of object that an emitter gives off, and how many in each period."""

    apgcode: str
    name: str | None
    count: int


@dataclass(frozen=True)
class Emitter:
    """An engine that keeps giving off objects. A gun stays put, a puffer moves, a rake leaves only ships."""

    kind: str
    period: int
    dx: int
    dy: int
    emits: tuple[Emission, ...]  # the commonest first

    @property
    def speed(self) -> str | None:
        """A puffer's or rake's speed, written as a spaceship's is."""
        return speed_text(self.dx, self.dy, self.period)

    @property
    def output(self) -> str:
        """What it gives off in a period, such as "4 × Block, 1 × Glider"."""
        parts = ((numeral(each.count), tr(each.name) if each.name else each.apgcode) for each in self.emits)
        return joined(", ", (joined(" × ", part) for part in parts))

    def describe(self) -> str:
        """One line for a person, such as "Gun, period 30; each period it emits 1 × Glider"."""
        facts = EMITTER_NAMES[self.kind], tr("period {period:,}", period=self.period), self.speed
        return tr(
            "{facts}; each period it emits {objects}",
            facts=joined(", ", filter(None, facts)),
            objects=self.output,
        )


@dataclass(frozen=True)
class Identity:
    """The answer of `identify`. Only a still life, oscillator or spaceship has a period and an apgcode."""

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
    emitter: Emitter | None = None  # with no repeat, the gun, puffer or rake that it is or becomes

    @property
    def speed(self) -> str | None:
        """A spaceship's speed, such as "c/4 diagonal" or "(2,1)c/6 oblique"."""
        return speed_text(self.dx, self.dy, self.period)

    def describe(self) -> str:
        """One line for a person, such as "Glider: spaceship, period 4, c/4 diagonal"."""
        fields = {"when": numeral(self.generation), "cells": _cells(self.population)}
        if self.kind == EMPTY:
            text = tr("Empty: there are no live cells")
        elif self.kind == DIES:
            text = tr("Dies at generation {when}")
        elif self.kind == FILLS:
            text = tr("Fills the plane at generation 1, for good: the rule has both B0 and S8")
        elif self.kind == NO_REPEAT:
            return ngettext(
                "No repeat within the limit: {cells} after {when} generation",
                "No repeat within the limit: {cells} after {when} generations",
                self.generation,
                **fields,
            )
        elif self.kind != SETTLES and not self.name:
            return self._facts(KIND_NAMES)
        elif self.kind == SETTLES and self.becomes is None:
            return ngettext(
                "Settles at generation {when} with {cells}, including {count:,} escaping spaceship",
                "Settles at generation {when} with {cells}, including {count:,} escaping spaceships",
                self.escaping,
                **fields,
            )
        else:
            what = self.becomes or self
            fields |= {"name": tr(what.name or ""), "facts": what._facts(_KINDS_IN_A_SENTENCE)}
            if what is self:
                text = tr("{name}: {facts}")
            elif what.name:
                text = tr("Settles at generation {when} into {name} ({facts})")
            else:
                text = tr("Settles at generation {when}: {facts}")
        return text.format(**fields)

    def _facts(self, kinds: Mapping[str, str]) -> str:
        period = tr("period {period:,}", period=self.period)
        size = _cells(self.population) if self.kind == STILL_LIFE else period
        return joined(", ", filter(None, (kinds[self.kind], size, self.speed)))


def _cells(count: int) -> str:
    return ngettext("{count:,} cell", "{count:,} cells", count)


def speed_text(dx: int, dy: int, period: int | None) -> str | None:
    """The speed of what moves so far in a period, or None if it stays in place."""
    minor, major = sorted((abs(dx), abs(dy)))
    if not major or period is None:
        return None
    common = gcd(major, minor, period)
    major, minor, period = major // common, minor // common, period // common
    light = "c" if period == 1 else f"c/{period}"
    if 0 < minor < major:
        return SPEEDS["oblique"].format(speed=f"({major},{minor}){light}")
    return SPEEDS["diagonal" if minor else "orthogonal"].format(speed=f"{major if major > 1 else ''}{light}")


def kind_and_prefix(moves: bool, period: int, population: int) -> tuple[str, str]:
    """The kind of an object, and the start of its apgcode."""
    if moves:
        return SPACESHIP, f"xq{period}"
    return (OSCILLATOR, f"xp{period}") if period > 1 else (STILL_LIFE, f"xs{population}")
