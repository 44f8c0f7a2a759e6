"""The screen on which a quest is drawn and run."""

from collections.abc import Hashable

import pygame

from game.common.language import joined, ngettext, tr
from game.life.world import World
from game.play.puzzles.quest.level import BOARD, Quest
from game.play.puzzles.quest.round import QuestRound
from game.ui.puzzles.play_screen import PlayScreen, undo_command
from game.ui.puzzles.quest.field import QuestView
from game.ui.puzzles.screen import MARGIN, Campaign, command
from game.ui.puzzles.sounds import Audible
from game.ui.system import keys
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack

_BUTTON_HEIGHT = 46
_RESTLESS = tr("Red cells die, and dots are born. Change your drawing, and run it again.")
_STEPS = (
    tr("Tap or drag to draw, and tap a cell again to erase it. Or move with the arrows, and press Enter."),
    tr("A live cell survives with 2 or 3 live neighbours. An empty cell with exactly 3 is born."),
    tr("Press Run to see what Life makes of it, or Step to go one generation at a time."),
    tr("The board has no edges, and your drawing comes back after each run. Try as often as you like."),
)


class QuestScreen(PlayScreen):
    """The screen that gives input to a quest's round, and tells its verdict under the board."""

    levels_words = tr("Quests"), tr("Choose another quest")
    next_words = tr("Next quest"), tr("Go on from this quest")

    def __init__(self, campaign: Campaign[Quest], played: QuestRound) -> None:
        super().__init__(campaign, played.quest)
        self.round, self.view = played, QuestView(played)
        self._field = Region().stretched()
        self._built: Hashable = None
        run_tip = tr("Run your drawing, skip to the end, or go back to it")
        self.add_commands(
            [
                command("run", tr("Run"), run_tip, self._run, "Space"),
                command(
                    "step",
                    tr("Step"),
                    tr("Go on one generation"),
                    played.step,
                    "N",
                    enabled=lambda: not played.decided,
                    repeats=True,
                ),
                undo_command(played.undo, lambda: played.can_undo),
                command(
                    "clear",
                    tr("Clear"),
                    tr("Erase your drawing"),
                    played.clear,
                    "C",
                    enabled=lambda: bool(played.drawing),
                ),
                command(
                    "hint",
                    tr("Hint"),
                    tr("Show a hint, and then an answer"),
                    played.hint,
                    "H",
                    enabled=lambda: not played.answer_shown,
                ),
                self.next_command(lambda: self._won),
                Command("back", "", tr("Go back to drawing, or to the quests"), self._back, ("Esc",)),
            ],
            _STEPS,
        )

    @property
    def busy(self) -> bool:
        """Whether the drawing is being judged or run."""
        return self.round.busy

    @property
    def _won(self) -> bool:
        return self.round.decided and self.round.verdict is not None and self.round.verdict.won

    def _stage(self) -> Hashable:
        """All that the choice of controls depends on."""
        played = self.round
        return played.started, played.decided, played.refusal, played.hint_shown, played.answer_shown

    def build(self) -> None:
        """The task above the board, and the words and buttons below it."""
        bar, self._built = self.level_bar(), self._stage()
        foot = Column(self._words(), self._buttons(), gap=6, padding=(MARGIN, 10))
        Column(bar, self._field, Stack(Panel(self), foot)).at(self.gui.bounds)
        self.view.layout(self._field.area, self.gui.style)
        self.view.navigator.fit()

    def _words(self) -> LayoutItem:
        """What happened or what is asked, over the moral or the hint."""
        played, quest, theme = self.round, self.round.quest, self.gui.style.theme
        headline, colour = quest.brief, theme.text
        detail = quest.hint if played.hint_shown else tr("Tap cells to draw, then press Run.")
        if played.refusal:
            headline, colour = played.refusal, theme.danger
        elif played.verdict and self._won:
            cheer = tr("Done, with the answer shown.") if played.answer_shown else tr("Done!")
            headline, colour, detail = joined(" ", (cheer, played.verdict.account)), theme.accent, quest.moral
        elif played.verdict and played.decided:
            headline, colour = joined(" ", (tr("Not yet."), played.verdict.account)), theme.pointer
            if not played.hint_shown:
                detail = _RESTLESS if played.verdict.restless else tr("Change your drawing, or take a hint.")
        elif played.started and not played.hint_shown:
            detail = tr("Life is running your drawing.")
        ink = theme.text if played.hint_shown or self._won else theme.dim
        return Column(
            Label(self, headline, colour, size=16, bold=True, align="centre", wrap=True),
            Label(self, detail, ink, align="centre", wrap=True).sized(height=40),
            gap=2,
        )

    def _buttons(self) -> LayoutItem:
        played, dim = self.round, self.gui.style.theme.dim

        def button(name: str) -> Button:
            return self.bar_button(name, height=_BUTTON_HEIGHT)

        again = tr("Draw again") if played.decided else tr("Skip to the end") if played.started else tr("Run")
        run = Button(
            self, self.commands["run"], literal(again), kind="plain" if self._won else "primary", size=15
        )
        hint = Button(
            self, self.commands["hint"], literal(tr("Show an answer") if played.hint_shown else tr("Hint"))
        )
        last = Button(self, self.commands["next"], kind="primary", size=15) if self._won else hint
        count = Label(self, self._count, dim, align="centre", longest=[""]).stretched()
        row = Row(
            run.sized(140), button("step"), button("undo"), button("clear"), count, last.sized(140), gap=6
        )
        return row.sized(height=_BUTTON_HEIGHT)

    def _count(self) -> str:
        played, most = self.round, self.round.quest.most_cells
        if played.generation:
            cells = ngettext("{count} cell", "{count} cells", len(played.cells))
            return joined(" · ", (tr("Generation {generation:,}", generation=played.generation), cells))
        if most:
            return tr("Cells drawn: {count} of {most}", count=len(played.drawing), most=most)
        return tr("Cells drawn: {count}", count=len(played.drawing))

    def handle(self, event: pygame.Event) -> None:
        """Give an event to a stroke first, then to the controls, the shortcuts and the board."""
        if self.view.gestures and event.type != pygame.KEYDOWN:
            self.view.handle(event)
        elif self.gui.handle(event):
            self.view.lose_pointer()
        elif event.type != pygame.KEYDOWN:
            self.view.handle(event)
        elif self._won and event.key in keys.ENTER:
            self.commands["next"].run()
        else:
            self.view.end_gestures()
            if not self.commands.press(event):
                self.view.handle(event)
        self.view.follow_round()

    def audible(self) -> Audible:
        """The run, and its win."""
        running = (
            World(self.view.world().window(*BOARD), generation=self.round.generation) if self.busy else None
        )
        return Audible(won=self._won, running=running)

    def advance(self) -> None:
        """Move the round on, and keep the words and buttons in step with it."""
        self.round.update()
        self.view.follow_round()
        if self._stage() != self._built and self.gui.held is None:
            self.rebuild()

    def render_key(self) -> Hashable:
        """The state of the round."""
        return self.round.cells, self.round.generation, self._stage(), self.view.pointed

    def draw(self, surface: pygame.Surface) -> None:
        """The board. Panels cover the rest."""
        self.view.draw_quest(surface)

    def _run(self) -> None:
        self.round.stop() if self.round.decided else self.round.run()

    def _back(self) -> None:
        """Esc undoes one thing at a time: the run, then the quest."""
        self.round.stop() if self.round.started else self.campaign.choose()
