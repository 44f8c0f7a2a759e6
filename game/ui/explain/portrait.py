"""A pattern in motion, drawn in a frame."""

import numpy as np
import pygame

from game.formats.palette import Colour
from game.ui.board.renderer import thumbnail
from game.ui.toolkit import paint
from game.ui.toolkit.style import RADIUS, Style

_FRAMES_A_SECOND, _CALM_FRAMES_A_SECOND = 6, 2


def frame_number(now: float, reduced_motion: bool) -> int:
    """The number of the frame to show at that time."""
    return int(now * (_CALM_FRAMES_A_SECOND if reduced_motion else _FRAMES_A_SECOND))


def draw_frame(
    surface: pygame.Surface,
    rect: pygame.Rect,
    frames: np.ndarray,
    frame: int,
    colour: Colour,
    largest: int,
    hexagonal: bool = False,
) -> None:
    """Draw one frame of a loop in the middle of `rect`, with cells of at most `largest` pixels."""
    picture = thumbnail(frames[frame % len(frames)], rect.size, colour, largest, hexagonal)
    surface.blit(picture, picture.get_rect(center=rect.center))


def draw_portrait(
    surface: pygame.Surface, style: Style, frames: np.ndarray, frame: int, hexagonal: bool = False
) -> None:
    """Fill a surface with one frame of a loop, large and on a ground of its own."""
    rect, margin = surface.get_rect(), style.px(20)
    paint.box(surface, style.theme.field, rect, style.px(RADIUS))
    draw_frame(
        surface, rect.inflate(-margin, -margin), frames, frame, style.theme.accent, style.px(20), hexagonal
    )
