"""The panels around a machine: the stock and the cases at the side, and the replay's bar below."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

import pygame

from game.common.language import tr
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.messages import setting
from game.play.puzzles.machine.referee import MachineRun
from game.play.puzzles.machine.round import MachineRound
from game.play.session import Timeline
from game.ui.board.timeline_slider import TimelineSlider
from game.ui.puzzles.machine.level_picture import part_picture
from game.ui.puzzles.replay_parts import captioned_figure, smoothed_timeline
from game.ui.puzzles.screen import BUTTON_HEIGHT, MARGIN, Screen
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import literal
from game.ui.toolkit.control import Label, Panel
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, Stack, spring
from game.ui.toolkit.style import SMALL

_PAUSE, _RESUME, _REPLAY = map(literal, (tr("Pause"), tr("Resume"), tr("Replay")))
_SIDE_WIDTH = 224


class StockButton(Button):
    """A button that shows a type of part and how many are left, and takes one in hand."""

    def __init__(self, screen: Screen, played: MachineRound, part_type: PartType) -> None:
        super().__init__(screen, screen.commands[part_type.value], kind="card")
        self._round, self._type = played, part_type

    def least_width(self) -> int:
        """That of the picture, the name and the count."""
        return super().least_width() + 94

    def render_key(self) -> Hashable:
        """The count too."""
        return super().render_key(), self._round.bench.left(self._type)

    def paint(self, surface: pygame.Surface) -> None:
        """The picture, the name and the count."""
        px, left = self.style.px, self._round.bench.left(self._type)
        colour = self.theme.pointer if left else self.theme.dim
        picture = part_picture(self._round.level.period, self._type, (px(48), px(34)), colour)
        surface.blit(picture, picture.get_rect(center=(px(32), surface.height // 2)))
        row = pygame.Rect(px(62), 0, surface.width - px(74), surface.height)
        self.write_label(surface, row, "left")
        self.style.write(surface, str(left), row, colour, size=18, bold=True, align="right")


class CaseButton(Button):
    """A row of the truth table: a setting of the inputs, what the targets want, and whether it has passed."""

    def __init__(self, screen: Screen, played: MachineRound, case: int) -> None:
        tip = tr("Show the machine with its inputs set like this")
        show = action("", partial(played.show_case, case), tip, checked=lambda: played.case == case)
        super().__init__(screen, show, literal(setting(played.level, case)), kind="card", size=SMALL)
        self._round, self._case = played, case

    def least_width(self) -> int:
        """That of the setting and the marks."""
        return super().least_width() + 44 + 18 * len(self._round.level.targets)

    def render_key(self) -> Hashable:
        """The outcome too."""
        return super().render_key(), self._case in self._round.seen

    def paint(self, surface: pygame.Surface) -> None:
        """The setting, a lamp for each target, and a tick or a cross."""
        played, px, theme, middle = self._round, self.style.px, self.theme, surface.height // 2
        self.write_label(surface, pygame.Rect(px(10), 0, surface.width - px(10), surface.height), "left")
        for number, target in enumerate(reversed(played.level.targets)):
            lit, centre = target.wants[self._case] == "1", (surface.width - px(44 + 18 * number), middle)
            pygame.draw.aacircle(
                surface, theme.accent if lit else theme.dim, centre, px(6), 0 if lit else px(1)
            )
        if self._case in played.seen and played.runs[self._case].failure:
            mark = pygame.Rect(surface.width - px(30), 0, px(24), surface.height)
            self.style.write(surface, "×", mark, theme.danger, size=20, bold=True, align="centre")
        elif self._case in played.seen:
            self.style.icon(surface, "tick", (surface.width - px(18), middle), 20, theme.accent)


class RunButton(Button):
    """The button that runs and pauses. Its label says what it will do next."""

    def __init__(self, screen: Screen, played: MachineRound, kind: str = "primary") -> None:
        super().__init__(screen, screen.commands["run"], kind=kind, size=17)
        self._round = played

    def render_key(self) -> Hashable:
        """Run, Pause, Resume or Replay."""
        played, run = self._round, self._round.run
        stopped = _REPLAY if run and played.decided and played.generation == run.last else _RESUME
        self.label = self.command.label if not run else _PAUSE if played.busy else stopped
        return super().render_key()


def side_panel(screen: Screen, played: MachineRound, upright: bool) -> LayoutItem:
    """The stock, the buttons that edit, and the cases: in a column, or side by side in an upright window."""
    level, dim = played.level, screen.gui.style.theme.dim

    def buttons(*names: str) -> LayoutItem:
        row = EqualRow(*(Button(screen, screen.commands[name]) for name in names), gap=6)
        return row.sized(height=BUTTON_HEIGHT)

    def group(heading: str, items: Sequence[LayoutItem]) -> Column:
        return Column(Label(screen, heading, dim, size=SMALL).sized(height=18), *items, gap=6)

    stock = [StockButton(screen, played, each).sized(height=50) for each in level.stock_types]
    groups = [group(tr("Your parts"), stock)]
    timing = ["timing"] * level.guns_can_slip
    groups.append(
        Column(buttons("turn", *timing), buttons("take_back", "clear"), buttons("undo", "redo"), gap=6)
    )
    if level.inputs:
        cases = [
            CaseButton(screen, played, case).sized(height=BUTTON_HEIGHT) for case in range(len(level.cases))
        ]
        groups.append(group(tr("When to feed the target"), cases))
    if upright:
        return Stack(Panel(screen), EqualRow(*groups, gap=MARGIN, padding=(MARGIN, 12)))
    return Stack(Panel(screen), Column(*groups, spring(), gap=14, padding=(12, 12)).sized(_SIDE_WIDTH))


def replay_bar(screen: Screen, played: MachineRound) -> LayoutItem:
    """Run, Build, the timeline and the speed. After a failure, Build is the main button."""

    @lru_cache(maxsize=1)
    def timeline(run: MachineRun | None) -> Timeline:
        populations = [board.bit_count() for board in run.boards] if run else [0, 0]
        marks = [run.failure.generation] if run and run.failure else []
        return smoothed_timeline(populations, played.level.period, marks)

    def button(name: str, icon: str) -> Button:
        return Button(screen, screen.commands[name], icon=icon).sized(BUTTON_HEIGHT)

    slider = TimelineSlider(
        screen,
        lambda: timeline(played.run),
        lambda: played.generation,
        played.seek,
        tr("Drag to rewind the run"),
    )
    slider.focus_on_click = False
    row = Row(
        RunButton(screen, played, "plain" if played.decided else "primary").sized(132),
        screen.bar_button("build", size=15, kind="primary" if played.decided and played.failure else "plain"),
        12,
        slider.stretched(),
        captioned_figure(screen, lambda: played.generation, tr("Generation")).sized(88),
        button("slower", "minus"),
        button("faster", "plus"),
        screen.bar_button("skip"),
        gap=6,
        padding=(MARGIN, 8),
    )
    return Stack(Panel(screen), row).sized(height=BUTTON_HEIGHT + 18)
