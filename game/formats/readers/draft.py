"""The draft that a reader of any format fills in, and that then becomes a Pattern."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.language import joined, tr
from game.formats.canvas import Canvas
from game.formats.notes import MOST_COMMENTS, Notes
from game.formats.rule_files.finder import RuleFinder
from game.formats.text.decoding import excerpt, printable
from game.formats.topology import corner, split_topology
from game.life.board.evolve import checked_edges
from game.life.pattern import Board, Pattern, UnsupportedPatternError, at_line, crop
from game.life.rules import LIFE, parse_rule
from game.life.rules.tables.built_in import built_in_rule

_ANNOTATED = re.compile(r"(.+?)\s*(?:History|Super)", re.IGNORECASE)
_BOUNDARY_STATE = 6
_GENERATION_DIGITS = 18
_MOST_WARNINGS = 1000


@dataclass
class Draft:
    """A pattern that is still being read. A reader fills it in, then calls `finish`."""

    format: str
    canvas: Canvas = field(default_factory=Canvas)
    notes: Notes = field(default_factory=Notes)
    warnings: list[str] = field(default_factory=list)
    rule: str = ""  # as it was written, with any topology
    rule_line: int | None = None
    generation: int = 0
    # Where the canvas's (0, 0) is on Golly's plane. None centres the cells on a stated board.
    position: tuple[int, int] | None = (0, 0)
    at_top_left: bool = False  # whether, with no position, they go in that corner instead
    highest_state: int = 1
    highest_state_line: int | None = None
    rules: RuleFinder = field(default_factory=RuleFinder)

    def warn(self, line: int, warning: str) -> None:
        """Note a warning about a line, unless there are absurdly many."""
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(at_line(line, warning))

    def state_rule(self, text: str, line: int) -> None:
        """Note the rule that this line gives."""
        if text.strip():
            self.rule, self.rule_line = printable(text.strip()), line

    def state_generation(self, text: str, line: int) -> None:
        """Note the generation that this line gives, or warn that it is of no use."""
        digits = text.strip().replace(",", "")
        if digits.isdecimal() and len(digits) <= _GENERATION_DIGITS:
            self.generation = int(digits)
        else:
            self.warn(line, tr("generation {text} is unusable; counting from 0", text=excerpt(text.strip())))

    def saw_state(self, state: int, line: int) -> None:
        """Note where the highest state is, in case the rule turns out to lack it."""
        if state > self.highest_state:
            self.highest_state, self.highest_state_line = state, line

    def finish(self) -> Pattern:
        """The Pattern, or UnsupportedPatternError when its cells cannot run as the file asks."""
        cells = self.canvas.cells()
        annotated = self._annotated()
        if annotated:
            self._keep_odd_states(cells)
        cells, top, left = crop(cells)
        if self.notes.dropped:
            self.warnings.append(
                tr("only the first {limit:,} lines of comments were kept", limit=MOST_COMMENTS)
            )
        try:
            spelling, board = split_topology(self.rule)
            rule = parse_rule(annotated[1]) if annotated else self.rules.find(spelling) if spelling else LIFE
            origin = self._origin(cells, top, left, board) if board else None
            if board:
                board = board.holding(cells.shape)
                checked_edges(board.topology, rule, (board.height, board.width))
        except InputError as error:
            cause = cause_of(error)
            if not cause.startswith(self.rule[:20]):  # unless it quotes the rule already
                cause = joined(": ", (excerpt(self.rule), cause))
            raise self.refusal(tr("rule {cause}", cause=cause), self.rule_line, cells) from error
        if not rule.has_state(self.highest_state):
            cause = (
                tr("a cell has state {state}, but {rule} has only states 0 to {last}")
                if spelling
                else tr(
                    "a cell has state {state}, but {rule} has only states 0 to {last},"
                    " and the file names no other rule"
                )
            ).format(state=self.highest_state, rule=rule, last=rule.states - 1)
            raise self.refusal(cause, self.highest_state_line, cells)
        if board is None and not rule.keeps_space_empty and spelling.startswith("MAP"):
            # Golly runs these on its plane. B0 rules spelt with counts were released without this warning.
            words = tr("{rule} fills empty space, so dead edges change its run; wrap them to keep it as made")
            self.warnings.append(words.format(rule=excerpt(rule)))
        if rule.rows_are_time and board is None:
            self.warnings.append(
                tr(
                    "{rule} runs here as a 1D rule: one row is alive, and each generation is drawn below it",
                    rule=rule,
                )
            )
        return replace(
            self._pattern(cells),
            rule=rule,
            states_rule=bool(spelling),
            board=board,
            origin=origin,
            generation=self.generation,
        )

    def refusal(self, cause: str, line: int | None, cells: np.ndarray) -> UnsupportedPatternError:
        """The error that offers these cropped cells to be run under some other rule."""
        return UnsupportedPatternError(cause, line, self._pattern(np.minimum(cells, 1)))

    def _pattern(self, cells: np.ndarray) -> Pattern:
        notes = self.notes
        return Pattern(
            cells,
            name=notes.name,
            author=notes.author,
            comments=tuple(notes.comments),
            warnings=tuple(self.warnings),
            format=self.format,
        )

    def _annotated(self) -> re.Match[str] | None:
        """The rule within a History or Super rule, unless that is a table in its own right."""
        name = self.rule.partition(":")[0].strip()[:500]
        found = _ANNOTATED.fullmatch(name)
        if found is None or found[1].lower() == "life":
            return found
        try:
            return None if built_in_rule(found[1]) or self.rules.from_file(name) else found
        except InputError:
            return None  # `finish` meets the same fault, and reports it

    def _keep_odd_states(self, cells: np.ndarray) -> None:
        """In a History or Super rule the odd states are alive, and the even ones are only marks."""
        if self.highest_state >= _BOUNDARY_STATE and (cells == _BOUNDARY_STATE).any():
            self.warnings.append(
                tr(
                    "{rule} has boundary cells (state 6), which kill their neighbours; they are left"
                    " out, so the pattern may run differently",
                    rule=excerpt(self.rule),
                )
            )
        cells &= 1
        self.highest_state = 1

    def _origin(self, cells: np.ndarray, top: int, left: int, stated: Board) -> tuple[int, int]:
        (height, width), board = cells.shape, stated.holding(cells.shape)
        if height > board.height or width > board.width:
            raise InputError(
                tr(
                    "the pattern is {width:,} × {height:,}, which does not fit its board of"
                    " {board_width:,} × {board_height:,}",
                    width=width,
                    height=height,
                    board_width=board.width,
                    board_height=board.height,
                )
            )
        if self.canvas.box is None or cells.size == 0:
            return 0, 0
        board_top, board_left = corner(board.width, board.height)
        middle = corner(width, height)
        position = self.position or ((board_top, board_left) if self.at_top_left else None)
        # Along an endless size, the board is laid round the cells wherever they are.
        top = top + self.canvas.box.top + position[0] if position and stated.height else middle[0]
        left = left + self.canvas.box.left + position[1] if position and stated.width else middle[1]
        row, column = top - board_top, left - board_left
        origin = min(max(row, 0), board.height - height), min(max(column, 0), board.width - width)
        if origin != (row, column):
            self.warnings.append(
                tr("the file puts cells outside its own board; the pattern was moved onto it")
            )
        return origin


DraftMaker = Callable[..., Draft]
"""What a reader gets its draft from, given the format and any other fields."""
