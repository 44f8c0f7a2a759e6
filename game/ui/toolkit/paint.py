"""Smooth shapes, which pygame's own drawing functions leave jagged."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from game.formats.palette import Colour

_SMALL_BOX_PIXELS = 24_000


def coverage(width: int, height: int, radius: float, inset: float = 0) -> NDArray[np.float32]:
    """How much of each pixel, [row, column], lies within a rounded box `inset` from the edges."""
    radius = max(0.0, min(radius, width / 2 - inset, height / 2 - inset))
    across = np.abs(np.arange(width, dtype=np.float32) + 0.5 - width / 2) - (width / 2 - inset - radius)
    down = np.abs(np.arange(height, dtype=np.float32) + 0.5 - height / 2) - (height / 2 - inset - radius)
    outside = np.sqrt(np.maximum(across, 0)[None, :] ** 2 + np.maximum(down, 0)[:, None] ** 2)
    inside = np.minimum(np.maximum(across[None, :], down[:, None]), 0)
    return np.clip(0.5 - (outside + inside - radius), 0, 1)


def _core(radius: int, line: int) -> int:
    """The side of the smallest box that has both corners, and a middle to stretch."""
    return 2 * max(radius, line) + 3


@lru_cache(maxsize=256)
def _swatch(width: int, height: int, colour: Colour, radius: int, line: int, alpha: int) -> pygame.Surface:
    across, down = (min(side, _core(radius, line)) for side in (width, height))
    cover = coverage(across, down, radius)
    if line:
        cover = cover - coverage(across, down, radius - line, line)
    shape = (cover * alpha).astype(np.uint8)
    for axis, side in enumerate((height, width)):
        repeats = np.ones(shape.shape[axis], int)
        repeats[len(repeats) // 2] += side - len(repeats)
        shape = shape.repeat(repeats, axis)
    swatch = pygame.Surface((width, height), pygame.SRCALPHA)
    swatch.fill(colour)
    pygame.surfarray.pixels_alpha(swatch)[:] = shape.T
    return swatch


def box(
    surface: pygame.Surface, colour: Colour, rect: pygame.Rect, radius: int, line: int = 0, alpha: int = 255
) -> None:
    """Draw a rounded box: filled, or as an outline `line` pixels wide."""
    if rect.width <= 0 or rect.height <= 0:
        return
    if rect.width * rect.height <= _SMALL_BOX_PIXELS:
        surface.blit(_swatch(rect.width, rect.height, colour, radius, line, alpha), rect)
        return
    # A large box is a small one with its middle row and column stretched.
    width, height = (min(side, _core(radius, line)) for side in rect.size)
    swatch = _swatch(width, height, colour, radius, line, alpha)
    clip = surface.get_clip()
    for row, (from_y, from_height, y, to_height) in enumerate(_thirds(rect.top, rect.height, height)):
        for column, (from_x, from_width, x, to_width) in enumerate(_thirds(rect.left, rect.width, width)):
            target = pygame.Rect(x, y, to_width, to_height)
            shown = target.clip(clip)
            if not shown or (line and row == column == 1 and min(width, height) > 2 * line):
                continue
            if row == 1:
                target.y, target.height = shown.y, shown.height
            if column == 1:
                target.x, target.width = shown.x, shown.width
            piece = swatch.subsurface(from_x, from_y, from_width, from_height)
            surface.blit(pygame.transform.scale(piece, target.size) if 1 in (row, column) else piece, target)


def _thirds(start: int, length: int, small: int) -> list[tuple[int, int, int, int]]:
    """Where the two ends and the stretched middle lie in the small box and in the real one."""
    before = (small - 1) // 2
    after = small - 1 - before
    return [
        (0, before, start, before),
        (before, 1, start + before, length - before - after),
        (before + 1, after, start + length - after, after),
    ]


def fill(surface: pygame.Surface, colour: tuple[int, ...], rect: pygame.Rect) -> None:
    """`Surface.fill`, which is several times slower than numpy on a part of a surface."""
    rect = rect.clip(surface.get_clip())
    if rect and surface.get_bytesize() == 4:
        pygame.surfarray.pixels2d(surface.subsurface(rect))[:] = surface.map_rgb(colour) & 0xFFFFFFFF
    else:
        surface.fill(colour, rect)


def stroke(surface: pygame.Surface, colour: Colour, points: list[tuple[float, float]], width: float) -> None:
    """Draw a line through `points`, with round ends and corners."""
    for (x1, y1), (x2, y2) in pairwise(points):
        length = math.hypot(x2 - x1, y2 - y1) or 1
        dx, dy = (y2 - y1) / length * width / 2, (x1 - x2) / length * width / 2
        corners = [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aalines(surface, colour, True, corners)
    for point in points:
        pygame.draw.aacircle(surface, colour, point, width / 2)
