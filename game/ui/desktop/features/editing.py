"""The tools that change cells, with the selection and the clipboard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.common.errors import InputError
from game.common.progress import Report
from game.formats import UnsupportedPatternError, parse
from game.life.pattern import Pattern
from game.play.held_pattern import HeldPattern, heading_of
from game.play.jobs import Job
from game.play.sandbox import size_with_room
from game.play.session import Session
from game.play.session.moves import Fill, Resize
from game.ui.board.camera import Area
from game.ui.board.ghost import Ghost
from game.ui.board.pencil import Pencil
from game.ui.board.selection import SelectTool
from game.ui.board.stamp import StampTool
from game.ui.board.view import PanTool
from game.ui.desktop.context import DesktopContext, Feature, sentence
from game.ui.desktop.features.pattern_clipboard import PatternClipboard, copy_of
from game.ui.system import clipboard
from game.ui.toolkit.commands import Command
from game.ui.toolkit.dialogs import MessageDialog

_DIRECTIONS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
# On a huge board a held key would otherwise ask for minutes of work.
_MOST_QUEUED_MOVES = 4
# Spelt out, because reading the library would hold up the first frame.
_GLIDER = HeldPattern("Glider", np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8), (1, 1))


class EditCommands(Feature):
    """Rotating and flipping act on the selection, or on the template in the hand."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)

        def session() -> Session:
            return context.session

        hint = "Click a cell to flip it · drag to draw · right-drag to erase · scroll to zoom"
        self.pencil = Pencil(session, 1, hint, context.show_notice)
        self.eraser = Pencil(session, 0, "Click or drag to erase · scroll to zoom", context.show_notice)
        self.first_template = _GLIDER
        ghosts = context.services.executor("ghosts")
        self.stamp = StampTool(session, self.first_template, self._has_room, Ghost(ghosts))
        self.selection = SelectTool(session, Ghost(ghosts))
        self._clipboard = PatternClipboard()
        self._held_for_cut: Session | None = None
        self._queued_moves = 0
        self._prober = context.services.executor("heading")
        self._probe: tuple[HeldPattern, Job[tuple[int, int]]] | None = None
        context.view.use(self.pencil)

    def commands(self) -> Iterable[Command]:
        """The tools, and the Edit menu's work on a selection."""
        context, selection = self.context, self.selection
        yield context.tool_command(
            "draw", "&Draw mode", "Flip a cell with a click, or drag to draw", self.pencil, "D"
        )
        yield context.tool_command("erase", "&Erase", "Drag to erase cells", self.eraser, "E")
        yield context.tool_command(
            "template", "&Templates", "Place a pattern from the Patterns tab", self.stamp, "T"
        )
        yield context.tool_command(
            "select", "&Select", "Select a rectangle to move, copy or keep", selection, "S"
        )
        yield context.tool_command(
            "pan", "&Pan", "Drag the board about; so do the middle button and the arrows", PanTool(), "P"
        )
        yield Command(
            "edit.cut",
            "Cu&t",
            "Move the selection to the clipboard",
            partial(self._copy, True),
            ("Ctrl+X",),
            self.selected,
        )
        yield Command(
            "edit.copy",
            "Cop&y",
            "Copy the selection, or the whole board, as RLE",
            partial(self._copy, False),
            ("Ctrl+C",),
        )
        yield Command(
            "edit.paste", "&Paste", "Take the clipboard's pattern as a template", self._paste, ("Ctrl+V",)
        )
        yield Command(
            "edit.delete",
            "De&lete",
            "Clear the selection",
            lambda: selection.clear("Delete"),
            ("Delete", "Backspace"),
            self.selected,
        )
        yield Command("edit.all", "Select &all", "Select the whole board", self._select_all, ("Ctrl+A",))
        for name, label, verb, change, key in (
            ("rotate", "R&otate", "Turn", HeldPattern.rotated, "R"),
            ("mirror", "&Flip left to right", "Mirror", HeldPattern.mirrored, "X"),
            ("upend", "Flip top to &bottom", "Turn over", HeldPattern.upended, "Y"),
        ):
            run = partial(self._transform, change, "Rotate" if name == "rotate" else "Flip")
            yield Command(
                f"edit.{name}",
                label,
                f"{verb} the selection or the template",
                run,
                (key,),
                self._can_transform,
            )
        for name, step in _DIRECTIONS.items():
            yield Command(
                f"move.{name.lower()}",
                f"&{name}",
                f"Move the selection one cell {name.lower()}",
                partial(self._move, step),
                (f"Ctrl+{name}",),
                self.selected,
                repeats=True,
            )

    def selected(self) -> bool:
        """Whether anything is selected."""
        return self.selection.area is not None

    def pick_up(self, shape: HeldPattern) -> None:
        """Make a shape the template in the hand."""
        self.stamp.shape = shape
        self.context.view.use(self.stamp)

    def pick_up_unknown(self, name: str, cells: NDArray[np.uint8]) -> None:
        """Take cells in the hand at once, and find out in the background whether they fly."""
        self.pick_up(HeldPattern(name, cells))
        self._probe = (self.stamp.shape, Job.call(self._prober, heading_of, cells, self.context.world.rule))

    def update(self) -> bool:
        """Give the template its arrow when that is known, unless it has been turned since."""
        if self._held_for_cut is not None and not self.context.busy:
            self._held_for_cut.held, self._held_for_cut = False, None
        if self._probe is not None and self._probe[1].done:
            (shape, heading), self._probe = self._probe, None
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
        """Read a pattern from text, and take it in the hand."""

        def read(report: Report) -> tuple[Pattern, Sequence[str]]:
            try:
                pattern = parse(text, report=report)
            except UnsupportedPatternError as error:
                return error.pattern, [sentence(error)]
            return pattern, pattern.warnings

        self.context.run_job("Reading the pattern", read, lambda found: self._hold(*found), "Could not paste")

    def _hold(self, pattern: Pattern, notes: Sequence[str]) -> None:
        context, rule = self.context, self.context.world.rule
        if pattern.cells.size:
            self.pick_up_unknown(pattern.name or "Pasted pattern", pattern.cells)
        if pattern.states_rule and pattern.rule != rule and pattern.cells.size:
            words = f"The pattern is made for {pattern.rule.name}, and the board runs {rule.name}."
            switch = [("&Switch the rule", lambda: context.sandbox.set_rule(pattern.rule))]
            MessageDialog(
                context.gui, "Another rule", words, switch, details=notes, dismiss="&Keep this rule"
            ).show()
        elif not pattern.cells.size:
            MessageDialog(
                context.gui, "Nothing to paste", "The pattern has no live cells.", details=notes
            ).show()
        elif notes:
            MessageDialog(
                context.gui, "About the pasted pattern", "It is in your hand, but note this:", details=notes
            ).show()

    def _paste(self) -> None:
        with self.context.showing_errors("Could not paste"):
            copied = self._clipboard.read()
            if isinstance(copied, Pattern):
                self._hold(copied, ())
            elif copied.strip():
                self.paste(copied)
            else:
                raise InputError(
                    "The clipboard holds no text. A pattern of several megabytes must come as a file."
                )

    def _copy(self, cut: bool) -> None:
        context = self.context

        def start() -> None:
            area = self.selection.area
            work = partial(copy_of, self.selection.cells(), context.world.rule)
            context.run_job("Copying", work, lambda copy: self._put(*copy, area, cut), "Could not copy")
            if cut and context.busy:
                # A board that ran on would lose other cells than those that were copied.
                self._held_for_cut = context.session
                context.session.held = True

        context.with_current_board(start)

    def _put(self, pattern: Pattern, text: str, area: Area | None, cut: bool) -> None:
        context = self.context
        try:
            self._clipboard.write(pattern, text)
        except clipboard.ClipboardError as error:
            advice = "You can still paste it in this window. For another program, use File > Save as."
            context.show_message("Copied for this window only", f"{sentence(error)}\n{advice}")
        else:
            context.show_notice(f"Copied the {'selection' if area else 'board'} as RLE")
        if cut and area is not None:
            context.session.apply(Fill(0, area, "Cut"))

    def _select_all(self) -> None:
        self.context.view.use(self.selection)
        self.selection.select((0, 0, self.context.world.height, self.context.world.width))

    def _can_transform(self) -> bool:
        return self.selected() or self.context.view.tool is self.stamp

    def _transform(self, change: Callable[[HeldPattern], HeldPattern], label: str) -> None:
        self.context.view.end_gesture()
        if self.selected():
            self._rearrange(partial(self.selection.transform, change, label), label)
        elif self.context.view.tool is self.stamp:
            self.stamp.shape = change(self.stamp.shape)

    def _move(self, step: tuple[int, int]) -> None:
        self.context.view.end_gesture()
        self._rearrange(partial(self.selection.move, *step), "Move")

    def _rearrange(self, change: Callable[[], None], label: str) -> None:
        self._queued_moves = self._queued_moves + 1 if self.context.session.busy else 1
        if self._queued_moves > _MOST_QUEUED_MOVES:
            self.context.show_notice("Wait for the board to catch up.")
        else:
            with self.context.showing_errors(f"Could not {label.lower()} it"):
                change()

    def _has_room(self, shape: HeldPattern) -> bool:
        """Whether a shape fits the board; if not, offer a larger one, for nothing is clipped silently."""
        context, (height, width) = self.context, shape.cells.shape
        rows = len(context.world.living_range)
        if height <= context.world.height and width <= context.world.width:
            if height > rows:
                context.show_notice("Only the newest row can be edited, so it took the template's first row.")
            return True
        size = size_with_room(shape.cells.shape, context.size)
        words = f"{shape.name} is {width:,} × {height:,} cells, which is more than the board has."
        enlarge = (
            f"&Enlarge the board to {size[0]:,} × {size[1]:,}",
            lambda: context.session.apply(Resize(*size)),
        )
        keeps_all = size[0] >= context.size[0] and size[1] >= context.size[1]
        MessageDialog(context.gui, "The template does not fit", words, [enlarge] if keeps_all else []).show()
        return False
