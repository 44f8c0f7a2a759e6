"""The search for a grid in a text file: how its cells are separated, and which lines are its rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from game.common.progress import Report
from game.formats.readers.homemade.symbols import BLANK, looks_dead, obviously_live, symbol_of
from game.formats.readers.pair_lines import COMMENT, PairFields, read_heading
from game.formats.text.decoding import Bytes
from game.formats.text.lines import BLOCK_BYTES, TextLine, lines, visible
from game.life.limits import MAX_SIDE

BARE, SPACES = "", " "

_TALLEST_OF_TWO_COLUMNS = 16  # a longer file of two numbers a line is pairs, whatever they are
_SEPARATORS = (",", ";", "\t", "|", SPACES, BARE)  # of two that fit equally well, the first is taken
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 1 << 20
_MOST_HEADINGS, _MOST_FOOTERS = 8, 3
_SIZE = re.compile(r"[1-9]\d{0,4}(?:[\s,;x×]+[1-9]\d{0,4})?[\s,;]*")
_ALL = slice(None)
_EMOJI_STYLES = dict.fromkeys([0xFE0E, 0xFE0F])


@dataclass(frozen=True)
class GridLayout:
    """The way that a file draws its grid."""

    separator: str
    inside: slice  # the part of a row that is within its frame, or after its number
    symbols: frozenset[str]
    start: int  # the number of the first row's line
    headings: tuple[str, ...]  # the lines above it that are no comments
    is_rectangle: bool
    width: int  # of the first row
    weight: float  # how much of the text it explains

    def fields(self, data: Bytes, line: TextLine) -> str | list[str]:
        """The cells on a line, as they were written."""
        return _fields(data, line, self.separator, self.inside)

    def is_row(self, fields: str | list[str]) -> bool:
        """Whether these fields hold nothing but the grid's symbols."""
        symbols = _symbols(fields, self.separator)
        return symbols is not None and symbols <= self.symbols


class _Line(NamedTuple):
    source: TextLine
    symbols: frozenset[str] | None  # None unless it could be a row
    width: int


def find_layout(data: Bytes, report: Report) -> GridLayout | None:
    """The layout of the grid that the file holds, judged by its start, or None if it holds none."""
    sample = list(_sample(data, report))
    layouts = []
    for separator in _SEPARATORS if all(line.whole for line in sample) else ():
        if separator.strip(" ") and not any(separator in line.text for line in sample):
            continue
        split, inside = [], _inside(data, sample, separator)
        for line in sample:
            report(0.0)
            fields = _fields(data, line, separator, inside)
            width = len(fields) if separator else len(line.text.translate(_EMOJI_STYLES))
            split.append(_Line(line, _symbols(fields, separator), width))
        layouts += [
            layout for symbols in _alphabets(split) if (layout := _layout(split, separator, inside, symbols))
        ]
    return max(layouts, key=lambda each: (each.weight, each.is_rectangle, -len(each.symbols)), default=None)


def _sample(data: Bytes, report: Report) -> Iterator[TextLine]:
    """The first lines. A long stretch of equal ones, such as empty rows, counts as a few."""
    seen, taken, characters = Counter[str](), 0.0, 0
    for line in islice(lines(data, report), MAX_SIDE):
        seen[line.text] += 1
        if seen[line.text] <= 2 * _MOST_HEADINGS:
            yield line
            # Prose in comments does not use up the sample.
            taken += 0.1 if line.text[0] in "#!" and len(set(line.text)) > 4 else 1
            characters += len(line.text)
            if taken >= _SAMPLE_LINES or characters > _SAMPLE_CHARACTERS:
                return


def _inside(data: Bytes, sample: list[TextLine], separator: str) -> slice:
    """Where the cells are in rows that have a frame, or that are numbered under a line of column numbers."""
    if separator == BARE:
        framed = [line.text for line in sample if re.fullmatch(r"[|│║][^|│║]+[|│║]", line.text)]
        return slice(1, -1) if len(framed) > 1 and len(framed) + 4 >= len(sample) else _ALL
    rows = [[field.strip(' "') for field in _fields(data, line, separator, _ALL)] for line in sample[:12]]
    for index, (heading, first) in enumerate(pairwise(rows)):
        columns, labels = list(filter(None, heading)), [row[0] for row in rows[index + 1 :] if row]
        if len(first) == len(columns) + 1 > 3 and len(labels) > 2 and _count_up(labels):
            return slice(1, None)
    return _ALL


def _count_up(labels: list[str]) -> bool:
    return any(labels == list(map(str, range(first, first + len(labels)))) for first in (0, 1))


def _fields(data: Bytes, line: TextLine, separator: str, inside: slice) -> str | list[str]:
    text = line.text if line.text.isascii() else line.text.translate(_EMOJI_STYLES)
    if separator == BARE:
        return " " * line.indent + text[inside]
    if separator == "\t":  # the line's text has lost the empty fields at its ends
        raw = data[line.offset : line.offset + BLOCK_BYTES].partition(b"\n")[0]
        text = visible(raw).translate(_EMOJI_STYLES)
    return text.split(separator.strip(" ") or None)[inside]


def _symbols(fields: str | list[str], separator: str) -> frozenset[str] | None:
    distinct = set(fields)
    if len(distinct) > 12:
        return None
    found = {symbol_of(field) for field in distinct} - {BLANK}
    if None in found or len(found) > 2:
        return None
    if separator == BARE and len(found) == 2 and " " in "".join(fields).strip():
        return None
    return frozenset(filter(None, found))


