"""The larger copy of a puzzle's field that stands above the small one in low reach."""

import pygame

from game.ui.puzzles.convoy.field import ConvoyView
from game.ui.puzzles.machine.field import MachineView
from game.ui.puzzles.play_screen import MOUSE_EVENTS
from game.ui.toolkit.layout import Region
from game.ui.toolkit.style import Style


class EnlargedField:
    """A second view of the field, for the eyes. A touch on it counts as one on the same cell of the field."""

    def __init__(self, field: ConvoyView | MachineView, copy: ConvoyView | MachineView) -> None:
        self._field, self.view = field, copy
        self.showing = self._pressed = False

    def layout(self, room: Region, style: Style) -> None:
        """Take the room, or hide if the layout has given none."""
        self.showing, self._pressed = bool(room.area), False
        if self.showing:
            self.view.layout(room.area, style)

    def passed_on(self, event: pygame.Event) -> pygame.Event:
        """The event, moved to the field if it belongs to a press on the copy."""
        if not self.showing or event.type not in MOUSE_EVENTS:
            return event
        camera = self.view.camera
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = camera.board_cell_at(event.pos) is not None
        if not self._pressed:
            return event
        self._pressed = event.type != pygame.MOUSEBUTTONUP
        x, y = self._field.camera.point_of(*camera.point_at(event.pos))
        return pygame.Event(event.type, event.dict | {"pos": (round(x), round(y))})

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the copy, if it is showing."""
        if self.showing:
            self.view.draw(surface)
