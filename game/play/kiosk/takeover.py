"""The making of a visitor's board out of the scene that they touched."""

import math

import numpy as np

from game.common.geometry import Area, Size
from game.common.hexagons import ROW_PITCH
from game.life.rules import LIFE
from game.life.universe import Universe
from game.life.world import World

SPAN = 56  # cells across the screen's short side, on a board of the visitor's own
_WIDEST_SPAN = 160  # beyond which a finger's line could hardly be seen
_SAMPLES = 64


def board_for(size: Size, span: int = SPAN) -> tuple[int, int]:
    """The height and width of the board that covers a screen."""
    width, height = (math.ceil(span * side / min(size)) for side in size)
    return height, width


def cut(world: Universe, centre: tuple[float, float], shape: tuple[int, int], tiled: bool = False) -> World:
    """The part of a board or plane round a point, as a torus. A 1D diagram becomes a picture under Life."""
    height, width = shape
    rows, columns = np.indices(shape)
    # Rows of hexagons lean, so each takes the columns that lie under those of the middle row.
    lean = (rows - height // 2) // 2 * (world.rule.cell_shape == "hexagon")
    margin = int(np.abs(lean).max())
    columns = (columns - lean) % width + lean + margin
    area = round(centre[0] - height / 2), round(centre[1] - width / 2) - margin, height, width + 2 * margin
    rule = LIFE if world.rule.rows_are_time else world.rule
    board = World(world.window(*area, tiled)[rows, columns], rule, wrap=True)
    return board.replace(ages=world.age_window(*area, tiled)[rows, columns])


def take_over(world: Universe, centre: tuple[float, float], span: float, size: Size) -> World:
    """What a screen shows of a scene, `span` cells across. Of too wide a view, it is the fullest part."""
    if world.rule.cell_shape == "hexagon":
        span /= ROW_PITCH
    shape = board_for(size, min(max(round(span), SPAN), _WIDEST_SPAN))
    if span > _WIDEST_SPAN and not world.wrap:
        height, width = board_for(size, round(span))
        centre = _fullest(
            world, Area(round(centre[0] - height / 2), round(centre[1] - width / 2), height, width), shape
        )
    return cut(world, centre, shape, world.wrap)


def _fullest(world: Universe, view: Area, shape: tuple[int, int]) -> tuple[float, float]:
    """The middle of the densest part of a view, found by looking closer and closer."""
    while True:
        block = 1 << max(0, math.ceil(math.log2(max(view.shape) / _SAMPLES)))
        top, left = view.top // block * block, view.left // block * block
        density = world.density_window(top, left, view.height, view.width, block)
        across = [min(max(1, side // block), most) for side, most in zip(shape, density.shape, strict=True)]
        sums = np.lib.stride_tricks.sliding_window_view(density, tuple(across)).sum((2, 3))
        # Of several equally full, the middle one is least likely to cut anything.
        best = np.argwhere(sums == sums.max())
        row, column = best[np.abs(best - best.mean(0)).sum(1).argmin()].tolist()
        view = Area(top + row * block, left + column * block, across[0] * block, across[1] * block)
        if block <= min(shape):
            return view.top + view.height // 2, view.left + view.width // 2
