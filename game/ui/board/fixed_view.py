"""A view of a small board that is always seen whole."""

import pygame

from game.ui.board.view import BoardView
from game.ui.system import keys


class FixedView(BoardView):
    """A board that neither pans nor zooms. The plain arrows move the keyboard's pointer, and Enter taps."""

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event, and say whether it was the board's."""
        if event.type == pygame.KEYDOWN and event.key in keys.ARROWS:
            right, down = keys.ARROWS[event.key] if self.pointed else (0, 0)
            row, column = self.pointed or self.camera.cell_at(self.camera.viewport.center)
            self.point_by_key((row + down, column + right))
            return True
        if event.type == pygame.MOUSEWHEEL or getattr(event, "button", 0) == pygame.BUTTON_MIDDLE:
            return False
        taken = super().handle(event)
        if event.type == pygame.MOUSEBUTTONUP and getattr(event, "touch", False):
            self.lose_pointer()  # A finger does not hover.
        return taken
