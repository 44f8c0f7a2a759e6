"""Moves that draw figures, and that change the cells in or around an area."""

from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, Cell, whole_numbers
from game.common.language import pgettext, tr
from game.life.universe import Universe
from game.play.editing.brush import Brush
from game.play.editing.figures import Figure, Points, bridged
from game.play.editing.flood import flooded
from game.play.session.moves.base import Move
from game.play.session.moves.edits import Paint, Refill, allowed_state, rewritten

_FAR = 1 << 60


def _exactly_moved(places: np.ndarray, by: int) -> np.ndarray:
    return places + by if abs(by) < _FAR else whole_numbers(places.astype(object) + by)


@dataclass(frozen=True)
class DrawFigure(Move):
    """A move that draws a figure between two cells with a brush."""

    figure: Figure
    start: Cell
    end: Cell
    brush: Brush
    state: int
    label: str
    by_hand = True

    def images(self, step: int = 1) -> list[tuple[Cell, Points]]:
        """For each mirror image, a cell and the cells from there. A `step` thins the brush for far views."""
        rows, columns = self.figure(self.end[0] - self.start[0], self.end[1] - self.start[1])
        if self.brush.hexagonal and step == 1:
            rows, columns = bridged(rows, columns)
        offsets = [cell for cell in self.brush.offsets if not (cell[0] % step or cell[1] % step)]
        down, across = np.array(offsets).T
        points = np.add.outer(rows, down).ravel(), np.add.outer(columns, across).ravel()
        # Mirrored apart from its place, a figure needs no numbers as large as the plane's.
        shapes = replace(self.brush, centre=(0, 0)).images(*points)
        return list(zip(self.brush.images(*self.start), shapes, strict=True))

    def apply(self, world: Universe) -> Universe:
        """Paint the cells that are on the board."""
        for (top, left), (rows, columns) in self.images():
            world = Paint(_exactly_moved(rows, top), _exactly_moved(columns, left), self.state).apply(world)
        return world

    @property
    def work(self) -> int:
        """About how many cells the brush paints, with those that it paints again."""
        return 16 * sum(Area.around((self.start, self.end)).shape) * self.brush.size**2


@dataclass(frozen=True)
class FloodFill(Move):
    """A move that gives a state to the regions of like cells around `cells`.

    On the plane a region must be closed within `view`.
    """

    cells: tuple[Cell, ...]
    state: int
    view: Area
    label: str
    by_hand = True

    def apply(self, world: Universe) -> Universe:
        """Fill each region."""
        area, state = world.living_area or self.view.grown(1), allowed_state(self.state, world)
        before = world.window(*area)
        after = before.copy()
        for row, column in filter(area.holds, self.cells):
            if after[start := (row - area.top, column - area.left)] != state:
                region = flooded(before, start, world.wrap, world.rule.cell_shape == "hexagon")
                if world.extent is None and (region[[0, -1]].any() or region[:, [0, -1]].any()):
                    raise InputError(tr("That region is not closed within the view, so it cannot be filled."))
                after[region] = state
        return rewritten(world, area, before, after)

    @property
    def work(self) -> int:
        """A flood takes many times as long as a plain edit of the view."""
        return 16 * self.view.cell_count


@dataclass(frozen=True)
class Invert(Move):
    """A move that kills the live cells of an area, and gives the dead ones a state."""

    area: Area
    state: int = 1
    label: str = pgettext("move", "Invert")
    by_hand = True

    def apply(self, world: Universe) -> Universe:
        """Swap live and dead."""
        before = world.window(*self.area)
        return rewritten(world, self.area, before, (before == 0) * np.uint8(allowed_state(self.state, world)))

    @property
    def work(self) -> int:
        """The size of the area."""
        return self.area.cell_count


@dataclass(frozen=True)
class ClearOutside(Move):
    """A move that kills every cell beyond an area."""

    area: Area
    label: str = pgettext("move", "Clear outside")
    by_hand = True

    def apply(self, world: Universe) -> Universe:
        """Clear above, below and to each side."""
        kept = self.area
        whole = (world.bounds or kept) | kept
        for part in (
            Area.between(whole.top, whole.left, kept.top, whole.right),
            Area.between(kept.bottom, whole.left, whole.bottom, whole.right),
            Area.between(kept.top, whole.left, kept.bottom, kept.left),
            Area.between(kept.top, kept.right, kept.bottom, whole.right),
        ):
            if part.cell_count:
                world = world.fill(part, 0)
        return world


class RandomiseArea(Refill):
    """A `Refill` of a selection, which is an edit of the present game."""

    starts_game = False
    by_hand = True
