"""The Select tool: a rectangle of the board that can be moved, turned and flipped."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.errors import InputError
from game.common.geometry import Cell, Pixel
from game.play.held_pattern import HeldPattern
from game.play.session import Session
from game.play.session.moves import Fill
from game.play.session.moves.rearrange import Rearrange
from game.ui.board import overlays
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.ghost import Ghost

Area = tuple[int, int, int, int]


class SelectTool(Tool):
    """Dragging outside the selection makes a new one, and dragging inside moves its cells."""

    hint = "Drag to select · drag the selection to move it · R rotates · X and Y flip · Delete clears"
    drags_by_key = True

    def __init__(self, session: Callable[[], Session], ghost: Ghost) -> None:
        self.session, self.ghost = session, ghost
        self._area: Area | None = None
        self._board = (0, 0)

    @property
    def area(self) -> Area | None:
        """What is selected. A board of another size has no selection."""
        return self._area if self.session().world.cells.shape == self._board else None

    def select(self, area: Area | None) -> None:
        """Select an area, or nothing."""
        world = self.session().world
        self._area, self._board = area, (world.height, world.width)

    def cells(self) -> NDArray[np.uint8]:
        """The selected cells as they show now, or the whole board when nothing is selected."""
        world = self.session().world
        top, left, height, width = self.area or (0, 0, world.height, world.width)
        return world.cells[top : top + height, left : left + width]

    def clear(self, label: str) -> None:
        """Kill the selected cells."""
        if self.area is not None:
            self.session().apply(Fill(0, self.area, label))

    def place_for(self, height: int, width: int, top: int, left: int) -> Area:
        """The area of that size nearest to a corner that lies wholly where cells can be edited."""
        world = self.session().world
        rows = world.living_range
        if height > len(rows) or width > world.width:
            raise InputError("The selection would not fit where cells can be edited.")
        return (
            max(min(top, rows.stop - height), rows.start),
            max(min(left, world.width - width), 0),
            height,
            width,
        )

    def move(self, down: int, across: int) -> None:
        """Move the selected cells, as far as the board allows."""
        if self.area is not None:
            top, left, height, width = self.area
            self._rearrange(self.area, self.place_for(height, width, top + down, left + across), None, "Move")

    def transform(self, change: Callable[[HeldPattern], HeldPattern], label: str) -> None:
        """Turn or flip the selected cells about their middle."""
        if self.area is not None:
            top, left, height, width = self.area
            new_height, new_width = change(HeldPattern("", self.cells())).cells.shape
            # Rounding towards zero brings four quarter turns back to the start.
            top, left = top + int((height - new_height) / 2), left + int((width - new_width) / 2)
            self._rearrange(self.area, self.place_for(new_height, new_width, top, left), change, label)

    def _rearrange(
        self, area: Area, to: Area, turn: Callable[[HeldPattern], HeldPattern] | None, label: str
    ) -> None:
        self.session().apply(Rearrange(self._board, area, to[:2], turn, label))
        self.select(to)

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Start a new selection or a move; the right button selects nothing."""
        if button == pygame.BUTTON_RIGHT:
            self.select(None)
            return None
        cell = view.camera.cell_at(position)
        if self.area is not None and view.camera.rect_of(self.area).collidepoint(position):
            top, left, height, width = self.area
            rows = view.world().living_range
            if top in rows and top + height - 1 in rows:
                return _Carry(self, view, cell, (top, left, height, width))
        return _Span(self, view, cell)

    def leave(self) -> None:
        """The selection goes with its tool."""
        self.select(None)

    def render_key(self) -> Hashable:
        """The selected area, and whether carried cells show yet."""
        return self.area, self.ghost.render_key()

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """Frame the selection."""
        if self.area is not None:
            overlays.outline(surface, view.camera, view.style, self.area, view.style.theme.pointer, 22)


class _Span(Gesture):
    """Drags out a rectangle. A click without a drag selects nothing."""

    def __init__(self, tool: SelectTool, view: ToolHost, cell: Cell) -> None:
        self._tool, self._camera, self._anchor = tool, view.camera, cell
        tool.select(None)

    def move(self, position: Pixel) -> None:
        cell = self._camera.cell_at(position)
        if cell != self._anchor or self._tool.area is not None:
            (top, bottom), (left, right) = (
                sorted(ends)
                for ends in zip(self._camera.nearest(self._anchor), self._camera.nearest(cell), strict=True)
            )
            self._tool.select((top, left, bottom - top + 1, right - left + 1))

    def cancel(self) -> None:
        self._tool.select(None)


class _Carry(Gesture):
    """Carries the selected cells as a ghost, while the board holds still."""

    def __init__(self, tool: SelectTool, view: ToolHost, cell: Cell, area: Area) -> None:
        self._tool, self._view, self._grip = tool, view, cell
        self._from = self._to = area
        self._session = tool.session()
        self._session.held = True
        self._world, self._cells = self._session.world, tool.cells()

    def move(self, position: Pixel) -> None:
        (row, column), (top, left, height, width) = self._view.camera.cell_at(position), self._from
        self._to = self._tool.place_for(
            height, width, top + row - self._grip[0], left + column - self._grip[1]
        )

    def finish(self) -> None:
        if self._to != self._from:
            self._tool.move(self._to[0] - self._from[0], self._to[1] - self._from[1])
        self.cancel()

    def cancel(self) -> None:
        self._session.held = False
        self._tool.ghost.forget()

    def draw(self, surface: pygame.Surface) -> None:
        camera, style, ghost = self._view.camera, self._view.style, self._tool.ghost
        if self._world is not self._session.world:  # An earlier move has landed since the press.
            self._world, self._cells = self._session.world, self._tool.cells()
        ghost.draw(surface, camera, self._cells, self._from[:2], style.theme.palette.dead, 200)
        ghost.draw(surface, camera, self._cells, self._to[:2], style.theme.pointer, 220)
        overlays.outline(surface, camera, style, self._to, style.theme.pointer)
