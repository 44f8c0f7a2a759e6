"""The row of pictures from which a visitor picks a world."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

import pygame

from game.common.geometry import Size
from game.formats.palette import Palette
from game.life.rules import Rule
from game.play.camera import Camera
from game.play.kiosk.worlds import WORLDS, OfferedWorld
from game.ui.kiosk.button_bar import GAP, Bar, TileButton, bottom_bar, full_width, grid
from game.ui.show.painter import Painter
from game.ui.system.pixels import canvas
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import EqualRow, Row

_PICTURE_CELLS = 32
_TILE, _SIDE_WIDTH = 160, 82  # points


@lru_cache(maxsize=len(WORLDS))
def _picture(offered: OfferedWorld, palette: Palette, size: Size) -> pygame.Surface:
    world, picture = offered.board((2 * _PICTURE_CELLS,) * 2).advance(offered.pictured_at), canvas(size)
    camera = Camera(picture.get_rect(), world.extent, tiled=True)
    camera.look_at(_PICTURE_CELLS, _PICTURE_CELLS, min(size) / _PICTURE_CELLS)
    Painter(palette).paint(picture, world, camera, 0)
    return picture


def build_world_tiles(
    layer: Layer,
    palettes: Mapping[Rule, Palette],
    enter: Callable[[OfferedWorld], None],
    others: Sequence[Button],
) -> Bar:
    """Add a button for each world, with a column of `others` at the end."""
    tiles = [
        TileButton(
            layer,
            action(literal(each.name), partial(enter, each)),
            partial(_picture, each, palettes[each.rule]),
        )
        for each in WORLDS
    ]
    row = Row(EqualRow(*tiles, gap=GAP).stretched(), grid(others, 1).sized(_SIDE_WIDTH), gap=2 * GAP)
    return bottom_bar(layer, row, min(full_width(layer), len(tiles) * _TILE + _SIDE_WIDTH))
