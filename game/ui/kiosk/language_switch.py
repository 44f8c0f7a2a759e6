"""The row of buttons on which a visitor chooses a language."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.common.language import Language
from game.play.kiosk.languages import OfferedLanguage
from game.ui.kiosk.button_bar import GAP, MARGIN, TileButton, grid
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Card
from game.ui.toolkit.layer import TOUCH_HEIGHT, Layer
from game.ui.toolkit.layout import Column, Stack

_BUTTON_WIDTH, _PADDING = 104, 6


def build_language_switch(
    layer: Layer, offered: Sequence[OfferedLanguage], choose: Callable[[Language], None]
) -> pygame.Rect:
    """Add the switch, after the other buttons: at the top, or in low reach as far down as it fits."""
    gui = layer.gui

    def button(name: str, language: Language) -> TileButton:
        command = action(
            literal(name), partial(choose, language), checked=lambda: gui.style.language is language
        )
        return TileButton(layer, command)

    room = (gui.low_area if gui.low_reach else gui.bounds.inflate(0, -2 * MARGIN)).inflate(-2 * MARGIN, 0)
    taken = [control.area for control in layer.controls]

    def box(across: int) -> pygame.Rect:
        width = min(room.width, (_BUTTON_WIDTH + GAP) * across + _PADDING)
        rows = math.ceil(len(offered) / across)
        return pygame.Rect(0, room.top, width, (TOUCH_HEIGHT + GAP) * rows + _PADDING)

    across = len(offered)
    if gui.low_reach:
        foot = room.centerx, room.bottom - MARGIN
        places = [(each, box(each).move_to(midbottom=foot)) for each in (across, math.ceil(across / 2))]
    else:
        places = [(across, box(across).move_to(right=room.right)), (across, box(across).move_to(x=room.x))]
    # Failing those it stands on the other buttons, where it leaves the board within reach in one piece.
    above = box(across).move_to(bottomright=(room.right, min(each.top for each in taken) - GAP))
    across, area = next((each for each in places if each[1].collidelist(taken) < 0), (across, above))
    rows = grid([button(*each) for each in offered], across, TOUCH_HEIGHT)
    Stack(Card(layer, 16), Column(rows, padding=(_PADDING, _PADDING))).at(area)
    return area
