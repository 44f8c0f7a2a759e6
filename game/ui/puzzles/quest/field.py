"""The board of a quest: its picture, and the tool that draws on it."""

from dataclasses import replace

import numpy as np
import pygame

from game.common.geometry import Area, Cell, Pixel
from game.formats.palette import Colour
from game.life.world import World
from game.play.puzzles.quest.level import BOARD
from game.play.puzzles.quest.round import QuestRound
from game.play.puzzles.shapes import CellSet
from game.play.stroke import Stroke
from game.ui.board import overlays
from game.ui.board.fixed_view import FixedView
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.renderer import BoardLook, draw_mask

# The view steps back by these margins, in cells, as a run outgrows the board.
_MARGINS = (0, 6, 16)


def _mask(cells: CellSet, area: Area) -> np.ndarray:
    mask = np.zeros(area.shape, np.uint8)
    for row, column in filter(area.holds, cells):
        mask[row - area.top, column - area.left] = 1
    return mask


class _PaintGesture(Gesture):
    """A stroke that sets cells, or clears them if it began on a drawn one."""

    def __init__(self, view: ToolHost, played: QuestRound, cell: Cell, alive: bool) -> None:
        self._view, self._round, self._stroke = view, played, Stroke(alive, cell)
        self._changed = played.paint([cell], alive)

    def move(self, position: Pixel) -> None:
        cell = self._view.camera.cell_at(position)
        if cell != self._stroke.tip:
            self._changed |= self._round.paint(
                self._stroke.extend(cell), bool(self._stroke.state), self._changed
            )


class _PaintTool(Tool):
    """The tool that draws. While a run is on show, a press only goes back to the drawing."""

    def __init__(self, played: QuestRound) -> None:
        self._round = played

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        played, cell = self._round, view.camera.cell_at(position)
        if played.generation:
            played.stop()
            return None
        return _PaintGesture(view, played, cell, button == pygame.BUTTON_LEFT and cell not in played.drawing)


class QuestView(FixedView):
    """A view of a quest's board, and of as much of the plane around it as a run needs."""

    def __init__(self, played: QuestRound) -> None:
        self._round, self._area = played, BOARD
        self._cells, self._world = played.cells, World(_mask(played.cells, BOARD))
        super().__init__(lambda: self._world, _PaintTool(played))

    def follow_round(self) -> None:
        """Take up the round's present cells."""
        played, cells = self._round, self._round.cells
        areas = [BOARD.grown(margin) for margin in _MARGINS]
        area = next((each for each in areas if all(map(each.holds, cells))), areas[-1])
        area = area | self._area if played.generation else BOARD
        if (cells, area) != (self._cells, self._area):
            self._cells, self._area, self._world = cells, area, World(_mask(cells, area))
            self.follow_shape()

    def draw_quest(self, surface: pygame.Surface) -> None:
        """The cells, and before a run the zone, the given cells, any answer and any cells that went wrong."""
        played, quest, theme = self._round, self._round.quest, self.style.theme
        self.draw(surface, BoardLook(replace(theme.palette, by_age=False), trails=False))
        if played.generation:
            return
        if quest.zone != BOARD:
            overlays.outline(surface, self.camera, self.style, quest.zone, theme.pointer, 14)
        self._mark(surface, quest.given, theme.palette.old, 255, 1)
        if played.answer_shown:
            self._mark(surface, quest.answer - played.drawing, theme.text, 110, 0.6)
        if played.verdict:
            self._mark(surface, played.verdict.restless & played.cells, theme.danger, 225, 1)
            self._mark(surface, played.verdict.restless - played.cells, theme.accent, 210, 0.5)

    def _mark(self, surface: pygame.Surface, cells: CellSet, colour: Colour, alpha: int, size: float) -> None:
        draw_mask(surface, self.camera, _mask(cells, BOARD), (0, 0), colour, alpha, size)
