"""The level screen: a card for each level, with its picture, stars and records."""

from collections.abc import Hashable
from functools import lru_cache, partial

import pygame

from game.formats.palette import mix
from game.play.puzzles.convoy.aiming import lanes
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.scores import MAX_STARS
from game.play.storage.themes import Theme
from game.ui.board.renderer import thumbnail
from game.ui.puzzles.screen import BAR_HEIGHT, MARGIN, Campaign, Screen, draw_star, draw_stars
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.style import BODY, SMALL

_FOOT_HEIGHT, _GAP = 40, 10
_LARGEST_CARD = (300, 280)
_CAPTION_HEIGHT = 58
_DRAWN_CELL = 6


@lru_cache(maxsize=64)
def _picture(level: Level, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """The field at the start, with its zones, as large as fits `size`."""
    large = pygame.Surface((level.width * _DRAWN_CELL, level.height * _DRAWN_CELL), pygame.SRCALPHA)
    large.fill((*theme.field, 0))
    for zone in level.zones:
        area = pygame.Rect(*(_DRAWN_CELL * n for n in (zone.column, zone.row, zone.width, zone.height)))
        paint.box(large, theme.pointer, area, _DRAWN_CELL, alpha=24)
        paint.box(large, theme.pointer, area, _DRAWN_CELL, _DRAWN_CELL // 2, alpha=190)
    for line in lanes(level):
        (top, left), (bottom, right) = sorted((line.start, line.end))
        lane = pygame.Rect(*(_DRAWN_CELL * n for n in (left, top, right - left + 1, bottom - top + 1)))
        large.fill(mix(theme.field, theme.accent, 0.3), lane.inflate(-_DRAWN_CELL // 2, -_DRAWN_CELL // 2))
    guarded = level.cells * 0
    for cell in level.protected:
        guarded[cell] = level.cells[cell]
    for cells, colour in ((level.cells - guarded, theme.accent), (guarded, theme.danger)):
        # Cells with no gaps between them stay bright when they are shrunk.
        large.blit(pygame.transform.scale_by(thumbnail(cells, cells.shape[::-1], colour), _DRAWN_CELL))
    fitted = large.get_rect().fit((0, 0), size)
    return pygame.transform.smoothscale(large, (max(1, fitted.width), max(1, fitted.height)))


class LevelCard(Button):
    """Opens a level."""

    def __init__(self, screen: "LevelScreen", level: Level) -> None:
        self.level, self._campaign = level, screen.campaign
        play = action("", partial(screen.campaign.play, level), checked=lambda: level is screen.suggested)
        super().__init__(screen, play, screen.words.name(level).replace("&", "&&"), kind="card")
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
        picture = _picture(level, well.inflate(-px(6), -px(4)).size, self.theme)
        surface.blit(picture, picture.get_rect(center=well.center))
        row = pygame.Rect(inner.left, well.bottom + px(3), inner.width, px(20))
        name = f"{campaign.levels.index(level) + 1}  {campaign.words.name(level)}"
        size = BODY if self.area.width > 150 else SMALL - 1
        style.write(surface, name, row, size=size, bold=True, align="centre")
        record = campaign.scores.record(level)
        middle = row.centerx, row.bottom + px(10 if record else 16)
        draw_stars(surface, style, middle, 16 if record else 20, campaign.scores.stars(level))
        if record:
            key = "best_glider" if record.gliders == 1 else "best_gliders"
            records = campaign.words(key, gliders=record.gliders, generation=record.generations)
            style.write(surface, records, row.move(0, px(38)), self.theme.dim, size=SMALL - 1, align="centre")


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
    """Every level is open from the start. The first one that is not yet won is suggested."""

    def __init__(self, gui: Gui, campaign: Campaign) -> None:
        super().__init__(gui, campaign)
        unwon = (level for level in campaign.levels if not campaign.scores.record(level))
        self.suggested = next(unwon, campaign.levels[0])
        self.commands.add([campaign.command("leave", campaign.leave, "Esc")])
        self._cards: list[LevelCard] = []
        self._across = 1

    def build(self) -> None:
        """The bar, the cards, and a line about the card in hand."""
        bounds, levels = self.gui.bounds, self.campaign.levels
        # Leaving is on the right, where a double click on the play screen's Levels button cannot land.
        total = self.build_bar(None, self.words("title"), self.words("tagline"), self.commands["leave"], 170)
        Picture(self, self._paint_total).at(total)
        middle = pygame.Rect(0, BAR_HEIGHT, bounds.width, bounds.height - BAR_HEIGHT - _FOOT_HEIGHT)
        self._across, places = _grid(len(levels), middle.inflate(-2 * MARGIN, -2 * MARGIN))
        self._cards = [LevelCard(self, level).at(place) for place, level in zip(places, levels, strict=True)]
        foot = pygame.Rect(0, middle.bottom, bounds.width, _FOOT_HEIGHT)
        Panel(self).at(foot)
        Label(self, self._brief, self.gui.style.theme.dim, align="centre").at(foot.inflate(-2 * MARGIN, 0))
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
        return self.words.brief(card.level) if isinstance(card, LevelCard) else self.words("choose")

    def _paint_total(self, surface: pygame.Surface) -> None:
        style, levels = self.gui.style, self.campaign.levels
        earned = sum(self.campaign.scores.stars(level).count for level in levels)
        total = self.words("star_total", earned=earned, possible=MAX_STARS * len(levels))
        room = pygame.Rect(style.px(32), 0, surface.width - style.px(32), surface.height)
        place = style.write(surface, total, room, size=18, bold=True, align="right")
        draw_star(surface, style, (place.left - style.px(18), place.centery), 24, True)
