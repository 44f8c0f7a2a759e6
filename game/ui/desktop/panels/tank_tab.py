"""The Tank tab: stats, config and new games."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.life.world import World
from game.play.sandbox import GAME_1D
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.appearance import AppearanceCommands
from game.ui.desktop.features.rule_commands import RuleCommands
from game.ui.desktop.features.run_commands import RunCommands
from game.ui.desktop.features.size_commands import SizeCommands
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, SwatchButton, TickBox, action, columns
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Control, Label, divider
from game.ui.toolkit.field import ValueField
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import SMALL

# Points that the tab takes when it is not squeezed.
_FULL_HEIGHT = 590
_STATS: tuple[tuple[str, Callable[[World], str], str], ...] = (
    ("Alive", lambda world: f"{world.population:,}", "Live cells now"),
    ("Dead", lambda world: f"{world.dead:,}", "Dead cells now"),
    (
        "Avg lifespan",
        lambda world: f"{world.mean_age:,.1f}",
        "The mean age of the live cells, in generations",
    ),
    ("Births", lambda world: f"{world.births:,}", "Cells that the rule has brought to life"),
    ("Deaths", lambda world: f"{world.deaths:,}", "Cells that the rule has killed"),
    ("Cycles", lambda world: f"{world.generation:,}", "Generations run"),
)
_TICK_BOXES = ("look.grid", "board.wrap", "look.names", "run.freeze")


def value_field(
    layer: Layer,
    area: pygame.Rect,
    context: DesktopContext,
    label: str,
    read: Callable[[], str],
    write: Callable[[str], object],
    tip: str,
) -> None:
    """Add a field whose refusals are shown as messages."""

    def apply(text: str) -> None:
        with context.showing_errors(label):
            write(text)

    ValueField(layer, read, apply, label=label, tip=tip).at(area)


class _Stat(Control):
    """A figure over its name. A long figure shrinks, and then takes two lines, so it is always exact."""

    def __init__(self, layer: Layer, name: str, read: Callable[[], str], tip: str) -> None:
        super().__init__(layer)
        self.label, self.tip, self._read = name, tip, read

    def render_key(self) -> str:
        return self._read()

    def paint(self, surface: pygame.Surface) -> None:
        style, figure = self.style, self._read()
        colour = self.theme.accent if self.label == "Alive" else self.theme.text
        name = pygame.Rect(0, surface.height - style.px(17), surface.width, style.px(17))
        style.write(surface, self.label, name, self.theme.dim, size=SMALL)
        size = next(
            (size for size in (19, 16, 14, 12) if style.width_of(figure, size, True) <= self.area.width), 0
        )
        cut = figure.find(",", len(figure) // 2 - 2) + 1
        lines = [figure] if size else [figure[:cut], figure[cut:]]
        for number, line in enumerate(lines):
            row = pygame.Rect(0, number * name.top // len(lines), surface.width, name.top // len(lines))
            style.write(surface, line, row, colour, size=size or 11, bold=True)


class _Case(Button):
    """One of a 1D rule's eight cases: three cells over the one that they make."""

    def __init__(self, layer: Layer, context: DesktopContext, case: int) -> None:
        def flip() -> None:
            context.with_current_board(lambda: context.sandbox.set_rule(context.world.rule.flipped(case)))

        super().__init__(layer, action(f"Case {case:03b}", flip, "Click to flip what these three cells make"))
        self._context, self._case = context, case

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
    """In a low window its rows move closer together."""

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
        """Its tab."""
        yield self.context.add_tab(
            "tank", "&Tank", "Show the stats, config and new games", self._build, "Ctrl+1"
        )

    def _build(self, layer: Layer, area: pygame.Rect) -> None:
        context, squeeze = self.context, min(1.04, area.height / _FULL_HEIGHT)
        top = float(area.top)

        def row(pitch: float, height: int) -> pygame.Rect:
            nonlocal top
            place = pygame.Rect(area.left, round(top), area.width, min(height, int(pitch * squeeze) - 2))
            top += pitch * squeeze
            return place

        def heading(words: str, ruled: bool = True) -> None:
            if ruled:
                divider(layer, area.left, row(10, 1).top + 2, area.width)
            Label(layer, words, layer.gui.style.theme.dim, size=11, bold=True).at(row(24, 18))

        heading("STATS", ruled=False)
        places = [*columns(row(51, 43), 3, 2), *columns(row(53, 43), 3, 2)]
        for place, (name, read, tip) in zip(places, _STATS, strict=True):
            _Stat(layer, name, partial(lambda read: read(context.world), read), tip).at(place)
        heading("CONFIG")
        for name, width, read_value, write, tip in self._fields():
            place = row(34, 29)
            Label(layer, name).at(pygame.Rect(place.topleft, (place.width - width - 4, place.height)))
            field = pygame.Rect(place.right - width, place.top, width, place.height)
            value_field(layer, field, context, name, read_value, write, tip)
        top += 2
        for place, role in zip(columns(row(40, 32), 2, 8), ("tank", "cell"), strict=True):
            SwatchButton(layer, context.commands[f"look.{role}"], partial(self._appearance.colour, role)).at(
                place
            )
        places = [*columns(row(28, 24), 2, 8), *columns(row(30, 24), 2, 8)]
        for place, command_id in zip(places, _TICK_BOXES, strict=True):
            TickBox(layer, context.commands[command_id]).at(place)
        games = context.commands.under(f"new.{context.sandbox.game}.")
        if context.sandbox.game == GAME_1D:
            heading("RULE AND NEW GAME")
            for case, place in zip(range(7, -1, -1), columns(row(42, 36), 8, 2), strict=True):
                _Case(layer, context, case).at(place)
            places = columns(row(40, 36), 2, 4)
        else:
            heading("NEW GAME")
            places = [*columns(row(42, 36), 3, 4), *columns(row(42, 36), 3, 4)]
        for place, command in zip(places, games, strict=True):
            Button(layer, command).at(place)

    def _fields(self) -> list[tuple[str, int, Callable[[], str], Callable[[str], object], str]]:
        context, profile, sizing = self.context, self.context.profile, self._sizing
        camera = context.view.camera
        return [
            (
                "Rule",
                160,
                lambda: context.world.rule,
                self._rules.use,
                "A name, or a spelling such as B36/S23 or W30",
            ),
            ("Board size", 160, sizing.size_text, sizing.set_board_size, "Width × height, in cells"),
            (
                "Cell size (px)",
                96,
                lambda: f"{camera.size:.3g}",
                sizing.set_cell_size,
                "Re-tile the board to fill the view",
            ),
            (
                "Cycle time (ms)",
                96,
                lambda: f"{round(profile.cycle_ms, 2):g}",
                self._running.set_cycle_time,
                "The time from one generation to the next; 0 is top speed",
            ),
            (
                "Random density (%)",
                96,
                lambda: f"{profile.density:g}",
                sizing.set_density,
                "How full a Random new game is",
            ),
        ]
