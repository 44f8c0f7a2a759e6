"""The Puzzles screen: a tab for each kind, and a card for each of its levels."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import pygame

from game.common.language import tr
from game.play.puzzles.kind import PuzzleLevel
from game.ui.puzzles.ending import EndingCard
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Campaign, Screen
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, Segments, action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack, spring
from game.ui.toolkit.style import BODY, SMALL

_GAP = 10
_LARGEST_CARD = (300, 280)
_NAME_HEIGHT = 23
_CARDS_ON_A_PAGE = 40


class LevelCard(Button):
    """A button that shows a level and opens it."""

    def __init__(self, screen: Screen, level: PuzzleLevel, suggested: bool) -> None:
        self.level, self._campaign = level, screen.campaign
        play = action("", partial(screen.campaign.play, level), checked=lambda: suggested)
        super().__init__(screen, play, literal(level.name), kind="card")
        self.behind = self.theme.field

    def render_key(self) -> Hashable:
        """The scores too."""
        scores = self._campaign.scores
        return super().render_key(), scores.record(self.level), scores.best_win(self.level)

    def paint(self, surface: pygame.Surface) -> None:
        """The picture over the number and name, and the player's standing."""
        style, px, campaign, level = self.style, self.style.px, self._campaign, self.level
        inner = surface.get_rect().inflate(-px(12), -px(12))
        caption = px(_NAME_HEIGHT + campaign.standing_height)
        well = pygame.Rect(inner.topleft, (inner.width, max(px(8), inner.height - caption)))
        paint.box(surface, self.theme.field, well, px(5))
        picture = campaign.picture(level, well.inflate(-px(6), -px(4)).size, self.theme)
        surface.blit(picture, picture.get_rect(center=well.center))
        row = pygame.Rect(inner.left, well.bottom + px(3), inner.width, px(20))
        name, size = campaign.numbered_name(level), BODY if self.area.width > 150 else SMALL - 1
        if style.width_of(name, size, bold=True) - 2 <= row.width / style.scale:
            style.write(surface, name, row, size=size, bold=True, align="centre")
        else:
            style.write_fitted(surface, name, row, self.theme.text, (8, 10), bold=True)
        below = pygame.Rect(row.bottomleft, (row.width, px(campaign.standing_height)))
        campaign.draw_standing(surface, style, below, level)


