"""The large buttons along the bottom of the visitor's board."""

import math
from collections.abc import Hashable, Sequence

import pygame

from game.play.show.scene import Cells
from game.ui.board.renderer import thumbnail
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Card
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, Stack

# In points.
_MARGIN, _PADDING, _GAP, _BETWEEN_GROUPS = 14, 11, 8, 16
_TALL, _SHORT, _PICTURE = 92, 64, 42
_NARROWEST, _WIDEST = 78, 112
_SMALLEST_TEXT = 9


class TileButton(Button):
    """A large button whose label shrinks and wraps. A picture is an icon's name or a creature's cells."""

    def __init__(
        self, layer: Layer, command: Command, picture: str | Cells | None = None, kind: str = "card"
    ) -> None:
        super().__init__(layer, command, kind=kind)
        self._picture = picture

    def least_width(self) -> int:
        """That of its label on two lines in the smallest letters, within reason."""
        words, bold = self.words.split(), self._picture is None
        splits = ((words[:cut], words[cut:]) for cut in range(len(words) + 1))
        widths = (
            max(self.style.width_of(" ".join(line), _SMALLEST_TEXT, bold) for line in each) for each in splits
        )
        return min(min(widths) + 10, _WIDEST)

    def render_key(self) -> Hashable:
        """Its state and label, for which the command's subject stands in if it has one."""
        if self.command.subject:
            self.label = literal(self.command.subject() or "")
        return super().render_key()

    def paint(self, surface: pygame.Surface) -> None:
        """The picture, if there is one, over the label."""
        style, picture, room = self.style, self._picture, surface.get_rect()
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
        bold = picture is None
        sizes = _SMALLEST_TEXT, 18 if bold else 14
        style.write_fitted(surface, self.words, room.inflate(-style.px(6), 0), self.ink, sizes, bold)


def build_button_bar(layer: Layer, tools: Sequence[Button], actions: Sequence[Button]) -> pygame.Rect:
    """Add the buttons, in one row if the screen is wide enough, and return the area of them all."""
    bounds, count = layer.gui.bounds, len(tools) + len(actions)
    room = bounds.width - 2 * (_MARGIN + _PADDING) + _GAP
    pitch = min((room - _BETWEEN_GROUPS) // count, _WIDEST)

    def row(buttons: Sequence[Button], width: int, height: int = _TALL) -> LayoutItem:
        return EqualRow(*buttons, gap=_GAP).sized(width - _GAP, height)

    rows: LayoutItem
    if pitch >= _NARROWEST:
        groups = (row(group, pitch * len(group)) for group in (tools, actions))
        rows = Row(*groups, gap=_GAP + _BETWEEN_GROUPS, padding=(_PADDING, _PADDING))
    else:
        across = math.ceil(len(tools) / math.ceil(len(tools) / (room // _NARROWEST)))
        width = min(room, max(across, len(actions)) * _WIDEST)
        groups = (row(tools[first : first + across], width) for first in range(0, len(tools), across))
        rows = Column(*groups, row(actions, width, _SHORT), gap=_GAP, padding=(_PADDING, _PADDING))
    area = pygame.Rect(0, 0, rows.wanted_width(), rows.wanted_height(rows.wanted_width()))
    area.midbottom = bounds.centerx, bounds.bottom - _MARGIN
    Stack(Card(layer, 18), rows).at(area)
    return area
