"""The small drawings that the puzzle screens share: a line of text, stars and arrowheads."""

import math
from collections.abc import Callable

import pygame

from game.formats.palette import Colour, mix
from game.play.puzzles.shapes import Heading
from game.play.puzzles.stars import MAX_STARS, Stars
from game.ui.toolkit import paint
from game.ui.toolkit.control import Picture
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Style

Point = tuple[float, float]
_SMALLEST_TYPE = 8


def write_line(
    surface: pygame.Surface,
    style: Style,
    words: str,
    row: pygame.Rect,
    colour: Colour,
    size: int,
    bold: bool = False,
) -> None:
    """Centre one line in `row`, in smaller type if it would not fit."""
    while size > _SMALLEST_TYPE and (style.width_of(words, size, bold) - 1) * style.scale > row.width:
        size -= 1
    style.write(surface, words, row, colour, size=size, bold=bold, align="centre")


def star(layer: Layer, size: int, lit: Callable[[], bool]) -> Picture:
    """A control that shows one star."""
    return Picture(
        layer,
        lambda surface: _draw_star(surface, layer.gui.style, surface.get_rect().center, size, lit()),
        lit,
    )


def _draw_star(surface: pygame.Surface, style: Style, centre: tuple[int, int], size: int, lit: bool) -> None:
    """Draw a star of `size` points, earned or not."""
    theme = style.theme
    style.icon(surface, "star", centre, size, theme.pointer if lit else mix(theme.line, theme.dim, 0.25))


def draw_stars(
    surface: pygame.Surface, style: Style, centre: tuple[int, int], size: int, stars: Stars
) -> None:
    """Draw a row of three stars, as many lit as are earned."""
    for place in range(MAX_STARS):
        x = centre[0] + (place - 1) * style.px(size + 2)
        _draw_star(surface, style, (x, centre[1]), size, place < stars.count)


def draw_arrowhead(
    surface: pygame.Surface, style: Style, tip: Point, heading: Heading, colour: Colour
) -> None:
    """Draw the two barbs of an arrow that ends at a pixel."""
    (x, y), angle, size = tip, math.atan2(*heading.value), style.px(8)
    left, right = ((x + size * math.cos(angle + t), y + size * math.sin(angle + t)) for t in (2.5, -2.5))
    paint.stroke(surface, colour, [left, tip, right], 1.5 * style.scale)


def scaled_to_fit(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """A picture in its own proportions, as large as fits `size`."""
    fitted = picture.get_rect().fit((0, 0), size)
    return pygame.transform.smoothscale(picture, (max(1, fitted.width), max(1, fitted.height)))
