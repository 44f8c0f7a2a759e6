"""Finds a board's faces and lays them on the window: with numpy at first, then with kernels once compiled."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.formats.palette import AGE_SHADES, shades
from game.life.compiling.loading import KernelSet
from game.life.world import World
from game.ui.board import sprites
from game.ui.system.pixels import packed_pixels

TILE_KERNELS = KernelSet("game.ui.board.tile_kernel")


class Tiler:
    """Both ways give the same pixels, so the first frame need not wait for numba."""

    def __init__(self) -> None:
        self._padded: tuple[sprites.Atlas, sprites.Atlas] | None = None

    def faces(self, world: World, rows: slice, columns: slice, block: int = 1) -> NDArray[np.uint8]:
        """A new array with the shade of each cell in a part of the board, or of each square of `block`²."""
        kernels, cells = TILE_KERNELS.choose(), world.cells[rows, columns]
        if block > 1:
            if kernels is None:
                return sprites.pooled(cells, block)
            faces = np.empty([-(-side // block) for side in cells.shape], np.uint8)
            kernels.pool(faces, world.cells, rows.start, columns.start, *cells.shape, block)
            return faces
        if kernels is None or world.rule.states > 2 or world.age_store.values.ndim == 1:
            return shades(cells, world.age_store.part(rows, columns), world.rule.states)
        faces = np.empty(cells.shape, np.uint8)
        kernels.shade_by_age(faces, world.cells, world.ages, rows.start, columns.start, AGE_SHADES - 1)
        return faces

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
        kernels, size, part = TILE_KERNELS.choose(), atlas.shape[1], seen.move(-place.x, -place.y)
        if kernels is None:
            surface.blit(sprites.tile(atlas, faces), seen, part)
            return
        if self._padded is None or self._padded[0] is not atlas:
            self._padded = atlas, np.pad(atlas, ((0, 0), (0, 0), (0, -size % kernels.RUN))).ravel()
        flat = size < sprites.SMALLEST_BUTTON
        with packed_pixels(surface.subsurface(seen)) as (pixels, pitch):
            kernels.lay_tiles(pixels, faces, self._padded[1], size, pitch, *part, flat)
