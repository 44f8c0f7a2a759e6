"""The layout that every puzzle screen has in the kiosk."""

from collections.abc import Sequence

import pygame

from game.ui.kiosk.button_bar import (
    GAP,
    MARGIN,
    TileButton,
    TilePicture,
    bottom_bar,
    corner_bars,
    flowed,
    full_width,
    grid,
    grid_width,
    place_card,
    reach_button,
)
from game.ui.puzzles.screen import Screen
from game.ui.puzzles.sounds import MuteButton
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layer import TOUCH_HEIGHT
from game.ui.toolkit.layout import Column, LayoutItem, Region, Stack, spring

_SIDE_ACROSS = 3
_UPRIGHT_HEIGHT = 70  # points
_WORDS_WIDTH = 560  # points, beside an enlarged field


def tile(screen: Screen, name: str, picture: TilePicture | None = None) -> TileButton:
    """A large button for one of a screen's commands."""
    return TileButton(screen, screen.commands[name], picture)


def common_tiles(screen: Screen) -> list[LayoutItem]:
    """The buttons that every play screen has."""
    return [tile(screen, "levels", "template"), tile(screen, "help", "question"), *switches(screen)]


def switches(screen: Screen) -> list[LayoutItem]:
    """The buttons for the sound, if there is any, and for the reach."""
    mute = screen.commands["mute"]
    return [
        *([MuteButton(screen, mute)] if mute.enabled() else []),
        reach_button(screen, screen.commands["reach"]),
    ]


def arrange(
    screen: Screen,
    words: Sequence[LayoutItem],
    heading: str,
    main: Sequence[LayoutItem],
    lesser: Sequence[LayoutItem],
    slider: LayoutItem | None = None,
    spare: Region | None = None,
) -> pygame.Rect:
    """Place the words above and the buttons below or beside, and return the room for the field, in points.

    In low reach, `spare` gets what the words leave of the screen's upper part, if that is of any use.
    """
    gui, sliders = screen.gui, [slider.sized(height=TOUCH_HEIGHT)] if slider else []
    if gui.bounds.width <= gui.bounds.height:
        width = full_width(screen)
        room = bottom_bar(
            screen,
            Column(*sliders, *(flowed(each, width, _UPRIGHT_HEIGHT) for each in (main, lesser)), gap=GAP),
            width,
        ).room
    elif gui.low_reach:
        room = corner_bars(screen, lesser, main, slider).room
    else:
        side = Column(*sliders, grid(main, _SIDE_ACROSS), 2 * GAP, grid(lesser, _SIDE_ACROSS), gap=GAP)
        room = gui.bounds.move_to(
            width=place_card(screen, side, grid_width(_SIDE_ACROSS), "bottomright").left
        )
        Panel(screen).at(gui.bounds.move_to(x=room.right - MARGIN).clip(gui.bounds))
    title = Label(screen, heading, size=22, bold=True, align="centre")
    header = Stack(Panel(screen), Column(spring(), title, *words, gap=4, padding=(24, 10)))
    if gui.low_reach:
        place = gui.bounds.move_to(height=gui.low_area.top)
        if spare is not None:
            place = _share_upper_part(place, header, spare)
    else:
        place = room.move_to(width=room.width - MARGIN * (room.width < gui.bounds.width))
        place.height = header.wanted_height(place.width)
    header.at(place)
    return room.clip(gui.bounds.move(0, place.bottom)).inflate(-2 * MARGIN, -2 * MARGIN)


def _share_upper_part(upper: pygame.Rect, header: LayoutItem, spare: Region) -> pygame.Rect:
    """Give `spare` the room over the words, or on a wide screen beside them, and return their place."""
    if upper.width < upper.height:
        height = min(header.wanted_height(upper.width), upper.height)
        spare.at(upper.move_to(height=upper.height - height))
        return upper.move_to(y=upper.height - height, height=height)
    if upper.width < 2 * _WORDS_WIDTH:
        return upper
    spare.at(upper.move_to(x=_WORDS_WIDTH, width=upper.width - _WORDS_WIDTH))
    return upper.move_to(width=_WORDS_WIDTH)


def sentence(screen: Screen, words: str) -> Label:
    """A quiet paragraph under the heading."""
    return Label(screen, words, screen.gui.style.theme.dim, size=17, align="centre", wrap=True)
