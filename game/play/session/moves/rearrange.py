"""Edits of any size that cost nothing to ask for: their work is all done where they are applied."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.common.geometry import Area, Cell
from game.life.universe import Universe
from game.play.held_pattern import HeldPattern
from game.play.session.moves.base import Move
from game.play.session.moves.edits import Fill, Stamp


@dataclass(frozen=True)
class Rearrange(Move):
    """A move that lifts the cells of an area, perhaps turns them, and puts them down at `corner`."""

    extent: Area | None  # of the board that the area was chosen on
    area: Area
    corner: Cell
    turn: Callable[[HeldPattern], HeldPattern] | None
    label: str
    by_hand = True

    def apply(self, world: Universe) -> Universe:
        """Move the cells, unless an earlier move has changed the board's size."""
        if world.extent != self.extent:
            return world
        lifted = HeldPattern("", world.window(*self.area))
        cells = np.ascontiguousarray((self.turn(lifted) if self.turn else lifted).cells)
        return Stamp(cells, *self.corner).apply(Fill(0, self.area).apply(world))


@dataclass(frozen=True, eq=False)
class DeferredStamp(Move):
    """A `Stamp` whose cells, which must not change, are packed only when it is applied."""

    cells: NDArray[np.uint8]
    corner: Cell
    erase: bool
    label: str
    by_hand = True

    @cached_property
    def _stamp(self) -> Stamp:
        return Stamp(np.ascontiguousarray(self.cells), *self.corner, self.erase, self.label)

    def apply(self, world: Universe) -> Universe:
        """Place or erase the cells."""
        return self._stamp.apply(world)

    @property
    def work(self) -> int:
        """The pattern's area."""
        return self.cells.size

    def packed(self) -> Stamp:
        """The plain stamp."""
        return self._stamp
