"""Marks drawn over the board."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import pygame

from game.common.geometry import Area, Cell
from game.formats.palette import Colour
from game.play.camera import Camera
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style

_SMALLEST_SLANTED = 6  # points
_FARTHEST_START = 1 << 20  # cells or pixels out of view, within which floats are exact enough
_BEYOND_THE_VIEW = 8  # cells, or pixels where they are smaller


def outline(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    style: Style,
    area: tuple[int, int, int, int],
    colour: Colour,
    fill: int = 0,
) -> None:
    """Frame an area, and tint it with that alpha."""
    if camera.hexagonal and min(camera.rect_of(area).size) > style.px(_SMALLEST_SLANTED):
        _slanted_outline(surface, camera, style, Area(*area), colour, fill)
        return
    rect = camera.rect_of(area).inflate(style.px(2) * 2, style.px(2) * 2)
    if fill:
        paint.box(surface, colour, rect, style.px(4), alpha=fill)
    paint.box(surface, colour, rect, style.px(4), style.px(1.4))


def _slanted_outline(
    surface: pygame.Surface, camera: Camera[pygame.Rect], style: Style, area: Area, colour: Colour, fill: int
) -> None:
    """Frame the parallelogram that an area of hexagons makes."""
    near = area & camera.in_view().grown(_BEYOND_THE_VIEW * camera.block)
    if not near.cell_count:
        return
    top, left, bottom, right = (
        edge + Fraction(way, 6)
        for edge, way in ((near.top, -1), (near.left, -1), (near.bottom, 1), (near.right, 1))
    )
    corners = [
        camera.point_of(*corner) for corner in ((top, left), (top, right), (bottom, right), (bottom, left))
    ]
    if fill and (seen := camera.rect_of(near.grown(1)).clip(camera.viewport)):
        tint = pygame.Surface(seen.size, pygame.SRCALPHA)
        pygame.draw.polygon(tint, (*colour, fill), [(x - seen.x, y - seen.y) for x, y in corners])
        surface.blit(tint, seen)
    for start, end in pairwise([*corners, corners[0]]):
        pygame.draw.aaline(surface, colour, start, end, max(1, style.px(1.4)))


def draw_face(surface: pygame.Surface, camera: Camera[pygame.Rect], face: pygame.Surface, cell: Cell) -> None:
    """Draw a sprite on a cell."""
    surface.blit(face, face.get_rect(center=camera.rect_of((*cell, 1, 1)).center))


def dashes(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    style: Style,
    start: Sequence[Fraction],
    heading: tuple[int, int],
    colour: Colour,
    both_ways: bool = False,
) -> None:
    """A dashed line from a row and column, in the direction (dx, dy), as far as the board and the view go."""
    # One pixel's worth of cells gives the direction on the screen, at any zoom.
    ahead = start[0] + heading[1] * camera.block, start[1] + heading[0] * camera.block
    if not camera.in_view().grown(_FARTHEST_START * camera.block).holds((int(start[0]), int(start[1]))):
        return
    origin = pygame.Vector2(camera.point_of(*start))
    way = (pygame.Vector2(camera.point_of(*ahead)) - origin).normalize()
    seen = camera.viewport.clip(camera.rect_of(camera.extent)) if camera.extent else camera.viewport
    dash, half = style.px(6), math.hypot(*seen.size) / 2
    nearest = (seen.center - origin).dot(way)
    first = int((nearest - half) // (2 * dash))
    for number in range(first if both_ways else max(first, 0), int((nearest + half) // (2 * dash)) + 1):
        begin = origin + way * (2 * dash * number)
        if seen.collidepoint(begin):
            pygame.draw.aaline(surface, colour, begin, begin + way * dash, max(1, style.px(1)))


def arrow(
    surface: pygame.Surface,
    style: Style,
    start: tuple[float, float],
    heading: tuple[int, int],
    colour: Colour,
) -> None:
    """A short arrow from a pixel, in the direction (dx, dy)."""
    angle = math.atan2(heading[1], heading[0])

    def towards(origin: tuple[float, float], points: float, turn: float) -> tuple[float, float]:
        length = style.px(points)
        return origin[0] + length * math.cos(angle + turn), origin[1] + length * math.sin(angle + turn)

    tip = towards(start, 34, 0)
    paint.stroke(surface, colour, [towards(start, 6, 0), tip], style.px(2))
    paint.stroke(surface, colour, [towards(tip, 10, 2.6), tip, towards(tip, 10, -2.6)], style.px(2))
