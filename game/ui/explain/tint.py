"""Marks on the cells that the next generation will change."""

import numpy as np
import pygame

from game.life.explain import coming_changes
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.storage.themes import Theme
from game.ui.board.renderer import draw_mask

SMALLEST_TINTED = 3  # pixels to a cell


class Tint:
    """The marks of coming changes: a small dot for a birth, and a stain on the whole cell for a death."""

    def __init__(self) -> None:
        self._world: Universe | None = None
        self._shown: object = None
        self._changes: tuple[np.ndarray, ...] = ()

    def draw(
        self, surface: pygame.Surface, world: Universe, camera: Camera[pygame.Rect], theme: Theme, fed: bool
    ) -> None:
        """Mark what is in view, unless the cells are too small for it to be seen."""
        if camera.size < SMALLEST_TINTED:
            self._world = None
            return
        area = camera.in_view()
        if world is not self._world or (area, fed) != self._shown:
            self._world, self._shown, self._changes = world, (area, fed), coming_changes(world, area, fed)
        births, deaths = self._changes
        draw_mask(surface, camera, births, area.corner, theme.accent, 210, 0.5)
        draw_mask(surface, camera, deaths, area.corner, theme.danger, 225)
