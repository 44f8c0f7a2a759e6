"""The control panel along the bottom: the timeline, the run buttons, speed, and the status line."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.play.session import speed
from game.ui.board.timeline_slider import TimelineSlider
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.run_commands import RunCommands
from game.ui.desktop.panels.tank_tab import value_field
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.control import Label, Panel, Picture
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import SMALL

_MARGIN, _ROW_HEIGHT = 16, 38
_ROOMY_WIDTH, _LONGEST_SLIDER = 1150, 420


class Status(NamedTuple):
    """The status line. Where it is too long, facts go first, from the last one, and then the hint is cut."""

    hint: str
    news: tuple[str, ...]
    facts: tuple[str, ...]


def build_run_bar(
    layer: Layer,
    area: pygame.Rect,
    context: DesktopContext,
    running: RunCommands,
    status: Callable[[], Status],
) -> None:
    """The three rows."""
    Panel(layer).at(area)
    inner = area.inflate(-2 * _MARGIN, 0)
    _run_row(layer, pygame.Rect(inner.left, area.top + 56, inner.width, _ROW_HEIGHT), context, running)
    _timeline_row(layer, pygame.Rect(inner.left, area.top + 7, inner.width, 42), context)
    style = layer.gui.style

    def paint_status(surface: pygame.Surface) -> None:
        (left, news, facts), line = status(), surface.get_rect()
        room = inner.width - style.width_of(left, SMALL) - 24
        endings = [" · ".join((*news, *facts[:count])) for count in range(len(facts), -1, -1)]
        right = next((each for each in endings if style.width_of(each, SMALL) <= room), endings[-1])
        line.width = style.write(
            surface, right, line, style.theme.dim, size=SMALL, align="right"
        ).left - style.px(24)
        style.write(surface, left, line, style.theme.dim, size=SMALL)

    Picture(layer, paint_status, status).at(pygame.Rect(inner.left, area.top + 100, inner.width, 20))


def _timeline_row(layer: Layer, row: pygame.Rect, context: DesktopContext) -> None:
    Label(layer, "Timeline", layer.gui.style.theme.dim, size=SMALL).at(
        pygame.Rect(row.topleft, (70, row.height))
    )
    TimelineSlider(
        layer,
        lambda: context.session.timeline,
        lambda: context.world.generation,
        lambda generation: context.session.go_to(generation),
        "The population so far. Drag to an earlier generation, edit, and run on from there.",
    ).at(pygame.Rect(row.left + 74, row.top, row.width - 74 - 104, row.height))
    Button(layer, context.commands["run.back"]).at(
        pygame.Rect(row.right - 96, row.top + 4, 96, row.height - 8)
    )


def _run_row(layer: Layer, row: pygame.Rect, context: DesktopContext, running: RunCommands) -> None:
    commands, profile, dim = context.commands, context.profile, layer.gui.style.theme.dim
    roomy = row.width >= _ROOMY_WIDTH
    left = row.left

    def take(width: int, gap: int = 8, inset: int = 0) -> pygame.Rect:
        nonlocal left
        place = pygame.Rect(left, row.top + inset, width, row.height - 2 * inset)
        left += width + gap
        return place

    wide, narrow, gap = (84, 76, 24) if roomy else (64, 60, 12)
    Button(layer, commands["run.step"], size=15).at(take(wide))
    Button(layer, commands["run.start"], kind="primary", size=15).at(take(wide))
    Button(layer, commands["run.stop"], size=15).at(take(wide, gap))
    Button(layer, commands["run.reset"], size=15).at(take(narrow))
    Button(layer, commands["run.feed"], size=15).at(take(narrow, gap + 4))
    Label(layer, "Speed", dim).at(take(44))
    Button(layer, commands["run.slower"], icon="minus").at(take(30, 4, 4))
    Slider(
        layer,
        lambda: speed.slider_share(profile.cycle_ms),
        lambda share: setattr(profile, "cycle_ms", speed.from_slider(share)),
        label="Speed",
        tip="From one generation every 2 seconds to 20 a second. The + button goes further.",
    ).at(take(min(_LONGEST_SLIDER, row.right - left - 34 - 128 - 186), 4, 4))
    Button(layer, commands["run.faster"], icon="plus").at(take(30, 10, 4))
    Label(layer, lambda: speed.describe(profile.cycle_ms)).at(take(122))
    left = row.right - 96 - 10 - 76
    Label(layer, "Generation", dim, align="right").at(take(76, 10))
    tip = "Type a generation to go there"
    value_field(
        layer,
        take(96, 0, 4),
        context,
        "Generation",
        lambda: str(context.world.generation),
        running.go_to,
        tip,
    )
