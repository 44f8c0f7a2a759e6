"""The Template tool."""

from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Cell, Pixel
from game.life.world import World
from game.play.held_pattern import HeldPattern
from game.play.session import Session
from game.play.session.moves.rearrange import DeferredStamp
from game.ui.board import overlays
from game.ui.board.gestures import Tool, ToolHost
from game.ui.board.ghost import Ghost


def corner_for(shape: HeldPattern, cell: Cell, world: World) -> Cell:
    """Where a shape's top left goes when it is centred on `cell`. Dead edges push it back in."""
    height, width = shape.cells.shape
    rows = world.living_range
    top, left = cell[0] - height // 2, cell[1] - width // 2
    if not world.wrap or len(rows) < world.height:
        top = max(min(top, rows.stop - height), rows.start)
    if not world.wrap:
        left = max(min(left, world.width - width), 0)
    return top, left


class StampTool(Tool):
    """A template follows the pointer as a ghost, until a button places it or erases its footprint."""

    def __init__(
        self,
        session: Callable[[], Session],
        shape: HeldPattern,
        may_place: Callable[[HeldPattern], bool],
        ghost: Ghost | None = None,
    ) -> None:
        self._session, self.shape, self._may_place = session, shape, may_place
        self._ghost = ghost or Ghost()

    @property
    def hint(self) -> str:  # type: ignore[override]
        """What is in the hand, and the keys for it."""
        return f"{self.shape.name}: click to place · right-click to erase · R rotates · X and Y flip"

    def press(self, view: ToolHost, position: Pixel, button: int) -> None:
        """Place or erase."""
        cell, erase = view.camera.cell_at(position), button == pygame.BUTTON_RIGHT
        if view.camera.holds(cell) and (erase or self._may_place(self.shape)):
            corner = corner_for(self.shape, cell, view.world())
            label = "Erase" if erase else f"Place {self.shape.name}"
            self._session().apply(DeferredStamp(self.shape.cells, corner, erase, label))

    def render_key(self) -> Hashable:
        """The shape in the hand, and whether it shows yet."""
        return self.shape, self._ghost.render_key()

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """The ghost, its footprint, and an arrow for a ship."""
        if view.pointed is None:
            return
        world, camera, theme, cells = view.world(), view.camera, view.style.theme, self.shape.cells
        top, left = corner_for(self.shape, view.pointed, world)
        turns = (-1, 0, 1) if world.wrap else (0,)
        for down in turns:
            for across in turns:
                corner = (top + down * world.height, left + across * world.width)
                self._ghost.draw(surface, camera, cells, corner, theme.pointer, 190)
        area = (top, left, cells.shape[0], cells.shape[1])
        overlays.outline(surface, camera, view.style, area, theme.line)
        if self.shape.heading != (0, 0):
            rect, (dx, dy) = camera.rect_of(area), self.shape.heading
            reach = max(abs(dx), abs(dy)) * 2
            start = (rect.centerx + dx * rect.width / reach, rect.centery + dy * rect.height / reach)
            overlays.arrow(surface, view.style, start, self.shape.heading, theme.pointer)
