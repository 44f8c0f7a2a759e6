"""The aids to placing a pattern: its phase, the paste mode, a gun's line of fire, and the look ahead."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
import pygame

from game.common.geometry import Area, Cell
from game.common.language import joined, ngettext, tr
from game.common.progress import Report
from game.life.board.packed_world import PackedCells
from game.life.board.windows import read_window
from game.life.universe import Universe
from game.play.editing.phase import LARGEST_GUN, LineOfFire, lines_of_fire, phased
from game.play.held_pattern import HeldPattern
from game.play.jobs.latest import LatestAnswer
from game.play.session.moves import Move
from game.play.session.moves.edits import PasteMode
from game.play.session.slicer import Slicer
from game.ui.board import overlays
from game.ui.board.ghost import draw_blocks
from game.ui.board.selection import check_holdable
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.choices import Choice
from game.ui.desktop.features.editing import EditCommands
from game.ui.toolkit.commands import Command, marked, mnemonic

_MODES = (
    (PasteMode.ADD, tr("&Add"), tr("A placed pattern adds its live cells")),
    (PasteMode.REPLACE, tr("&Replace"), tr("A placed pattern replaces all that is under it")),
    (PasteMode.FLIP, tr("&Flip"), tr("A placed pattern flips the cells under its live ones")),
    (PasteMode.COMMON, tr("&Keep common"), tr("A placed pattern keeps only the cells that are live in both")),
)
_GENERATIONS_AHEAD = (30, 120, 500)
_OFF, _NEXT_LOOK = tr("&Off"), tr("&Next look ahead")
_PHASING, _CANNOT_PHASE = tr("Finding the phase"), tr("Could not change the phase")


def _future(
    world: Universe,
    move: Move | None,
    ahead: int,
    view: Area,
    block: int,
    clock: Callable[[], float],
    report: Report,
) -> tuple[np.ndarray, Cell, int]:
    """The squares of a view that are live some generations after a move, with their corner and size."""
    world = move.apply(world) if move else world
    world = Slicer(world, clock).run(world, ahead, lambda _: report(0.0), report=report)
    return world.zoomed_window(*view, block), view.corner, block


class PlacingAids(Feature):
    """The aids that act on what is being placed: the selection, or else the template in hand."""

    def __init__(self, context: DesktopContext, editing: EditCommands) -> None:
        super().__init__(context)
        self._editing, self._selection, self._stamp = editing, editing.selection, editing.stamp
        self._mode = Choice(context, "paste", _MODES, self._take_mode)
        spans = (ngettext("{count} generation", "{count} generations", count) for count in _GENERATIONS_AHEAD)
        labels = marked(spans, joined("", map(mnemonic, (_OFF, _NEXT_LOOK))))
        looks = [
            (
                count,
                label,
                ngettext(
                    "While you place a pattern, dots show the scene {count} generation on",
                    "While you place a pattern, dots show the scene {count} generations on",
                    count,
                ),
            )
            for count, label in zip(_GENERATIONS_AHEAD, labels, strict=True)
        ]
        self._ahead = Choice(context, "ahead", [(0, _OFF, tr("Do not look ahead")), *looks])
        self._future = LatestAnswer[tuple[np.ndarray, Cell, int]](context.services.executor("look ahead"))
        self._lines = LatestAnswer[list[LineOfFire]](context.services.executor("heading"))

    def commands(self) -> Iterable[Command]:
        """The phase keys, the paste modes and the look ahead."""
        for step, name, label, help_line, key in (
            (
                1,
                "on",
                tr("&Advance phase"),
                tr("Run the selection or the template one generation, by itself"),
                "A",
            ),
            (
                -1,
                "back",
                tr("Take &back phase"),
                tr("Take the selection or the template one generation back"),
                "Shift+A",
            ),
        ):
            run = partial(self._change_phase, step)
            yield Command(f"phase.{name}", label, help_line, run, (key,), self._editing.holds_something)
        yield from self._mode.commands(
            tr("&Next paste mode"), tr("Go through the ways to place a pattern"), "V"
        )
        yield from self._ahead.commands(
            _NEXT_LOOK, tr("Show what will become of the scene, while you place a pattern"), "H"
        )

    def update(self) -> bool:
        """Keep the lines of fire and the look ahead up to date."""
        return any([self._update_lines(), self._update_future()])

    def draw(self, surface: pygame.Surface) -> None:
        """Draw what is known of them."""
        view, area = self.context.view, self._area()
        camera, theme = view.camera, view.style.theme
        if (future := self._future.value) and future[2] == camera.block:
            draw_blocks(surface, camera, future[0], future[1], theme.danger, 230, 0.6)
        if area is None:
            return
        for line in self._lines.value or ():
            start = area.top + Fraction(line.start[0]), area.left + Fraction(line.start[1])
            overlays.dashes(surface, camera, view.style, start, line.heading, theme.pointer)

    def status(self) -> str:
        """How far ahead the dots look, unless the figures of a selection need the room."""
        if self._future.value is None or self._selection.area:
            return ""
        return ngettext("Dots: {count} generation on", "Dots: {count} generations on", self._ahead.value)

    def close(self) -> None:
        """Stop the work."""
        self._future.forget()
        self._lines.forget()

    def _area(self) -> Area | None:
        view = self.context.view
        return self._stamp.area_at(view) if view.tool is self._stamp else self._selection.area

    def _take_mode(self) -> None:
        self._stamp.mode = self._mode.value

    def _update_lines(self) -> bool:
        context, area = self.context, self._selection.area
        world, floating = context.world, self._selection.floating
        if context.view.tool is self._stamp:
            shape = self._stamp.shape
            return self._lines.ask((shape, world.rule), 0, partial(lines_of_fire, shape.cells, world.rule))
        if area and area.cell_count <= LARGEST_GUN and self._selection.floats:
            # By its cells, so that a nudge keeps the lines.
            cells = floating.lift(world, area)[0]
            subject = cells.shape, cells.tobytes(), world.rule
            return self._lines.ask(subject, 0, partial(lines_of_fire, cells, world.rule))
        return self._lines.forget()

    def _update_future(self) -> bool:
        context, view, ahead = self.context, self.context.view, self._ahead.value
        if not ahead or view.gesture or (area := self._area()) is None:
            return self._future.forget()
        stamp, block = self._stamp if view.tool is self._stamp else None, view.camera.block
        move, seen = stamp.move_to(area) if stamp else None, view.camera.in_view().aligned(block)
        work = partial(_future, context.world, move, ahead, seen, block, context.services.clock)
        version = area, stamp and (stamp.shape, stamp.mode), context.sandbox.revision, seen, block
        return self._future.ask((ahead, context.session), version, work)

    def _change_phase(self, step: int) -> None:
        context = self.context
        if self._selection.area:
            # The new cells must be worked out from the board that they are put on.
            context.session.stop()
            context.with_current_board(partial(self._phase_selection, step))
        else:
            shape = self._stamp.shape
            work = partial(phased, shape, context.world.rule, step)
            context.run_job(_PHASING, work, lambda found: self._take_phase(shape, *found), _CANNOT_PHASE)

    def _take_phase(self, old: HeldPattern, new: HeldPattern, offset: Cell) -> None:
        down, across = (
            old.drift[axis] + offset[axis] + new.cells.shape[axis] // 2 - old.cells.shape[axis] // 2
            for axis in (0, 1)
        )
        self._stamp.shape = replace(new, drift=(down, across))

    def _phase_selection(self, step: int) -> None:
        selection, world = self._selection, self.context.world
        if (area := selection.area) is None:
            return
        check_holdable(area)
        floating, lineage = selection.floating, selection.lineage

        def work(report: Report) -> tuple[Area, PackedCells, HeldPattern]:
            shape, offset = phased(
                replace(lineage, cells=floating.lift(world, area)[0]), world.rule, step, report
            )
            live = Area(*area.moved(*offset).corner, *shape.cells.shape)
            check_holdable(to := live | area)
            cells = read_window(
                shape.cells.__getitem__, Area(0, 0, *live.shape), to.moved(-live.top, -live.left)
            )
            return to, PackedCells.of(np.ascontiguousarray(cells), world.rule.two_state), shape

        label = tr("Advance phase") if step > 0 else tr("Take back phase")
        self.context.run_job(
            _PHASING, work, lambda found: selection.replace_cells(*found, label), _CANNOT_PHASE
        )
