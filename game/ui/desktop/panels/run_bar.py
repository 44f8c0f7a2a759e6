"""The bar along the bottom: the timeline, the run buttons, the speed and the status line."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.common.language import joined, tr
from game.play.parse_input import short_text
from game.play.session import speed
from game.play.session.leaps import LEAPS
from game.ui.board.timeline_slider import TimelineSlider
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.run_commands import RunCommands
from game.ui.desktop.panels.tank_tab import value_field
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Row, Stack, spring
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import SMALL

RUN_BAR_HEIGHT = 124
_MARGIN, _ROOMY_WIDTH = 16, 1150
# A speed of each wording, by which the label is measured.
_WORDIEST_CYCLES_MS = (2000, 1500, 60, 1, 0)


class Status(NamedTuple):
    """The status line. Where it is too long, facts go first, from the last one, and then the hint shrinks."""

    hint: str
    news: tuple[str, ...]
    facts: tuple[str, ...]


def run_bar(
    layer: Layer, context: DesktopContext, running: RunCommands, status: Callable[[], Status]
) -> LayoutItem:
    """The bar, which takes another row if a language needs one."""
    style, width = layer.gui.style, layer.gui.bounds.width - 2 * _MARGIN

    def paint_status(surface: pygame.Surface) -> None:
        (left, news, facts), line = status(), surface.get_rect()
        room = width - style.width_of(left, SMALL) - 24
        endings = [joined(" · ", (*news, *facts[:count])) for count in range(len(facts), -1, -1)]
        right = next((each for each in endings if style.width_of(each, SMALL) <= room), endings[-1])
        line.width = style.write(
            surface, right, line, style.theme.dim, size=SMALL, align="right"
        ).left - style.px(24)
        hint, room = [left], int(line.width / style.scale)
        size = next((size for size in (SMALL, 11, 10) if style.width_of(left, size) <= room), 9)
        if size == 9:
            first, *rest = style.lines(left, room, size)
            hint, line.height = [first, " ".join(rest)], line.height // (2 if rest else 1)
        for number, words in enumerate(hint):
            style.write(surface, words, line.move(0, number * line.height), style.theme.dim, size=size)

    timeline = Row(
        Label(layer, tr("Timeline"), style.theme.dim, size=SMALL).sized(70),
        4,
        TimelineSlider(
            layer,
            lambda: context.session.timeline,
            lambda: context.world.generation,
            lambda generation: context.session.go_to(generation),
            tr("The population so far. Drag to an earlier generation, edit, and run on from there."),
        ).stretched(),
        8,
        Button(layer, context.commands["run.back"]).sized(96, 34, centred=True),
    ).sized(height=42)
    status_line = Picture(layer, paint_status, status).sized(height=24)
    lower = Column(56, _run_controls(layer, context, running, width), 4, status_line, 2, padding=(_MARGIN, 0))
    # The timeline is placed last, so that Tab comes to the run buttons first.
    return Stack(Panel(layer), lower, Column(timeline, padding=(_MARGIN, 7)))


def _generation_text(generation: int) -> str:
    return str(generation) if generation < 10**10 else short_text(generation, 10)


def _run_controls(layer: Layer, context: DesktopContext, running: RunCommands, width: int) -> LayoutItem:
    commands, profile, dim = context.commands, context.profile, layer.gui.style.theme.dim
    wide, narrow, gap = (84, 76, 24) if width >= _ROOMY_WIDTH else (64, 60, 12)

    def button(name: str, width: int, kind: str = "plain") -> Button:
        return Button(layer, commands[f"run.{name}"], kind=kind, size=15).sized(width, 38)

    buttons = Row(
        button("step", wide),
        button("start", wide, "primary"),
        button("stop", wide),
        gap,
        button("reset", narrow),
        button("feed", narrow),
        gap=8,
    )
    slider = Slider(
        layer,
        lambda: speed.slider_share(profile.cycle_ms),
        lambda share: setattr(profile, "cycle_ms", speed.from_slider(share)),
        label=tr("Speed"),
        tip=tr("From one generation every 2 seconds to 20 a second. The + button goes further."),
    )
    rates = [speed.describe(cycle_ms) for cycle_ms in _WORDIEST_CYCLES_MS]
    rates += [speed.describe(1, step_size=2), *(speed.describe(0, leap) for leap in LEAPS[-2:])]
    speeds = (
        Label(layer, tr("Speed"), dim).sized(44),
        8,
        Button(layer, commands["run.slower"], icon="minus").sized(30, 30, centred=True),
        # Its share is so large that the spring gets only what it cannot take.
        slider.sized(60, 30, centred=True).stretched(1000, longest=420),
        Button(layer, commands["run.faster"], icon="plus").sized(30, 30, centred=True),
        10,
        Label(layer, running.speed_text, longest=rates).sized(122),
    )
    field = value_field(
        layer,
        context,
        tr("Generation"),
        lambda: _generation_text(context.world.generation),
        running.go_to,
        tr("Type a generation to go there"),
    )
    generation = Row(
        spring(),
        Label(layer, tr("Generation"), dim, align="right").sized(76),
        10,
        field.sized(96, 30, centred=True),
    ).stretched()
    row = Row(buttons, gap + 4, *speeds, 0, generation, gap=4)
    return row if row.wanted_width() <= width else Column(Row(buttons, generation), 6, Row(*speeds, gap=4))
