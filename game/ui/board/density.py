"""The picture of a board from so far that many cells share a pixel, shaded by how many are alive.

Cells are counted in squares whose side is a power of two, which a plane answers at once, and the counts are
stretched to the pixels. Under a rule that colours its states, a pixel shows the highest state instead.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.common.geometry import Area
from game.formats.palette import Palette, mix
from game.life.rules import Rule
from game.life.universe import Universe
from game.play.camera import Camera
from game.ui.board import sprites
from game.ui.board.tiler import TILE_KERNELS, flat_window

Bytes = NDArray[np.uint8]
# Pixels beyond the view are shaded too, up to a multiple of this, so that not every pan needs new counts.
_SPARE_PIXELS = 32
_FAINTEST = 72  # the tone of a square with one live cell, out of 255
# The share of live cells that gets the brightest tone, however large a square is. Settled ash is about this.
_LEAST_FULL = 0.025
# While few pixels are lit, a speck glows if none is lit at this distance from it.
_MOST_GLOWING, _LONELY_PIXELS = 4000, 4
_GLOW = np.array([[70, 130, 70], [130, 255, 130], [70, 130, 70]])


def area_to_shade(camera: Camera[pygame.Rect], world: Universe) -> Area:
    """The whole pixels of cells in view, and a few more; of a plane, only those near the pattern."""
    block, view = camera.block, camera.in_view().aligned(camera.block * _SPARE_PIXELS)
    live = None if camera.extent else world.bounds
    area = view & (camera.extent or (live.grown(_LONELY_PIXELS * block).aligned(block) if live else view))
    return area if area.cell_count else Area(*view.corner, block, block)


def faces_from_afar(world: Universe, area: Area, block: int) -> Bytes:
    """A face of `atlas_from_afar` for each `block` × `block` cells of an area."""
    side = 1 << (block - 1).bit_length()
    grid, shape = area.aligned(side).grown(side), [-(-length // block) for length in area.shape]
    rows, columns = (
        _places(start - first, count, block, side)
        for start, first, count in zip(area.corner, grid.corner, shape, strict=True)
    )
    if world.rule.state_shades:
        states = world.zoomed_window(*grid, side)
        return states.take((rows + 128) >> 8, 0, mode="clip").take((columns + 128) >> 8, 1, mode="clip")
    samples = world.density_window(*grid, side)
    faces = _stretched(
        samples,
        _tones(side),
        *(
            np.minimum(places, 256 * (length - 1) - 1)
            for places, length in zip((rows, columns), samples.shape, strict=True)
        ),
    )
    _add_glow(faces)
    return faces


@lru_cache(maxsize=4)
def atlas_from_afar(palette: Palette, rule: Rule) -> sprites.Atlas:
    """One pixel for each tone, from the colour of dead cells through old and young to newborn."""
    if rule.state_shades:
        return sprites.cell_atlas(1, palette, rule, False)
    stops = [palette.dead, mix(palette.dead, palette.old, 0.75), palette.old, palette.young, palette.new]
    if not palette.by_age:
        stops = [mix(palette.dead, palette.young, share) for share in (0, 0.45, 0.6, 0.9, 1)]
    tones = [0, _FAINTEST, 105, 180, 255]
    colours = [np.interp(np.arange(256), tones, channel) for channel in zip(*stops, strict=True)]
    return sprites.packed(np.stack(colours, axis=1)[:, None, None])


def _places(start: int, count: int, block: int, side: int) -> NDArray[np.uint32]:
    """Where the middle of each pixel falls among the squares' middles, in 256ths of a square."""
    places = start / side + (np.arange(count) + 0.5) * (block / side) - 0.5
    return np.asarray(np.round(256 * places), np.uint32)


@lru_cache(maxsize=8)
def _tones(side: int) -> Bytes:
    """The tone of each density. Large squares are never as full as small ones, so they need fewer cells."""
    full = max(_LEAST_FULL, min(side, 1 << 20) ** -0.65)
    strength = np.minimum(np.arange(256) / 255 / np.sqrt(full), 1)
    tones = (_FAINTEST + (255 - _FAINTEST) * strength**1.4).astype(np.uint8)
    tones[0] = 0
    return tones


def _stretched(samples: Bytes, tones: Bytes, rows: NDArray[np.uint32], columns: NDArray[np.uint32]) -> Bytes:
    if kernels := TILE_KERNELS.choose():
        faces = np.empty((len(rows), len(columns)), np.uint8)
        kernels.stretch(faces, *flat_window(samples), tones, rows, columns)
        return faces
    values: np.ndarray = tones.astype(np.uint16)[samples]
    for axis, places in ((1, columns), (0, rows)):
        weights = np.expand_dims(places & 255, 1 - axis).astype(np.uint16)
        first, second = (values.take((places >> 8) + step, axis) for step in (0, 1))
        values = (first * (256 - weights) + second * weights) >> 8
    return values.astype(np.uint8)


def _add_glow(faces: Bytes) -> None:
    """Make lone specks large and bright enough to be noticed."""
    if np.count_nonzero(faces[::16]) >= _MOST_GLOWING:  # A few rows are enough to tell a crowded view.
        return
    if not 0 < (lit := np.count_nonzero(faces)) < _MOST_GLOWING:
        return
    rows, columns = np.divmod(np.flatnonzero(faces != 0), faces.shape[1])
    side = 2 * _LONELY_PIXELS + 1
    windows = sliding_window_view(np.pad(faces, _LONELY_PIXELS), (side, side))
    # Two pixels of its ring rule out nearly all of a solid shape, before whole windows are copied.
    clear = (windows[rows, columns, 0, _LONELY_PIXELS] | windows[rows, columns, -1, _LONELY_PIXELS]) == 0
    rows, columns = rows[clear], columns[clear]
    around = windows[rows, columns]
    brightest = around.reshape(-1, side * side).argmax(axis=1) == side * side // 2
    around[:, 1:-1, 1:-1] = 0
    lone = brightest & ~around.any(axis=(1, 2))
    for (down, across), tone in np.ndenumerate(_GLOW * min(1, 2 - 2 * lit / _MOST_GLOWING)):
        near = (
            (rows[lone] + down - 1).clip(0, len(faces) - 1),
            (columns[lone] + across - 1).clip(0, faces.shape[1] - 1),
        )
        faces[near] = np.maximum(faces[near], int(tone))
