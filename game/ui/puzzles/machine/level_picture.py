"""The small pictures of Machines: a level for its card, and a part for its button."""

from functools import lru_cache

import pygame

from game.formats.palette import Colour, mix
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.lattice import CLOCKWISE, cell_of
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.part_shape import shape_of
from game.play.puzzles.machine.referee import starting_cells
from game.play.puzzles.shapes import as_array
from game.play.storage.themes import Theme
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.drawing import scaled_to_fit
from game.ui.toolkit import paint

_DRAWN_CELL = 2


@lru_cache(maxsize=64)
def machine_picture(level: MachineLevel, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """The level's own parts and lanes, as large as fits `size`."""
    large = pygame.Surface((level.area.width * _DRAWN_CELL, level.area.height * _DRAWN_CELL))
    large.fill(theme.field)
    lanes = LaneMap(level, ())

    def point(spot: tuple[int, int]) -> tuple[float, float]:
        row, column = cell_of(spot)
        return column * _DRAWN_CELL, row * _DRAWN_CELL

    for lane in lanes.lanes:
        end = lane.end.spot if lane.end else lane.spots[-1]
        paint.stroke(large, mix(theme.field, theme.accent, 0.4), [point(lane.spots[0]), point(end)], 3)
    for part in level.fixed:
        if part.type is PartType.TARGET:
            pygame.draw.aacircle(large, theme.pointer, point(part.spot), 8 * _DRAWN_CELL, 4)
        elif part.type is PartType.POND:
            pygame.draw.aacircle(
                large, mix(theme.field, theme.danger, 0.6), point(part.spot), 5 * _DRAWN_CELL
            )
    for row, column in starting_cells(lanes, len(level.cases) - 1):
        large.fill(theme.accent, (column * _DRAWN_CELL, row * _DRAWN_CELL, _DRAWN_CELL + 1, _DRAWN_CELL + 1))
    return scaled_to_fit(large, size)


def part_picture(period: int, part_type: PartType, size: tuple[int, int], colour: Colour) -> pygame.Surface:
    """A type of part, lying on its long side, no larger than `size`."""
    array = as_array(shape_of(period, part_type, CLOCKWISE[0], False).cells(0))
    return thumbnail(array.T.copy() if array.shape[0] > array.shape[1] else array, size, colour, size[1] // 6)
