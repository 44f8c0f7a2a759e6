"""The tools that change cells, with the selection and the clipboard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.formats import UnsupportedPatternError, parse
from game.life.errors import InputError
from game.life.pattern import Pattern
from game.life.progress import Report
from game.play.jobs import Job
from game.play.moves import Fill, Resize
from game.play.sandbox import size_with_room
from game.play.session import Session
from game.play.shapes import Shape, heading_of
from game.ui import clipboard
from game.ui.board.camera import Area
from game.ui.board.ghost import Ghost
from game.ui.board.pencil import Pencil
from game.ui.board.selection import SelectTool
from game.ui.board.stamp import StampTool
from game.ui.board.view import Tool
from game.ui.commands import Command
from game.ui.desktop.copying import PatternClipboard, copy_of
from game.ui.desktop.table import Feature, Table, sentence
from game.ui.widgets.dialogs import Message

_DIRECTIONS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
# On a huge board a held key would otherwise ask for minutes of work.
_MOST_QUEUED_MOVES = 4
# Spelt out, because reading the library would hold up the first frame.
_GLIDER = Shape("Glider", np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8), (1, 1))


class Editing(Feature):
    """Rotating and flipping act on the selection, or on the template in the hand."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)

        def session() -> Session:
            return table.session

        hint = "Click a cell to flip it · drag to draw · right-drag to erase · scroll to zoom"
        self.pencil = Pencil(session, 1, hint, table.say)
        self.eraser = Pencil(session, 0, "Click or drag to erase · scroll to zoom", table.say)
        self.first_template = _GLIDER
        ghosts = table.services.executor("ghosts")
        self.stamp = StampTool(session, self.first_template, self._has_room, Ghost(ghosts))
        self.selection = SelectTool(session, Ghost(ghosts))
        self._clipboard = PatternClipboard()
        self._held_for_cut: Session | None = None
        self._queued_moves = 0
        self._prober = table.services.executor("heading")
        self._probe: tuple[Shape, Job[tuple[int, int]]] | None = None
        table.view.use(self.pencil)

    def commands(self) -> Iterable[Command]:
        """The tools, and the Edit menu's work on a selection."""
        table, selection = self.table, self.selection
        yield table.tool_command(
            "draw", "&Draw mode", "Flip a cell with a click, or drag to draw", self.pencil, "D"
        )
        yield table.tool_command("erase", "&Erase", "Drag to erase cells", self.eraser, "E")
        yield table.tool_command(
            "template", "&Templates", "Place a pattern from the Patterns tab", self.stamp, "T"
        )
        yield table.tool_command(
            "select", "&Select", "Select a rectangle to move, copy or keep", selection, "S"
        )
        yield table.tool_command(
            "pan", "&Pan", "Drag the board about; so do the middle button and the arrows", Tool(), "P"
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
            ("rotate", "R&otate", "Turn", Shape.rotated, "R"),
            ("mirror", "&Flip left to right", "Mirror", Shape.mirrored, "X"),
            ("upend", "Flip top to &bottom", "Turn over", Shape.upended, "Y"),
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

    def pick_up(self, shape: Shape) -> None:
        """Make a shape the template in the hand."""
        self.stamp.shape = shape
        self.table.view.use(self.stamp)

    def pick_up_unknown(self, name: str, cells: NDArray[np.uint8]) -> None:
        """Take cells in the hand at once, and find out in the background whether they fly."""
        self.pick_up(Shape(name, cells))
        self._probe = (self.stamp.shape, Job.call(self._prober, heading_of, cells, self.table.world.rule))

    def update(self) -> bool:
        """Give the template its arrow when that is known, unless it has been turned since."""
        if self._held_for_cut is not None and not self.table.busy:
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
        elif self.table.view.tool is not self.pencil:
            self.table.view.use(self.pencil)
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

        self.table.work("Reading the pattern", read, lambda found: self._hold(*found), "Could not paste")

    def _hold(self, pattern: Pattern, notes: Sequence[str]) -> None:
        table, rule = self.table, self.table.world.rule
        if pattern.cells.size:
            self.pick_up_unknown(pattern.name or "Pasted pattern", pattern.cells)
        if pattern.states_rule and pattern.rule != rule and pattern.cells.size:
            words = f"The pattern is made for {pattern.rule.name}, and the board runs {rule.name}."
            switch = [("&Switch the rule", lambda: table.sandbox.set_rule(pattern.rule))]
            Message(table.gui, "Another rule", words, switch, details=notes, dismiss="&Keep this rule").show()
        elif not pattern.cells.size:
            Message(table.gui, "Nothing to paste", "The pattern has no live cells.", details=notes).show()
        elif notes:
            Message(
                table.gui, "About the pasted pattern", "It is in your hand, but note this:", details=notes
            ).show()

    def _paste(self) -> None:
        with self.table.refusing("Could not paste"):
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
        table = self.table

        def start() -> None:
            area = self.selection.area
            work = partial(copy_of, self.selection.cells(), table.world.rule)
            table.work("Copying", work, lambda copy: self._put(*copy, area, cut), "Could not copy")
            if cut and table.busy:
                # A board that ran on would lose other cells than those that were copied.
                self._held_for_cut = table.session
                table.session.held = True

        table.with_landed_board(start)

    def _put(self, pattern: Pattern, text: str, area: Area | None, cut: bool) -> None:
        table = self.table
        try:
            self._clipboard.write(pattern, text)
        except clipboard.ClipboardError as error:
            advice = "You can still paste it in this window. For another program, use File > Save as."
            table.tell("Copied for this window only", f"{sentence(error)}\n{advice}")
        else:
            table.say(f"Copied the {'selection' if area else 'board'} as RLE")
        if cut and area is not None:
            table.session.apply(Fill(0, area, "Cut"))

    def _select_all(self) -> None:
        self.table.view.use(self.selection)
        self.selection.select((0, 0, self.table.world.height, self.table.world.width))

    def _can_transform(self) -> bool:
        return self.selected() or self.table.view.tool is self.stamp

    def _transform(self, change: Callable[[Shape], Shape], label: str) -> None:
        self.table.view.end_gesture()
        if self.selected():
            self._rearrange(partial(self.selection.transform, change, label), label)
        elif self.table.view.tool is self.stamp:
            self.stamp.shape = change(self.stamp.shape)

    def _move(self, step: tuple[int, int]) -> None:
        self.table.view.end_gesture()
        self._rearrange(partial(self.selection.move, *step), "Move")

    def _rearrange(self, change: Callable[[], None], label: str) -> None:
        self._queued_moves = self._queued_moves + 1 if self.table.session.busy else 1
        if self._queued_moves > _MOST_QUEUED_MOVES:
            self.table.say("Wait for the board to catch up.")
        else:
            with self.table.refusing(f"Could not {label.lower()} it"):
                change()

    def _has_room(self, shape: Shape) -> bool:
        """Whether a shape fits the board; if not, offer a larger one, for nothing is clipped silently."""
        table, (height, width) = self.table, shape.cells.shape
        rows = len(table.world.living_range)
        if height <= table.world.height and width <= table.world.width:
            if height > rows:
                table.say("Only the newest row can be edited, so it took the template's first row.")
            return True
        size = size_with_room(shape.cells.shape, table.size)
        words = f"{shape.name} is {width:,} × {height:,} cells, which is more than the board has."
        enlarge = (
            f"&Enlarge the board to {size[0]:,} × {size[1]:,}",
            lambda: table.session.apply(Resize(*size)),
        )
        keeps_all = size[0] >= table.size[0] and size[1] >= table.size[1]
        Message(table.gui, "The template does not fit", words, [enlarge] if keeps_all else []).show()
        return False
