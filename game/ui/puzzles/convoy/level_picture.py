"""The small picture of a level that its card shows."""

from functools import lru_cache

import pygame

from game.common.geometry import Area
from game.formats.palette import mix
from game.play.puzzles.convoy.aiming import lanes
from game.play.puzzles.convoy.level import Level
from game.play.storage.themes import Theme
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.drawing import scaled_to_fit
from game.ui.toolkit import paint

_DRAWN_CELL = 6


def _pixels(area: Area) -> pygame.Rect:
    return pygame.Rect(*(_DRAWN_CELL * n for n in (area.left, area.top, area.width, area.height)))


@lru_cache(maxsize=64)
def level_picture(level: Level, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """The field at the start, with its zones, as large as fits `size`."""
    large = pygame.Surface((level.width * _DRAWN_CELL, level.height * _DRAWN_CELL), pygame.SRCALPHA)
    large.fill((*theme.field, 0))
    for zone in level.zones:
        paint.box(large, theme.pointer, _pixels(zone.area), _DRAWN_CELL, alpha=24)
        paint.box(large, theme.pointer, _pixels(zone.area), _DRAWN_CELL, _DRAWN_CELL // 2, alpha=190)
    for line in lanes(level):
        lane = _pixels(Area.around((line.start, line.end)))
        large.fill(mix(theme.field, theme.accent, 0.3), lane.inflate(-_DRAWN_CELL // 2, -_DRAWN_CELL // 2))
    guarded = level.cells * 0
    for cell in level.protected:
        guarded[cell] = level.cells[cell]
    for cells, colour in ((level.cells - guarded, theme.accent), (guarded, theme.danger)):
        # Cells with no gaps between them stay bright when they are shrunk.
        large.blit(pygame.transform.scale_by(thumbnail(cells, cells.shape[::-1], colour), _DRAWN_CELL))
    return scaled_to_fit(large, size)
