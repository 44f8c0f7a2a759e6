"""The Tank tab of the side panel: stats, config and new games."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.common.language import joined, numeral, tr
from game.play.parse_input import short_text
from game.play.sandbox import GAME_1D
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.appearance import AppearanceCommands
from game.ui.desktop.features.rule_commands import RuleCommands
from game.ui.desktop.features.run_commands import RunCommands
from game.ui.desktop.features.size_commands import SizeCommands
from game.ui.desktop.features.stated_boards import typed_rule
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, Segments, SwatchButton, TickBox, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Control, Divider, Label
from game.ui.toolkit.field import ValueField
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row, spring
from game.ui.toolkit.style import SMALL

# The most points that the tab spreads over.
_FULL_HEIGHT = 614
# Rows of figures: each one's name, the board's attribute, and its tip.
_STATS = (
    (
        (tr("Alive"), "population", tr("Live cells now")),
        (tr("Dead"), "dead", tr("Dead cells now")),
        (tr("Avg lifespan"), "mean_age", tr("The mean age of the live cells, in generations")),
    ),
    (
        (tr("Births"), "births", tr("Cells that the rule has brought to life")),
        (tr("Deaths"), "deaths", tr("Cells that the rule has killed")),
        (tr("Cycles"), "generation", tr("Generations run")),
    ),
)
_ENDLESS = tr("The plane has no end of dead cells")
_NOT_KEPT = tr("Not known after a leap, or for a pattern too large to count cell by cell")
_LONGEST_PLAIN_FIGURE = 15
_TICK_BOXES = ("look.grid", "look.names")


def value_field(
    layer: Layer,
    context: DesktopContext,
    label: str,
    read: Callable[[], str],
    write: Callable[[str], object],
    tip: str,
) -> ValueField:
    """A field whose refusals are shown as messages."""

    def apply(text: str) -> None:
        with context.showing_errors(label):
            write(text)

    return ValueField(layer, read, apply, label=label, tip=tip)


def _gap(points: int) -> LayoutItem:
    """Room between rows, which gives way before they do."""
    return spring(points - 2).sized(height=2)


class _Stat(Control):
    """A figure over its name. A long one shrinks, then takes two lines, then is whole only in its tip."""

    def __init__(self, layer: Layer, context: DesktopContext, name: str, attribute: str, tip: str) -> None:
        super().__init__(layer)
        self.tip = tip
        self._context, self.label, self._attribute, self._meaning = context, name, attribute, tip

    def least_width(self) -> int:
        return self.style.width_of(self.label, SMALL) + 6

    def least_height(self, width: int) -> int:
        return 38

    def render_key(self) -> str:
        figure = getattr(self._context.world, self._attribute)
        shown = "–" if figure is None else format(figure, ",.1f" if self._attribute == "mean_age" else ",")
        self.tip = self._meaning
        if figure is None:
            self.tip = _ENDLESS if self._attribute == "dead" else _NOT_KEPT
        elif len(shown) > _LONGEST_PLAIN_FIGURE:
            self.tip = joined("\n", (self._meaning, shown.replace(",", " ")))
        return shown

    def paint(self, surface: pygame.Surface) -> None:
        style, figure = self.style, self.render_key()
        colour = self.theme.accent if self._attribute == "population" else self.theme.text
        name = pygame.Rect(0, surface.height - style.px(17), surface.width, style.px(17))
        style.write(surface, self.label, name, self.theme.dim, size=SMALL)
        lines, size = self._fitted(figure)
        for number, line in enumerate(lines):
            row = pygame.Rect(0, number * name.top // len(lines), surface.width, name.top // len(lines))
            style.write(surface, line, row, colour, size=size, bold=True)

    def _fitted(self, figure: str) -> tuple[list[str], int]:
        """The lines in which a figure fits, and the size of their text."""
        cut, digits = figure.find(",", len(figure) // 2 - 2) + 1, figure.replace(",", "")
        half = len(digits) // 2
        ways = [([figure], size) for size in (19, 16, 14, 12)]
        ways += [([figure[:cut], figure[cut:]], size) for size in (11, 10)]
        ways += [([digits[:half], digits[half:]], size) for size in (10, 9)]
        for english, size in ways:
            lines = [self.style.language.local_number(line) for line in english]
            if all(self.style.width_of(line, size, True) <= self.area.width for line in lines):
                return lines, size
        return [short_text(int(digits.partition(".")[0]))], 14


class _Case(Button):
    """A button for one of a 1D rule's eight cases: three cells over the one that they make."""

    def __init__(self, layer: Layer, context: DesktopContext, case: int) -> None:
        def flip() -> None:
            context.with_current_board(lambda: context.sandbox.set_rule(context.world.rule.flipped(case)))

        super().__init__(
            layer,
            action(tr("Case {cells:03b}", cells=case), flip, tr("Click to flip what these three cells make")),
        )
        self._context, self._case = context, case

    def least_width(self) -> int:
        return 26

    def render_key(self) -> tuple[object, str]:
        return super().render_key(), self._context.world.rule

    def paint(self, surface: pygame.Surface) -> None:
        side, (x, y) = self.style.px(8), surface.get_rect().center
        makes = self._context.world.rule.number >> self._case & 1
        cells = [(column - 1, -1, self._case >> (2 - column) & 1) for column in range(3)] + [(0, 0, makes)]
        for across, down, alive in cells:
            square = pygame.Rect(x - side // 2 + across * side, y + down * (side + 1) + 1, side - 1, side - 1)
            lit = self.theme.text if down else self.theme.accent
            paint.box(surface, lit if alive else self.theme.field, square, 1)
            if not alive:
                paint.box(surface, self.theme.line, square, 1, 1)


class TankTab(Feature):
    """The tab that shows stats, config and new games. In a low window its rows move closer together."""

    def __init__(
        self,
        context: DesktopContext,
        rules: RuleCommands,
        sizing: SizeCommands,
        running: RunCommands,
        appearance: AppearanceCommands,
    ) -> None:
        super().__init__(context)
        self._rules, self._sizing, self._running, self._appearance = rules, sizing, running, appearance

    def commands(self) -> Iterable[Command]:
        """The command that shows the tab."""
        yield self.context.add_tab(
            "tank", tr("&Tank"), tr("Show the stats, config and new games"), self._build, "Ctrl+1"
        )

    def _build(self, layer: Layer) -> LayoutItem:
        context, commands = self.context, self.context.commands
        rows: list[LayoutItem] = []

        def add(row: LayoutItem, height: int, gap: int) -> None:
            rows.extend((row.sized(height=height), _gap(gap)))

        def heading(words: str, *beside: LayoutItem) -> None:
            if rows:
                add(Divider(layer), 5, 5)
            add(
                Row(Label(layer, words, layer.gui.style.theme.dim, size=11, bold=True).stretched(), *beside),
                18,
                6,
            )

        heading(tr("STATS"))
        for stats in _STATS:
            add(EqualRow(*(_Stat(layer, context, *stat) for stat in stats), gap=2), 43, 9)
        heading(tr("CONFIG"), TickBox(layer, commands["run.freeze"]))
        for width, name, read, write, tip in self._fields():
            field = value_field(layer, context, name, read, write, tip)
            add(Row(Label(layer, name).stretched(), 4, field.sized(width)), 29, 5)
            if write == self._sizing.set_board_size:
                edges = Segments(layer, commands.under("edges.")).sized(width, 29)
                add(Row(Label(layer, tr("Edges")).stretched(), 4, edges), 29, 5)
        swatches = (
            SwatchButton(layer, commands[f"look.{role}"], partial(self._appearance.colour, role))
            for role in ("tank", "cell")
        )
        add(EqualRow(*swatches, gap=8), 32, 9)
        add(EqualRow(*(TickBox(layer, commands[each]) for each in _TICK_BOXES), gap=8), 24, 5)
        games = [Button(layer, command) for command in commands.under(f"new.{context.sandbox.game}.")]
        if context.sandbox.game == GAME_1D:
            heading(tr("RULE AND NEW GAME"))
            add(EqualRow(*(_Case(layer, context, case) for case in reversed(range(8))), gap=2), 36, 6)
        else:
            heading(tr("NEW GAME"))
        for start in range(0, len(games), 3):
            add(EqualRow(*games[start : start + 3], gap=4), 36, 6)
        return Column(Column(*rows, _gap(40)).stretched(longest=_FULL_HEIGHT))

    def _fields(self) -> list[tuple[int, str, Callable[[], str], Callable[[str], object], str]]:
        context, profile, sizing = self.context, self.context.profile, self._sizing
        return [
            (
                160,
                tr("Rule"),
                lambda: typed_rule(context.world),
                self._rules.use,
                tr("A name, or a spelling such as B36/S23 or W30"),
            ),
            (
                160,
                tr("Board size"),
                lambda: sizing.size_text() if context.world.extent else tr("Endless"),
                sizing.set_board_size,
                tr("Width × height, in cells"),
            ),
            (
                96,
                tr("Cell size (px)"),
                lambda: numeral(context.view.camera.size, ".3g"),
                sizing.set_cell_size,
                tr("Re-tile the board to fill the view"),
            ),
            (
                96,
                tr("Cycle time (ms)"),
                lambda: numeral(round(profile.cycle_ms, 2), "g"),
                self._running.set_cycle_time,
                tr("The time from one generation to the next; 0 is top speed"),
            ),
            (
                96,
                tr("Random density (%)"),
                lambda: numeral(profile.density, "g"),
                sizing.set_density,
                tr("How full a Random new game is"),
            ),
        ]
