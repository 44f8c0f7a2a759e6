"""Edits of any size that cost nothing to ask for: their work is all done where they are applied."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.common.geometry import Area, Cell
from game.life.board.packed_world import PackedCells
from game.life.universe import Universe
from game.play.held_pattern import HeldPattern
from game.play.session.moves.base import Move
from game.play.session.moves.edits import PasteMode, Stamp
from game.play.session.snapshot import OBJECT_BYTES


class Floating:
    """A moved selection's own cells and those that it covers, kept apart once its move has been applied.

    The board shows the two together, so that whatever saves it loses neither.
    """

    def __init__(self) -> None:
        self.layers: tuple[PackedCells, PackedCells] | None = None  # None where nothing is covered
        self.generation = 0

    def lift(self, world: Universe, area: Area) -> tuple[NDArray[np.uint8], NDArray[np.uint8] | None]:
        """The selection's cells and the covered ones. If the area has changed since, all are its own."""
        shown = world.window(*area)
        if self.layers and self.generation == world.generation:
            own, covered = (layer.unpack() for layer in self.layers)
            if np.array_equal(shown, np.where(own, own, covered)):
                return own, covered
        return shown, None


@dataclass(frozen=True, eq=False)
class Rearrange(Move):
    """A move that lifts a selection from `area`, giving back what it covered, and floats it at `to`.

    On the way its cells are changed by a function, or replaced. With no `to` they are gone.
    """

    extent: Area | None  # of the board that the area was chosen on
    area: Area
    to: Area | None
    change: Callable[[HeldPattern], HeldPattern] | PackedCells | None
    label: str
    before: Floating
    after: Floating = field(default_factory=Floating)
    by_hand = True

    def apply(self, world: Universe) -> Universe:
        """Move the cells, unless an earlier move has changed the board's size."""
        if world.extent != self.extent:
            return world
        cells, covered = self.before.lift(world, self.area)
        world = world.fill(self.area, 0)
        if covered is not None:
            world = world.write(covered, *self.area.corner)
        if self.to is None:
            return world
        if isinstance(self.change, PackedCells):
            cells = self.change.unpack()
        elif self.change:
            cells = self.change(HeldPattern("", cells)).cells
        stamp = Stamp(np.ascontiguousarray(cells), *self.to.corner)
        if (covered := world.window(*self.to)).any():
            self.after.generation = world.generation
            self.after.layers = (
                stamp.pattern,
                PackedCells.of(np.ascontiguousarray(covered), world.rule.two_state),
            )
        return stamp.apply(world)

    @property
    def nbytes(self) -> int:
        """The move with the cells that it keeps."""
        kept = (self.change, *(self.after.layers or ()))
        return 2 * OBJECT_BYTES + sum(len(each.data) for each in kept if isinstance(each, PackedCells))

    @property
    def work(self) -> int:
        """The selection's area."""
        return self.area.cell_count


@dataclass(frozen=True, eq=False)
class DeferredStamp(Move):
    """A `Stamp` whose cells, which must not change, are packed only when it is applied."""

    cells: NDArray[np.uint8]
    corner: Cell
    erase: bool
    label: str
    mode: PasteMode = PasteMode.ADD
    by_hand = True

    @cached_property
    def _stamp(self) -> Stamp:
        return Stamp(np.ascontiguousarray(self.cells), *self.corner, self.erase, self.label, self.mode)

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
