"""The Line, Rectangle, Ellipse and Fill tools."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
import pygame

from game.common.geometry import Area, Pixel
from game.common.language import tr
from game.play.editing.figures import Figure
from game.play.session import Session
from game.play.session.moves.areas import DrawFigure, FloodFill
from game.ui.board.gestures import Gesture, ToolHost
from game.ui.board.ghost import draw_blocks
from game.ui.board.pencil import BrushTool, ink_colour, within_reach


class _FigureGesture(Gesture):
    """A drag that shows a figure while the board holds still, and draws it as one move."""

    def __init__(self, view: ToolHost, session: Session, move: DrawFigure) -> None:
        self._view, self._session, self._move = view, session, move
        self._preview: tuple[Hashable, np.ndarray] | None = None
        session.held = True

    def move(self, position: Pixel) -> None:
        cell = self._view.camera.cell_at(position)
        if cell != self._move.end and within_reach(self._view, self._move.start, cell):
            self._move = replace(self._move, end=cell)

    def move_so_far(self) -> DrawFigure:
        return self._move

    def finish(self) -> None:
        self._session.apply(self._move)
        self.cancel()

    def cancel(self) -> None:
        self._session.held = bool(self._view.gestures)

    def draw(self, surface: pygame.Surface) -> None:
        camera = self._view.camera
        area, block = camera.in_view().aligned(camera.block), camera.block
        if self._preview is None or self._preview[0] != (self._move, area, block):
            self._preview = (self._move, area, block), self._mask(area, block)
        draw_blocks(surface, camera, self._preview[1], area.corner, ink_colour(self._view, self._move.state))

    def _mask(self, area: Area, block: int) -> np.ndarray:
        """The squares of `block` cells in an area that the figure touches."""
        mask = np.zeros((area.height // block, area.width // block), np.uint8)
        for (top, left), (rows, columns) in self._move.images(block):
            down, across = top - area.top, left - area.left
            if max(abs(down), abs(across), block) < 1 << 60:
                rows, columns = (rows + down) // block, (columns + across) // block
                seen = (rows >= 0) & (rows < mask.shape[0]) & (columns >= 0) & (columns < mask.shape[1])
                mask[rows[seen], columns[seen]] = 1
        return mask


class FigureTool(BrushTool):
    """A tool that draws a figure between the two ends of a drag, or erases one with the right button."""

    hint = tr("Drag to draw · right-drag to erase · or Shift+arrows, with Enter at each end")
    drags_by_key = True

    def __init__(
        self, session: Callable[[], Session], figure: Figure, label: str, say: Callable[[str], object]
    ) -> None:
        super().__init__(session, say)
        self._figure, self._label = figure, label

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Start a figure."""
        if (cell := self.cell_to_draw(view, position)) is None:
            return None
        state = view.ink if button == pygame.BUTTON_LEFT else 0
        move = DrawFigure(self._figure, cell, cell, self.brush, state, self._label)
        return _FigureGesture(view, self.session(), move)


class FillTool(BrushTool):
    """A tool that fills the region of like cells that is clicked, or clears it with the right button."""

    hint = tr("Click to fill a closed region · right-click to clear live cells that touch")

    def press(self, view: ToolHost, position: Pixel, button: int) -> None:
        """Fill."""
        if (cell := self.cell_to_draw(view, position)) is not None:
            state = view.ink if button == pygame.BUTTON_LEFT else 0
            cells, seen = tuple(self.brush.images(*cell)), view.world().extent or view.camera.in_view()
            self.session().apply(FloodFill(cells, state, seen, tr("Fill")))
