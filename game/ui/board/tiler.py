"""Shading and tiling, by numpy until the kernels are compiled. Both ways give the same pixels."""

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from game.common.geometry import Area
from game.formats.palette import AGE_SHADES, shades
from game.life.compiling.loading import KernelSet
from game.life.universe import Universe
from game.ui.board import sprites
from game.ui.system.pixels import packed_pixels

TILE_KERNELS = KernelSet("game.ui.board.tile_kernel")


def flat_window(window: np.ndarray) -> tuple[np.ndarray, int]:
    """A window's memory as one run, which a kernel can vectorise, and the items from one row to the next."""
    if window.strides[1] != window.itemsize or window.strides[0] <= 0:
        window = window.copy()
    pitch = window.strides[0] // window.itemsize
    length = (len(window) - 1) * pitch + window.shape[1]
    return as_strided(window, (length,), (window.itemsize,), writeable=False), pitch


def shades_in(world: Universe, area: Area) -> NDArray[np.uint8]:
    """A new array with the shade of each cell of an area."""
    kernels, cells = TILE_KERNELS.choose(), world.window(*area)
    if world.rule.state_shades:
        return cells.copy()
    if kernels is None:
        return shades(cells, world.age_window(*area), world.rule)
    faces = np.empty(area.shape, np.uint8)
    kernels.shade_by_age(faces, *flat_window(cells), *flat_window(world.age_window(*area)), AGE_SHADES - 1)
    return faces


class Tiler:
    """A painter of faces from an atlas, which it keeps padded for the kernel."""

    def __init__(self) -> None:
        self._padded: tuple[sprites.Atlas, sprites.Atlas] | None = None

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
