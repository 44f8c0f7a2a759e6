"""The reader of lists in brackets, as JSON, C, Python and numpy write them: a grid's rows, or coordinates.

The text is scanned, not given to `json`, which cannot be cancelled and takes many times a file's size.
"""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from game.common.language import tr
from game.common.progress import Report, portion
from game.formats.readers.draft import Draft
from game.formats.readers.homemade.symbols import BLANK, SymbolGrid, symbol_of
from game.formats.readers.pair_lines import HUGE, stated_rule
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import visible
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Pattern, PatternError

_TOKEN = re.compile(
    rb"""(?P<innermost>[\[{(](?:[^][{}()"]{1,999}+|"[^"\n]{0,40000}+"){0,70000}+[]})])"""
    rb"""|(?P<comment>(?://|\#|(?m:^)[!%])[^\n]{0,99999}+|/\*(?s:.{0,9999}?)\*/)"""
    rb"""|(?P<opening>[\[{(])|(?P<end>[]}):=]|"(?:[^"\\\n]|\\.){0,99999}+")"""
    rb"""|[^][{}()":=/\#\n]{1,99999}+|(?s:.)"""
)
_STRING = re.compile(r""""([^"]*)"|'([^']*)'""")
_INTEGER = r"""["']?([-+]?\d{1,1000})(?:\.0*)?["']?"""
_PAIR = re.compile(rf"\s*{_INTEGER}[\s,]+{_INTEGER}[\s,]*", re.ASCII)
_ROW, _COLUMN = (
    re.compile(rf"""\b(?:{names})["']?\s*[:=]\s*{_INTEGER}\s*(?:,|$)""", re.ASCII | re.IGNORECASE)
    for names in ("y|row|r|i", "x|column|col|c|j")
)
_SAID_DEAD = re.compile(r"""(?i)(?:live|state|value)["']?\s*[:=]\s*["']?(?:false|0|dead)\b""")
_LONGEST_LIST = 4 << 20
_PER_REPORT = 512
_FACTS_BYTES = 1 << 14


@dataclass
class _Series:
    """Innermost lists that follow one another: where each starts and ends, without its brackets."""

    is_nested: bool
    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    size: int = 0

    def texts(self, data: Bytes, report: Report) -> Iterator[tuple[int, str]]:
        """The line and the text of each."""
        line, counted = 1, 0
        for index, (start, end) in enumerate(zip(self.starts, self.ends, strict=True)):
            if not index % _PER_REPORT or end - start > _PER_REPORT:
                report(start / len(data))
            line, counted = line + data.count(b"\n", counted, start), start
            if end - start > _LONGEST_LIST:
                raise PatternError(tr("this list is too large to be a row of cells"), line)
            yield line, visible(data[start:end])


def read_brackets(data: Bytes, board: tuple[int, int] | None, report: Report) -> Pattern | None:
    """The pattern in the file's longest series of lists, or None if that is neither rows nor coordinates."""
    series, rivals, code_size = _longest_series(data, portion(report, 0, 0.4))
    is_json = data[:_FACTS_BYTES].lstrip()[:1] in (b"[", b"{") and data[-99:].rstrip()[-1:] in (b"]", b"}")
    is_table = series.is_nested and len(series.starts) > 1
    if not series.size or not (is_json or is_table or series.size * 3 > code_size):
        return None
    draft, reading = Draft("list", position=None), portion(report, 0.4, 1)
    _read_facts(draft, data, series)
    if rivals:
        draft.warnings.append(tr("the file holds several lists; only the longest was read"))
    opening = [text for _, text in islice(series.texts(data, portion(report, 0.4, 0.4)), 5)]
    if any(_ROW.search(text) and _COLUMN.search(text) for text in opening):
        _draw_coordinates(draft, series.texts(data, reading))
        return draft.finish()
    if _PAIR.fullmatch(opening[0]) and not _is_narrow_grid(opening):
        if not series.is_nested and len(series.starts) == 1:
            return None
        first = _draw_coordinates(draft, series.texts(data, reading))
        pattern = draft.finish()
        return pattern if pattern.board else replace(pattern, origin=_origin(draft, first, board))
    rows = _rows(data, series, reading)
    grid = SymbolGrid(draft)
    for index, (line, fields) in enumerate(rows):
        if not index and not _is_row(fields, alone=len(series.starts) == 1):
            return None
        grid.add_row(index, fields, line)
    grid.finish()
    return replace(draft.finish(), format="grid", frame=grid.frame()) if draft.canvas.box else None


def _longest_series(data: Bytes, report: Report) -> tuple[_Series, int, int]:
    """The longest series, how many others could be patterns, and the bytes that are no comment."""
    best = series = _Series(is_nested=False)
    lists, code_size = 0, len(data)
    for count, token in enumerate(_TOKEN.finditer(data)):
        (start, end), kind = token.span(), token.lastgroup
        if not count % _PER_REPORT or end - start > _PER_REPORT:
            report(start / len(data))
        if kind == "innermost" and end - start > 2:
            if not (series.size or series.is_nested) and _starts_line_of_pairs(data, start, end):
                return _Series(is_nested=False), 0, code_size
            series.starts.append(start + 1)
            series.ends.append(end - 1)
            series.size += end - start
            lists += len(series.starts) == 2 and series.is_nested
            best = series if series.size > best.size else best
        elif kind == "comment":
            code_size -= end - start
        elif kind in ("opening", "end"):
            series = _Series(is_nested=kind == "opening")
    return best, max(lists - 1, 0), code_size


