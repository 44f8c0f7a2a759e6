"""The kiosk's large buttons, and the cards along the bottom or in the lower corners that hold them."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import pygame

from game.common.geometry import Size
from game.play.show.scene import Cells
from game.ui.board.renderer import thumbnail
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Card
from game.ui.toolkit.layer import TOUCH_HEIGHT, Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, Stack

# In points.
MARGIN, GAP, TILE_HEIGHT = 8, 6, 80
_PADDING, _BETWEEN_GROUPS = 8, 16
_LABEL_HEIGHT = 30
_NARROWEST, _USUAL, _WIDEST = TOUCH_HEIGHT + GAP + 2, 88, 112
_SMALLEST_TEXT = 9
_CORNER_ROWS = 3

TilePicture = str | Cells | Callable[[Size], pygame.Surface]
"""An icon's name, a creature's cells, or a function that makes a picture of a size."""


class TileButton(Button):
    """A large button whose label shrinks and wraps, under a picture if it has one."""

    def __init__(
        self, layer: Layer, command: Command, picture: TilePicture | None = None, kind: str = "card"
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
        style, room, bold = self.style, surface.get_rect(), self._picture is None
        if self._picture is not None:
            well = room.inflate(-style.px(12), -style.px(12))
            well.height -= style.px(_LABEL_HEIGHT - 2) if self.words else 0
            self._paint_picture(surface, self._picture, well)
            room = pygame.Rect(0, well.bottom, room.width, room.height - well.bottom - style.px(2))
        sizes = _SMALLEST_TEXT, 18 if bold else 14
        style.write_fitted(surface, self.words, room.inflate(-style.px(6), 0), self.ink, sizes, bold)

    def _paint_picture(self, surface: pygame.Surface, picture: TilePicture, well: pygame.Rect) -> None:
        style = self.style
        colour = self.theme.accent if self.usable() and self.kind == "card" else self.ink
        if isinstance(picture, str):
            style.icon(surface, picture, well.center, min(32, round(well.height / style.scale)), colour)
        else:
            shape = (
                picture(well.size)
                if callable(picture)
                else thumbnail(picture, well.size, colour, style.px(11))
            )
            surface.blit(shape, shape.get_rect(center=well.center))


def reach_button(layer: Layer, command: Command) -> TileButton:
    """The button that brings everything down within reach, or lets it up again."""
    return TileButton(layer, command, "raise" if layer.gui.low_reach else "lower")


class Bar(NamedTuple):
    """The places of the cards that hold buttons, and the largest room that they leave, in points."""

    cards: list[pygame.Rect]
    room: pygame.Rect


def grid(items: Sequence[LayoutItem], across: int, height: int = TILE_HEIGHT) -> Column:
    """Items in rows of at most `across`. A shorter row has wider ones."""
    rows = (items[first : first + across] for first in range(0, len(items), across))
    return Column(*(EqualRow(*row, gap=GAP).sized(height=height) for row in rows), gap=GAP)


def grid_width(across: int) -> int:
    """The usual width of that many buttons."""
    return across * _USUAL - GAP


def flowed(items: Sequence[LayoutItem], width: int, height: int = TILE_HEIGHT) -> Column:
    """Items in as few rows of that width as will hold them, shared out evenly."""
    rows = math.ceil(len(items) / ((width + GAP) // _NARROWEST))
    return grid(items, math.ceil(len(items) / rows), height)


def full_width(layer: Layer) -> int:
    """The room inside a card that spans the screen."""
    return layer.gui.bounds.width - 2 * (MARGIN + _PADDING)


def place_card(layer: Layer, content: LayoutItem, width: int, anchor: str, lift: int = 0) -> pygame.Rect:
    """Add a card round content of that width, at `anchor`: "bottomleft", "midbottom" or "bottomright"."""
    area = pygame.Rect(0, 0, width + 2 * _PADDING, content.wanted_height(width) + 2 * _PADDING)
    foot = layer.gui.bounds.inflate(-2 * MARGIN, -2 * MARGIN).move(0, -lift)
    setattr(area, anchor, getattr(foot, anchor))
    Stack(Card(layer, 16), Column(content, padding=(_PADDING, _PADDING))).at(area)
    return area


def bottom_bar(layer: Layer, content: LayoutItem, width: int) -> Bar:
    """Add one card in the middle of the foot of the screen."""
    card = place_card(layer, content, min(width, full_width(layer)), "midbottom")
    return Bar([card], layer.gui.bounds.move_to(height=card.top))


def corner_bars(
    layer: Layer, left: Sequence[LayoutItem], right: Sequence[LayoutItem], over_left: LayoutItem | None = None
) -> Bar:
    """Add a card in each lower corner, so that a wide screen has room within reach between them."""
    cards = []
    for items, over, anchor in ((left, over_left, "bottomleft"), (right, None, "bottomright")):
        across = math.ceil(len(items) / (_CORNER_ROWS - bool(over)))
        content = Column(over, grid(items, across), gap=GAP) if over else grid(items, across)
        cards.append(place_card(layer, content, grid_width(across), anchor))
    return Bar(cards, layer.gui.bounds.move_to(x=cards[0].right, width=cards[1].left - cards[0].right))


def build_button_bar(
    layer: Layer, tools: Sequence[Button], actions: Sequence[Button], others: Sequence[Button]
) -> Bar:
    """Add the board's buttons. If the tools and actions fit one row, the `others` stand over its end."""
    gui, room = layer.gui, full_width(layer)
    if gui.low_reach and gui.bounds.width > gui.bounds.height:
        return corner_bars(layer, tools, [*actions, *others])
    pitch = min((room + GAP - _BETWEEN_GROUPS) // (len(tools) + len(actions)), _WIDEST)
    if pitch < _NARROWEST or gui.bounds.width <= gui.bounds.height:
        return bottom_bar(
            layer, Column(flowed(tools, room), flowed([*actions, *others], room), gap=GAP), room
        )
    groups = (
        EqualRow(*each, gap=GAP).sized(pitch * len(each) - GAP, TILE_HEIGHT) for each in (tools, actions)
    )
    row = Row(*groups, gap=GAP + _BETWEEN_GROUPS)
    bar = bottom_bar(layer, row, row.wanted_width())
    rail = place_card(layer, grid(others, 1, 72), grid_width(1), "bottomright", bar.cards[0].height + MARGIN)
    return Bar([*bar.cards, rail], bar.room)
