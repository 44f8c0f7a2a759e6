"""Identify: what the selection, or the whole board, is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from game.common.progress import Report
from game.life.board.torus import describe_shift
from game.life.board.windows import pooled
from game.life.objects.identify import Identity, identify
from game.life.objects.identity import DIES, EMPTY, FILLS, NO_REPEAT, SETTLES
from game.life.pattern import crop
from game.life.rules import LIFE, Rule
from game.play import library
from game.play.spotting.memory import within_memory
from game.play.spotting.phases import loop_of
from game.play.spotting.thumbnail_loops import thumbnail_loop
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.explain.guide import Guide
from game.ui.desktop.features.editing import EditCommands
from game.ui.explain.portrait import beat, draw_portrait
from game.ui.system import clipboard
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.style import SMALL

_MOST_FILMED = 1 << 21  # cells in all the frames together
_LARGEST_PICTURE = 512
_PORTRAIT, _ROW = 168, 24
_OTHER_TITLES = {
    EMPTY: "Nothing here",
    DIES: "It dies",
    FILLS: "It fills the plane",
    SETTLES: "It settles",
    NO_REPEAT: "No repeat was found",
}


@dataclass(frozen=True)
class Answer:
    """An identity with its picture, and the library's entry if it has one."""

    identity: Identity
    reel: np.ndarray
    entry: library.LibraryEntry | None

    @property
    def title(self) -> str:
        """Its name, or else what it is."""
        identity = self.identity
        name = identity.name or (self.entry.name if self.entry else None)
        return name or _OTHER_TITLES.get(identity.kind) or f"An unnamed {identity.kind}"

    def facts(self) -> list[tuple[str, str]]:
        """What is known, as headings with values."""
        what = self.identity
        if what.period is not None:
            facts = [
                ("Kind", what.kind.capitalize()),
                ("Period", f"{what.period:,}"),
                ("Shift", describe_shift((what.dx, what.dy)) or "None"),
                ("Speed", what.speed or ""),
                ("Cells", f"{what.population:,}"),
                ("apgcode", what.apgcode or ""),
            ]
            return [(heading, value) for heading, value in facts if value]
        return [("apgcode", what.becomes.apgcode)] if what.becomes and what.becomes.apgcode else []


def examine(cells: np.ndarray, rule: Rule, report: Report) -> Answer:
    """Run the cells to see what they are."""
    cells = crop(cells)[0]
    identity = identify(cells, rule, progress=within_memory(report))
    reel = pooled(cells, 1 + max(cells.shape) // _LARGEST_PICTURE)[None]
    # Under B0 the empty plane flashes, which a film cannot hold.
    if identity.period and identity.period * cells.size <= _MOST_FILMED and not rule.table[0]:
        reel = thumbnail_loop(loop_of(cells, rule, identity.period))
    entry = library.by_apgcode(identity.apgcode or "") or library.by_cells(cells) if rule == LIFE else None
    return Answer(identity, reel, entry)


class IdentityDialog(Dialog):
    """A portrait beside the facts."""

    width, height = 560, _PORTRAIT + 64

    def __init__(self, context: DesktopContext, answer: Answer, subject: str, guide: Guide) -> None:
        super().__init__(context.gui)
        self.title, self.answer = answer.title, answer
        self._context, self._guide = context, guide
        self._note = f"{subject} was run by itself on a plane without edges, under {context.world.rule.name}."

    def build_body(self, area: pygame.Rect) -> None:
        """An object's facts as a table; any other answer as a sentence."""
        style, answer = self.gui.style, self.answer

        def frame() -> int:
            return beat(self.gui.clock(), self._context.profile.reduced_motion) % len(answer.reel)

        portrait = pygame.Rect(area.topleft, (_PORTRAIT, _PORTRAIT))
        Picture(self, lambda surface: draw_portrait(surface, style, answer.reel, frame()), frame).at(portrait)
        row = pygame.Rect(portrait.right + 22, area.top, area.right - portrait.right - 22, _ROW)
        if answer.identity.period is None:
            words = f"{answer.identity.describe()}."
            height = len(style.lines(words, row.width)) * Label.pitch()
            Label(self, words, wrap=True).at(pygame.Rect(row.topleft, (row.width, height)))
            row.top += height + 10
        for heading, value in answer.facts():
            Label(self, heading, style.theme.dim).at(pygame.Rect(row.topleft, (76, _ROW)))
            Label(self, value, tip=value[:300]).at(pygame.Rect(row.left + 80, row.top, row.width - 80, _ROW))
            row.top += _ROW + 3
        below = pygame.Rect(area.left, portrait.bottom + 12, area.width, 52)
        notes = [answer.entry.sentence] if answer.entry else []
        Label(self, "\n".join([*notes, self._note]), style.theme.dim, size=SMALL, wrap=True).at(below)

    def buttons(self) -> Sequence[Command]:
        """Copying the apgcode and looking it up, where there is something to copy or look up."""
        code, entry = dict(self.answer.facts()).get("apgcode"), self.answer.entry
        return [
            *([self.closing("Copy &apgcode", partial(self._copy, code))] if code else []),
            *([self.closing("Field &guide", partial(self._guide.open, entry))] if entry else []),
            action("Close", self.escape),
        ]

    def _copy(self, code: str) -> None:
        with self._context.refusing("Could not copy"):
            clipboard.write(code)
            self._context.say("Copied the apgcode")


class Identifying(Feature):
    """The Identify command."""

    def __init__(self, context: DesktopContext, editing: EditCommands, guide: Guide) -> None:
        super().__init__(context)
        self._editing, self._guide = editing, guide

    def commands(self) -> Iterable[Command]:
        """Identify."""
        yield Command(
            "explain.identify",
            "Identif&y",
            "Find out what the selection, or the whole board, is",
            lambda: self.context.with_current_board(self._run),
            ("I",),
        )

    def _run(self) -> None:
        context = self.context
        subject = "The selection" if self._editing.selected() else "The board"
        context.run_job(
            f"Identifying {subject.lower()}",
            partial(examine, self._editing.selection.cells(), context.world.rule),
            lambda answer: IdentityDialog(context, answer, subject, self._guide).show(),
            "Could not identify it",
        )
