"""Detective on the Puzzles screen: its words, its cards, and the levels that are made to order."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import pygame

from game.common.language import joined, tr
from game.common.progress import Report
from game.play.jobs import Job
from game.play.puzzles.detective.generator import Difficulty, daily_level, make_level
from game.play.puzzles.detective.level import DetectiveLevel
from game.play.puzzles.detective.round import DetectiveRound
from game.play.storage.themes import Theme
from game.ui.puzzles.detective.grid import draw_cell
from game.ui.puzzles.detective.play_screen import DetectiveScreen
from game.ui.puzzles.screen import BUTTON_HEIGHT, Campaign, PuzzleHost, Screen
from game.ui.toolkit.buttons import Segments, action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog, ProgressDialog
from game.ui.toolkit.layout import Column, LayoutItem

_SIDES = (5, 6, 8, 10, 12)
_DIFFICULTIES = {Difficulty.EASY: tr("Easy"), Difficulty.MEDIUM: tr("Medium"), Difficulty.HARD: tr("Hard")}
_MOST_SEEDS = 100_000


class DetectiveCampaign(Campaign[DetectiveLevel]):
    """The Detective levels on offer, with a daily one and endless new ones."""

    kind = DetectiveLevel.kind
    name = tr("Detective")
    tagline = tr("Work out what the board was a moment ago.")
    advice = tr("Choose a level. Each has one answer, and none needs a guess.")
    ending = tr(
        "Every case is closed. Life runs forwards by one simple rule, but backwards it may have many pasts, "
        "or none at all."
    )

    def __init__(
        self, host: PuzzleHost, levels: Sequence[DetectiveLevel], own: Sequence[DetectiveLevel]
    ) -> None:
        super().__init__(host, levels, own)
        self.side, self.difficulty = 6, Difficulty.MEDIUM
        self._making: Job[DetectiveLevel] | None = None

    def picture(self, level: DetectiveLevel, size: tuple[int, int], theme: Theme) -> pygame.Surface:
        """The hidden generation, and once it is solved the answer."""
        height, width = level.clues.area.shape
        side = max(2, min(size[0] // width, size[1] // height))
        picture = pygame.Surface((side * width, side * height), pygame.SRCALPHA)
        cells = level.answer if self.scores.is_won(level) else level.given
        for row, column in level.clues.after:
            square = pygame.Rect(column * side, row * side, side, side)
            draw_cell(picture, theme, square, cells.get((row, column)))
        return picture

    def screen(self, level: DetectiveLevel) -> Screen:
        """The level, with the marks that it was left with."""
        played = self.round_of(level, lambda level, scores, *_: DetectiveRound(level, scores))
        return DetectiveScreen(self, played)

    def going_on_from(self, level: DetectiveLevel) -> Callable[[], None] | None:
        """A level that was made to order leads to another."""
        return super().going_on_from(level) if level in self.levels else self.make_new

    @property
    def closing_words(self) -> str:
        """An exhibit, which has no way to the lesson either, makes no new cases."""
        more = tr("There is a new case every day, and as many more as you like.")
        return joined(" ", (self.ending, more)) if self.host.learn else self.ending

    def stop(self) -> None:
        """Stop making a level."""
        super().stop()
        if self._making:
            self._making.cancel()

    def commands(self) -> Sequence[Command]:
        """The daily level, and one made to order."""
        daily = tr("A new level every day, the same for everybody")
        return [
            action(tr("Today's case"), lambda: self._make(partial(daily_level, date.today())), daily),
            action(
                tr("New case…"), lambda: _NewCaseDialog(self).show(), tr("A level of any size and difficulty")
            ),
        ]

    def make_new(self) -> None:
        """Show a new level of the size and difficulty that were chosen last."""
        self._make(
            partial(make_level, self.host.services.chance.randrange(_MOST_SEEDS), self.side, self.difficulty)
        )

    def _make(self, work: Callable[[Report], DetectiveLevel]) -> None:
        self._making = Job(self.host.worker, work)
        _MakingDialog(self, self._making).show()


class _MakingDialog(ProgressDialog):
    """The dialog that stands for a level being made, and then shows the level."""

    def __init__(self, campaign: DetectiveCampaign, job: Job[DetectiveLevel]) -> None:
        super().__init__(campaign.host.gui, tr("Making a level"), job)
        self._campaign, self._making = campaign, job

    def update(self) -> None:
        if self._making.done:
            self.close()
            self._campaign.play(self._making.result())


class _NewCaseDialog(Dialog):
    """The dialog that asks for the size and difficulty of a new level."""

    title = tr("New case")

    def __init__(self, campaign: DetectiveCampaign) -> None:
        super().__init__(campaign.host.gui)
        self._campaign = campaign

    def body(self) -> LayoutItem:
        sides = [self._choice(f"{side} × {side}", "side", side) for side in _SIDES]
        difficulties = [self._choice(name, "difficulty", each) for each, name in _DIFFICULTIES.items()]
        return Column(
            Label(self, tr("Size")),
            Segments(self, sides).sized(height=BUTTON_HEIGHT),
            14,
            Label(self, tr("Difficulty")),
            Segments(self, difficulties).sized(height=BUTTON_HEIGHT),
            gap=6,
        )

    def buttons(self) -> Sequence[Command]:
        return [action(tr("Cancel"), self.escape), self.closing(tr("Start"), self._campaign.make_new)]

    def _choice(self, label: str, setting: str, value: object) -> Command:
        campaign = self._campaign
        choose = partial(setattr, campaign, setting, value)
        return action(literal(label), choose, checked=lambda: getattr(campaign, setting) == value)
