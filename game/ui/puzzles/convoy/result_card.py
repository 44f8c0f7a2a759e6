"""The result card: the verdict, the stars or each target's fate, and where to go next."""

from functools import partial

import pygame

from game.common.geometry import Pixel
from game.common.language import tr
from game.play.puzzles.convoy.fates import Fate
from game.play.puzzles.convoy.round import ConvoyRound
from game.play.puzzles.stars import MAX_STARS
from game.ui.puzzles.convoy.gif_export import GifExport
from game.ui.puzzles.drawing import star
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Screen
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Control, Label, Panel
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Region, Row, Stack, spring
from game.ui.toolkit.style import SMALL

_STAR_SECONDS = 0.22
# The most targets that get a button.
_MOST_FATES = 8


class _FateButton(Button):
    """A button whose label wraps to the room that it is given, so that a row of them is even."""

    def least_width(self) -> int:
        return 0


class ResultCard(Layer):
    """The card that covers the side panel after a game, not the field. A press elsewhere closes it."""

    def __init__(self, screen: Screen, played: ConvoyRound, place: Region, export: GifExport | None) -> None:
        super().__init__(screen.gui)
        assert played.replay and played.result
        self._screen, self._round, self._place, self._export = screen, played, place, export
        self._replay, self._verdict, self._result = played.replay, played.replay.verdict, played.result
        self._opened = screen.gui.clock()

    def build(self) -> None:
        """The heading and the reason, the stars or the fates, and the buttons."""
        words, middle = self._summary()
        *others, likeliest = self._choices()
        height = self.gui.button_height(BUTTON_HEIGHT)
        default = Button(self, likeliest, kind="primary", size=15).sized(height=height)
        lesser = EqualRow(*(Button(self, each) for each in others), gap=4).sized(height=height)
        area, buttons = self._place.area, Column(lesser, default, gap=6)
        if self._is_wide:
            content: LayoutItem = Column(words, EqualRow(middle, buttons, gap=24), gap=8, padding=(MARGIN, 8))
        else:
            content = Column(words, 12, middle, spring(), 8, buttons, padding=(MARGIN, 10))
        # With too little room it grows upwards, over the lines of advice.
        spare = min(0, area.height - content.wanted_height(area.width))
        Stack(Panel(self), content).at(
            pygame.Rect(area.left, area.top + spare, area.width, area.height - spare)
        )
        self.focus(default)

    def _summary(self) -> tuple[LayoutItem, LayoutItem]:
        """The verdict in words, and the stars or the fates."""
        theme, assisted = self.gui.style.theme, self._round.attempt.assisted
        note: str | None = None
        if not self._verdict.won:
            heading, note, middle = tr("Not this time"), self._advice(), self._fates()
        elif assisted:
            heading, middle = tr("Assisted win"), LayoutItem()
            note = tr("A win with placed hints sets no record. Clear them, and find a way of your own.")
        else:
            heading = tr("Perfect!") if self._result.stars.count == MAX_STARS else tr("You win")
            middle = self._stars()
        colour = theme.accent if self._verdict.won else theme.text
        words = Column(
            Label(self, heading, colour, size=22, bold=True, wrap=True),
            Label(self, self._replay.reason, wrap=True),
            *([Label(self, note, theme.dim, size=SMALL, wrap=True)] if note else []),
            gap=4,
        )
        return words, middle

    @property
    def _is_wide(self) -> bool:
        return self._place.area.width > self._place.area.height

    def _fates(self) -> LayoutItem:
        """A button for each target, which shows its moment."""
        played, tip = self._round, tr("Press one to see the moment.")
        buttons = [
            _FateButton(self, action(literal(fate.words), partial(self._show, fate), tip))
            for fate in played.fates[:_MOST_FATES]
        ]
        across = 1 if len(buttons) <= (3 if self._is_wide else 5) else 2
        rows = (
            EqualRow(*buttons[n : n + across], gap=4).sized(height=self.gui.button_height(38))
            for n in range(0, len(buttons), across)
        )
        return Column(*rows, Label(self, tip, self.gui.style.theme.dim, size=SMALL, wrap=True), gap=4)

    def _show(self, fate: Fate) -> None:
        self.close()
        self._round.show_moment(fate)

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
        level, others = self._round.level, [retry]
        if self._export:
            save = partial(self._export.ask, level.key, self._replay.recording)
            others.append(
                action(literal(tr("Save GIF")), save, tr("Save this replay as an animated picture"))
            )
        go_on = campaign.going_on_from(level)
        if not go_on:
            return [*others, levels]
        return [levels, *others, action(literal(tr("Next level")), go_on)]

    def _stars(self) -> LayoutItem:
        """Each star beside its score, par and record."""
        result, verdict, par, theme = self._result, self._verdict, self._round.level.par, self.gui.style.theme
        assert result.record

        def row(number: int, earned: bool, caption: str, *notes: LayoutItem) -> Row:
            picture = star(self, 44, lambda: earned and self._is_due(number)).sized(48, 52)
            texts = Column(spring(), Label(self, caption, bold=True), *notes, spring())
            return Row(picture, 10, texts.stretched())

        def notes(target: int | None, best: int, new: bool) -> Row:
            record = (tr("New record"), theme.accent) if new else (tr("best {score}", score=best), theme.dim)
            lines = [(tr("par {score}", score=target), theme.dim)] * bool(target) + [record]
            return Row(*(Label(self, *line, size=SMALL) for line in lines), spring(), gap=10)

        few = notes(par.gliders if par else None, result.record.gliders, result.new_glider_record)
        quick = notes(
            par.generations if par else None, result.record.generations, result.new_generation_record
        )
        return Column(
            row(1, result.stars.won, tr("Win")),
            row(2, result.stars.gliders, tr("Gliders: {score}", score=verdict.gliders), few),
            row(3, result.stars.generations, tr("Generations: {score}", score=verdict.generation), quick),
            gap=4,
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
        """The arrows choose a button. Other keys do what they do on the play screen."""
        if event.key in keys.ARROWS:
            self.move_focus(sum(keys.ARROWS[event.key]))
            return True
        return super().press_key(event) or self._screen.commands.press(event)

    def escape(self) -> bool:
        """Close it, to look at the field."""
        self.close()
        return True
