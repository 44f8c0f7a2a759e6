"""The level screen: a card for each level, with its picture, stars and records."""

from collections.abc import Hashable
from functools import partial

import pygame

from game.common.language import ngettext, tr
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.stars import MAX_STARS
from game.ui.puzzles.convoy.level_picture import level_picture
from game.ui.puzzles.screen import MARGIN, Campaign, Screen, draw_stars, star, write_line
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layout import Column, Region, Row, Stack
from game.ui.toolkit.style import BODY, SMALL

_GAP = 10
_LARGEST_CARD = (300, 280)
_CAPTION_HEIGHT = 58
_CHOOSE = tr("Choose a level. Each has three stars: for winning, for few gliders and for being quick.")


class LevelCard(Button):
    """A button that shows a level and opens it."""

    def __init__(self, screen: Screen, level: Level, suggested: bool) -> None:
        self.level, self._campaign = level, screen.campaign
        play = action("", partial(screen.campaign.play, level), checked=lambda: suggested)
        super().__init__(screen, play, literal(level.name), kind="card")
        self.behind = self.theme.field

    def render_key(self) -> Hashable:
        """The records too."""
        return super().render_key(), self._campaign.scores.record(self.level)

    def paint(self, surface: pygame.Surface) -> None:
        """The picture over the number and name, the stars and the records."""
        style, px, campaign, level = self.style, self.style.px, self._campaign, self.level
        inner = surface.get_rect().inflate(-px(12), -px(12))
        well = pygame.Rect(inner.topleft, (inner.width, max(px(8), inner.height - px(_CAPTION_HEIGHT))))
        paint.box(surface, self.theme.field, well, px(5))
        picture = level_picture(level, well.inflate(-px(6), -px(4)).size, self.theme)
        surface.blit(picture, picture.get_rect(center=well.center))
        row = pygame.Rect(inner.left, well.bottom + px(3), inner.width, px(20))
        name, size = campaign.numbered_name(level), BODY if self.area.width > 150 else SMALL - 1
        if style.width_of(name, size, bold=True) - 2 <= row.width / style.scale:
            style.write(surface, name, row, size=size, bold=True, align="centre")
        else:
            style.write_fitted(surface, name, row, self.theme.text, (8, 10), bold=True)
        record = campaign.scores.record(level)
        middle = row.centerx, row.bottom + px(10 if record else 16)
        draw_stars(surface, style, middle, 16 if record else 20, campaign.scores.stars(level))
        if record:
            best = ngettext(
                "1 glider · gen. {generation}",
                "{gliders} gliders · gen. {generation}",
                record.gliders,
                gliders=record.gliders,
                generation=record.generations,
            )
            write_line(surface, style, best, row.move(0, px(38)), self.theme.dim, SMALL - 1)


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

    def __init__(self, gui: Gui, campaign: Campaign) -> None:
        super().__init__(gui, campaign)
        unwon = (level for level in campaign.levels if not campaign.scores.record(level))
        self.suggested = next(unwon, campaign.levels[0])
        self.commands.add([campaign.leave])

    def build(self) -> None:
        """The bar, the cards, and a line about the card that is pointed at."""
        levels, grid = self.campaign.levels, Region().stretched()
        earned = sum(self.campaign.scores.stars(level).count for level in levels)
        total = tr("{earned} of {possible}", earned=earned, possible=MAX_STARS * len(levels))
        stars = Row(
            star(self, 24, lambda: True).sized(32), Label(self, total, size=18, bold=True, align="right")
        )
        # Leaving is on the right, where a double click on the play screen's Levels button cannot land.
        bar = self.top_bar(
            self.title, tr("Shoot down spaceships with gliders."), (), (stars, self.bar_button("leave"))
        )
        briefs, dim = [_CHOOSE, *(level.brief for level in levels)], self.gui.style.theme.dim
        brief = Label(self, self._brief, dim, align="centre", wrap=True, longest=briefs, most_lines=2)
        Column(bar, grid, Stack(Panel(self), Column(brief, padding=(MARGIN, 10)))).at(self.gui.bounds)
        self._across, places = _grid(len(levels), grid.area.inflate(-2 * MARGIN, -2 * MARGIN))
        self._cards = [
            LevelCard(self, level, level is self.suggested).at(place)
            for place, level in zip(places, levels, strict=True)
        ]
        self.focus(self._cards[levels.index(self.suggested)])

    def press_key(self, event: pygame.Event) -> bool:
        """The arrows go from card to card."""
        if event.key not in keys.ARROWS:
            return super().press_key(event)
        right, down = keys.ARROWS[event.key]
        level = self.focused.level if isinstance(self.focused, LevelCard) else self.suggested
        index = self.campaign.levels.index(level) + right + down * self._across
        self.gui.show_focus = True
        self.focus(self._cards[min(max(index, 0), len(self._cards) - 1)])
        return True

    def escape(self) -> bool:
        """Esc is left to the command that leaves."""
        return False

    def _brief(self) -> str:
        card = self.focused if self.gui.show_focus else self.gui.hovered
        return card.level.brief if isinstance(card, LevelCard) else _CHOOSE
