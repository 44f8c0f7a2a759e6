"""Edits of any size that cost nothing to ask for: their work is all done where they are applied."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.life.world import World
from game.play.held_pattern import HeldPattern
from game.play.session.moves.base import Move
from game.play.session.moves.edits import Fill, Stamp
from game.play.session.moves.placing import Area


@dataclass(frozen=True)
class Rearrange(Move):
    """A move that lifts the cells of an area, perhaps turns them, and puts them down at `corner`."""

    board: tuple[int, int]  # the height and width that the area was chosen on
    area: Area
    corner: tuple[int, int]
    turn: Callable[[HeldPattern], HeldPattern] | None
    label: str
    by_hand = True

    def apply(self, world: World) -> World:
        """Move the cells, unless an earlier move has changed the board's size."""
        if world.cells.shape != self.board:
            return world
        top, left, height, width = self.area
        lifted = HeldPattern("", world.cells[top : top + height, left : left + width])
        cells = np.ascontiguousarray((self.turn(lifted) if self.turn else lifted).cells)
        return Stamp(cells, *self.corner).apply(Fill(0, self.area).apply(world))


@dataclass(frozen=True, eq=False)
class DeferredStamp(Move):
    """A `Stamp` whose cells, which must not change, are packed only when it is applied."""

    cells: NDArray[np.uint8]
    corner: tuple[int, int]
    erase: bool
    label: str
    by_hand = True

    @cached_property
    def _stamp(self) -> Stamp:
        return Stamp(np.ascontiguousarray(self.cells), *self.corner, self.erase, self.label)

    def apply(self, world: World) -> World:
        """Place or erase the cells."""
        return self._stamp.apply(world)

    @property
    def extent(self) -> int:
        """The pattern's area."""
        return self.cells.size

    def packed(self) -> Stamp:
        """The plain stamp."""
        return self._stamp
