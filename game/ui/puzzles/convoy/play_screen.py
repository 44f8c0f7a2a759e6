"""The play screen: one level, with the field, the panels, and the result card when the shots have landed."""

from collections.abc import Hashable

import pygame

from game.play.puzzles.convoy.round import Round
from game.ui.puzzles.convoy.advice import COACH_HEIGHT, AdviceBox
from game.ui.puzzles.convoy.commands import aiming_commands, watching_commands
from game.ui.puzzles.convoy.field import FieldView
from game.ui.puzzles.convoy.gestures import Hand
from game.ui.puzzles.convoy.help import HowToPlay
from game.ui.puzzles.convoy.playback_bar import TRANSPORT_HEIGHT, build_playback_bar
from game.ui.puzzles.convoy.result_card import ResultCard
from game.ui.puzzles.convoy.side_panel import SIDE_HEIGHT, SIDE_WIDTH, build_side
from game.ui.puzzles.screen import BAR_HEIGHT, MARGIN, Campaign, Screen
from game.ui.toolkit.commands import Command
from game.ui.toolkit.gui import Gui

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class PlayScreen(Screen):
    """Routes input to the round, and opens the result card when its replay runs to the end."""

    def __init__(self, gui: Gui, campaign: Campaign, played: Round) -> None:
        super().__init__(gui, campaign)
        self.round = played
        self.view = FieldView(played, campaign.words, campaign.profile)
        self._hand = Hand(played, self.view)
        self._card: ResultCard | None = None
        self._finished = False
        self._field = pygame.Rect()
        self.commands.add(
            [
                campaign.command("fire", self._fire, "Space"),
                *aiming_commands(campaign, played),
                *watching_commands(campaign, played),
                campaign.command("levels", campaign.choose, "L"),
                campaign.command("help", lambda: HowToPlay(self).show(), "F1", "?"),
                Command("back", "", self.words("escape_tip"), self._back, ("Esc",)),
            ]
        )

    @property
    def title(self) -> str:
        """The level's name."""
        return self.words.name(self.round.level)

    @property
    def busy(self) -> bool:
        """While the replay runs or the worker is asked something."""
        return self.round.busy

    def build(self) -> None:
        """The side panel goes under the field when the window is upright."""
        bounds, level = self.gui.bounds, self.round.level
        heading = f"{self.campaign.levels.index(level) + 1}  {self.words.name(level)}"
        self.build_bar(self.commands["levels"], heading, self.words.brief(level), self.commands["help"])
        field = pygame.Rect(0, BAR_HEIGHT, bounds.width, bounds.height - BAR_HEIGHT - TRANSPORT_HEIGHT)
        bottom = pygame.Rect(field.bottomleft, (bounds.width, TRANSPORT_HEIGHT))
        if bounds.height > bounds.width:
            field.height -= SIDE_HEIGHT
            side = pygame.Rect(field.bottomleft, (field.width, SIDE_HEIGHT))
        else:
            field.width -= SIDE_WIDTH
            side = pygame.Rect(field.topright, (SIDE_WIDTH, field.height))
        field.height -= COACH_HEIGHT
        self._field = field
        self._hand.let_go()
        self.view.layout(field, self.gui.style)
        AdviceBox(self, self.round).at(pygame.Rect(field.bottomleft, (field.width, COACH_HEIGHT)))
        build_side(self, side, self.round)
        build_playback_bar(self, bottom, self.round)

    def handle(self, event: pygame.Event) -> None:
        """A glider in hand first, then the controls, the shortcuts and the field."""
        escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if self._hand.gripping and (escape or event.type in _MOUSE):
            self._hand.let_go() if escape else self._hand.handle(event)
        elif self.gui.handle(event):
            self._hand.let_go()
        elif event.type == pygame.KEYDOWN:
            self.commands.press(event)
        else:
            self._hand.handle(event)
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYUP):
            self.round.attempt.drop()

    def advance(self) -> None:
        """Move the round on, and keep the result card in step with it."""
        played = self.round
        played.update()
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
        return watching, played.forecast, played.gliders, attempt.selected, attempt.hints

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
        retry.run() if retry.enabled() else self.campaign.choose()

    def _show_result(self) -> None:
        if self.round.result and not self.gui.covered:
            self._card = ResultCard(self, self.round, self.round.result, self._card_place)
            self.gui.open(self._card)

    def _card_place(self, size: tuple[int, int]) -> pygame.Rect:
        """The middle of the field, unless that would hide where the game was lost."""
        card, room = pygame.Rect((0, 0), size), self._field.inflate(-2 * MARGIN, -2 * MARGIN)
        card.center = room.center
        if self.round.result and (cell := self.round.result.verdict.cell):
            card.top = room.top if cell[0] > self.round.level.height / 2 else room.bottom - card.height
        return card
