"""Where the desktop's panels go."""

from typing import NamedTuple

import pygame

from game.ui.toolkit.menus import BAR_HEIGHT

_RAIL_WIDTH, _SIDE_WIDTH, _BOTTOM_HEIGHT = 76, 280, 124


class DesktopAreas(NamedTuple):
    """The areas of the window, in points."""

    rail: pygame.Rect
    board: pygame.Rect
    side: pygame.Rect
    bottom: pygame.Rect

    @classmethod
    def of(cls, bounds: pygame.Rect) -> "DesktopAreas":
        """Divide a window."""
        height = bounds.height - BAR_HEIGHT - _BOTTOM_HEIGHT
        return cls(
            pygame.Rect(0, BAR_HEIGHT, _RAIL_WIDTH, height),
            pygame.Rect(_RAIL_WIDTH, BAR_HEIGHT, bounds.width - _RAIL_WIDTH - _SIDE_WIDTH, height),
            pygame.Rect(bounds.width - _SIDE_WIDTH, BAR_HEIGHT, _SIDE_WIDTH, height),
            pygame.Rect(0, BAR_HEIGHT + height, bounds.width, _BOTTOM_HEIGHT),
        )
