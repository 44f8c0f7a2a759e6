"""The screen on which a machine is built and run."""

from collections.abc import Hashable, Sequence
from functools import partial

import pygame

from game.common.language import tr
from game.play.puzzles.machine import messages
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.round import MachineRound
from game.ui.puzzles.machine.commands import building_commands, running_commands
from game.ui.puzzles.machine.field import MachineView
from game.ui.puzzles.machine.panels import replay_bar, side_panel
from game.ui.puzzles.machine.pointer import FieldPointer
from game.ui.puzzles.play_screen import MOUSE_EVENTS, PlayScreen
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Campaign, command
from game.ui.puzzles.sounds import Audible
from game.ui.system import keys
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layout import Column, LayoutItem, Region, Row, Stack

_STEPS = (
    tr("Choose a part, then press a bright dot to place it. Drag to move it; tap it to turn it."),
    tr("A solid lane carries a stream, and a dashed one only a few early gliders. A red cross is a wreck."),
    tr("A target takes gliders only along its dotted line. Your guns time themselves to what they cross."),
    tr("Press Run, and Life does the rest. Nothing may be damaged, and no stream may leave for good."),
    tr(
        "With inputs, the machine is run once for each setting. A lit lamp means that the target must be fed."
    ),
)


class MachineScreen(PlayScreen):
    """The screen that gives input to a round. Its verdict is told under the field, so that stays in view."""

    def __init__(self, campaign: Campaign[MachineLevel], played: MachineRound) -> None:
        super().__init__(campaign, played.level)
        self.round = played
        self.view = MachineView(played, campaign.profile)
        self._pointer = FieldPointer(played, self.view)
        self._field = Region().stretched()
        self._decided = False
        # What Enter does once the verdict is on show.
        self._default: Command | None = None
        self.add_commands(
            [
                *building_commands(played),
                *running_commands(played),
                command("moment", tr("Show me"), tr("Watch it go wrong again"), self._show_moment),
                self.next_command(lambda: played.decided and not played.failure),
                Command("back", "", tr("Go back to building, or to the levels"), self._back, ("Esc",)),
            ],
            _STEPS,
        )

    @property
    def busy(self) -> bool:
        """Whether the referee or the replay is running."""
        return self.round.busy

    def build(self) -> None:
        """The side panel goes under the field when the window is upright."""
        bar, upright = self.level_bar(), self.gui.bounds.height > self.gui.bounds.width
        strip = self._advice_or_verdict()
        field = Column(self._field, Stack(Panel(self), strip).sized(height=62)).stretched()
        middle = (Column if upright else Row)(field, side_panel(self, self.round, upright))
        Column(bar, middle.stretched(), replay_bar(self, self.round)).at(self.gui.bounds)
        self._pointer.let_go()
        self.view.layout(self._field.area, self.gui.style)

    def _advice_or_verdict(self) -> LayoutItem:
        self._decided = self.round.decided
        strip, self._default = self._verdict() if self._decided else (self._advice(), None)
        return strip

    def _strip(self, texts: Sequence[LayoutItem], button: LayoutItem) -> LayoutItem:
        return Row(Column(*texts, gap=2).stretched(), button, gap=MARGIN, padding=(MARGIN, 6))

    def _advice(self) -> LayoutItem:
        """What the lanes foretell, over the level's idea once that has been asked for."""
        bench, theme = self.round.bench, self.gui.style.theme
        outlooks = [self._in_case(0, words) for words in messages.OUTLOOKS]
        status = Label(self, self._status, wrap=True, longest=outlooks, most_lines=2).sized(height=22)

        def idea() -> str:
            return bench.level.idea if bench.idea_shown else ""

        hint = Label(self, idea, theme.pointer, wrap=True, longest=[bench.level.idea], most_lines=3)
        return self._strip([status.stretched(), hint], self.bar_button("hint"))

    def _status(self) -> str:
        played, bench = self.round, self.round.bench
        if played.started:
            return self._in_case(played.case, tr("Life is running the machine."))
        if bench.notice:
            return bench.notice
        if not bench.parts and not bench.ghost:
            return tr("Press a bright dot to place a part.")
        cases = range(len(played.level.cases))
        for case in (played.case, *cases):
            if words := messages.outlook(bench.forecast(case)[1]):
                return self._in_case(case, words)
        return (
            tr("Place it here, and the lanes look right.")
            if bench.ghost
            else tr("The lanes look right. Press Run.")
        )

    def _in_case(self, case: int, words: str) -> str:
        level = self.round.level
        return (
            tr("{setting}: {words}", setting=messages.setting(level, case), words=words)
            if level.inputs
            else words
        )

    def _verdict(self) -> tuple[LayoutItem, Command]:
        """The strip that says how the run ended, and the command that Enter then runs."""
        played, theme, case = self.round, self.gui.style.theme, len(self.round.runs) - 1
        if failure := played.failure:
            heading = tr("It fails at generation {generation}", generation=failure.generation)
            words = self._in_case(case, messages.cause(played.lanes, case, failure))
            colour, button, default = theme.danger, self.bar_button("moment"), self.commands["build"]
        else:
            heading = tr("It works, with a hint's help") if played.bench.assisted else tr("It works!")
            colour, words, default = theme.accent, played.level.moral, self.commands["next"]
            button = Button(self, default, kind="primary", size=15).sized(132, BUTTON_HEIGHT, centred=True)
        texts = [
            Label(self, heading, colour, size=16, bold=True),
            Label(self, words, wrap=True, most_lines=3),
        ]
        return self._strip(texts, button), default

    def handle(self, event: pygame.Event) -> None:
        """Give an event to a drag first, then to the controls, the shortcuts and the field."""
        if self._pointer.holding and event.type in MOUSE_EVENTS:
            self._pointer.handle(event)
        elif self.gui.handle(event):
            self._pointer.let_go()
            if event.type == pygame.MOUSEMOTION:
                self.round.bench.ghost = None
        elif event.type != pygame.KEYDOWN:
            self._pointer.handle(event)
        elif self._default and self.round.decided and event.key in keys.ENTER:
            self._default.run()
        else:
            self._pointer.let_go()
            self.commands.press(event)

    def field_target(self) -> Hashable:
        """The selected part, which quick taps turn once it is there."""
        selected = self.round.bench.selected
        return self, selected and selected.spot, self.round.started

    def audible(self) -> Audible:
        """A wreck is a hit, and each case that passes a find."""
        played = self.round
        failed, running = played.decided and played.failure is not None, played.playhead.running
        return Audible(
            failed,
            len(played.seen) - failed,
            played.decided and not failed,
            played.world if running else None,
        )

    def advance(self) -> None:
        """Move the round on, and keep the strip under the field in step with it."""
        self.round.update()
        if self.round.decided != self._decided and self.gui.held is None and not self._pointer.holding:
            self.rebuild()

    def render_key(self) -> Hashable:
        """The state of the round."""
        played, bench = self.round, self.round.bench
        watching = played.case, played.generation, len(played.runs), played.playhead.running
        return watching, bench.parts, bench.ghost, bench.selected, bench.tool, self.view.dragging

    def draw(self, surface: pygame.Surface) -> None:
        """The field. Panels cover the rest."""
        self.view.draw(surface)

    def _show_moment(self) -> None:
        played = self.round
        if failure := played.failure:
            played.show_case(len(played.runs) - 1)
            played.seek(failure.generation - 2 * played.playhead.speed)
            played.playhead.play()

    def _back(self) -> None:
        """Esc undoes one thing at a time: the replay, the part in hand, then the level."""
        if self.round.started or self.round.bench.ghost:
            self.round.edit(partial(self.round.bench.select, None))
        else:
            self.campaign.choose()
