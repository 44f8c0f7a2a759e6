"""Icons as line drawings on a 24-unit square, so that they are sharp at any scale."""

import math
from functools import lru_cache

import pygame

from game.formats.palette import Colour
from game.ui.toolkit.paint import stroke

Line = list[tuple[float, float]]
_OVERSAMPLE = 4


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Line:
    angles = (math.radians(degrees) for degrees in range(start, end + 1, 15))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _square(x: float, y: float, side: float) -> Line:
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


_LINES: dict[str, list[Line]] = {
    "erase": [
        [(13, 4), (21, 11), (12, 20), (8, 20), (3, 15), (13, 4)],
        [(8, 10), (15, 16.5)],
        [(12, 20), (21, 20)],
    ],
    "select": [
        [(3, 8), (3, 3), (8, 3)],
        [(16, 3), (21, 3), (21, 8)],
        [(21, 16), (21, 21), (16, 21)],
        [(8, 21), (3, 21), (3, 16)],
    ],
    "pan": [[(12, 4), (12, 20)], [(4, 12), (20, 12)]],
    "why": [_arc(10, 10, 7), [(15.5, 15.5), (21, 21)]],
    "sound": [_arc(12, 12, 4.5, -45, 45), _arc(12, 12, 9, -45, 45)],
    "muted": [[(16, 9), (22, 15)], [(22, 9), (16, 15)]],
    "line": [[(4, 20), (20, 4)]],
    "rectangle": [[(3, 6), (21, 6), (21, 18), (3, 18), (3, 6)]],
    "ellipse": [[(x, 12 + (y - 12) * 0.7) for x, y in _arc(12, 12, 10)]],
    "fill": [[(8, 3), (17.5, 12.5), (10, 20), (2.5, 12.5), (10, 5)]],
    "tick": [[(6, 12.5), (10.5, 17), (18, 7.5)]],
    "plus": [[(12, 6), (12, 18)], [(6, 12), (18, 12)]],
    "minus": [[(6, 12), (18, 12)]],
    "left": [[(15, 6), (9, 12), (15, 18)]],
    "right": [[(9, 6), (15, 12), (9, 18)]],
    "up": [[(6, 15), (12, 9), (18, 15)]],
    "down": [[(6, 9), (12, 15), (18, 9)]],
    "rotate": [_arc(12, 12.5, 7.5, 30, 315), [(18.5, 3), (18.5, 8.5), (13, 8.5)]],
    "flip": [[(12, 3), (12, 21)], [(8, 7), (8, 17), (2.5, 17), (8, 7)]],
    "undo": [[(9, 4), (4, 9), (9, 14)], [(4, 9), (14, 9)], _arc(14, 14.5, 5.5, -90, 90), [(14, 20), (9, 20)]],
    "replay": [[(5, 5), (5, 19)]],
    "globe": [
        _arc(12, 12, 9),
        [(3, 12), (21, 12)],
        [(12, 3), (8, 8), (8, 16), (12, 21), (16, 16), (16, 8), (12, 3)],
    ],
    "question": [_arc(12, 8, 4.5, -180, 60), [(14.2, 11.9), (12, 13.5), (12, 15.5)], [(12, 20), (12, 20.2)]],
    "lower": [[(12, 3), (12, 16)], [(6.5, 11), (12, 16.5), (17.5, 11)], [(4, 21), (20, 21)]],
    "raise": [[(12, 8), (12, 21)], [(6.5, 13), (12, 7.5), (17.5, 13)], [(4, 3), (20, 3)]],
    "file": [[(6, 3), (14, 3), (19, 8), (19, 21), (6, 21), (6, 3)], [(14, 3), (14, 8), (19, 8)]],
}
_LOUDSPEAKER: Line = [(2, 9), (6, 9), (12, 4), (12, 20), (6, 15), (2, 15)]
_FILLS: dict[str, list[Line]] = {
    "sound": [_LOUDSPEAKER],
    "muted": [_LOUDSPEAKER],
    "draw": [[(17.5, 2), (22, 6.5), (9.5, 19), (5, 14.5)], [(4, 16), (8, 20), (2, 22)]],
    "template": [_square(x, y, 5.6) for x, y in ((9, 2), (16, 9), (2, 16), (9, 16), (16, 16))],
    "pan": [
        [(12, 0.5), (16, 6), (8, 6)],
        [(12, 23.5), (16, 18), (8, 18)],
        [(0.5, 12), (6, 8), (6, 16)],
        [(23.5, 12), (18, 8), (18, 16)],
    ],
    "flip": [[(15, 5), (15, 18), (22.5, 18)]],
    "replay": [[(20, 4), (20, 20), (8, 12)]],
    "fill": [[(2.5, 12.5), (17.5, 12.5), (10, 20)], [(20.5, 14), *_arc(20.5, 19, 2.3, -15, 195)]],
    "more": [[(20, 4), (20, 20), (4, 20)]],
    "folder": [[(2, 5), (9, 5), (11.5, 7.5), (22, 7.5), (22, 20), (2, 20)]],
    "star": [
        [
            (12 + radius * math.sin(point * math.pi / 5), 13 - radius * math.cos(point * math.pi / 5))
            for point, radius in enumerate([11.5, 5] * 5)
        ]
    ],
}


@lru_cache(maxsize=128)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    """The named icon as a square picture."""
    unit = pixels * _OVERSAMPLE / 24
    large = pygame.Surface((pixels * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    for line in _LINES.get(name, []):
        stroke(large, colour, [(x * unit, y * unit) for x, y in line], 2 * unit)
    for shape in _FILLS.get(name, []):
        pygame.draw.polygon(large, colour, [(x * unit, y * unit) for x, y in shape])
    return pygame.transform.smoothscale(large, (pixels, pixels))
