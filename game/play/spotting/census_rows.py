"""A board's census as rows to be shown."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.common.geometry import Area
from game.common.language import ngettext, tr
from game.common.progress import Report
from game.life.objects.apgcode import decode_states
from game.life.objects.census import BRIEF, QUICK, THOROUGH, UNSETTLED, census_of, find_objects
from game.life.objects.islands import placed_islands
from game.life.objects.kernels import KERNELS
from game.life.objects.names import name_of
from game.life.objects.split import Cache
from game.life.rules import LIFE
from game.life.universe import Universe
from game.play.spotting.memory import within_memory

_MARGIN = 32  # round an island, so that nothing in it meets a wall


@dataclass(frozen=True, eq=False)
class CensusRow:
    """One kind of object, with how many there are of it."""

    apgcode: str
    name: str
    count: int

    @cached_property
    def cells(self) -> np.ndarray:
        """Its picture."""
        return decode_states(self.apgcode)


@dataclass(frozen=True)
class CensusRows:
    """A census, the commonest first. One that is not thorough may take a long period for turmoil."""

    rows: list[CensusRow]
    unsettled: int  # regions
    generation: int
    thorough: bool

    @property
    def total(self) -> int:
        """The number of objects."""
        return sum(row.count for row in self.rows)


def census_rows(world: Universe, thorough: bool, report: Report) -> CensusRows:
    """Count the objects on the whole board or plane."""
    effort = THOROUGH if thorough else QUICK if KERNELS.choose() else BRIEF
    counts = census_of(world, effort, within_memory(report))
    unsettled = counts.pop(UNSETTLED, 0)
    rows = [CensusRow(code, _name(code, world), count) for code, count in counts.items()]
    rows.sort(key=lambda row: (-row.count, row.name, row.apgcode))
    return CensusRows(rows, unsettled, world.generation, thorough)


def places_of(world: Universe, apgcode: str, report: Report) -> list[Area]:
    """Where each object of one kind is, in reading order. One across a wrapped edge is cut at that edge."""
    effort, report, extent = THOROUGH if KERNELS.choose() else BRIEF, within_memory(report), world.extent
    cache: Cache = {}
    parts = [(extent, world.window(*extent))] if extent else placed_islands(world, _MARGIN, report)
    return sorted(
        Area(each.top, each.left, *each.cells.shape).moved(*area.corner) & area
        for area, cells in parts
        for each in find_objects(cells, world.rule, world.wrap, effort=effort, cache=cache, progress=report)
        if each.apgcode == apgcode
    )


def _name(code: str, world: Universe) -> str:
    if world.rule == LIFE and (name := name_of(code)):
        return tr(name)
    number = int(code[2:].partition("_")[0])
    if code.startswith("xs"):
        return ngettext("Still life, {count} cell", "Still life, {count} cells", number)
    text = tr("Oscillator, period {period}") if code.startswith("xp") else tr("Spaceship, period {period}")
    return text.format(period=number)