def _grid(count: int, area: pygame.Rect) -> tuple[int, list[pygame.Rect]]:
    """The number of columns that gives the largest cards without scrolling, and the cards' places."""

    def card_size(across: int) -> tuple[int, int]:
        width = min((area.width + _GAP) // across - _GAP, _LARGEST_CARD[0])
        return width, min((area.height + _GAP) // -(-count // across) - _GAP, _LARGEST_CARD[1], width + 20)

    across = max(range(count, 0, -1), key=lambda across: (min(card_size(across)), -(-count % across)))
    (width, height), down = card_size(across), -(-count // across)
    left = area.centerx - (across * (width + _GAP) - _GAP) // 2
    top = area.centery - (down * (height + _GAP) - _GAP) // 2
    corners = (
        (left + n % across * (width + _GAP), top + n // across * (height + _GAP)) for n in range(count)
    )
    return across, [pygame.Rect(corner, (width, height)) for corner in corners]


class LevelScreen(Screen):
    """The screen on which a level is chosen. All are open, and the first that is not won is suggested."""

    def __init__(self, campaign: Campaign[Any], campaigns: Sequence[Campaign[Any]]) -> None:
        super().__init__(campaign)
        self._campaigns = campaigns
        unwon = (level for level in campaign.levels if not campaign.scores.is_won(level))
        self.suggested = next(unwon, campaign.levels[0])
        self._page = campaign.levels.index(self.suggested) // _CARDS_ON_A_PAGE
        self._last_page = (len(campaign.levels) - 1) // _CARDS_ON_A_PAGE
        self._tabs = [self._tab(number, each) for number, each in enumerate(campaigns, 1)]
        self._pager = [
            self._page_command("previous_page", tr("Previous page"), -1, "PgUp"),
            self._page_command("next_page", tr("Next page"), 1, "PgDn"),
        ]
        self.commands.add([campaign.host.leave, *self._pager, *self._tabs])
        self._progress = campaign.total(), campaign.finished

    def advance(self) -> None:
        """Begin afresh if a level that was left before its verdict turns out to be won."""
        campaign = self.campaign
        if (campaign.total(), campaign.finished) != self._progress and not (
            self.gui.covered or self.gui.held
        ):
            campaign.choose()

    def _tab(self, number: int, campaign: Campaign[Any]) -> Command:
        show = partial(campaign.host.choose, campaign.kind)
        label, chosen = literal(campaign.name), campaign is self.campaign
        return Command(campaign.kind, label, campaign.tagline, show, (str(number),), checked=lambda: chosen)

    def _page_command(self, name: str, words: str, step: int, key: str) -> Command:
        def possible() -> bool:
            return 0 <= self._page + step <= self._last_page

        return Command(
            name, literal(words), words, lambda: self._turn_to(self._page + step), (key,), possible
        )

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.rebuild()

    def build(self) -> None:
        """The bar, the tabs, the cards, and a line about the card that is pointed at."""
        campaign, grid, theme = self.campaign, Region().stretched(), self.gui.style.theme
        levels = campaign.levels[self._page * _CARDS_ON_A_PAGE :][:_CARDS_ON_A_PAGE]
        heading = tr("Puzzles") if len(self._campaigns) > 1 else campaign.name
        # Leaving is on the right, where a double click on the play screen's Levels button cannot land.
        bar = self.top_bar(heading, campaign.tagline, (), (self._total(), self.bar_button("leave")))
        briefs = [campaign.advice, *(level.brief for level in levels)]
        brief = Label(self, self._brief, theme.dim, align="centre", wrap=True, longest=briefs, most_lines=2)
        foot = Stack(Panel(self), Column(brief, padding=(MARGIN, 10)))
        Column(bar, *self._second_bar(), grid, foot).at(self.gui.bounds)
        self._across, places = _grid(len(levels), grid.area.inflate(-2 * MARGIN, -2 * MARGIN))
        self._cards = [
            LevelCard(self, level, level is self.suggested).at(place)
            for place, level in zip(places, levels, strict=True)
        ]
        self._focus_suggested()

    def _total(self) -> LayoutItem:
        style, (earned, possible) = self.gui.style, self.campaign.total()

        def draw(surface: pygame.Surface) -> None:
            style.icon(surface, self.campaign.total_icon, surface.get_rect().center, 24, style.theme.pointer)

        words = tr("{earned} of {possible}", earned=earned, possible=possible)
        return Row(Picture(self, draw).sized(32), Label(self, words, size=18, bold=True, align="right"))

    def _second_bar(self) -> list[LayoutItem]:
        """The tabs, the kind's own buttons, the ending and the pages, if there are any of those."""
        campaign = self.campaign
        commands = list(campaign.commands())
        if campaign.finished:
            commands.append(action(literal(tr("Ending")), lambda: EndingCard(campaign).show()))
        buttons = [Button(self, each).sized(self.gui.style.width_of(each.name) + 28) for each in commands]
        if self._last_page:
            arrows = zip(self._pager, ("left", "right"), strict=True)
            buttons += [Button(self, each, icon=icon).sized(BUTTON_HEIGHT) for each, icon in arrows]
        several = len(self._tabs) > 1
        tabs = [Segments(self, self._tabs).sized(130 * len(self._tabs), BUTTON_HEIGHT)] if several else []
        if not tabs and not buttons:
            return []
        row = Row(*tabs, spring(), *buttons, gap=8).sized(height=BUTTON_HEIGHT)
        return [Stack(Panel(self), Column(row, 8, padding=(MARGIN, 0)))]

    def press_key(self, event: pygame.Event) -> bool:
        """The arrows go from card to card, and from the top row to the tabs, and along those."""
        if event.key not in keys.ARROWS:
            return super().press_key(event)
        right, down = keys.ARROWS[event.key]
        self.gui.show_focus, focused = True, self.focused
        if isinstance(focused, Button) and focused.command in self._tabs and not down:
            self._tabs[(self._campaigns.index(self.campaign) + right) % len(self._tabs)].run()
            assert isinstance(self.gui.top, LevelScreen)
            self.gui.top._focus_tab()
        elif not isinstance(focused, LevelCard):
            self._focus_suggested()
        else:
            index = self._cards.index(focused) + right + down * self._across
            if index < 0 and down and len(self._tabs) > 1:
                self._focus_tab()
            else:
                self.focus(self._cards[min(max(index, 0), len(self._cards) - 1)])
        return True

    def _focus_suggested(self) -> None:
        self.focus(next((card for card in self._cards if card.level is self.suggested), self._cards[0]))

    def _focus_tab(self) -> None:
        tab = self.commands[self.campaign.kind]
        self.focus(next(each for each in self.controls if isinstance(each, Button) and each.command is tab))

    def escape(self) -> bool:
        """Esc is left to the command that leaves."""
        return False

    def _brief(self) -> str:
        card = self.focused if self.gui.show_focus else self.gui.hovered
        return card.level.brief if isinstance(card, LevelCard) else self.campaign.advice
