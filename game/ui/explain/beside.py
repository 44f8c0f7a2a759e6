"""The places beside a rectangle where a label or a sentence can go."""

import pygame

from game.common.geometry import Size

# The point of the label that meets the point of its target.
_ANCHORS = {
    "below": ("midtop", "midbottom"),
    "above": ("midbottom", "midtop"),
    "right": ("midleft", "midright"),
    "left": ("midright", "midleft"),
}
SIDES = tuple(_ANCHORS)


def beside(target: pygame.Rect, size: Size, side: str, gap: int) -> pygame.Rect:
    """A rectangle of that size on one of the SIDES of `target`."""
    own, other = _ANCHORS[side]
    return pygame.Rect((0, 0), size).move_to(**{own: getattr(target.inflate(2 * gap, 2 * gap), other)})
