"""The writer of a board, a plane or a pattern, in the format that the file's suffix names."""

import gzip
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from game.common.errors import InputError, cause_of
from game.common.geometry import Area
from game.common.language import joined, tr
from game.common.progress import Report, no_report
from game.formats.notes import Notes
from game.formats.readers.macrocell import DEEPEST
from game.formats.rule_files.embedded import after_rle, as_remarks
from game.formats.streams.atomic import replacing
from game.formats.streams.unpack import FILE_LIMIT, MAX_FILE_BYTES
from game.formats.topology import corner, rule_text, whole_area
from game.formats.writers.encode import as_coordinates, as_rows, as_runs, as_table
from game.formats.writers.encode_plane import plane_as_coordinates, plane_as_nodes, plane_as_runs
from game.life.arguments import as_cells
from game.life.limits import check_size, fits_a_board
from game.life.pattern import Board, Pattern, crop
from game.life.plane.plane import Plane
from game.life.rules import LIFE, Rule, parse_rule
from game.life.universe import Universe
from game.life.world import World

Path = str | os.PathLike[str]

PICTURE_SUFFIXES = (".png", ".gif")  # which `formats.images` writes

_FARTHEST = 10**9  # the coordinates that Golly reads, other than in a macrocell
_MOST_CELLS_IN_RLE = 1_000_000  # for `best_suffix`
_LEAST_TABLE_SIDE = 3  # or else its rows could be read as pairs
_MOST_TABLE_GROWTH = 1_000_000  # cells, past which a pattern has left its frame behind


@dataclass(frozen=True)
class _Contents:
    """The things to save. With a board, or from pairs, `cells` starts at the board's top left corner."""

    cells: np.ndarray | Plane
    rule: Rule
    notes: Notes
    board: Board | None = None
    generation: int = 0
    keeps_position: bool = True  # on the plane
    frame: Area | None = None  # the grid or board that cells with no board came from


@dataclass(frozen=True)
class _Format:
    label: str
    write: Callable[[_Contents, Report], Iterator[bytes]]
    holds_notes: bool = False
    holds_rule: bool = False  # and with it the edges and extra states


def _write_pairs(contents: _Contents, report: Report) -> Iterator[bytes]:
    return as_coordinates(_as_array(contents.cells), 1, 1, column_first=False, report=report)


def _write_rle(contents: _Contents, report: Report) -> Iterator[bytes]:
    board, cells = contents.board, contents.cells
    if isinstance(cells, Plane):
        top, left, height, width = _listed_area(cells)
        runs, is_placed = plane_as_runs(cells, report), bool(top or left) and contents.keeps_position
    else:
        cells = cells if board else crop(cells)[0]
        height, width = cells.shape
        top, left = corner(width, height)
        runs, is_placed = as_runs(cells, contents.rule.states, report), bool(board)
    if is_placed or contents.generation:
        # Golly looks for this on the first line only.
        generation = f" Gen={contents.generation}" if contents.generation else ""
        yield f"#CXRLE Pos={left},{top}{generation}\n".encode()
    yield "".join(contents.notes.lines("#N", "#O", "#C")).encode()
    yield f"x = {width}, y = {height}, rule = {rule_text(contents.rule, board)}\n".encode()
    yield from runs
    yield after_rle(contents.rule)


def _write_plaintext(contents: _Contents, report: Report) -> Iterator[bytes]:
    yield "".join(contents.notes.lines("!Name:", "!Author:", "!")).encode()
    yield from as_rows(crop(_as_array(contents.cells))[0], report)


def _write_life106(contents: _Contents, report: Report) -> Iterator[bytes]:
    cells = contents.cells
    yield b"#Life 1.06\n"
    if isinstance(cells, Plane):
        yield from plane_as_coordinates(cells, _listed_area(cells).corner, report)
    else:
        yield from as_coordinates(cells, *corner(*cells.shape[::-1]), column_first=True, report=report)


