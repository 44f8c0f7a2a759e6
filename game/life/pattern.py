"""A pattern: cells as a file gives them, before they are put on a board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, live_bounds
from game.common.language import Language, Text, tr
from game.common.showable import Showable
from game.life.rules import LIFE, Rule
from game.life.surface import Surface, Topology
from game.life.universe import Universe

_TUBE_ROOM = 48
_AT_LINE = tr("line {line}: {message}")
_LEFT_OUT = tr("line {line}: {text}: {reason}")


def at_line(line: int, message: str) -> str:
    """A message about a file, headed by the number of the line that it concerns."""
    return _AT_LINE.format(line=line, message=message)


class PatternError(InputError):
    """A file or text that is no pattern, or is damaged. `line` counts from 1, where one is to blame."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else at_line(line, message))
        self.line = line


class UnsupportedPatternError(PatternError):
    """A file whose cells are sound, but whose rule or board is not supported.

    `pattern` holds those cells in two states, with no rule or board, to be run under another rule.
    """

    def __init__(self, message: str, line: int | None, pattern: "Pattern") -> None:
        super().__init__(message, line)
        self.pattern = pattern
        self._arguments = message, line, pattern

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self._arguments


@dataclass(frozen=True)
class Board:
    """The size and edges that a file states."""

    width: int
    height: int
    wrap: bool
    surface: Surface | None = None  # for edges that are neither dead nor those of a plain torus

    @property
    def topology(self) -> Topology:
        """The edges, as a `wrap` argument."""
        return self.surface or self.wrap

    def holding(self, shape: tuple[int, ...]) -> "Board":
        """The board, with a length that has room for cells of this shape in place of an endless size's 0."""
        width, height = self.width or shape[1] + 2 * _TUBE_ROOM, self.height or shape[0] + 2 * _TUBE_ROOM
        return replace(self, width=width, height=height)


@dataclass(frozen=True)
class Invalid:
    """A line that was left out. `cell` is its (row, column), from 0, when it is merely beyond the board."""

    line: int
    text: str
    reason: str
    cell: tuple[int, int] | None = None

    def __str__(self) -> str:
        return _InvalidText(self)


class _InvalidText(Text):
    """An invalid line's message. A file can have millions, so it is made faster than `format` would."""

    __slots__ = ("_invalid",)
    _invalid: Invalid

    def __new__(cls, invalid: Invalid) -> "_InvalidText":
        text = str.__new__(cls, _LEFT_OUT.format_map(vars(invalid)))
        text._invalid = invalid
        return text

    def translated(self, language: Language) -> str:
        """The message in a language."""
        return language.fill(language(_LEFT_OUT), vars(self._invalid))


@dataclass(frozen=True, eq=False)
class Pattern(Showable):
    """Cells cropped to the non-dead ones, with what their file says about them."""

    cells: np.ndarray
    rule: Rule = LIFE
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    warnings: Sequence[str] = ()
    board: Board | None = None
    origin: tuple[int, int] | None = None  # (row, column) of cells[0, 0], when the file fixes it
    generation: int = 0
    states_rule: bool = False  # whether the file named its rule
    format: str = ""
    invalid: Sequence[Invalid] = ()  # every line of a pairs file that was left out
    needs: tuple[int, int] | None = None  # (width, height) that would hold the pairs beyond the board
    # Only a file that is read at any size gives these.
    position: tuple[int, int] | None = None  # (row, column) of cells[0, 0] on the plane, if the file says
    plane: Universe | None = None  # the cells, which `cells` then lacks, of a macrocell or of a giant
    frame: Area | None = None  # the whole of a spreadsheet's grid, counted from cells[0, 0]


def crop(cells: np.ndarray) -> tuple[np.ndarray, int, int]:
    """A copy of the smallest box that holds every non-dead cell, with its top row and left column."""
    if (area := live_bounds(cells)) is None:
        return np.zeros((0, 0), np.uint8), 0, 0
    return cells[area.slices].astype(np.uint8), area.top, area.left