def _starts_line_of_pairs(data: Bytes, start: int, end: int) -> bool:
    """Whether a line holds just `(3, 14)`, with no list around it, as a line of our own pairs may."""
    before, after = data[max(start - 80, 0) : start].rpartition(b"\n")[2], data[end : end + 80]
    is_alone = not before.strip() and not re.match(rb"[ \t,;]*[\[{(]", after)
    return is_alone and end - start < 80 and bool(_PAIR.fullmatch(visible(data[start + 1 : end - 1])))


def _fact(data: Bytes, names: str) -> str:
    """The value of a key near the file's start or end."""
    text = visible(data[:_FACTS_BYTES] + data[max(_FACTS_BYTES, len(data) - _FACTS_BYTES) :])
    found = re.search(rf"""(?i)\b(?:{names})["']?\s*[:=]\s*(?:"([^"\\\n]*)"|(\d{{1,9}})\b)""", text)
    return found[1] or found[2] or "" if found else ""


def _read_facts(draft: Draft, data: Bytes, series: _Series) -> None:
    for kind, names in ("name", "name|title"), ("author", "author"), ("", "description|comment"):
        if value := _fact(data, names):
            draft.notes.add(kind, value)
    if rule := stated_rule(f"rule = {_fact(data, 'rules?|rulestring')}"):
        draft.state_rule(
            rule, data.count(b"\n", 0, max(data.find(rule.encode(), 0, series.starts[0]), 0)) + 1
        )


def _is_narrow_grid(opening: list[str]) -> bool:
    """Whether pairs of 0 and 1 repeat, as the rows of a grid do and coordinates do not."""
    rows = [tuple(map(symbol_of, _split(text))) for text in opening]
    is_strings = all(re.fullmatch(r"""\s*(["'])[01]{2,}\1\s*,\s*\1[01]{2,}\1\s*""", text) for text in opening)
    return is_strings or (len(set(rows)) < len(rows) and {each for row in rows for each in row} <= {"0", "1"})


def _draw_coordinates(draft: Draft, texts: Iterator[tuple[int, str]]) -> tuple[int, int]:
    """Draw each cell relative to the first, since integers may be of any size. Gives the first."""
    first = None
    while batch := list(islice(texts, 8 * _PER_REPORT)):
        cells = []
        for line, text in batch:
            if pair := _PAIR.fullmatch(text):
                cell = int(pair[1]), int(pair[2])
            elif (row := _ROW.search(text)) and (column := _COLUMN.search(text)):
                if _SAID_DEAD.search(text):
                    continue
                cell = int(row[1]), int(column[1])
            else:
                raise PatternError(tr("'{text}' should be two integers", text=excerpt(text.strip())), line)
            first = first or cell
            cells.append([*(max(-HUGE, min(cell[axis] - first[axis], HUGE)) for axis in (0, 1)), line])
        draft.canvas.dot(*np.array(cells, np.int64).reshape(-1, 3).T)
    return first or (0, 0)


def _origin(draft: Draft, first: tuple[int, int], board: tuple[int, int] | None) -> tuple[int, int] | None:
    """The origin of coordinates that are all valid as our own pairs, which keep their places."""
    if draft.canvas.box is None:
        return None
    box = draft.canvas.box.moved(first[0] - 1, first[1] - 1)
    width, height = board or (MAX_SIDE, MAX_SIDE)
    fits = box.right <= width and box.bottom <= height and box.right * box.bottom <= MAX_CELLS
    return (box.top, box.left) if fits and min(box.top, box.left) >= 0 else None


def _split(text: str) -> list[str]:
    text = re.sub(r"//[^\n]*|/\*.{0,999}?\*/", "", text) if "/" in text else text
    return text.strip().removesuffix(",").split(",") if "," in text else text.split()


def _rows(data: Bytes, series: _Series, report: Report) -> Iterator[tuple[int, str | list[str]]]:
    """The line and cells of each row: a list each or, in a lone list, its strings or its lines."""
    for line, text in series.texts(data, report):
        if len(series.starts) > 1:
            fields = _split(text)
            yield line, text.strip()[1:-1] if _STRING.fullmatch(text.strip()) else fields
        elif any(len(string[0]) > 3 for string in _STRING.finditer(text[:999])):
            if not _STRING.sub("", text).strip(", \t\n"):
                yield from ((line, string[0][1:-1]) for string in _STRING.finditer(text))
        elif width := int(next(iter(re.findall(r"^\d{1,9}$", _fact(data, "width|cols|columns"))), 0)):
            fields = _split(text)
            yield from ((line, fields[start : start + width]) for start in range(0, len(fields), width))
        else:
            parts = enumerate(map(_split, text.split("\n")), line)
            yield from ((number, fields) for number, fields in parts if fields)


def _is_row(fields: str | list[str], alone: bool) -> bool:
    symbols = {symbol_of(each) for each in set(fields)} - {BLANK}
    return None not in symbols and len(symbols) <= 2 and len(fields) > (1 if alone else 0)
