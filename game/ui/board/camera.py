"""The camera under its earlier methods, until their callers use the Navigator."""

import pygame

from game.common.geometry import Area as _Area
from game.play.camera import Camera as _Camera
from game.ui.board.navigator import LARGEST_CELL, Navigator

__all__ = ["LARGEST_CELL", "Area", "Camera"]
Area = tuple[int, int, int, int]


class Camera(_Camera[pygame.Rect]):
    """A camera with its navigator's methods."""

    def __init__(self) -> None:
        super().__init__(pygame.Rect(0, 0, 1, 1), _Area(0, 0, 1, 1))
        self.navigator = n = Navigator(self)
        self.frame, self.capacity, self.fitting_size = n.set_viewport, n.capacity, n.fitting_size
        self.centre, self.reveal = n.centre, n.reveal

    def fit(self, area: Area | None = None, size: float | None = None) -> None:
        """See Navigator."""
        self.navigator.fit(area and _Area(*area), size)

    @property
    def shape(self) -> tuple[int, int]:
        """The extent's."""
        return self.extent.shape if self.extent else (1, 1)

    @shape.setter
    def shape(self, shape: tuple[int, int]) -> None:
        self.extent = _Area(0, 0, *shape)

    def visible(self) -> tuple[slice, slice]:
        """See in_view."""
        return self.in_view().slices
