"""Where a board's cells are on the screen, whichever camera is looking."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.life.world import World
from game.play.spotting.phases import Box
from game.play.spotting.survey import Area

PixelOf = Callable[[float, float], tuple[float, float]]
SIDES = ("below", "above", "right", "left")


@dataclass(frozen=True)
class Projection:
    """`x` and `y` are the pixel of the board's top left corner, and `size` is the side of a cell."""

    viewport: pygame.Rect
    x: float
    y: float
    size: float
    # Whether a board that wraps is shown repeated beyond its edges.
    tiled: bool = False

    @classmethod
    def of(cls, viewport: pygame.Rect, pixel_of: PixelOf, tiled: bool = False) -> "Projection":
        """From a function of a row and a column that gives the pixel (x, y) of that cell's top left."""
        (x, y), (next_x, _) = pixel_of(0, 0), pixel_of(0, 1)
        return cls(viewport, x, y, next_x - x, tiled)

    def rect_of(self, box: Box) -> pygame.Rect:
        """The pixels of a part of the board; at least one."""
        top, left, height, width = box
        # A ship that is followed for long enough is farther away than a Rect can say.
        x, y = (min(max(place, -1e9), 1e9) for place in (self.x + left * self.size, self.y + top * self.size))
        return pygame.Rect(
            round(x), round(y), max(1, round(width * self.size)), max(1, round(height * self.size))
        )

    def area_of(self, rect: pygame.Rect, world: World) -> Area | None:
        """The cells that show under some pixels, if any do."""
        top, left = math.floor((rect.top - self.y) / self.size), math.floor((rect.left - self.x) / self.size)
        bottom = math.ceil((rect.bottom - self.y) / self.size)
        right = math.ceil((rect.right - self.x) / self.size)
        if not (self.tiled and world.wrap):
            top, left, bottom, right = (
                max(top, 0),
                max(left, 0),
                min(bottom, world.height),
                min(right, world.width),
            )
        return (top, left, bottom - top, right - left) if bottom > top and right > left else None


def beside(target: pygame.Rect, size: tuple[int, int], side: str, gap: int) -> pygame.Rect:
    """A rectangle of that size on one of the SIDES of `target`."""
    rect = pygame.Rect((0, 0), size)
    around = target.inflate(2 * gap, 2 * gap)
    match side:
        case "below":
            rect.midtop = around.midbottom
        case "above":
            rect.midbottom = around.midtop
        case "right":
            rect.midleft = around.midright
        case _:
            rect.midright = around.midleft
    return rect
