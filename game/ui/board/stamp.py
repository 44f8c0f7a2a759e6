"""The Template tool."""

from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Area, Cell, Pixel
from game.common.language import tr
from game.life.board.windows import copies
from game.life.universe import Universe
from game.play.held_pattern import HeldPattern
from game.play.session import Session
from game.play.session.moves.edits import PasteMode
from game.play.session.moves.rearrange import DeferredStamp
from game.ui.board import overlays
from game.ui.board.gestures import Tool, ToolHost
from game.ui.board.ghost import Ghost
from game.ui.board.selection import pushed_inside


def _area_for(shape: HeldPattern, cell: Cell, world: Universe) -> Area:
    """Where a shape goes when it is centred on `cell`. Dead edges push it back in."""
    height, width = shape.cells.shape
    area = Area(cell[0] - height // 2, cell[1] - width // 2, height, width).moved(*shape.drift)
    pushed = pushed_inside(area, world.living_area)
    if world.wrap:
        return area._replace(top=pushed.top) if world.rule.rows_are_time else area
    return pushed


class StampTool(Tool):
    """A tool that shows a template at the pointer, and places it or erases its footprint."""

    def __init__(
        self,
        session: Callable[[], Session],
        shape: HeldPattern,
        may_place: Callable[[HeldPattern], bool],
        ghost: Ghost,
    ) -> None:
        self._session, self.shape, self._may_place, self._ghost = session, shape, may_place, ghost
        self.mode = PasteMode.ADD

    @property
    def hint(self) -> str:  # type: ignore[override]
        """The template's name, and the keys for it."""
        return tr(
            "{name}: click to place · right-click to erase · R rotates · X and Y flip · A advances",
            name=self.shape.name,
        )

    def area_at(self, view: ToolHost) -> Area | None:
        """Where a click would put the template."""
        return view.pointed and _area_for(self.shape, view.pointed, view.world())

    def move_to(self, area: Area, erase: bool = False) -> DeferredStamp:
        """The move that places the template there, or erases its footprint."""
        label = tr("Erase") if erase else tr("Place {name}", name=self.shape.name)
        return DeferredStamp(self.shape.cells, area.corner, erase, label, self.mode)

    def press(self, view: ToolHost, position: Pixel, button: int) -> None:
        """Place or erase."""
        cell, erase = view.camera.cell_at(position), button == pygame.BUTTON_RIGHT
        if view.camera.holds(cell) and (erase or self._may_place(self.shape)):
            self._session().apply(self.move_to(_area_for(self.shape, cell, view.world()), erase))

    def render_key(self) -> Hashable:
        """The template, and whether it shows yet."""
        return self.shape, self._ghost.render_key()

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """Draw the ghost, its footprint, and an arrow for a ship."""
        if (area := self.area_at(view)) is None:
            return
        world, camera, theme, cells = view.world(), view.camera, view.style.theme, self.shape.cells
        for lap in copies(area, world.extent or area, world.wrap):
            self._ghost.draw(surface, camera, cells, lap.corner, theme.pointer, 190)
        overlays.outline(surface, camera, view.style, area, theme.line)
        if self.shape.heading != (0, 0):
            rect, (dx, dy) = camera.rect_of(area), self.shape.heading
            reach = max(abs(dx), abs(dy)) * 2
            start = (rect.centerx + dx * rect.width / reach, rect.centery + dy * rect.height / reach)
            overlays.arrow(surface, view.style, start, self.shape.heading, theme.pointer)
