"""The control panel along the bottom: the timeline, the run buttons, speed, and the status line."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.play import speed
from game.ui.desktop.running import Running
from game.ui.desktop.table import Table
from game.ui.panels.tank import value_field
from game.ui.style import SMALL
from game.ui.widgets.buttons import Button
from game.ui.widgets.control import Drawing, Label, Panel
from game.ui.widgets.layer import Layer
from game.ui.widgets.slider import Slider
from game.ui.widgets.timeline import TimelineSlider

_MARGIN, _ROW_HEIGHT = 16, 38
_ROOMY_WIDTH, _LONGEST_SLIDER = 1150, 420


class Status(NamedTuple):
    """The status line. Where it is too long, facts go first, from the last one, and then the hint is cut."""

    hint: str
    news: tuple[str, ...]
    facts: tuple[str, ...]


def build_controls(
    layer: Layer, area: pygame.Rect, table: Table, running: Running, status: Callable[[], Status]
) -> None:
    """The three rows."""
    Panel(layer, area)
    inner = area.inflate(-2 * _MARGIN, 0)
    _run_row(layer, pygame.Rect(inner.left, area.top + 56, inner.width, _ROW_HEIGHT), table, running)
    _timeline_row(layer, pygame.Rect(inner.left, area.top + 7, inner.width, 42), table)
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

    Drawing(layer, pygame.Rect(inner.left, area.top + 100, inner.width, 20), paint_status, status)


def _timeline_row(layer: Layer, row: pygame.Rect, table: Table) -> None:
    Label(
        layer, pygame.Rect(row.topleft, (70, row.height)), "Timeline", layer.gui.style.theme.dim, size=SMALL
    )
    TimelineSlider(
        layer,
        pygame.Rect(row.left + 74, row.top, row.width - 74 - 104, row.height),
        lambda: table.session.timeline,
        lambda: table.world.generation,
        lambda generation: table.session.go_to(generation),
        "The population so far. Drag to an earlier generation, edit, and run on from there.",
    )
    Button(layer, pygame.Rect(row.right - 96, row.top + 4, 96, row.height - 8), table.commands["run.back"])


def _run_row(layer: Layer, row: pygame.Rect, table: Table, running: Running) -> None:
    commands, profile, dim = table.commands, table.profile, layer.gui.style.theme.dim
    roomy = row.width >= _ROOMY_WIDTH
    left = row.left

    def take(width: int, gap: int = 8, inset: int = 0) -> pygame.Rect:
        nonlocal left
        place = pygame.Rect(left, row.top + inset, width, row.height - 2 * inset)
        left += width + gap
        return place

    wide, narrow, gap = (84, 76, 24) if roomy else (64, 60, 12)
    Button(layer, take(wide), commands["run.step"], size=15)
    Button(layer, take(wide), commands["run.start"], kind="primary", size=15)
    Button(layer, take(wide, gap), commands["run.stop"], size=15)
    Button(layer, take(narrow), commands["run.reset"], size=15)
    Button(layer, take(narrow, gap + 4), commands["run.feed"], size=15)
    Label(layer, take(44), "Speed", dim)
    Button(layer, take(30, 4, 4), commands["run.slower"], icon="minus")
    Slider(
        layer,
        take(min(_LONGEST_SLIDER, row.right - left - 34 - 128 - 186), 4, 4),
        lambda: speed.slider_share(profile.cycle_ms),
        lambda share: setattr(profile, "cycle_ms", speed.from_slider(share)),
        label="Speed",
        tip="From one generation every 2 seconds to 20 a second. The + button goes further.",
    )
    Button(layer, take(30, 10, 4), commands["run.faster"], icon="plus")
    Label(layer, take(122), lambda: speed.describe(profile.cycle_ms))
    left = row.right - 96 - 10 - 76
    Label(layer, take(76, 10), "Generation", dim, align="right")
    tip = "Type a generation to go there"
    value_field(
        layer, take(96, 0, 4), table, "Generation", lambda: str(table.world.generation), running.go_to, tip
    )
