"""The live cells of a plane as islands: dense arrays with wide empty space between them.

The empty space is skipped by looking from afar first, so the work follows the population and not the bounds.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, Cell, live_bounds
from game.common.language import tr
from game.common.progress import Report, no_report
from game.life.limits import fits_a_board
from game.life.universe import Universe

# The side of a tile. Islands are further apart than this.
TILE = 128
MOST_TILES = 16_384
_SQUARES_A_LOOK = 64


def live_cell_in(world: Universe, area: Area) -> Cell | None:
    """Some non-dead cell of an area or just round it, however large that is; None if it has none."""
    return next((square.corner for square in _occupied(world, area, 1)), None)


def islands(world: Universe, margin: int, report: Report = no_report) -> Iterator[np.ndarray]:
    """Each island's cells within a dead margin. Raises InputError if there are too many, or one is huge."""
    return (cells for _, cells in placed_islands(world, margin, report))


def placed_islands(world: Universe, margin: int, report: Report) -> Iterator[tuple[Area, np.ndarray]]:
    """The `islands`, each with the area that it covers."""
    tiles = _tiles(world, world.bounds, report)
    while tiles:
        reached, parts = [tiles.popitem()], []
        for (top, left), part in reached:
            parts.append(part)
            for down, across in product((-TILE, 0, TILE), repeat=2):
                if (corner := (top + down, left + across)) in tiles:
                    reached.append((corner, tiles.pop(corner)))
        yield _joined(world, parts, margin, report)


def cropped_cells(world: Universe, area: Area | None = None, report: Report = no_report) -> np.ndarray:
    """The non-dead cells of an area, or all of them, in one array. Raises InputError if that is huge."""
    if world.extent:
        return world.window(*area or world.extent)
    if area is None and world.bounds:
        _check_spread(world.bounds)
    parts = list(_tiles(world, area or world.bounds, report).values())
    return _joined(world, parts, 0, report)[1] if parts else np.zeros((1, 1), np.uint8)


def _occupied(world: Universe, area: Area, side: int) -> Iterator[Area]:
    """The squares of a grid that meet an area and hold cells. `side` is a power of two."""
    block = max(side, 1 << ((max(area.shape) - 1) // _SQUARES_A_LOOK).bit_length())
    grid = area.aligned(block)
    for row, column in np.argwhere(world.zoomed_window(*grid, block)).tolist():
        square = Area(grid.top + row * block, grid.left + column * block, block, block)
        yield from [square] if block == side else _occupied(world, square & area, side)


def _tiles(world: Universe, area: Area | None, report: Report) -> dict[Cell, Area]:
    """For the corner of each tile that has cells within an area, the bounds of those cells."""
    tiles: dict[Cell, Area] = {}
    if area is None:
        return tiles
    for tile in _occupied(world, area, TILE):
        report(0)
        if len(tiles) == MOST_TILES:
            raise InputError(tr("the pattern covers too much of the plane to be examined whole"))
        part = tile & area
        if live := live_bounds(world.window(*part)):
            tiles[tile.corner] = live.moved(*part.corner)
    return tiles


def _check_spread(area: Area) -> None:
    if not fits_a_board(*area.shape):
        raise InputError(tr("the cells are spread too widely to be examined as one piece"))


def _joined(world: Universe, parts: list[Area], margin: int, report: Report) -> tuple[Area, np.ndarray]:
    corners = [cell for part in parts for cell in (part.corner, (part.bottom - 1, part.right - 1))]
    whole = Area.around(corners).grown(margin)
    _check_spread(whole)
    cells = np.zeros(whole.shape, np.uint8)
    for part in parts:
        report(0)
        cells[part.slices_in(whole)] = world.window(*part)
    return whole, cells
