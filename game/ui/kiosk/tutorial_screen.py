"""The screen of "What is this?": a few large cells, a sentence, and a way back."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.common.geometry import Pixel
from game.common.language import pgettext, tr
from game.play.camera import Camera
from game.play.kiosk.tutorial import HEIGHT, PAGES, WIDTH, Tutorial
from game.ui.board.gestures import Tool, ToolHost
from game.ui.kiosk.button_bar import (
    MARGIN,
    TileButton,
    bottom_bar,
    corner_bars,
    grid,
    grid_width,
    reach_button,
)
from game.ui.kiosk.cards import card
from game.ui.show.painter import Painter
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import CommandTable, literal
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Paragraph

_WORDS_HEIGHT = 170  # points
_FADE_SPEED = 3


class TutorialScreen(ToolHost):
    """The screen on which a visitor learns the rules. `leave` returns to their board."""

    def __init__(self, gui: Gui, leave: Callable[[], None]) -> None:
        self.tutorial = Tutorial(gui.clock)
        super().__init__(lambda: self.tutorial.world, Camera(pygame.Rect()), Tool())
        self._gui, self._leave = gui, leave
        self._painter = Painter(replace(gui.style.theme.palette, by_age=False))

    def build(self, layer: Layer, commands: CommandTable) -> None:
        """Add the buttons, and fit the cells into the room that they leave."""
        gui, self.style = self._gui, self._gui.style
        back = TileButton(layer, action(literal(tr("Back")), self._leave), "left")
        onward = TileButton(
            layer, action(literal(pgettext("kiosk", "Next")), self._go_on), "right", "primary"
        )
        reach = reach_button(layer, commands["reach"])
        if gui.bounds.width > gui.bounds.height:
            bar = corner_bars(layer, [back], [onward, reach])
        else:
            bar = bottom_bar(layer, grid([back, onward, reach], 3), grid_width(5))
        area = gui.low_area if gui.low_reach else gui.bounds.move_to(y=_WORDS_HEIGHT)
        room = self.style.rect(area.clip(bar.room).inflate(-2 * MARGIN, -2 * MARGIN))
        self.camera = Camera(room, self.world().extent)
        self.camera.look_at(HEIGHT / 2, WIDTH / 2, min(room.width // WIDTH, room.height // HEIGHT))

    def press(self, pointer: object, position: Pixel, button: int = pygame.BUTTON_LEFT) -> None:
        """Give a touch on the cells to the tutorial."""
        if cell := self.camera.board_cell_at(position):
            self.tutorial.touch(cell)

    def _go_on(self) -> None:
        tutorial = self.tutorial
        if not tutorial.answered:
            tutorial.touch((0, 0))
        elif tutorial.is_last:
            self._leave()
        else:
            tutorial.go_on()

    def update(self, now: float) -> None:
        """Run the cells."""
        self.tutorial.update()

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """The cells, the answer with its neighbours numbered, and the words above them."""
        style, theme, tutorial = self.style, self.style.theme, self.tutorial
        surface.fill(theme.palette.tank)
        board = self.camera.rect_of(tutorial.world.extent).clip(surface.get_rect())
        within = replace(self.camera, x=self.camera.x - board.x, y=self.camera.y - board.y)
        self._painter.paint(surface.subsurface(board), self.world(), within, now, _FADE_SPEED)
        self._draw_count(surface)
        verdict, sentence = tutorial.words
        progress = " ".join("•" if page <= tutorial.number else "·" for page in range(len(PAGES)))
        heading = Paragraph(verdict or progress, 24, theme.accent, bold=True)
        words = card(
            style, min(900, self._gui.bounds.width - 28), heading, Paragraph(sentence, 24, theme.text)
        )
        surface.blit(words, words.get_rect(midbottom=(board.centerx, board.top - style.px(20))))

    def _draw_count(self, surface: pygame.Surface) -> None:
        if (cell := self.tutorial.explained) is None:
            return
        style, world, size = self.style, self.tutorial.world, round(self.camera.size)
        paint.box(surface, style.theme.pointer, self.camera.rect_of((*cell, 1, 1)), size // 4, style.px(4))
        around = ((cell[0] + down, cell[1] + across) for down, across in world.rule.neighbourhood)
        for number, neighbour in enumerate((each for each in around if world.cells[each]), 1):
            place, points = self.camera.rect_of((*neighbour, 1, 1)), round(size / style.scale / 2)
            style.write(
                surface, str(number), place, style.theme.palette.tank, size=points, bold=True, align="centre"
            )
