"""Hexagonal cells as sprites.

A face is two rows high, and clear wherever a pixel belongs to another cell. So the even rows can be tiled
like squares, and so can the odd rows, and the two pictures interlock.
"""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.geometry import Cell
from game.common.hexagons import SMALLEST_HEXAGON, hexagon_at, row_height, row_shift
from game.formats.palette import Colour, Palette
from game.life.rules import Rule
from game.play.camera import Camera
from game.ui.board import density, sprites
from game.ui.board.sprites import Atlas


@lru_cache(maxsize=4)
def cell_atlas(size: int, palette: Palette, rule: Rule, grid: bool, from_afar: bool) -> Atlas:
    """The faces of each shade, for even and for odd rows."""
    if from_afar:
        return _cut_out(density.atlas_from_afar(palette, rule).repeat(2, axis=1))
    return _cut_out(sprites.lit_faces(_outline(size), palette, rule, grid))


@lru_cache(maxsize=8)
def mask_atlas(size: int, colour: Colour, alpha: int, scale: float) -> Atlas:
    """The same for a clear face and a translucent button `scale` times as wide."""
    shape = _outline(size, size * (1 - scale) / 2)
    colours = np.broadcast_to(np.array(colour, np.float32), (2, *shape.shape, 3))
    return _cut_out(sprites.packed(colours, np.stack([shape * 0, shape * alpha])))


def draw(
    surface: pygame.Surface, camera: Camera[pygame.Rect], atlas: Atlas, faces: NDArray[np.uint8], corner: Cell
) -> None:
    """Draw the faces, the first of them at the cell `corner`, as far as they are in view."""
    _, count, tall, size = atlas.shape
    down, top, left = tall // 2, corner[0] // camera.block, corner[1] // camera.block

    def x_of(row: int) -> int:
        return int(camera.x + left * size - row_shift(top + row, size))

    y = int(camera.y + top * down) - down // 2
    first_x = x_of(len(faces) - 1)
    whole = pygame.Rect(first_x, y, x_of(0) + faces.shape[1] * size - first_x, (len(faces) + 1) * down)
    if not (seen := whole.clip(camera.viewport).clip(surface.get_clip())):
        return
    pixels = np.zeros((seen.height, seen.width), np.uint32)
    for first in range(min(2, len(faces))):
        start = seen.x - (seen.x - x_of(first)) % size
        upright = _upright(
            faces[first::2], (start - x_of(first)) // size, -((start - seen.right) // size), count - 1
        )
        lines = np.arange(
            max(seen.top - y - first * down, 0), min(seen.bottom - y - first * down, len(upright) * tall)
        )
        if len(lines):
            scanlines = upright[lines // tall] * tall + (lines % tall)[:, None]
            tiled = atlas[(top + first) % 2].reshape(-1, size).take(scanlines, axis=0, mode="clip")
            part = tiled.reshape(len(lines), -1)[:, seen.x - start : seen.right - start]
            pixels[y + first * down + lines[0] - seen.top :][: len(lines)] |= part
    surface.blit(pygame.image.frombuffer(pixels.data, seen.size, "BGRA"), seen)


def _upright(faces: NDArray[np.uint8], first: int, count: int, blank: int) -> NDArray[np.intp]:
    """The faces that stand below each other on screen: each row's `count`, from one further along."""
    result = np.full((len(faces), count), blank, np.intp)
    for start, (line, row) in enumerate(zip(result, faces, strict=True), first):
        part = row[max(start, 0) : max(start + count, 0)]
        line[max(-start, 0) :][: len(part)] = part
    return result


def _outline(size: int, inset: float = 0) -> NDArray[np.float32]:
    if size < SMALLEST_HEXAGON:
        return np.ones((2 * size, size), np.float32)
    return sprites.hexagon_outline(size, inset)


def _cut_out(faces: Atlas) -> Atlas:
    """For even and odd rows, the faces with only the pixels that a click gives to them; then a blank one."""
    size = faces.shape[2]
    down = row_height(size)
    atlas = np.zeros((2, len(faces) + 1, 2 * down, size), np.uint32)
    y, x = np.indices((2 * down, size))
    for row in range(2):
        rows, columns = hexagon_at(x - row_shift(row, size), y + row * down - down // 2, size)
        atlas[row, :-1] = faces * ((rows == row) & (columns == 0))
    return atlas
