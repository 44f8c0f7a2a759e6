"""The writer of a board or a pattern, in the format that the file's suffix names."""

import gzip
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.common.language import joined, tr
from game.common.progress import Report, no_report
from game.formats.notes import Notes
from game.formats.rule_files.embedded import after_rle
from game.formats.streams.atomic import replacing
from game.formats.streams.unpack import FILE_LIMIT, MAX_FILE_BYTES
from game.formats.topology import corner, rule_text, whole_area
from game.formats.writers.encode import as_coordinates, as_rows, as_runs
from game.life.arguments import as_cells
from game.life.limits import check_size
from game.life.pattern import Board, Pattern, crop
from game.life.rules import LIFE, Rule, parse_rule
from game.life.universe import Universe
from game.life.world import World

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class _Contents:
    """The things to save. With a board, or from pairs, `cells` starts at the board's top left corner."""

    cells: np.ndarray
    rule: Rule
    notes: Notes
    board: Board | None = None
    generation: int = 0


@dataclass(frozen=True)
class _Format:
    label: str
    write: Callable[[_Contents, Report], Iterator[bytes]]
    holds_notes: bool = False
    holds_rule: bool = False  # and with it the edges and extra states


def _write_pairs(contents: _Contents, report: Report) -> Iterator[bytes]:
    return as_coordinates(contents.cells, 1, 1, column_first=False, report=report)


def _write_rle(contents: _Contents, report: Report) -> Iterator[bytes]:
    board = contents.board
    cells = contents.cells if board else crop(contents.cells)[0]
    height, width = cells.shape
    top, left = corner(width, height)
    if board or contents.generation:
        # Golly looks for this on the first line only.
        generation = f" Gen={contents.generation}" if contents.generation else ""
        yield f"#CXRLE Pos={left},{top}{generation}\n".encode()
    yield "".join(contents.notes.lines("#N", "#O", "#C")).encode()
    yield f"x = {width}, y = {height}, rule = {rule_text(contents.rule, board)}\n".encode()
    yield from as_runs(cells, contents.rule.states, report)
    yield after_rle(contents.rule)


def _write_plaintext(contents: _Contents, report: Report) -> Iterator[bytes]:
    yield "".join(contents.notes.lines("!Name:", "!Author:", "!")).encode()
    yield from as_rows(crop(contents.cells)[0], report)


def _write_life106(contents: _Contents, report: Report) -> Iterator[bytes]:
    height, width = contents.cells.shape
    yield b"#Life 1.06\n"
    yield from as_coordinates(contents.cells, *corner(width, height), column_first=True, report=report)


_FORMATS = {
    ".lif": _Format(tr("Row and column pairs"), _write_pairs),
    ".rle": _Format("RLE", _write_rle, holds_notes=True, holds_rule=True),
    ".cells": _Format(tr("Plaintext"), _write_plaintext, holds_notes=True),
    ".life": _Format("Life 1.06", _write_life106),
}
SAVE_SUFFIXES = {suffix: kind.label for suffix, kind in _FORMATS.items()}


def save(
    source: Universe | Pattern,
    path: Path,
    *,
    name: str | None = None,
    author: str | None = None,
    comments: Iterable[str] | None = None,
    report: Report = no_report,
) -> list[str]:
    """Write a World or a Pattern, and return what its format could not hold, as `losses` does.

    The suffix picks the format, and a further `.gz` packs it. A Pattern brings its own name, author and
    comments. Raises ValueError, leaving any old file as it was, rather than write what could not be read.
    `report` is told the share that is done; if it raises, the old file stays too.
    """
    kind = _format_for(path)
    if not isinstance(source, Universe | Pattern):
        raise TypeError(f"save takes a World or a Pattern, not {type(source).__name__}")
    own = (source.name, source.author, source.comments) if isinstance(source, Pattern) else ("", "", ())
    notes = Notes.for_writing(
        own[0] if name is None else name,
        own[1] if author is None else author,
        own[2] if comments is None else comments,
    )
    contents = _Contents(_placed_cells(source), source.rule, notes, _board_of(source), source.generation)
    length = 0
    with (
        replacing(path, report) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if _is_packed(path) else nullcontext(file) as output,
    ):
        for chunk in kind.write(contents, report):
            length += len(chunk)
            if length > MAX_FILE_BYTES:
                if kind.holds_rule:
                    raise InputError(
                        tr("the file would be over {limit}, too large to open again", limit=FILE_LIMIT)
                    )
                raise InputError(
                    tr(
                        "the file would be over {limit}, too large to open again; save it "
                        "as RLE (.rle), which is far smaller",
                        limit=FILE_LIMIT,
                    )
                )
            output.write(chunk)
    return losses(source, path, bool(notes))


def losses(source: Universe | Pattern, path: Path, has_notes: bool = False) -> list[str]:
    """What the format of `path` cannot hold, as short phrases. ValueError for a suffix that names none."""
    kind, board = _format_for(path), _board_of(source)
    lost: list[str] = []
    if not kind.holds_rule:
        if source.rule != LIFE:
            lost.append(tr("the rule {rule}", rule=source.rule))
        if board and board.wrap:
            lost.append(tr("wrapping edges"))
        if board and board.surface:
            lost.append(tr("the shape of the board ({surface})", surface=board.surface.name))
        if not source.rule.two_state and _cells_of(source).max(initial=0) > 1:
            lost.append(
                tr("the extra states (dying cells are saved as live ones)")
                if source.rule.dying_states
                else tr("the extra states (all are saved as live cells)")
            )
    if has_notes and not kind.holds_notes:
        lost.append(tr("the name, author and comments"))
    return lost


def rle_text(
    cells: Any,
    rule: Rule | str = LIFE,
    name: str = "",
    author: str = "",
    comments: Iterable[str] = (),
    *,
    report: Report = no_report,
) -> str:
    """The cells, cropped, as plain RLE with no board."""
    rule = parse_rule(rule)
    contents = _Contents(_checked(cells, rule), rule, Notes.for_writing(name, author, comments))
    return b"".join(_write_rle(contents, report)).decode()


def _is_packed(path: Path) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _format_for(path: Path) -> _Format:
    name = PurePath(path).name
    for suffix, kind in _FORMATS.items():
        if name.lower().removesuffix(".gz").endswith(suffix):
            return kind
    known = joined(", ", (joined("", (suffix, " (", label, ")")) for suffix, label in SAVE_SUFFIXES.items()))
    raise InputError(
        tr(
            "the suffix of {name} names no pattern format; use one of {suffixes}",
            name=repr(name),
            suffixes=known,
        )
    )


def _board_of(source: Universe | Pattern) -> Board | None:
    if isinstance(source, Pattern):
        return source.board
    return source.extent and Board(source.extent.width, source.extent.height, source.wrap, source.surface)


def _cells_of(source: Universe | Pattern) -> np.ndarray:
    return source.window(*whole_area(source)) if isinstance(source, Universe) else source.cells


def _placed_cells(source: Universe | Pattern) -> np.ndarray:
    if isinstance(source, Universe):
        return _cells_of(source)
    if source.board:
        return _cells_of(World.from_pattern(source))
    top, left = source.origin or (0, 0)
    return np.pad(_checked(source.cells, source.rule), ((top, 0), (left, 0)))


def _checked(cells: Any, rule: Rule) -> np.ndarray:
    if np.size(cells) == 0:
        return np.zeros((0, 0), np.uint8)
    board = as_cells(cells, rule)
    check_size(*board.shape)
    return board
