"""A pattern that is being placed, which turns and flips."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.common.geometry import Cell
from game.life.objects.identify import identify
from game.life.rules import Rule

_LARGEST_SHIP = 128 * 128
_LONGEST_PERIOD = 128


@dataclass(frozen=True, eq=False)
class HeldPattern:
    """A pattern that is being placed, with its name and the way it will fly as (dx, dy)."""

    name: str
    cells: NDArray[np.uint8]
    heading: tuple[int, int] = (0, 0)
    # The cells that it was advanced from, and by how many generations.
    origin: NDArray[np.uint8] | None = None
    phase: int = 0
    # How far that has taken it from being centred on the pointer.
    drift: Cell = (0, 0)

    def _turned(self, turn: Callable[[np.ndarray], np.ndarray], heading: Cell, drift: Cell) -> "HeldPattern":
        origin = None if self.origin is None else turn(self.origin)
        return replace(self, cells=turn(self.cells), heading=heading, origin=origin, drift=drift)

    def rotated(self) -> "HeldPattern":
        """A quarter turn clockwise."""
        (dx, dy), (down, across) = self.heading, self.drift
        return self._turned(lambda cells: np.rot90(cells, -1), (-dy, dx), (across, -down))

    def mirrored(self) -> "HeldPattern":
        """Left and right swapped."""
        (dx, dy), (down, across) = self.heading, self.drift
        return self._turned(np.fliplr, (-dx, dy), (down, -across))

    def upended(self) -> "HeldPattern":
        """Top and bottom swapped."""
        (dx, dy), (down, across) = self.heading, self.drift
        return self._turned(np.flipud, (dx, -dy), (-down, across))


def heading_of(cells: NDArray[np.uint8], rule: Rule) -> tuple[int, int]:
    """Which way a small spaceship flies, else (0, 0). It runs the pattern, so it can be slow."""
    if not 0 < cells.size <= _LARGEST_SHIP or not rule.has_objects:
        return 0, 0
    identity = identify(cells.clip(max=1), rule, max_generations=_LONGEST_PERIOD)
    return identity.dx or 0, identity.dy or 0
