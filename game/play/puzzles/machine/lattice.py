"""The lattice of diagonal lanes on which a machine is built, and the gliders that fly along it.

A spot is a (row, column) whose sum is even, and lanes join diagonal neighbours. The lanes of the four
headings are turned copies of one another, so a part that works for one heading works for all.
"""

from collections.abc import Iterable
from functools import cache

from game.common.geometry import Cell
from game.play.puzzles.shapes import PERIOD, CellSet, Heading, glider_phases, shifted

Spot = tuple[int, int]

PITCH = 15
"""Cells from one row or column of spots to the next."""

HOP = PITCH * PERIOD
"""Generations from one spot to the next: two periods of a Gosper gun, whose timing is so the same at all."""

CLOCKWISE = (Heading.SOUTH_EAST, Heading.SOUTH_WEST, Heading.NORTH_WEST, Heading.NORTH_EAST)


def turned(heading: Heading, turns: int) -> Heading:
    """The heading after so many right turns."""
    return CLOCKWISE[(CLOCKWISE.index(heading) + turns) % 4]


def facing(cells: Iterable[Cell], heading: Heading) -> CellSet:
    """Cells that were laid out for the south-east, turned about (0, 0) to face a heading."""
    for _ in range(CLOCKWISE.index(heading)):
        cells = [(column, -row) for row, column in cells]
    return frozenset(cells)


def ahead(spot: Spot, heading: Heading, hops: int = 1) -> Spot:
    """The spot so many hops along a heading."""
    return spot[0] + hops * heading.value[0], spot[1] + hops * heading.value[1]


def cell_of(spot: Spot) -> Cell:
    """The cell at a spot."""
    return spot[0] * PITCH, spot[1] * PITCH


def glider(heading: Heading, time: int) -> CellSet:
    """The glider that passes (0, 0) at time 0."""
    distance, phase = divmod(time, PERIOD)
    return facing(shifted(glider_phases(Heading.SOUTH_EAST)[phase], distance, distance), heading)


@cache
def track(heading: Heading, start: int = 0, end: int = HOP) -> CellSet:
    """Every cell that such a glider uses between two times: by default, on its hop to the next spot."""
    return frozenset().union(*(glider(heading, time) for time in range(start, end + 1)))
