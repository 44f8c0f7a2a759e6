"""The result card: the verdict, the stars, the records, and where to go next."""

from functools import partial

import pygame

from game.common.geometry import Pixel
from game.common.language import tr
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.stars import MAX_STARS
from game.ui.puzzles.screen import MARGIN, Screen, star
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Card, Control, Label
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Region, Stack
from game.ui.toolkit.style import SMALL

_STAR_SECONDS = 0.22


class ResultCard(Layer):
    """The card that floats over the field after a game. A press anywhere else puts it away."""

    def __init__(self, screen: Screen, played: Round, field: Region) -> None:
        super().__init__(screen.gui)
        assert played.replay and played.result
        self._screen, self._round, self._field = screen, played, field
        self._replay, self._verdict, self._result = played.replay, played.replay.verdict, played.result
        self._opened = screen.gui.clock()

    def build(self) -> None:
        """The heading and the reason, the stars or some advice, and the buttons."""
        theme = self.gui.style.theme
        if self._verdict.won:
            heading = tr("Perfect!") if self._result.stars.count == MAX_STARS else tr("You win")
            colour, middle = theme.accent, Column(self._stars()).sized(height=144)
        else:
            heading, colour = tr("Not this time"), theme.text
            advice = Label(self, self._advice(), theme.dim, align="centre", wrap=True)
            middle = Column(2, advice.sized(height=42), 16)
        *others, likeliest = self._choices()
        default = Button(self, likeliest, kind="primary", size=15)
        content = Column(
            Label(self, heading, colour, size=24, bold=True, align="centre").sized(height=36),
            4,
            Label(self, self._replay.reason, align="centre", wrap=True).sized(height=42),
            middle,
            EqualRow(*(Button(self, each, size=15) for each in others), default, gap=8).sized(height=48),
            6,
            padding=(24, 18),
        )
        width = min(max(460, content.least_width()), self.gui.bounds.width)
        Stack(Card(self), content).at(self._place(pygame.Rect(0, 0, width, content.wanted_height(width))))
        self.focus(default)

    def _place(self, card: pygame.Rect) -> pygame.Rect:
        """The middle of the field, unless that would hide where the game was lost."""
        room = self._field.area.inflate(-2 * MARGIN, -2 * MARGIN)
        card.center = room.center
        if cell := self._verdict.cell:
            card.top = room.top if cell[0] > self._round.level.height / 2 else room.bottom - card.height
        return card.clamp(self.gui.bounds)

    def _advice(self) -> str:
        if not self._verdict.gliders:
            return tr("Place a glider in a launch zone before you fire.")
        if all(aim.meeting for aim in self._round.aims):
            return tr("One cell or one generation changes everything. Nudge a glider, or take a hint.")
        return tr("A glider hit nothing. Aim until a ring shows the hit.")

    def _choices(self) -> list[Command]:
        """From left to right, ending with the likeliest."""
        campaign, commands = self._screen.campaign, self._screen.commands
        levels, retry = action(commands["levels"].label, campaign.choose), commands["retry"]
        if not self._verdict.won:
            return [levels, commands["hint"], retry]
        later = campaign.level_after(self._round.level)
        if not later:
            return [retry, levels]
        return [levels, retry, action(literal(tr("Next level")), partial(campaign.play, later))]

    def _stars(self) -> LayoutItem:
        """Each star over its score, par and record."""
        result, verdict, par, theme = self._result, self._verdict, self._round.level.par, self.gui.style.theme
        assert result.record

        def column(number: int, earned: bool, caption: str, *notes: LayoutItem) -> Column:
            picture = star(self, 54, lambda: earned and self._is_due(number)).sized(height=56)
            return Column(picture, 6, Label(self, caption, bold=True, align="centre"), *notes)

        def notes(target: int | None, best: int, new: bool) -> list[Label]:
            record = (tr("New record"), theme.accent) if new else (tr("best {score}", score=best), theme.dim)
            lines = (tr("par {score}", score=target) if target else "", theme.dim), record
            return [Label(self, *line, size=SMALL, align="centre").sized(height=20) for line in lines]

        few = notes(par.gliders if par else None, result.record.gliders, result.new_glider_record)
        quick = notes(
            par.generations if par else None, result.record.generations, result.new_generation_record
        )
        return EqualRow(
            column(1, result.stars.won, tr("Win")),
            column(2, result.stars.gliders, tr("Gliders: {score}", score=verdict.gliders), *few),
            column(3, result.stars.generations, tr("Generations: {score}", score=verdict.generation), *quick),
            gap=6,
        )

    def _is_due(self, number: int) -> bool:
        """Whether it is time for a star to light up: they do so one after another."""
        return (
            self._screen.campaign.profile.reduced_motion
            or self.gui.clock() - self._opened >= number * _STAR_SECONDS
        )

    def lets_through(self, position: Pixel) -> bool:
        """The panels stay in use."""
        return True

    def press_at(self, control: Control | None) -> None:
        """A press outside closes it."""
        if control not in self.controls:
            self.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Left and right choose a button. Other keys do what they do on the play screen."""
        if event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.move_focus(keys.ARROWS[event.key][0])
            return True
        return super().press_key(event) or self._screen.commands.press(event)

    def escape(self) -> bool:
        """Close it, to look at the field."""
        self.close()
        return True