def _write_table(contents: _Contents, report: Report) -> Iterator[bytes]:
    cells, frame = contents.cells, contents.frame
    if frame:
        plane = cells if isinstance(cells, Plane) else Plane(cells > 0)
        whole = frame | (plane.bounds or frame)
        if whole.cell_count - frame.cell_count <= _MOST_TABLE_GROWTH and fits_a_board(*whole.shape):
            cells = plane.window(*whole)
    cells = _as_array(cells)
    return as_table(np.pad(cells, [(0, max(0, _LEAST_TABLE_SIDE - side)) for side in cells.shape]), report)


def _write_macrocell(contents: _Contents, report: Report) -> Iterator[bytes]:
    plane, rule = contents.cells, contents.rule
    if not isinstance(plane, Plane):
        top, left = corner(*plane.shape[::-1])
        # The tree has no use for the rule, which the plane may not run. Golly centres it one row low.
        plane = Plane(plane, LIFE if rule.states == 2 else f"B2/S/C{rule.states}", top=top - 1, left=left)
    if _reach(whole_area(plane)).bit_length() >= DEEPEST - 1:
        raise InputError(tr("the tree is too large: it is over {limit} levels deep", limit=DEEPEST))
    yield f"[M2] (Gliderbox)\n#R {rule_text(rule, contents.board)}\n".encode()
    if contents.generation:
        yield f"#G {contents.generation}\n".encode()
    yield "".join(contents.notes.lines("#N", "#O", "#C")).encode()
    yield as_remarks(rule)
    # Golly runs a rule table with an engine that reads only leaves of four states.
    yield from plane_as_nodes(plane, rule.states == 2 and not rule.source, report)


def _reach(area: Area) -> int:
    """How far the area goes from the plane's centre."""
    return max(-area.top, -area.left, area.bottom, area.right)


def _listed_area(plane: Plane) -> Area:
    """The bounds, for a format that lists cells. If they are too far out for Golly, they are centred."""
    area = plane.bounds or Area(0, 0, 0, 0)
    if max(area.shape) > 2 * _FARTHEST:
        raise InputError(
            tr(
                "the cells span {width:,} × {height:,}, which only a macrocell file (.mc) can hold",
                width=area.width,
                height=area.height,
            )
        )
    return area if _reach(area) <= _FARTHEST else Area(*corner(area.width, area.height), *area.shape)


def _as_array(cells: np.ndarray | Plane) -> np.ndarray:
    """The cells, for a format that opens on a board or draws every dead cell."""
    if not isinstance(cells, Plane):
        return cells
    area = whole_area(cells)
    try:
        check_size(*area.shape)
    except InputError as error:
        raise InputError(
            tr(
                "this format holds no more than a board does, and {cause}; save it as {suffix}",
                cause=cause_of(error),
                suffix=best_suffix(cells),
            )
        ) from error
    return cells.window(*area)


