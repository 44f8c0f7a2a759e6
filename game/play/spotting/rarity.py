"""Which of the library's entries can be found, and how often they arise from random soups."""

import csv
from collections.abc import Container
from functools import cache

from game.common.language import tr
from game.life.objects.names import name_of
from game.play import library
from game.play.library import LibraryEntry
from game.play.spotting.sighting import GUN
from game.play.spotting.template_match import CONSTELLATIONS
from game.resources import ASSETS

COUNTS_FILE = ASSETS / "soup-counts.tsv"
ALL_OBJECTS = "*"  # the row that holds the total
# Each tier, with the most objects among which one of its entries turns up once.
_TIERS = ((200, tr("Common")), (5_000, tr("Uncommon")))
_RARE, _UNSEEN = tr("Rare"), tr("Very rare")


@cache
def findable() -> tuple[LibraryEntry, ...]:
    """The entries that a survey can name, the commonest first."""
    entries = (entry for entry in library.catalogue() if _can_be_named(entry))
    return tuple(sorted(entries, key=soup_count, reverse=True))


def soup_count(entry: LibraryEntry) -> int:
    """How many of it our soups gave."""
    return _counts().get(entry.key, 0)


def one_in(entry: LibraryEntry) -> int | None:
    """Among how many objects it turned up once, to two figures; None if it never did."""
    count = soup_count(entry)
    return int(float(f"{_counts()[ALL_OBJECTS] / count:.2g}") + 0.5) if count else None


def tier(entry: LibraryEntry) -> str:
    """How rare it is, in a word or two; empty if it cannot be found."""
    if (odds := one_in(entry)) is None:
        return _UNSEEN if _can_be_named(entry) else ""
    return next((name for most, name in _TIERS if odds <= most), _RARE)


def next_to_find(found: Container[str]) -> LibraryEntry | None:
    """The commonest entry whose key is not among those found."""
    return next((entry for entry in findable() if entry.key not in found), None)


def _can_be_named(entry: LibraryEntry) -> bool:
    return (
        entry.kind == GUN
        or entry.key in CONSTELLATIONS
        or library.find(name_of(entry.apgcode) or "") is entry
    )


@cache
def _counts() -> dict[str, int]:
    with COUNTS_FILE.open(encoding="utf-8", newline="") as file:
        return {row["entry"]: int(row["count"]) for row in csv.DictReader(file, delimiter="\t")}
