"""The one catalogue behind the pattern library and the field guide.

Each entry is an RLE file in assets/patterns/<kind>/, whose comments hold a sentence and `name = value` facts.
A part for machines is stored with a glider on its way in, so that it shows what it does.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from game.common.language import ENGLISH, Language, Text, joined, tr
from game.formats import load
from game.formats.rule_files.finder import RuleFinder
from game.life.objects import identity
from game.life.pattern import Pattern
from game.resources import ASSETS

# Each kind and its heading, in the order shown.
KINDS = {
    "still life": tr("Still lifes"),
    "oscillator": tr("Oscillators"),
    "spaceship": tr("Spaceships"),
    "gun": tr("Guns"),
    "puffer": tr("Puffers and growth"),
    "methuselah": tr("Methuselahs"),
    "seed": tr("Seeds"),
    "part": tr("Parts for machines"),
    "showpiece": tr("Showpieces"),
}
KIND_NAMES = identity.KIND_NAMES | {
    "gun": tr("Gun"),
    "puffer": tr("Puffer"),
    "methuselah": tr("Methuselah"),
    "seed": tr("Seed"),
    "part": tr("Part"),
    "showpiece": tr("Showpiece"),
}
_FOLDERS = (
    "still-lifes",
    "oscillators",
    "spaceships",
    "guns",
    "puffers-and-growth",
    "methuselahs",
    "seeds",
    "parts",
    "showpieces",
)
# Whatever moves is stored heading right, or down and right.
_HEADINGS = {"": (0, 0), "orthogonal": (1, 0), "diagonal": (1, 1), "oblique": (1, 1)}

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
    heading: tuple[int, int]  # the direction of travel, (dx, dy)
    lifespan: int | None
    population: int
    aliases: tuple[str, ...]
    path: Path
    facts: Mapping[str, str] = field(compare=False, repr=False)

    @cached_property
    def pattern(self) -> Pattern:
        """The pattern, parsed on first use."""
        # No rule file is needed, and looking for Golly's would take as long as the reading.
        pattern = load(self.path, rules=RuleFinder())
        # Every caller shares this array.
        pattern.cells.flags.writeable = False
        return pattern

    @property
    def cells(self) -> np.ndarray:
        """The pattern's cells, read-only."""
        return self.pattern.cells

    @property
    def summary(self) -> str:
        """The main facts in a line, such as "Spaceship, period 4, c/4 diagonal"."""
        period = tr("period {period:,}", period=self.period) if self.period and self.period > 1 else ""
        lifespan = tr("lifespan {lifespan:,}", lifespan=self.lifespan) if self.lifespan else ""
        return joined(", ", filter(None, (KIND_NAMES[self.kind], period, self.speed, lifespan)))

    @property
    def credit(self) -> str:
        """Who found it and when, as far as is known, such as "Found by Bill Gosper in 1970"."""
        return self.credit_in(tr("Found by {who} in {year}"), tr("Found by {who}"), tr("Found in {year}"))

    def credit_in(self, both: Text, only_who: Text, only_year: Text) -> str:
        """The credit in whichever of these wordings fits what is known."""
        if not self.discoverer:
            return only_year.format(year=self.year) if self.year else ""
        return (both if self.year else only_who).format(who=self.discoverer, year=self.year)


@cache
def catalogue() -> tuple[LibraryEntry, ...]:
    """Every bundled pattern, by kind and then from the smallest up."""
    entries: list[LibraryEntry] = []
    for kind, folder in zip(KINDS, _FOLDERS, strict=True):
        of_kind = (_read_entry(path, kind) for path in (ASSETS / "patterns" / folder).glob("*.rle"))
        entries += sorted(of_kind, key=lambda entry: (entry.population, entry.name))
    return tuple(entries)


def find(name: str) -> LibraryEntry | None:
    """The entry with this key, name or alias. Case, spaces and punctuation do not matter."""
    return _by_name().get(_squeezed(name))


def find_for_file(name: str) -> LibraryEntry | None:
    """The entry that stands in for a missing file of that name, which must have no folder in it."""
    if re.fullmatch("[a-z0-9-]{1,99}", name):  # A key needs its own file read, and not the whole catalogue.
        for kind, folder in zip(KINDS, _FOLDERS, strict=True):
            if (path := ASSETS / "patterns" / folder / f"{name}.rle").is_file():
                return _read_entry(path, kind)
    return find(name) if Path(name).name == name else None


def by_apgcode(code: str) -> LibraryEntry | None:
    """The entry for the object with this canonical apgcode."""
    return _by_apgcode().get(code)


def by_cells(cells: np.ndarray) -> LibraryEntry | None:
    """The entry that has exactly these cropped cells, turned or flipped in any way."""
    population = np.count_nonzero(cells)
    views = [np.rot90(side, turns) for side in (cells, cells[::-1]) for turns in range(4)]
    alike = (entry for entry in catalogue() if entry.population == population)
    return next((entry for entry in alike if any(np.array_equal(entry.cells, view) for view in views)), None)


def search(text: str, language: Language = ENGLISH) -> list[LibraryEntry]:
    """The entries that mention every word of `text`, in English or `language`, best match first."""
    words = text.casefold().split()
    if not words:
        return list(catalogue())
    exact, squeezed = find(text) or by_apgcode(words[0]), _squeezed(text)

    def named(entry: LibraryEntry) -> bool:
        names = (*_names(entry), language(entry.name))
        return entry is exact or (bool(squeezed) and any(squeezed in _squeezed(name) for name in names))

    def is_exact(entry: LibraryEntry) -> bool:
        return entry is exact or _squeezed(language(entry.name)) == squeezed

    matches = [entry for entry in catalogue() if named(entry) or _mentions(entry, words, language)]
    return sorted(matches, key=lambda entry: (not is_exact(entry), not named(entry)))


def _mentions(entry: LibraryEntry, words: list[str], language: Language) -> bool:
    about = (*_names(entry), KINDS[entry.kind], entry.summary, entry.sentence, entry.credit)
    text = " ".join((*about, *map(language, about))).casefold()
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

    speed, _, direction = facts.get("speed", "").partition(" ")
    return LibraryEntry(
        key=path.stem,
        name=tr(tagged["N"]),
        kind=kind,
        sentence=tr(tagged["C"]),
        discoverer=joined(joined("", (" ", tr("and"), " ")), tagged.get("O", "").split(" and ")),
        year=number("year"),
        apgcode=facts.get("apgcode", ""),
        period=number("period"),
        speed=speed and identity.SPEEDS[direction].format(speed=speed),
        heading=_HEADINGS[direction],
        lifespan=number("lifespan"),
        population=int(facts["population"]),
        aliases=tuple(facts["also called"].split(", ")) if "also called" in facts else (),
        path=path,
        facts=facts,
    )
