"""The large buttons along the bottom of the visitor's board."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import pygame

from game.play.show.scene import Cells
from game.ui.board.renderer import thumbnail
from game.ui.toolkit.buttons import Button, columns
from game.ui.toolkit.commands import Command, literal, split_mnemonic
from game.ui.toolkit.control import Card
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Style

# In points.
_MARGIN, _PADDING, _GAP, _BETWEEN_GROUPS = 14, 11, 8, 16
_TALL, _SHORT, _PICTURE = 92, 64, 42
_NARROWEST, _WIDEST = 78, 112
_SMALLEST_TEXT = 9


@dataclass(frozen=True)
class Tile:
    """One button. `words` is read at each frame; a picture is an icon's name or a creature's cells."""

    command: Command
    words: Callable[[], str]
    picture: str | Cells | None = None
    kind: str = "card"


def _fitted(style: Style, words: str, width: int, largest: int, bold: bool) -> tuple[int, list[str]]:
    """The largest size at which the words make two lines at most, if possible without breaking one."""
    sizes = range(largest, _SMALLEST_TEXT - 1, -1)
    tries = [(size, style.lines(words, width, size, bold)) for size in sizes]
    short = [each for each in tries if len(each[1]) <= 2]
    size, lines = next((each for each in short if " ".join(each[1]) == words), (short or tries[-1:])[0])
    return size, [lines[0], " ".join(lines[1:])] if len(lines) > 1 else lines


class TileButton(Button):
    """A button whose label shrinks and wraps to suit any language."""

    def __init__(self, layer: Layer, tile: Tile) -> None:
        super().__init__(layer, tile.command, literal(tile.words()), kind=tile.kind)
        self._tile = tile

    def render_key(self) -> Hashable:
        """With the label of the moment."""
        self.label = literal(self._tile.words())
        return super().render_key()

    def paint(self, surface: pygame.Surface) -> None:
        """The picture, if there is one, over the label."""
        style, picture, room = self.style, self._tile.picture, surface.get_rect()
        if picture is not None:
            centre = room.centerx, style.px(8 + _PICTURE / 2)
            if isinstance(picture, str):
                style.icon(surface, picture, centre, _PICTURE - 8, self.theme.accent)
            else:
                well = room.width - style.px(12), style.px(_PICTURE - 2)
                shape = thumbnail(picture, well, self.theme.accent, style.px(11))
                surface.blit(shape, shape.get_rect(center=centre))
            top = style.px(8 + _PICTURE)
            room = pygame.Rect(0, top, room.width, room.height - top - style.px(4))
        bold, words = picture is None, split_mnemonic(self.label)[0]
        size, lines = _fitted(style, words, self.area.width - 8, 18 if bold else 14, bold)
        row = pygame.Rect(style.px(3), 0, room.width - style.px(6), style.px(size * 1.15))
        for number, line in enumerate(lines):
            row.top = room.centery + round((number - len(lines) / 2) * row.height)
            style.write(surface, line, row, self.ink, size=size, bold=bold, align="centre")


def build_button_bar(layer: Layer, tools: Sequence[Tile], actions: Sequence[Tile]) -> pygame.Rect:
    """Add the buttons, in one row if the screen is wide enough, and return the area of them all."""
    bounds, count = layer.gui.bounds, len(tools) + len(actions)
    room = bounds.width - 2 * (_MARGIN + _PADDING) + _GAP
    pitch = min((room - _BETWEEN_GROUPS) // count, _WIDEST)
    if pitch >= _NARROWEST:
        groups = [
            (tools, pygame.Rect(0, 0, pitch * len(tools) - _GAP, _TALL)),
            (
                actions,
                pygame.Rect(pitch * len(tools) + _BETWEEN_GROUPS, 0, pitch * len(actions) - _GAP, _TALL),
            ),
        ]
    else:
        across = math.ceil(len(tools) / math.ceil(len(tools) / (room // _NARROWEST)))
        width = min(room, max(across, len(actions)) * _WIDEST) - _GAP
        groups = [
            (tools[first : first + across], pygame.Rect(0, row * (_TALL + _GAP), width, _TALL))
            for row, first in enumerate(range(0, len(tools), across))
        ]
        groups.append((actions, pygame.Rect(0, len(groups) * (_TALL + _GAP), width, _SHORT)))
    whole = groups[0][1].union(groups[-1][1]).inflate(2 * _PADDING, 2 * _PADDING)
    whole.midbottom = bounds.centerx, bounds.bottom - _MARGIN
    Card(layer, 18).at(whole)
    for tiles, area in groups:
        places = columns(area.move(whole.left + _PADDING, whole.top + _PADDING), len(tiles), _GAP)
        for tile, place in zip(tiles, places, strict=True):
            TileButton(layer, tile).at(place)
    return whole
