"""Find the sets of a board's cells that would repeat if they were alone on the plane."""

from typing import NamedTuple

import numpy as np

from game.life.objects.cells import ROW, Area, by_label
from game.life.objects.lineage import Lineage
from game.life.objects.meter import SLICE
from game.life.objects.plane import Plane

_MARGIN = 32  # room beyond a dead wall, so that an object beside it shows what it is
_FIRST_GENERATIONS = 4  # followed whatever the effort
_SPARE_TICKS = 12  # time for a small ship's body to grow its sparks again and repeat
_REACHES = (2, 4)


class Claims(NamedTuple):
    """For each cell, the repeating set that it is in."""

    cells: np.ndarray
    height: int  # of a wrapped board; 0 when nothing wraps
    width: int
    owners: np.ndarray  # the set's number, or 0
    sizes: np.ndarray  # the set's population
    moving: np.ndarray
    unwrapped: np.ndarray  # the cell's place once its set is in one piece, perhaps beyond an edge
    serial: np.ndarray  # holds the last number given out


def search(area: Area, plane: Plane, max_period: int, effort: int) -> Claims:
    """Claim the largest repeating sets. A set may still be several objects, or about to be destroyed."""
    finder = _Search(area, plane, max_period, effort)
    claims = finder.claims
    start = plane.meter.spent
    finder.try_lineages(np.ones(len(area.cells), bool))
    if claims.moving.any() and plane.meter.spent - start < 2 * effort:
        # A ship may have struck an oscillator before all of its pieces had shown that they belong together.
        finder.try_lineages(~claims.moving)
    finder.try_clusters()
    broken = np.bincount(claims.owners)[claims.owners] != claims.sizes
    claims.owners[broken] = claims.moving[broken] = 0
    return claims


class _Search:
    """Ways of guessing which cells make an object. A guess counts only once it has been run and repeats."""

    def __init__(self, area: Area, plane: Plane, max_period: int, effort: int) -> None:
        self._plane, self._max_period, self._effort = plane, max_period, effort
        margin = 0 if area.wrap else _MARGIN
        self._area = Area(
            area.cells + margin * (ROW + 1), area.height + 2 * margin, area.width + 2 * margin, area.wrap
        )
        count = len(area.cells)
        self.claims = Claims(
            cells=area.cells,
            height=area.height if area.wrap else 0,
            width=area.width if area.wrap else 0,
            owners=np.zeros(count, np.int32),
            sizes=np.zeros(count, np.int32),
            moving=np.zeros(count, bool),
            unwrapped=np.zeros(count, np.int64),
            serial=np.zeros(1, np.int32),
        )

    def try_lineages(self, chosen: np.ndarray) -> None:
        """Try the groups of chosen cells that have affected each other by generation 0, 2, 4, 8 and so on."""
        indices, meter = np.flatnonzero(chosen), self._plane.meter
        lineage = Lineage(self._area.only(chosen), self._plane)
        lineage.link(1)
        for generation in range(0, _FIRST_GENERATIONS + 1, 2):
            lineage.follow(generation)
            self._try_lineage(lineage, indices)
        stop = meter.spent + self._effort
        while lineage.generation < self._max_period and not lineage.quiet and meter.spent < stop:
            lineage.follow(min(2 * lineage.generation, self._max_period), stop - meter.spent)
            self._try_lineage(lineage, indices)

    def try_clusters(self) -> None:
        """Try what lies close to each unclaimed cell: it may be a large ship that is about to collide."""
        for reach in _REACHES:
            loose = self.claims.owners == 0
            if not 0 < np.count_nonzero(loose) * 16 * _SPARE_TICKS <= self._effort:
                return
            lineage = Lineage(self._area, self._plane)
            lineage.link(reach)
            groups = lineage.groups()
            groups *= np.bincount(groups, loose)[groups] > 0
            affordable = self._effort // (8 * int(np.count_nonzero(groups)))
            self._try(groups, min(affordable, self._max_period) + _SPARE_TICKS)

    def _try_lineage(self, lineage: Lineage, indices: np.ndarray) -> None:
        groups = np.zeros(len(self.claims.cells), np.int32)
        groups[indices] = indices[lineage.groups() - 1] + 1
        self._try(groups, min(2 * lineage.generation, self._max_period) + _SPARE_TICKS)

    def _try(self, groups: np.ndarray, ticks: int) -> None:
        """Run each group alone, unless it is within one claim already or would cost too much."""
        from game.life.objects.search_kernel import try_groups

        owners = self.claims.owners
        unexplained = np.bincount(groups, (owners == 0) | (owners != owners[groups - 1])) > 0
        affordable = np.bincount(groups) <= self._effort // (2 * ticks)
        order, starts = by_label(groups * (unexplained & affordable)[groups])
        while len(starts) > 1:
            tried, spent = try_groups(self.claims, order, starts, self._plane.tables, ticks, SLICE)
            starts = starts[tried:]
            self._plane.meter.spend(spent)