def _weight(line: _Line) -> float:
    """How much a line says for a grid. A rule of `####` or a size says little."""
    text = line.source.text
    is_doubtful = (COMMENT.match(text) and len(set(text)) == 1) or _SIZE.fullmatch(text)
    return len(text) / (100 if is_doubtful else 1)


def _alphabets(split: list[_Line]) -> list[frozenset[str]]:
    """Each one or two of the commonest symbols."""
    weights: dict[str, float] = {}
    for line in split:
        for symbol in sorted(line.symbols or ()):
            weights[symbol] = weights.get(symbol, 0) + _weight(line)
    common = sorted(weights, key=weights.__getitem__, reverse=True)[:4]
    return [frozenset(symbols) for count in (1, 2) for symbols in combinations(common, count)]


def _layout(split: list[_Line], separator: str, inside: slice, symbols: frozenset[str]) -> GridLayout | None:
    rows = [line for line in split if line.symbols is not None and line.symbols <= symbols]
    numbers = {line.source.number for line in rows}
    others = [line.source for line in split if line.source.number not in numbers]
    rows = _without_headings(rows, others)
    if not rows or frozenset().union(*(row.symbols or () for row in rows)) != symbols:
        return None
    start, end = rows[0].source.number, rows[-1].source.number
    above = [line.source.text for line in split if line.source.number < start]
    headings = [text for text in above if not COMMENT.match(text)]
    rest = [line for line in others if line.number > start and not COMMENT.match(line.text)]
    footers = [line.text for line in rest if line.number > end]
    is_rectangle = len({row.width for row in rows}) == 1
    if (
        len(headings) > _MOST_HEADINGS
        or len(footers) > min(_MOST_FOOTERS, len(rows) - 1)
        or (len(rest) - len(footers)) * 2 > len(rows)
        or not _is_drawn(rows, separator, symbols, is_rectangle)
        or _may_be_pairs(rows, symbols, headings, [line.text for line in rest])
    ):
        return None
    return GridLayout(
        separator,
        inside,
        symbols,
        start,
        tuple(headings),
        is_rectangle,
        rows[0].width,
        sum(map(_weight, rows)),
    )


def _without_headings(rows: list[_Line], others: list[TextLine]) -> list[_Line]:
    """The rows, less the first few if they only look like rows: sizes, bare `#`, a title's underline."""
    usual = Counter(row.width for row in rows).most_common(1)
    is_even = bool(usual) and usual[0][1] > max(1, len(rows) // 2)
    for index, row in enumerate(rows[:-1]):
        text, following = row.source.text, rows[index + 1].source.number
        is_odd = is_even and row.width != usual[0][0]
        is_plain = len(row.symbols or ()) < 2
        before_prose = any(row.source.number < line.number < following for line in others)
        after_prose = any(line.number == row.source.number - 1 for line in others)
        is_size = is_odd and row.width < usual[0][0] and _SIZE.fullmatch(text)
        is_rule = is_plain and (is_odd or not is_even) and before_prose and COMMENT.match(text)
        if not (is_size or is_rule or (is_odd and after_prose and text == "#") or not row.symbols):
            return rows[index:]
    return rows[-1:]


def _is_drawn(rows: list[_Line], separator: str, symbols: frozenset[str], is_rectangle: bool) -> bool:
    """Whether these lines are enough like a drawing to be taken for one."""
    texts = [row.source.text for row in rows]
    if separator and sum(row.width > 1 for row in rows) * 2 <= len(rows):
        return False
    if all(symbol[-1].isdigit() for symbol in symbols) and not symbols <= {"0", "1"}:
        return bool(symbols & {"0", "1"}) and is_rectangle and len(rows) > 2
    if len(symbols) == 2:
        if separator == BARE and any(" " in text for text in texts):
            return False
        if obviously_live(symbols):
            return len(rows) > 1 or rows[0].width > 2
        return len(rows) > 1 and is_rectangle
    (symbol,) = symbols
    if separator == SPACES:
        # Otherwise the spaces are the dead cells.
        is_flush = is_rectangle and len({row.source.indent for row in rows}) == 1
        return is_flush and not any("  " in text for text in texts) and (symbol == "1" or looks_dead(symbol))
    return (len(rows) > 1 or separator != BARE) and any(row.width > 1 or row.source.indent for row in rows)


def _may_be_pairs(rows: list[_Line], symbols: frozenset[str], headings: list[str], rest: list[str]) -> bool:
    """Whether the file is rather a list of pairs, which is our own format and so wins any doubt."""
    pair, texts = PairFields().pair, [row.source.text for row in rows]
    sizes = [size for text in headings if (size := pair(text))]
    is_plain = len(rows) > 2 and len(symbols) == 2 and not any(map(COMMENT.match, texts))
    if (
        len(sizes) > 2
        or sum(bool(pair(text)) for text in rest) > is_plain
        or any(read_heading(text) for text in headings)
    ):
        return True
    if pairs := sum(bool(pair(text)) for text in texts):
        # No list names a cell twice, nor counts only to 1.
        if symbols == {"0", "1"} and pairs == len(texts) <= _TALLEST_OF_TWO_COLUMNS:
            return len(set(texts)) == len(texts)
        return pairs * 2 >= len(texts) or max(row.width for row in rows) == 2
    if not sizes:
        return False
    if all(map(COMMENT.match, texts)):
        is_drawing = len({(row.source.indent, row.source.text) for row in rows}) > 1
        return len(rows) < 2 or len(sizes) > 1 or not (is_drawing or len(rows) in sizes[0])
    return len(rows) < 2 and 1 not in sizes[-1]
