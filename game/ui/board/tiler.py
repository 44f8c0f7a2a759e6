"""Lays a board's faces on the window: with numpy at first, and with a kernel once that is compiled."""

from collections.abc import Callable
from concurrent.futures import Executor, Future

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.board import sprites
from game.ui.show.pixels import packed_pixels

_Kernel = tuple[Callable[..., None], int]


def _load_kernel() -> _Kernel:
    from game.ui.board.tile_kernel import RUN, lay_tiles

    return lay_tiles, RUN


class Tiler:
    """Both ways give the same pixels, so the first frame need not wait for numba."""

    def __init__(self) -> None:
        self._kernel: Future[_Kernel] | None = None
        self._padded: tuple[sprites.Atlas, sprites.Atlas] | None = None

    def speed_up(self, executor: Executor) -> None:
        """Have a worker load the kernel."""
        self._kernel = executor.submit(_load_kernel)

    def draw(
        self,
        surface: pygame.Surface,
        atlas: sprites.Atlas,
        faces: NDArray[np.uint8],
        place: pygame.Rect,
        clip: pygame.Rect,
    ) -> None:
        """Draw as much as lies within `clip` of the faces, which cover `place`."""
        seen = place.clip(clip).clip(surface.get_clip())
        if not seen:
            return
        part = seen.move(-place.x, -place.y)
        if self._kernel is None or not self._kernel.done():
            surface.blit(sprites.tile(atlas, faces), seen, part)
            return
        (lay_tiles, run), size = self._kernel.result(), atlas.shape[1]
        if self._padded is None or self._padded[0] is not atlas:
            self._padded = atlas, np.pad(atlas, ((0, 0), (0, 0), (0, -size % run))).ravel()
        with packed_pixels(surface.subsurface(seen)) as (pixels, pitch):
            lay_tiles(pixels, faces, self._padded[1], size, pitch, *part, size < sprites.SMALLEST_BUTTON)
