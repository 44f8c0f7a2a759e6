"""The screen on which a Convoy level is played."""

from collections.abc import Hashable

import pygame

from game.common.language import tr
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.round import ConvoyRound
from game.ui.puzzles.convoy.advice import AdviceBox
from game.ui.puzzles.convoy.commands import aiming_commands, watching_commands
from game.ui.puzzles.convoy.field import ConvoyView
from game.ui.puzzles.convoy.gif_export import GifExport
from game.ui.puzzles.convoy.help import GUN_STEPS, STEPS
from game.ui.puzzles.convoy.playback_bar import playback_bar
from game.ui.puzzles.convoy.result_card import ResultCard
from game.ui.puzzles.convoy.side_panel import SidePanel
from game.ui.puzzles.play_screen import MOUSE_EVENTS, PlayScreen
from game.ui.puzzles.screen import MARGIN, Campaign, command
from game.ui.puzzles.sounds import Audible
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack


class ConvoyScreen(PlayScreen):
    """The screen that gives input to a round, and opens the result card when its replay ends."""

    card_class = ResultCard

    def __init__(
        self, campaign: Campaign[Level], played: ConvoyRound, export: GifExport | None = None
    ) -> None:
        super().__init__(campaign, played.level)
        self.round, self._export = played, export
        self.view = ConvoyView(played, campaign.profile)
        self._card: ResultCard | None = None
        self._finished, self._idea_shown = False, played.idea_shown
        self._field, self._side = Region().stretched(), Region()
        self.add_commands(
            [
                command("fire", tr("Fire"), tr("Fire the gliders, or pause them"), self._fire, "Space"),
                *aiming_commands(played),
                *watching_commands(played),
                Command("back", "", tr("Go back to aiming, or to the levels"), self._back, ("Esc",)),
            ],
            STEPS if played.level.ships else GUN_STEPS,
        )

    @property
    def busy(self) -> bool:
        """Whether the replay runs or the worker is asked something."""
        return self.round.busy or (self._export is not None and self._export.busy)

    def build(self) -> None:
        """The side panel goes under the field when the window is upright."""
        bar, upright = self.level_bar("best"), self.gui.bounds.height > self.gui.bounds.width
        under = [AdviceBox(self, self.round).sized(height=56), *self._idea_strip()]
        side = SidePanel(self, self.round, upright, self._side)
        middle = (Column if upright else Row)(Column(self._field, *under).stretched(), side)
        Column(bar, middle.stretched(), playback_bar(self, self.round)).at(self.gui.bounds)
        self.view.layout(self._field.area, self.gui.style)

    def _idea_strip(self) -> list[LayoutItem]:
        """The level's idea, once the first hint has been asked for."""
        if not self.round.idea_shown:
            return []
        colour = self.gui.style.theme.pointer
        idea = Label(self, self.round.level.idea, colour, align="centre", wrap=True, most_lines=4)
        return [Stack(Panel(self), Column(idea, padding=(MARGIN, 8)))]

    def handle(self, event: pygame.Event) -> None:
        """Give an event to a drag first, then to the controls, the shortcuts and the field."""
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if self.view.gestures and (escape or event.type in MOUSE_EVENTS):
            self.view.let_go() if escape else self.view.handle(event)
        elif self.gui.handle(event):
            self.view.let_go()
        elif event.type == pygame.KEYDOWN:
            self.commands.press(event)
        else:
            self.view.handle(event)
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYUP):
            self.round.attempt.drop()

    def field_target(self) -> Hashable:
        """The selected glider, which quick taps turn once it is there."""
        return self, self.round.attempt.selected, self.round.fired

    def audible(self) -> Audible:
        """In the replay, each glider's first contact is a hit."""
        played = self.round
        if played.replay is None:
            return Audible()
        hits = sum(aim.meeting.generation < played.generation for aim in played.aims if aim.meeting)
        won = played.result is not None and played.replay.verdict.won
        return Audible(hits, won=won, running=played.world if played.playhead.running else None)

    def advance(self) -> None:
        """Move the round on, and keep the result card in step with it."""
        played = self.round
        played.update()
        if self._export:
            self._export.update()
        if played.idea_shown != self._idea_shown and self.gui.held is None:
            self._idea_shown = played.idea_shown
            self.rebuild()
        # The card waits for the timeline to be let go, so that it does not snatch the drag.
        finished = played.finished and (self._finished or self.gui.held is None)
        if finished and not self._finished:
            self._show_result()
        elif self._card and not finished:
            self._card.close()
        self._finished = finished

    def render_key(self) -> Hashable:
        """The state of the round."""
        played, attempt = self.round, self.round.attempt
        watching = played.generation, played.fired, played.finished, played.playhead.running
        return watching, played.forecast, played.gliders, attempt.selected, attempt.hints, played.moment

    def draw(self, surface: pygame.Surface) -> None:
        """The field. Panels cover the rest."""
        self.view.draw(surface)

    def _fire(self) -> None:
        played = self.round
        if not played.fired:
            played.fire()
        elif played.playhead.running:
            played.seek(played.generation)
        elif played.finished:
            self._show_result()
        elif played.replay:
            played.playhead.play()

    def _back(self) -> None:
        """Esc undoes one thing at a time: the replay or the look-ahead, then the level."""
        retry = self.commands["retry"]
        (retry.run if retry.enabled() else self.campaign.choose)()

    def _show_result(self) -> None:
        if self.round.result and not self.gui.covered:
            self._card = self.card_class(self, self.round, self._side, self._export)
            self.gui.open(self._card)
