"""Cells as button sprites: an atlas of faces, and the tiling of it.

A sprite object for each cell would take longer than a frame, so the faces of one size sit in an array,
and one `take` copies them out, a scanline of a cell at a time.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.hexagons import row_height
from game.formats.palette import AGE_SHADES, TRAIL_SHADES, Colour, Palette, mix
from game.life.rules import Rule
from game.ui.toolkit.paint import coverage

# Below this many pixels a cell is a plain square.
SMALLEST_BUTTON = 4
_ROUNDING = 0.26

Atlas = NDArray[np.uint32]


def hexagon_outline(size: int, inset: float = 0) -> NDArray[np.float32]:
    """A hexagonal button's shape, in a box as wide as its cell and two rows high."""
    down, gap = row_height(size), max(1, round(size / 10)) if size > 5 else 0.6
    y, x = (
        np.abs(np.arange(2 * down) + 0.5 - down // 2 - down / 2)[:, None],
        np.abs(np.arange(size) + 0.5 - size / 2),
    )
    # The distances beyond the upright side and the sloping one, blended to round the corner between them.
    reach = np.hypot(size / 2, down)
    slopes = ((side * x * size / 2 + y * down) / reach - reach / 2 for side in (1, -1))
    softness = size / 40
    beyond = np.logaddexp.reduce(
        [np.broadcast_to(each / softness, (2 * down, size)) for each in (x - size / 2, *slopes)]
    )
    return np.asarray(np.clip(0.5 - beyond * softness - gap / 2 - inset, 0, 1), np.float32)


def _outline(size: int, inset: float = 0) -> NDArray[np.float32]:
    """A button's shape within its cell."""
    if size < SMALLEST_BUTTON:
        return np.ones((size, size), np.float32)
    gap = max(1, round(size / 10))
    shape = np.zeros((size, size), np.float32)
    inner = slice(gap // 2, gap // 2 + size - gap)
    shape[inner, inner] = coverage(
        size - gap, size - gap, (size - gap) * _ROUNDING * (size > 5) - inset, inset
    )
    return shape


def packed(colours: NDArray[np.floating], alpha: NDArray[np.floating] | int = 255) -> Atlas:
    """Faces of red, green and blue as 32-bit pixels in the order that windows use."""
    pixels = np.empty((*colours.shape[:-1], 4), np.uint8)
    pixels[..., 2::-1] = colours.round().clip(0, 255)
    pixels[..., 3] = alpha
    return pixels.view(np.uint32)[..., 0]


@lru_cache(maxsize=6)
def cell_atlas(size: int, palette: Palette, rule: Rule, grid: bool) -> Atlas:
    """A face for each shade."""
    return lit_faces(_outline(size), palette, rule, grid)


def lit_faces(shape: NDArray[np.float32], palette: Palette, rule: Rule, grid: bool) -> Atlas:
    """A button of that shape for each shade. Live faces are lit from above; dead ones are flat."""
    live = slice(1, rule.states if rule.state_shades else 1 + AGE_SHADES)
    count, size = live.stop + (0 if rule.state_shades else TRAIL_SHADES), shape.shape[1]
    faces = np.empty((count, *shape.shape, 3), np.float32)
    faces[:] = palette.colours(rule)[:count, None, None]
    if size >= 8:
        lip = np.clip(shape - np.roll(shape, -max(1, size // 12), axis=0), 0, 1)
        faces[live] *= ((1 - 0.28 * lip) * np.linspace(1.03, 0.96, len(shape))[:, None])[..., None]
    ground = np.array(palette.tank if grid else palette.dead, np.float32)
    return packed(ground + (faces - ground) * shape[..., None])


@lru_cache(maxsize=16)
def mask_atlas(size: int, colour: Colour, alpha: int, scale: float = 1) -> Atlas:
    """Two faces to lay over the board: a clear one, and a translucent button `scale` times as wide."""
    colours = np.broadcast_to(np.array(colour, np.float32), (2, size, size, 3))
    shape = _outline(size, size * (1 - scale) / 2)
    return packed(colours, np.stack([shape * 0, shape * alpha]))


def tile(atlas: Atlas, faces: NDArray[np.uint8], translucent: bool = False) -> pygame.Surface:
    """A picture with the atlas's face for each number in `faces`."""
    size, (rows, columns) = atlas.shape[1], faces.shape
    scanlines = (faces.astype(np.intp) * size)[:, None, :] + np.arange(size)[None, :, None]
    pixels = atlas.reshape(-1, size).take(scanlines, axis=0, mode="clip")
    picture = pygame.image.frombuffer(pixels.data, (columns * size, rows * size), "BGRA")
    if not translucent:
        picture.set_alpha(None)
    return picture


def _shape_picture(shape: NDArray[np.float32], colour: Colour) -> pygame.Surface:
    pixels = packed(np.broadcast_to(np.array(colour, np.float32), (*shape.shape, 3)), shape.clip(0, 1) * 255)
    return pygame.image.frombytes(pixels.tobytes(), (shape.shape[1], shape.shape[0]), "BGRA")


def _button(size: int, inset: float, hexagonal: bool) -> NDArray[np.float32]:
    """A button's shape in the middle of its picture."""
    if not hexagonal:
        return _outline(size, inset)
    down = row_height(size)
    return hexagon_outline(size, inset)[: down + down // 2 * 2]


@lru_cache(maxsize=8)
def ring_face(size: int, colour: Colour, thickness: float, hexagonal: bool) -> pygame.Surface:
    """A ring to lay over a cell."""
    return _shape_picture(_button(size, 0, hexagonal) - _button(size, thickness, hexagonal), colour)


def hover_face(size: int, pointer: Colour, hexagonal: bool = False) -> pygame.Surface:
    """The ring round the cell under the pointer."""
    size = max(size, 5)
    return ring_face(size, pointer, max(1, size / 12), hexagonal)


@lru_cache(maxsize=8)
def pressed_face(size: int, palette: Palette, pointer: Colour, hexagonal: bool = False) -> pygame.Surface:
    """The cell under a held button: sunk, within its ring."""
    size = max(size, 5)
    face = _shape_picture(_button(size, -1, hexagonal), palette.tank)
    if not hexagonal:
        face.fill(palette.tank)
    face.blit(_shape_picture(_button(size, size * 0.15, hexagonal), mix(palette.young, pointer, 0.5)))
    face.blit(hover_face(size, pointer, hexagonal))
    return face
