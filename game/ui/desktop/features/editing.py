"""The tools and commands that change cells, with the selection and the clipboard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import joined, tr
from game.common.progress import Report
from game.formats import UnsupportedPatternError, parse
from game.formats.canvas import BeyondBoardError
from game.life.pattern import Pattern
from game.play.held_pattern import HeldPattern, heading_of
from game.play.jobs import Job
from game.play.sandbox import size_with_room
from game.play.session import Session
from game.play.session.moves import Fill, Resize
from game.ui.board.ghost import Ghost
from game.ui.board.pencil import Pencil
from game.ui.board.selection import SelectTool
from game.ui.board.stamp import StampTool
from game.ui.board.view import PanTool
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.edge_commands import set_rule
from game.ui.desktop.features.pattern_clipboard import PatternClipboard, copy_of, copy_text
from game.ui.desktop.features.size_commands import enlarge_label
from game.ui.desktop.messages import sentence
from game.ui.system import clipboard
from game.ui.toolkit.commands import Command

_MOVES = (
    ("left", tr("&Left"), tr("Move the selection one cell left"), "Ctrl+Left", (0, -1)),
    ("right", tr("&Right"), tr("Move the selection one cell right"), "Ctrl+Right", (0, 1)),
    ("up", tr("&Up"), tr("Move the selection one cell up"), "Ctrl+Up", (-1, 0)),
    ("down", tr("&Down"), tr("Move the selection one cell down"), "Ctrl+Down", (1, 0)),
)
_TRANSFORMS = (
    ("rotate", tr("R&otate"), tr("Turn the selection or the template"), "R", HeldPattern.rotated),
    (
        "mirror",
        tr("&Flip left to right"),
        tr("Mirror the selection or the template"),
        "X",
        HeldPattern.mirrored,
    ),
    (
        "upend",
        tr("Flip top to &bottom"),
        tr("Turn over the selection or the template"),
        "Y",
        HeldPattern.upended,
    ),
)
_CANNOT_PASTE = tr("Could not paste")
# On a huge board a held key would otherwise ask for minutes of work.
_MOST_QUEUED_MOVES = 4
# Spelt out, because reading the library would hold up the first frame.
_GLIDER = HeldPattern(tr("Glider"), np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8), (1, 1))


class EditCommands(Feature):
    """The tools and the Edit menu. Rotating and flipping act on the selection, or else on the template."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)

        def session() -> Session:
            return context.session

        hint = tr("Click a cell to flip it · drag to draw · right-drag to erase · scroll to zoom")
        self.pencil = Pencil(session, True, hint, context.show_notice)
        self.eraser = Pencil(
            session, False, tr("Click or drag to erase · scroll to zoom"), context.show_notice
        )
        self.first_template = _GLIDER
        ghosts = context.services.executor("ghosts")
        self.stamp = StampTool(session, self.first_template, self._has_room, Ghost(ghosts))
        self.selection = SelectTool(session, Ghost(ghosts))
        self.clipboard = PatternClipboard(lambda words: context.services.language(words))
        self._held_for_cut: Session | None = None
        self._queued_moves = 0
        self._heading_finder = context.services.executor("heading")
        self._heading_job: tuple[HeldPattern, Job[tuple[int, int]]] | None = None
        context.view.use(self.pencil)

    def commands(self) -> Iterable[Command]:
        """The tools, and the Edit menu's work on a selection."""
        context, selection = self.context, self.selection
        yield context.tool_command(
            "draw", tr("&Draw mode"), tr("Flip a cell with a click, or drag to draw"), self.pencil, "D"
        )
        yield context.tool_command("erase", tr("&Erase"), tr("Drag to erase cells"), self.eraser, "E")
        yield context.tool_command(
            "template", tr("&Templates"), tr("Place a pattern from the Patterns tab"), self.stamp, "T"
        )
        yield context.tool_command(
            "select", tr("&Select"), tr("Select a rectangle to move, copy or keep"), selection, "S"
        )
        yield context.tool_command(
            "pan",
            tr("&Pan"),
            tr("Drag the board about; so do the middle button and the arrows"),
            PanTool(),
            "P",
        )
        yield Command(
            "edit.cut",
            tr("Cu&t"),
            tr("Move the selection to the clipboard"),
            partial(self._copy, True),
            ("Ctrl+X",),
            self.selected,
        )
        yield Command(
            "edit.copy",
            tr("Cop&y"),
            tr("Copy the selection, or the whole board, as RLE"),
            partial(self._copy, False),
            ("Ctrl+C",),
        )
        yield Command(
            "edit.paste",
            tr("&Paste"),
            tr("Take the clipboard's pattern as a template"),
            self._paste,
            ("Ctrl+V",),
        )
        yield Command(
            "edit.delete",
            tr("De&lete"),
            tr("Clear the selection"),
            lambda: selection.clear(tr("Delete")),
            ("Delete", "Backspace"),
            self.selected,
        )
        yield Command(
            "edit.all", tr("Select &all"), tr("Select the whole board"), self._select_all, ("Ctrl+A",)
        )
        rotating, flipping = (tr("Rotate"), tr("Could not rotate it")), (tr("Flip"), tr("Could not flip it"))
        for name, label, help_line, key, change in _TRANSFORMS:
            run = partial(self._transform, change, *(rotating if name == "rotate" else flipping))
            yield Command(f"edit.{name}", label, help_line, run, (key,), self.holds_something)
        for name, label, help_line, key, step in _MOVES:
            run = partial(self._move, step)
            yield Command(f"move.{name}", label, help_line, run, (key,), self.selected, repeats=True)

    def selected(self) -> bool:
        """Whether anything is selected."""
        return self.selection.area is not None

    def pick_up(self, shape: HeldPattern) -> None:
        """Make a shape the template that is being placed."""
        self.stamp.shape = shape
        self.context.view.use(self.stamp)

    def pick_up_unknown(self, name: str, cells: NDArray[np.uint8]) -> None:
        """Make cells the template at once, and find out in the background whether they fly."""
        self.pick_up(HeldPattern(name, cells))
        self._heading_job = (
            self.stamp.shape,
            Job.call(self._heading_finder, heading_of, cells, self.context.world.rule),
        )

    def update(self) -> bool:
        """Give the template its arrow when that is known, unless it has been turned since."""
        if self._held_for_cut is not None and not self.context.busy:
            self._held_for_cut.held, self._held_for_cut = False, None
        if self._heading_job is not None and self._heading_job[1].done:
            (shape, heading), self._heading_job = self._heading_job, None
            if shape is self.stamp.shape:
                self.stamp.shape = replace(shape, heading=heading.result())
        return False

    def put_down(self) -> bool:
        """Drop the selection, or else go back to drawing; say whether there was anything to do."""
        if self.selected():
            self.selection.select(None)
        elif self.context.view.tool is not self.pencil:
            self.context.view.use(self.pencil)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        """Read a pattern from text, and make it the template."""

        def read(report: Report) -> tuple[Pattern, Sequence[str]]:
            try:
                pattern = parse(text, report=report)
            except UnsupportedPatternError as error:
                return error.pattern, [sentence(error)]
            except BeyondBoardError as error:
                raise InputError(
                    tr("The pattern is too large to hold as a template. Use File > New from clipboard.")
                ) from error
            return pattern, pattern.warnings

        self.context.run_job(
            tr("Reading the pattern"), read, lambda found: self._pick_up_pasted(*found), _CANNOT_PASTE
        )

    def _pick_up_pasted(self, pattern: Pattern, notes: Sequence[str]) -> None:
        context, rule = self.context, self.context.world.rule
        if not pattern.cells.size:
            context.show_message(tr("Nothing to paste"), tr("The pattern has no live cells."), details=notes)
            return
        self.pick_up_unknown(pattern.name or tr("Pasted pattern"), pattern.cells)
        if pattern.states_rule and pattern.rule != rule:
            words = tr(
                "The pattern is made for {own}, and the board runs {rule}.",
                own=pattern.rule.name,
                rule=rule.name,
            )
            switch = tr("&Switch the rule"), lambda: set_rule(context, pattern.rule)
            context.show_message(
                tr("Another rule"), words, switch, details=notes, dismiss=tr("&Keep this rule")
            )
        elif notes:
            context.show_message(
                tr("About the pasted pattern"), tr("It is in your hand, but note this:"), details=notes
            )

    def _paste(self) -> None:
        with self.context.showing_errors(_CANNOT_PASTE):
            copied = self.clipboard.read()
            if isinstance(copied, Pattern):
                self._pick_up_pasted(copied, ())
            else:
                self.paste(copied)

    def _copy(self, cut: bool) -> None:
        context = self.context

        def start() -> None:
            area = self.selection.area
            work = partial(copy_of, context.world, area, self.selection.floating, cut)
            context.run_job(
                tr("Copying"), work, lambda copy: self._finish_copy(*copy, area, cut), tr("Could not copy")
            )
            if cut and context.busy:
                # A board that ran on would lose other cells than those that were copied.
                self._held_for_cut = context.session
                context.session.held = True

        context.with_current_board(start)

    def _finish_copy(self, pattern: Pattern | None, text: str, area: Area | None, cut: bool) -> None:
        context = self.context
        notice = tr("Copied the selection as RLE") if area else tr("Copied the board as RLE")
        if pattern is None:
            copy_text(context, text, notice)
            return
        try:
            self.clipboard.write(pattern, text)
        except clipboard.ClipboardError as error:
            advice = tr("You can still paste it in this window. For another program, use File > Save as.")
            context.show_message(tr("Copied for this window only"), joined("\n", (sentence(error), advice)))
        else:
            context.show_notice(notice)
        if cut and area == self.selection.area:
            self.selection.clear(tr("Cut"))
        elif cut and area is not None:
            context.session.apply(Fill(0, area, tr("Cut")))

    def _select_all(self) -> None:
        self.context.view.use(self.selection)
        self.selection.select(self.context.world.extent or self.context.world.bounds)

    def holds_something(self) -> bool:
        """Whether there is a selection, or a template in hand."""
        return self.selected() or self.context.view.tool is self.stamp

    def _transform(self, change: Callable[[HeldPattern], HeldPattern], label: str, failure: str) -> None:
        self.context.view.end_gestures()
        if self.selected():
            self._rearrange(partial(self.selection.transform, change, label), failure)
        elif self.context.view.tool is self.stamp:
            self.stamp.shape = change(self.stamp.shape)

    def _move(self, step: tuple[int, int]) -> None:
        self.context.view.end_gestures()
        self._rearrange(partial(self.selection.move, *step), tr("Could not move it"))

    def _rearrange(self, change: Callable[[], None], failure: str) -> None:
        self._queued_moves = self._queued_moves + 1 if self.context.session.busy else 1
        if self._queued_moves > _MOST_QUEUED_MOVES:
            self.context.show_notice(tr("Wait for the board to catch up."))
        else:
            with self.context.showing_errors(failure):
                change()

    def _has_room(self, shape: HeldPattern) -> bool:
        """Whether a shape fits the board; if not, offer a larger one, for nothing is clipped silently."""
        context, (height, width) = self.context, shape.cells.shape
        if (extent := context.world.extent) is None:
            return True
        if height <= extent.height and width <= extent.width:
            if height > context.world.clip(extent).height:
                context.show_notice(
                    tr("Only the newest row can be edited, so it took the template's first row.")
                )
            return True
        size = context.world.allowed_size(size_with_room(shape.cells.shape, context.size))
        words = tr(
            "{name} is {width:,} × {height:,} cells, which is more than the board has.",
            name=shape.name,
            width=width,
            height=height,
        )
        keeps_all = size[0] >= context.size[0] and size[1] >= context.size[1]
        enlarge = enlarge_label(size), lambda: context.session.apply(Resize(*size))
        context.show_message(tr("The template does not fit"), words, *[enlarge] if keeps_all else [])
        return False
