"""Identify: what the selection, or the whole board, is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.common.geometry import Area
from game.common.language import Text, joined, numeral, pgettext, tr
from game.common.progress import Report
from game.life.board.windows import pooled
from game.life.objects.board_settling import describe_shift
from game.life.objects.identify import Identity, identify
from game.life.objects.identity import (
    DIES,
    EMITTER_NAMES,
    EMPTY,
    FILLS,
    GUN,
    KIND_NAMES,
    NO_REPEAT,
    OSCILLATOR,
    PUFFER,
    RAKE,
    SETTLES,
    SPACESHIP,
    STILL_LIFE,
)
from game.life.objects.islands import cropped_cells
from game.life.pattern import crop
from game.life.rules import LIFE
from game.life.universe import Universe
from game.play import library
from game.play.spotting.memory import within_memory
from game.play.spotting.phases import loop_of
from game.play.spotting.thumbnail_loops import thumbnail_loop
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.explain.guide import FieldGuide
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.pattern_clipboard import copy_text
from game.ui.explain.portrait import draw_portrait, frame_number
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.style import SMALL

_MOST_ANIMATED = 1 << 21  # cells in all the frames together
_LARGEST_PICTURE = 512
_PORTRAIT, _ROW = 168, 24
_TITLES = {
    STILL_LIFE: tr("An unnamed still life"),
    OSCILLATOR: tr("An unnamed oscillator"),
    SPACESHIP: tr("An unnamed spaceship"),
    GUN: tr("A gun"),
    PUFFER: tr("A puffer"),
    RAKE: tr("A rake"),
    EMPTY: tr("Nothing here"),
    DIES: tr("It dies"),
    FILLS: tr("It fills the plane"),
    SETTLES: tr("It settles"),
    NO_REPEAT: tr("No repeat was found"),
}


@dataclass(frozen=True)
class Identification:
    """An identity with its picture, and the library's entry if it has one."""

    identity: Identity
    loop: np.ndarray
    entry: library.LibraryEntry | None

    @property
    def title(self) -> str:
        """Its name, or else what it is."""
        if self.identity.name:
            return tr(self.identity.name)
        return self.entry.name if self.entry else _TITLES[(self.identity.emitter or self.identity).kind]

    @property
    def apgcode(self) -> str:
        """The apgcode of the object, or of what it settles into, if there is one."""
        return (self.identity.becomes or self.identity).apgcode or ""

    def facts(self) -> list[tuple[str, str]]:
        """What is known, as headings with values."""
        what = self.identity
        if emitter := what.emitter:
            known = (tr("Kind"), EMITTER_NAMES[emitter.kind]), (tr("Period"), numeral(emitter.period))
            return [*known, *([(tr("Speed"), emitter.speed)] if emitter.speed else [])]
        facts = what.period and [
            (tr("Kind"), KIND_NAMES[what.kind]),
            (tr("Period"), numeral(what.period)),
            (
                pgettext("movement", "Shift"),
                describe_shift((what.dx, what.dy)) or pgettext("movement", "None"),
            ),
            (tr("Speed"), what.speed),
            (tr("Cells"), numeral(what.population)),
        ]
        return [
            (heading, value) for heading, value in (*(facts or ()), (tr("apgcode"), self.apgcode)) if value
        ]


def examine(world: Universe, area: Area | None, report: Report) -> Identification:
    """Run the cells of an area, or all of them, to see what they are."""
    cells, rule = crop(cropped_cells(world, area, report))[0], world.rule
    identity = identify(cells, rule, progress=within_memory(report))
    loop = pooled(cells, 1 + max(cells.shape) // _LARGEST_PICTURE)[None]
    # Under B0 the empty plane flashes, which a loop cannot hold.
    if (
        identity.period
        and identity.period * cells.size <= _MOST_ANIMATED
        and rule.two_state
        and rule.keeps_space_empty
    ):
        loop = thumbnail_loop(loop_of(cells, rule, identity.period))
    entry = library.by_apgcode(identity.apgcode or "") or library.by_cells(cells) if rule == LIFE else None
    return Identification(identity, loop, entry)


class IdentityDialog(Dialog):
    """The dialog that gives Identify's answer: a portrait beside the facts."""

    width, height = 560, _PORTRAIT + 64

    def __init__(
        self, context: DesktopContext, answer: Identification, note: Text, guide: FieldGuide
    ) -> None:
        super().__init__(context.gui)
        self.title, self.answer = answer.title, answer
        self._context, self._guide = context, guide
        self._note = note.format(rule=context.world.rule.name)

    def body(self) -> LayoutItem:
        """An object's facts as a table; any other answer as a sentence."""
        style, answer = self.gui.style, self.answer

        def frame() -> int:
            return frame_number(self.gui.clock(), self._context.profile.reduced_motion) % len(answer.loop)

        portrait = Picture(
            self,
            lambda surface: draw_portrait(
                surface, style, answer.loop, frame(), self._context.view.camera.hexagonal
            ),
            frame,
        )
        facts = answer.facts()
        width = max([76, *(style.width_of(heading) for heading, _ in facts)])
        rows: list[LayoutItem | int] = [
            Row(
                Label(self, heading, style.theme.dim).sized(width, _ROW),
                4,
                Label(self, value, longest=[""], tip=value if len(value) < 300 else value[:300]).stretched(),
            )
            for heading, value in facts
        ]
        if emitter := answer.identity.emitter:
            output = tr("In each period it emits {objects}.", objects=emitter.output)
            rows += [6, Label(self, output, wrap=True, most_lines=10)]
        elif answer.identity.period is None:
            sentence = tr("{description}.", description=answer.identity.describe())
            rows[:0] = [Label(self, sentence, wrap=True), 10]
        notes = joined("\n", [answer.entry.sentence, self._note] if answer.entry else [self._note])
        return Column(
            Row(Column(portrait.sized(_PORTRAIT, _PORTRAIT)), 22, Column(*rows, gap=3).sized(1).stretched()),
            12,
            Label(self, notes, style.theme.dim, size=SMALL, wrap=True).sized(0, 52),
        )

    def buttons(self) -> Sequence[Command]:
        """Copying the apgcode and looking it up, where there is something to copy or look up."""
        code, entry = self.answer.apgcode, self.answer.entry
        copy = partial(copy_text, self._context, code, tr("Copied the apgcode"))
        return [
            *([self.closing(tr("Copy &apgcode"), copy)] if code else []),
            *([self.closing(tr("Field &guide"), partial(self._guide.open, entry))] if entry else []),
            action(tr("Close"), self.escape),
        ]


class IdentifyCommand(Feature):
    """The feature that offers the Identify command."""

    def __init__(self, context: DesktopContext, editing: EditCommands, guide: FieldGuide) -> None:
        super().__init__(context)
        self._editing, self._guide = editing, guide

    def commands(self) -> Iterable[Command]:
        """The Identify command."""
        yield Command(
            "explain.identify",
            tr("Identif&y"),
            tr("Find out what the selection, or the whole board, is"),
            lambda: self.context.with_current_board(self._run),
            ("I",),
        )

    def _run(self) -> None:
        context = self.context
        if self._editing.selected():
            title = tr("Identifying the selection")
            note = tr("The selection was run by itself on a plane without edges, under {rule}.")
        else:
            title = tr("Identifying the board")
            note = tr("The board was run by itself on a plane without edges, under {rule}.")
        context.run_job(
            title,
            partial(examine, context.world, self._editing.selection.area),
            lambda answer: IdentityDialog(context, answer, note, self._guide).show(),
            tr("Could not identify it"),
        )
