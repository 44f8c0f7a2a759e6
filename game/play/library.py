"""The one catalogue behind the pattern library and the field guide.

Each entry is an RLE file in assets/patterns/<kind>/, whose comments hold a sentence and `name = value` facts.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from game.formats import load
from game.life.pattern import Pattern
from game.resources import ASSETS

# Each kind and its heading, in the order shown. The heading also names the kind's folder.
KINDS = {
    "still life": "Still lifes",
    "oscillator": "Oscillators",
    "spaceship": "Spaceships",
    "gun": "Guns",
    "puffer": "Puffers and growth",
    "methuselah": "Methuselahs",
    "seed": "Seeds",
}

_TAGGED_LINE = re.compile(r"^#([NOC]) (.*)$", re.MULTILINE)
_FACT = re.compile(r"([a-z ]+) = (.+)")


@dataclass(frozen=True)
class LibraryEntry:
    """A bundled pattern and what is known of it. A fact that does not apply is "" or None."""

    key: str
    name: str
    kind: str
    sentence: str
    discoverer: str
    year: int | None
    apgcode: str
    period: int | None
    speed: str
    lifespan: int | None
    population: int
    aliases: tuple[str, ...]
    path: Path
    facts: Mapping[str, str] = field(compare=False, repr=False)

    @cached_property
    def pattern(self) -> Pattern:
        """The pattern, parsed on first use."""
        pattern = load(self.path)
        # Every caller shares this array.
        pattern.cells.flags.writeable = False
        return pattern

    @property
    def cells(self) -> np.ndarray:
        """The pattern's cells, read-only."""
        return self.pattern.cells

    @property
    def heading(self) -> tuple[int, int]:
        """The direction of travel, (dx, dy): whatever moves is stored heading right, or down and right."""
        if not self.speed:
            return 0, 0
        return (1, 0) if self.speed.endswith("orthogonal") else (1, 1)

    @property
    def summary(self) -> str:
        """The main facts in a line, such as "Spaceship, period 4, c/4 diagonal"."""
        parts = [self.kind.capitalize()]
        if self.period and self.period > 1:
            parts.append(f"period {self.period}")
        if self.speed:
            parts.append(self.speed)
        if self.lifespan:
            parts.append(f"lifespan {self.lifespan:,}")
        return ", ".join(parts)

    @property
    def credit(self) -> str:
        """Who found it and when, as far as is known, such as "Found by Bill Gosper in 1970"."""
        who = f" by {self.discoverer}" if self.discoverer else ""
        when = f" in {self.year}" if self.year else ""
        return f"Found{who}{when}" if who or when else ""


@cache
def catalogue() -> tuple[LibraryEntry, ...]:
    """Every bundled pattern, by kind and then from the smallest up."""
    entries: list[LibraryEntry] = []
    for kind, heading in KINDS.items():
        folder = ASSETS / "patterns" / heading.lower().replace(" ", "-")
        of_kind = (_read_entry(path, kind) for path in folder.glob("*.rle"))
        entries += sorted(of_kind, key=lambda entry: (entry.population, entry.name))
    return tuple(entries)


def find(name: str) -> LibraryEntry | None:
    """The entry with this key, name or alias. Case, spaces and punctuation do not matter."""
    return _by_name().get(_squeezed(name))


def by_apgcode(code: str) -> LibraryEntry | None:
    """The entry for the object with this canonical apgcode."""
    return _by_apgcode().get(code)


def by_cells(cells: np.ndarray) -> LibraryEntry | None:
    """The entry that has exactly these cropped cells, turned or flipped in any way."""
    population = np.count_nonzero(cells)
    views = [np.rot90(side, turns) for side in (cells, cells[::-1]) for turns in range(4)]
    alike = (entry for entry in catalogue() if entry.population == population)
    return next((entry for entry in alike if any(np.array_equal(entry.cells, view) for view in views)), None)


def search(text: str) -> list[LibraryEntry]:
    """The entries that mention every word of `text`, best match first; all of them for blank text."""
    words = text.casefold().split()
    if not words:
        return list(catalogue())
    exact, squeezed = find(text) or by_apgcode(words[0]), _squeezed(text)

    def named(entry: LibraryEntry) -> bool:
        in_a_name = bool(squeezed) and any(squeezed in _squeezed(name) for name in _names(entry))
        return in_a_name or entry is exact

    matches = [entry for entry in catalogue() if named(entry) or _mentions(entry, words)]
    return sorted(matches, key=lambda entry: (entry is not exact, not named(entry)))


def _mentions(entry: LibraryEntry, words: list[str]) -> bool:
    about = (*_names(entry), KINDS[entry.kind], entry.summary, entry.sentence, entry.credit)
    text = " ".join(about).casefold()
    # A number must match whole, so that "period 3" does not bring up period 30.
    numbers = re.findall(r"\b\d+\b", text)
    return all(word in (numbers if word.isdigit() else text) for word in words)


def _names(entry: LibraryEntry) -> tuple[str, ...]:
    return entry.key, entry.name, *entry.aliases


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _by_name() -> dict[str, LibraryEntry]:
    return {_squeezed(name): entry for entry in catalogue() for name in _names(entry)}


@cache
def _by_apgcode() -> dict[str, LibraryEntry]:
    return {entry.apgcode: entry for entry in catalogue() if entry.apgcode}


def _read_entry(path: Path, kind: str) -> LibraryEntry:
    tagged: dict[str, str] = {}
    facts: dict[str, str] = {}
    for tag, text in _TAGGED_LINE.findall(path.read_text(encoding="utf-8")):
        if fact := _FACT.fullmatch(text):
            facts[fact[1]] = fact[2]
        else:
            tagged[tag] = text

    def number(name: str) -> int | None:
        return int(facts[name]) if name in facts else None

    return LibraryEntry(
        key=path.stem,
        name=tagged["N"],
        kind=kind,
        sentence=tagged["C"],
        discoverer=tagged.get("O", ""),
        year=number("year"),
        apgcode=facts.get("apgcode", ""),
        period=number("period"),
        speed=facts.get("speed", ""),
        lifespan=number("lifespan"),
        population=int(facts["population"]),
        aliases=tuple(facts["also called"].split(", ")) if "also called" in facts else (),
        path=path,
        facts=facts,
    )
