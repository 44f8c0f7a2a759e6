"""The commands that trim, invert and clear around a selection, and its figures in the status line."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from game.common.geometry import Area, live_bounds
from game.common.language import ngettext, tr
from game.common.progress import Report
from game.life.plane.plane import Plane
from game.life.universe import Universe
from game.play.jobs.latest import LatestAnswer
from game.play.parse_input import short_text
from game.play.session.moves.areas import ClearOutside, Invert
from game.play.session.moves.rearrange import Floating
from game.ui.board.selection import SelectTool, check_holdable
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.toolkit.commands import Command


def _population(world: Universe, area: Area, floating: Floating, _report: Report) -> int:
    if isinstance(world, Plane) and not floating.layers:
        return world.population_in(area)
    return int(np.count_nonzero(floating.lift(world, area)[0]))


def _live_part(world: Universe, area: Area, _report: Report) -> Area | None:
    if isinstance(world, Plane):
        return world.part(area).bounds
    live = live_bounds(world.window(*area))
    return live and live.moved(*area.corner)


class SelectionCommands(Feature):
    """Shrink to fit, Clear outside and Invert, and the selection's size and population."""

    def __init__(self, context: DesktopContext, selection: SelectTool) -> None:
        super().__init__(context)
        self._selection = selection
        self._population = LatestAnswer[int](context.services.executor("selection"))

    def commands(self) -> Iterable[Command]:
        """Each needs a selection."""
        for name, label, help_line, act, key in (
            (
                "shrink",
                tr("&Shrink to fit"),
                tr("Trim the selection to its live cells"),
                self._shrink,
                "Shift+S",
            ),
            (
                "outside",
                tr("Clear &outside"),
                tr("Clear all but the selection"),
                self._clear_outside,
                "Shift+Delete",
            ),
            ("invert", tr("&Invert"), tr("Swap the selection's live and dead cells"), self._invert, "Ctrl+I"),
        ):
            run = partial(self._on_selection, act)
            yield Command(
                f"selection.{name}", label, help_line, run, (key,), lambda: bool(self._selection.area)
            )

    def update(self) -> bool:
        """Have the selected cells counted."""
        context, area = self.context, self._selection.area
        if area is None:
            self._population.forget()
        else:
            count = partial(_population, context.world, area, self._selection.floating)
            self._population.ask(area.shape, (area, context.sandbox.revision), count)
        return False

    def status(self) -> str:
        """The selection's size, and its population once that is known."""
        if (area := self._selection.area) is None:
            return ""
        size = {"width": short_text(area.width), "height": short_text(area.height)}
        if (count := self._population.value) is None:
            return tr("{width} × {height} selected", **size)
        return ngettext(
            "{width} × {height}, {alive} alive",
            "{width} × {height}, {alive} alive",
            count,
            alive=short_text(count),
            **size,
        )

    def close(self) -> None:
        """Stop counting."""
        self._population.forget()

    def _on_selection(self, act: Callable[[Area], None]) -> None:
        self.context.view.end_gestures()
        with self.context.showing_errors(tr("Could not change the selection")):
            if area := self._selection.area:
                act(area)

    def _shrink(self, area: Area) -> None:
        context = self.context

        def show(live: Area | None) -> None:
            if live is None:
                context.show_notice(tr("The selection has no live cells."))
            elif live != area == self._selection.area:
                self._selection.select(live)

        def start() -> None:
            work = partial(_live_part, context.world, area)
            context.run_job(tr("Finding the live cells"), work, show, tr("Could not change the selection"))

        context.with_current_board(start)

    def _clear_outside(self, area: Area) -> None:
        self.context.session.apply(ClearOutside(area))

    def _invert(self, area: Area) -> None:
        check_holdable(area)
        self.context.session.apply(Invert(area, self.context.view.ink))
