"""The row of buttons on which a visitor chooses a language."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.common.language import Language
from game.play.kiosk.languages import OfferedLanguage
from game.ui.kiosk.button_bar import GAP, MARGIN, TileButton
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Card
from game.ui.toolkit.layer import TOUCH_HEIGHT, Layer
from game.ui.toolkit.layout import EqualRow, Stack

_BUTTON_WIDTH, _PADDING = 104, 6


def build_language_switch(
    layer: Layer, offered: Sequence[OfferedLanguage], choose: Callable[[Language], None]
) -> pygame.Rect:
    """Add the switch, after the other buttons: at the top, or in low reach at the first free place there."""
    gui = layer.gui

    def button(name: str, language: Language) -> TileButton:
        command = action(
            literal(name), partial(choose, language), checked=lambda: gui.style.language is language
        )
        return TileButton(layer, command)

    room = (gui.low_area if gui.low_reach else gui.bounds.inflate(0, -2 * MARGIN)).inflate(-2 * MARGIN, 0)
    width = min(room.width, (_BUTTON_WIDTH + GAP) * len(offered) + _PADDING)
    area = pygame.Rect(0, room.top, width, TOUCH_HEIGHT + 2 * _PADDING)
    taken = [control.area for control in layer.controls]
    places = [area.move_to(right=room.right), area.move_to(left=room.left)]
    if gui.low_reach:
        places.insert(0, area.move_to(midbottom=(room.centerx, room.bottom - MARGIN)))
    # With no room in reach, it stands just above the other buttons.
    above = area.move_to(
        midbottom=(room.centerx, min((each.top for each in taken), default=room.bottom) - GAP)
    )
    row = EqualRow(*(button(*each) for each in offered), gap=GAP, padding=(_PADDING, _PADDING))
    area = next((each for each in places if each.collidelist(taken) < 0), above)
    Stack(Card(layer, 16), row).at(area)
    return area
