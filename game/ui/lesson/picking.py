"""The answering of a question on any board view: the tool that picks cells, and their marks."""

from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Pixel
from game.play.lesson.question import Quiz
from game.ui.board.gestures import Tool, ToolHost
from game.ui.toolkit import paint


class PickTool(Tool):
    """A tool that gives taps to a quiz, and ticks the cells that are picked until it is solved."""

    def __init__(self, quiz: Callable[[], Quiz]) -> None:
        self._quiz = quiz

    def press(self, view: ToolHost, position: Pixel, button: int) -> None:
        """Pick the cell, or put it back."""
        self._quiz().tap(view.camera.cell_at(position))

    def render_key(self) -> Hashable:
        """The cells to tick."""
        return self._quiz().picked, self._quiz().solved

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """A tick on a badge, which leaves the cell's own colour in view."""
        quiz, style = self._quiz(), view.style
        for cell in () if quiz.solved else quiz.picked:
            rect = view.camera.rect_of((*cell, 1, 1))
            badge = rect.scale_by(0.62)
            colour = style.theme.danger if cell == quiz.mistake else style.theme.pointer
            paint.box(surface, colour, badge, badge.width // 2)
            style.icon(surface, "tick", badge.center, round(badge.width / style.scale), style.theme.field)
