"""A Machines level, built by touch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import pygame

from game.common.language import joined, pgettext
from game.play.puzzles.machine.designs import PartType
from game.ui.kiosk.button_bar import TileButton
from game.ui.kiosk.puzzles.arrangement import arrange, common_tiles, sentence, tile
from game.ui.kiosk.puzzles.enlarged_field import EnlargedField
from game.ui.puzzles.machine.field import MachineView
from game.ui.puzzles.machine.level_picture import part_picture
from game.ui.puzzles.machine.panels import RunButton
from game.ui.puzzles.machine.play_screen import MachineScreen
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import literal
from game.ui.toolkit.layout import Column, LayoutItem, Region

_WORDS_WIDTH = 640
_WORDS_HEIGHT = 84  # kept for the advice or the verdict, so that the field stays where it is


class TouchMachineScreen(MachineScreen):
    """The screen of Machines with large buttons."""

    @cached_property
    def enlarged(self) -> EnlargedField:
        """The copy of the field that shows in low reach."""
        return EnlargedField(self.view, MachineView(self.round, self.campaign.profile))

    def build(self) -> None:
        """The button that belongs to the advice or the verdict joins the others."""
        played, level = self.round, self.round.level
        words = self._advice_or_verdict()
        main: list[LayoutItem] = [self._stock(each) for each in level.stock_types]
        main += [tile(self, "turn", "rotate"), tile(self, "take_back", "erase")]
        if level.guns_can_slip:
            main.append(tile(self, "timing"))
        main += [self._offered, RunButton(self, played)]
        lesser: list[LayoutItem] = [
            tile(self, "undo", "undo"),
            tile(self, "build", "draw"),
            tile(self, "skip", "right"),
        ]
        if level.inputs:
            inputs = replace(self.commands["next_case"], label=literal(pgettext("kiosk", "Inputs")))
            lesser.insert(0, TileButton(self, inputs, "flip"))
        spare = Region()
        field = arrange(
            self,
            [sentence(self, level.brief), words],
            self.heading,
            main,
            [*lesser, *common_tiles(self)],
            spare=spare,
        )
        self._pointer.let_go()
        self.view.layout(field, self.gui.style)
        self.enlarged.layout(spare, self.gui.style)

    def handle(self, event: pygame.Event) -> None:
        """Take a touch on the enlarged field as one on the field."""
        super().handle(event if self.gui.covered else self.enlarged.passed_on(event))

    def _stock(self, part_type: PartType) -> TileButton:
        command, played = self.commands[part_type.value], self.round
        counted = replace(
            command, label="", subject=lambda: joined(" ", (command.name, f"×{played.bench.left(part_type)}"))
        )
        return TileButton(
            self,
            counted,
            partial(part_picture, played.level.period, part_type, colour=self.gui.style.theme.pointer),
        )

    def _strip(self, texts: Sequence[LayoutItem], button: LayoutItem) -> LayoutItem:
        assert isinstance(button, Button)
        self._offered = TileButton(
            self, button.command, kind="primary" if button.kind == "primary" else "card"
        )
        return Column(*texts, gap=2).sized(_WORDS_WIDTH, _WORDS_HEIGHT, centred=True)

    def draw(self, surface: pygame.Surface) -> None:
        """The ground, which the buttons do not cover, and the field."""
        surface.fill(self.gui.style.theme.field)
        super().draw(surface)
        self.enlarged.draw(surface)