_FORMATS = {
    ".lif": _Format(tr("Row and column pairs"), _write_pairs),
    ".rle": _Format("RLE", _write_rle, holds_notes=True, holds_rule=True),
    ".cells": _Format(tr("Plaintext"), _write_plaintext, holds_notes=True),
    ".life": _Format("Life 1.06", _write_life106),
    ".mc": _Format(tr("Macrocell"), _write_macrocell, holds_notes=True, holds_rule=True),
    ".csv": _Format(tr("Table"), _write_table),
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
    """Write a World, a Plane or a Pattern, and return what its format could not hold, as `losses` does.

    The suffix picks the format, and a further `.gz` packs it. A Pattern brings its own name, author and
    comments. Raises ValueError, leaving any old file as it was, rather than write what could not be read.
    `report` is told the share that is done; if it raises, the old file stays too.
    """
    kind = _format_for(path)
    own = (source.name, source.author, source.comments) if isinstance(source, Pattern) else ("", "", ())
    notes = Notes.for_writing(
        own[0] if name is None else name,
        own[1] if author is None else author,
        own[2] if comments is None else comments,
    )
    contents = _contents(source, notes)
    with (
        replacing(path, report) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if _is_packed(path) else nullcontext(file) as output,
    ):
        output.writelines(_within_limit(kind, contents, report))
    return losses(source, path, bool(notes))


def saved_rle(source: Universe | Pattern) -> str:
    """The text that `save` writes to an `.rle` file."""
    notes = (
        Notes.for_writing(source.name, source.author, source.comments)
        if isinstance(source, Pattern)
        else Notes()
    )
    return b"".join(_within_limit(_FORMATS[".rle"], _contents(source, notes), no_report)).decode()


def _contents(source: Universe | Pattern, notes: Notes) -> _Contents:
    board, frame = _board_of(source), source.frame if isinstance(source, Plane) else None
    if isinstance(source, Pattern) and source.frame and not board:
        frame = source.frame.moved(*source.origin or (0, 0))
    return _Contents(_placed_cells(source), source.rule, notes, board, source.generation, frame=frame)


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
        if not source.rule.two_state and highest_state(source) > 1:
            lost.append(
                tr("the extra states (dying cells are saved as live ones)")
                if source.rule.dying_states
                else tr("the extra states (all are saved as live cells)")
            )
    if has_notes and not kind.holds_notes:
        lost.append(tr("the name, author and comments"))
    return lost


def best_suffix(universe: Universe) -> str:
    """The suffix of the format that keeps everything: RLE, or for a giant on the plane a macrocell."""
    is_giant = universe.extent is None and (
        universe.population > _MOST_CELLS_IN_RLE or _reach(whole_area(universe)) > _FARTHEST
    )
    return ".mc" if is_giant else ".rle"


def rle_text(
    cells: Any,
    rule: Rule | str = LIFE,
    name: str = "",
    author: str = "",
    comments: Iterable[str] = (),
    *,
    report: Report = no_report,
) -> str:
    """An array's or a plane's cells, cropped, as plain RLE with no board."""
    rule = parse_rule(rule)
    cells = cells if isinstance(cells, Plane) else _checked(cells, rule)
    contents = _Contents(cells, rule, Notes.for_writing(name, author, comments), keeps_position=False)
    return b"".join(_within_limit(_FORMATS[".rle"], contents, report)).decode()


def _within_limit(kind: _Format, contents: _Contents, report: Report) -> Iterator[bytes]:
    """The pieces of a file, or InputError as soon as it is too large to open again."""
    length = 0
    for chunk in kind.write(contents, report):
        length += len(chunk)
        if length <= MAX_FILE_BYTES:
            yield chunk
        elif isinstance(contents.cells, Plane) and kind.write is not _write_macrocell:
            raise InputError(
                tr(
                    "the file would be over {limit}, too large to open again; save it "
                    "as a macrocell (.mc), which is far smaller",
                    limit=FILE_LIMIT,
                )
            )
        elif kind.holds_rule:
            raise InputError(tr("the file would be over {limit}, too large to open again", limit=FILE_LIMIT))
        else:
            raise InputError(
                tr(
                    "the file would be over {limit}, too large to open again; save it "
                    "as RLE (.rle), which is far smaller",
                    limit=FILE_LIMIT,
                )
            )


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


def highest_state(source: Universe | Pattern) -> int:
    """The highest state that any cell is in."""
    cells = source.cells if isinstance(source, Pattern) and source.plane is None else _placed_cells(source)
    return int((cells.nodes(2)[0] if isinstance(cells, Plane) else cells).max(initial=0))


def _placed_cells(source: Universe | Pattern) -> np.ndarray | Plane:
    if isinstance(source, Universe):
        return source if isinstance(source, Plane) else source.window(*whole_area(source))
    if source.plane is not None:
        return _placed_cells(source.plane)
    if source.board:
        return World.from_pattern(source).cells
    top, left = source.origin or (0, 0)
    return np.pad(_checked(source.cells, source.rule), ((top, 0), (left, 0)))


def _checked(cells: Any, rule: Rule) -> np.ndarray:
    if np.size(cells) == 0:
        return np.zeros((0, 0), np.uint8)
    board = as_cells(cells, rule)
    check_size(*board.shape)
    return board
