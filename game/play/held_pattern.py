"""Cells in the hand: lines between cells, and templates that turn and flip."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.life.objects.identify import identify
from game.life.rules import Rule

_LARGEST_SHIP = 128 * 128
_LONGEST_PERIOD = 128


def line_between(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells from `start` to `end`, both included, each touching the next."""
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    rows, columns = np.linspace(start, end, count).round().astype(int).T
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class HeldPattern:
    """Named cells, and the way they will fly as (dx, dy)."""

    name: str
    cells: NDArray[np.uint8]
    heading: tuple[int, int] = (0, 0)

    def rotated(self) -> "HeldPattern":
        """A quarter turn clockwise."""
        dx, dy = self.heading
        return replace(self, cells=np.rot90(self.cells, -1), heading=(-dy, dx))

    def mirrored(self) -> "HeldPattern":
        """Left and right swapped."""
        dx, dy = self.heading
        return replace(self, cells=self.cells[:, ::-1], heading=(-dx, dy))

    def upended(self) -> "HeldPattern":
        """Top and bottom swapped."""
        dx, dy = self.heading
        return replace(self, cells=self.cells[::-1], heading=(dx, -dy))


def heading_of(cells: NDArray[np.uint8], rule: Rule) -> tuple[int, int]:
    """Which way a small spaceship flies, else (0, 0). It runs the pattern, so it can be slow."""
    if not 0 < cells.size <= _LARGEST_SHIP or rule.states > 2 or rule.dimensions != 2 or 0 in rule.birth:
        return 0, 0
    identity = identify(cells.clip(max=1), rule, max_generations=_LONGEST_PERIOD)
    return identity.dx or 0, identity.dy or 0
