"""A Convoy level, played by touch."""

from functools import cached_property

import pygame

from game.ui.kiosk.button_bar import TileButton, full_width, grid, grid_width, place_card
from game.ui.kiosk.puzzles.arrangement import arrange, common_tiles, sentence, tile
from game.ui.kiosk.puzzles.enlarged_field import EnlargedField
from game.ui.puzzles.convoy.advice import AdviceBox
from game.ui.puzzles.convoy.field import ConvoyView
from game.ui.puzzles.convoy.play_screen import ConvoyScreen
from game.ui.puzzles.convoy.playback_bar import FireButton, timeline_slider
from game.ui.puzzles.convoy.result_card import ResultCard
from game.ui.toolkit.control import Label
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Region

_CARD_ACROSS = 3  # buttons, as in the bar that it covers


class _TouchResultCard(ResultCard):
    """The result card with large buttons. It lies over the screen's own, so that the wreck stays in view."""

    def build(self) -> None:
        *others, likeliest = self._choices()
        buttons = [*(TileButton(self, each) for each in others), TileButton(self, likeliest, kind="primary")]
        upright = self.gui.bounds.width <= self.gui.bounds.height
        summary = (EqualRow if upright else Column)(*self._summary(), gap=16, padding=(12, 6))
        content = Column(summary, grid(buttons, len(buttons)), gap=6)
        place_card(self, content, full_width(self) if upright else grid_width(_CARD_ACROSS), "bottomright")
        self.focus(buttons[-1])

    def _fates(self) -> LayoutItem:
        return Column(*(Label(self, fate.words, wrap=True) for fate in self._round.fates), gap=4)


class TouchConvoyScreen(ConvoyScreen):
    """Convoy's play screen with large buttons. A glider is added and selected by a tap on the field."""

    card_class = _TouchResultCard

    @cached_property
    def enlarged(self) -> EnlargedField:
        """The copy of the field that shows in low reach."""
        return EnlargedField(self.view, ConvoyView(self.round, self.campaign.profile))

    def build(self) -> None:
        """The arrows stand round Turn, over Fire."""
        played, level = self.round, self.round.level
        self._idea_shown = played.idea_shown
        advice = AdviceBox(self, played).sized(height=56)
        advice.behind = self.gui.style.theme.panel
        words = [
            sentence(self, level.idea if played.idea_shown else level.brief),
            sentence(self, level.task),
            advice,
        ]
        main = [
            *(tile(self, "sooner", "minus"), tile(self, "up", "up"), tile(self, "later", "plus")),
            *(tile(self, "left", "left"), tile(self, "turn", "rotate"), tile(self, "right", "right")),
            *(tile(self, "retry", "replay"), tile(self, "down", "down"), FireButton(self, played)),
        ]
        lesser = [
            tile(self, "take_back", "erase"),
            tile(self, "hint", "why"),
            tile(self, "use_hint", "tick"),
            *common_tiles(self),
        ]
        spare = Region()
        field = arrange(self, words, self.heading, main, lesser, timeline_slider(self, played), spare)
        self.view.layout(field, self.gui.style)
        self.enlarged.layout(spare, self.gui.style)

    def handle(self, event: pygame.Event) -> None:
        """Take a touch on the enlarged field as one on the field."""
        super().handle(event if self.gui.covered else self.enlarged.passed_on(event))

    def draw(self, surface: pygame.Surface) -> None:
        """The ground, which the buttons do not cover, and the field."""
        surface.fill(self.gui.style.theme.field)
        super().draw(surface)
        self.enlarged.draw(surface)
