"""Marks drawn over the board."""

import math

import pygame

from game.common.geometry import Cell
from game.formats.palette import Colour
from game.play.camera import Camera
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style


def outline(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    style: Style,
    area: tuple[int, int, int, int],
    colour: Colour,
    fill: int = 0,
) -> None:
    """Frame an area, and tint it with that alpha."""
    rect = camera.rect_of(area).inflate(style.px(2) * 2, style.px(2) * 2)
    if fill:
        paint.box(surface, colour, rect, style.px(4), alpha=fill)
    paint.box(surface, colour, rect, style.px(4), style.px(1.4))


def draw_face(surface: pygame.Surface, camera: Camera[pygame.Rect], face: pygame.Surface, cell: Cell) -> None:
    """Draw a sprite on a cell."""
    surface.blit(face, face.get_rect(center=camera.rect_of((*cell, 1, 1)).center))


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
