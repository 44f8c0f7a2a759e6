"""Convoy on the Puzzles screen: its words, its cards and its rounds."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.common.language import ngettext, tr
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.round import ConvoyRound
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.stars import MAX_STARS
from game.play.storage.themes import Theme
from game.ui.puzzles.convoy.gif_export import GifExport
from game.ui.puzzles.convoy.level_picture import level_picture
from game.ui.puzzles.convoy.play_screen import ConvoyScreen
from game.ui.puzzles.drawing import draw_stars, write_line
from game.ui.puzzles.screen import Campaign, PuzzleHost, Screen
from game.ui.toolkit.style import SMALL, Style


class ConvoyCampaign(Campaign[Level]):
    """The Convoy levels on offer, which are scored in stars."""

    kind = Level.kind
    name = tr("Convoy")
    tagline = tr("Shoot down spaceships with gliders.")
    advice = tr("Choose a level. Each has three stars: for winning, for few gliders and for being quick.")
    ending = tr(
        "Every convoy is stopped. Five cells, well aimed, can undo anything in Life. "
        "Aimed better still, they can build: every ship that you sank can be made by crashing gliders."
    )
    total_icon = "star"
    standing_height = 35

    def __init__(self, host: PuzzleHost, levels: Sequence[Level], own: Sequence[Level]) -> None:
        super().__init__(host, levels, own)
        self._playhead = Playhead(host.services.clock)
        self._export = GifExport(host) if host.exports else None

    def picture(self, level: Level, size: tuple[int, int], theme: Theme) -> pygame.Surface:
        """The field at the start."""
        return level_picture(level, size, theme)

    def screen(self, level: Level) -> Screen:
        """The level, ready for aiming."""
        played = self.round_of(level, partial(ConvoyRound, playhead=self._playhead))
        return ConvoyScreen(self, played, self._export)

    def stop(self) -> None:
        """End every replay, look-ahead and export."""
        if self._export:
            self._export.cancel()
        super().stop()

    def total(self) -> tuple[int, int]:
        """The stars."""
        return sum(self.scores.stars(level).count for level in self.levels), MAX_STARS * len(self.levels)

    def draw_standing(self, surface: pygame.Surface, style: Style, area: pygame.Rect, level: Level) -> None:
        """The stars, over the records. A level won only with hints says so instead."""
        record = self.scores.record(level)
        if not record and self.scores.best_win(level):
            super().draw_standing(surface, style, area, level)
            return
        middle = area.centerx, area.top + style.px(10 if record else 16)
        draw_stars(surface, style, middle, 16 if record else 20, self.scores.stars(level))
        if record:
            best = ngettext(
                "1 glider · gen. {generation}",
                "{gliders} gliders · gen. {generation}",
                record.gliders,
                gliders=record.gliders,
                generation=record.generations,
            )
            row = pygame.Rect(area.left, area.top + style.px(18), area.width, style.px(20))
            write_line(surface, style, best, row, style.theme.dim, SMALL - 1)
