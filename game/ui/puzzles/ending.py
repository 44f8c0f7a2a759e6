"""The card that ends a campaign."""

from collections.abc import Sequence
from typing import Any

import pygame

from game.common.language import tr
from game.ui.puzzles.screen import Campaign
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import Column, LayoutItem


class EndingCard(Dialog):
    """The dialog that says what a finished campaign has shown, and offers a kind that is not finished."""

    width = 560

    def __init__(self, campaign: Campaign[Any], others: Sequence[Campaign[Any]] = ()) -> None:
        super().__init__(campaign.host.gui)
        self.title = tr("You have finished {campaign}", campaign=campaign.name)
        self._campaign = campaign
        self._next = next((each for each in others if each.course and not each.finished), None)

    def body(self) -> LayoutItem:
        """The last level's picture, over the closing words."""
        campaign, style = self._campaign, self.gui.style

        def draw(surface: pygame.Surface) -> None:
            well = surface.get_rect()
            paint.box(surface, style.theme.field, well, style.px(7))
            room = well.inflate(-style.px(16), -style.px(16)).size
            picture = campaign.picture(campaign.course[-1], room, style.theme)
            surface.blit(picture, picture.get_rect(center=well.center))

        words = Label(self, campaign.closing_words, size=16, wrap=True)
        return Column(Picture(self, draw).sized(height=220), words, gap=16)

    def buttons(self) -> Sequence[Command]:
        """Close, and the way on."""
        close, later = action(tr("Close"), self.escape), self._next
        if later is None:
            return [close]
        label = literal(tr("Try {campaign}", campaign=later.name))
        return [close, self.closing(label, lambda: later.host.choose(later.kind))]
