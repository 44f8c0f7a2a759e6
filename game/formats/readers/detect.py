"""The choice of a file's reader from its content, as suffixes lie."""

import re
from itertools import islice

from game.common.language import tr
from game.common.progress import Report, portion
from game.formats.readers.apgcodes import APGCODE, read_apgcode
from game.formats.readers.draft import DraftMaker
from game.formats.readers.homemade.brackets import read_brackets
from game.formats.readers.homemade.grid_layout import BARE, SPACES, GridLayout, find_layout
from game.formats.readers.homemade.grids import read_grid
from game.formats.readers.life106 import read_life106
from game.formats.readers.macrocell import read_macrocell
from game.formats.readers.mcell import read_mcell
from game.formats.readers.pair_lines import stated_rule
from game.formats.readers.pairs import read_pairs
from game.formats.readers.plaintext import ROW, is_title, read_life105, read_plaintext
from game.formats.readers.rle import HEADER, read_rle
from game.formats.text.decoding import Bytes
from game.formats.text.lines import TextLine, lines
from game.life.pattern import Pattern, PatternError

_LINES_SEARCHED = 200  # how much prose may come before an RLE header
_LINES_BEFORE_LIST = 20
_MARKS = re.compile(
    r"(?P<macrocell>\[M2\])|(?P<mcell>(?i:#\s?MCell\b\s*[\d.]*$)|#GAME\s|#L\s+[\d.$A-Xa-j]+$)"
    r"|(?P<life>(?i:#\s*Life\s*1\.0[56]))|(?P<block>#P(?:[\s\d,+-]*$))"
)
_RUNS = re.compile(r"(?:[0-9bo.$A-Xxyz]|[p-y][A-X])+")
_SCRIPT = re.compile(
    rb"^(?:local[ \t]+)?\w+[ \t]*=[ \t]*golly\(\)|^import golly\b|^from (?:golly|glife[\w.]*) import ",
    re.MULTILINE,
)
_SCRIPT_BYTES = 1 << 14  # a script calls for Golly near its start
_PICTURE_STARTS = {
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"(?s)BM.{12}[\x0c-\x7c]\0\0\0",
    "PBM": rb"P[1-6]\s+(?:#[^\n]*\n\s*)*+(?:\d+\s+(?:#[^\n]*\n\s*)*+){2}",  # and PGM and PPM
}
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


def picture_kind(data: Bytes) -> str | None:
    """The kind of picture that the file starts as, if any."""
    return next((kind for kind, start in _PICTURE_STARTS.items() if re.match(start, data[:4096])), None)


def read_text(
    data: Bytes, board: tuple[int, int] | None, report: Report, new_draft: DraftMaker, shift: bool
) -> Pattern:
    """The pattern in narrowed text of any format. `board` and `shift` concern only row and column pairs."""
    _refuse_binary(data)
    if _SCRIPT.search(data, 0, _SCRIPT_BYTES):
        raise PatternError(
            tr("this is a script for Golly, not a pattern: run it there, and save what it makes")
        )
    marks = set()
    content, reading = lines(data, portion(report, 0, 0.1)), portion(report, 0.1, 1)
    first = None
    for line in content:
        if mark := _MARKS.match(line.text):
            marks.add(mark.lastgroup)
        if "macrocell" in marks:
            return read_macrocell(data, reading, new_draft)
        if "mcell" in marks:
            return read_mcell(data, reading, new_draft)
        if line.text[0] not in "#!":
            first = line
            break
    if first is None and "life" in marks:
        return read_life106(data, reading, new_draft)

    rest = islice((line for line in content if line.text[0] != "#"), _LINES_SEARCHED)
    opening = [first, *rest] if first else []
    if first and APGCODE.fullmatch(first.text):
        return read_apgcode(data, reading)
    if header := next((line for line in opening if _is_header(line, opening)), None):
        return read_rle(data, header, reading, new_draft)
    searching = portion(report, 0.1, 0.1)
    if first and _are_runs(opening) and not _may_be_grid(opening):
        return read_rle(data, first, reading, new_draft)
    if first and "life" in marks and first.text[0] not in ".*Oo":
        return read_life106(data, reading, new_draft)
    if first and marks:
        return read_life105(data, reading, new_draft)
    has_brackets = any(re.search(r"[\[{(]", line.text) for line in opening[:_LINES_BEFORE_LIST])
    if has_brackets and (listed := read_brackets(data, board, reading)):
        return listed
    layout, are_rows = find_layout(data, searching), bool(first) and _are_rows(opening)
    if layout and not (are_rows and _is_plaintext(layout, opening)):
        return read_grid(data, layout, reading)
    if are_rows:
        return read_plaintext(data, reading, new_draft)
    return read_pairs(data, board, reading, shift)


def _refuse_binary(data: Bytes) -> None:
    start = data[:4096]
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if start.startswith((b"II*\0", b"MM\0*")) or start[8:12] in (b"WEBP", b"heic", b"avif"):
        raise PatternError(tr("this kind of picture cannot be read; save it as PNG"))
    if controls * 25 > len(start):
        raise PatternError(tr("this is no pattern: the file holds binary data, not text"))


def _is_header(line: TextLine, opening: list[TextLine]) -> bool:
    """After other text, such as a forum post, only a full header counts."""
    if line is opening[0]:
        if opening[1:] and stated_rule(line.text):  # which may head pairs or a grid as well
            return _are_runs(opening[1:]) or any(re.search(r"[$!=]", each.text) for each in opening[1:])
        return bool(HEADER.match(line.text))
    return bool(re.match(r"x\s*=\s*\d+\s*,\s*y\s*=\s*\d", line.text))


def _are_runs(opening: list[TextLine]) -> bool:
    """Whether this is RLE with no header."""
    text, mark, _ = "\n".join(line.text[:2000] for line in opening).partition("!")
    symbols = "".join(text.split())[:20_000].rstrip("pqrstuvw")
    if not _RUNS.fullmatch(symbols) or not re.search(r"[a-zA-Z]", symbols):
        return False
    if "$" in symbols:
        return True
    if mark and not text.endswith("\n"):
        return bool(re.fullmatch(r"[0-9boxyz]+|[B-Xp-y]*+[0-9.A][0-9.A-Xp-y]*+", "".join(text.split("\n"))))
    return bool(re.fullmatch(r"(?:\d*[bo]\n?)+\d*", text) and re.search(r"[\db]", text))


def _are_rows(opening: list[TextLine]) -> bool:
    """Whether most of this is plaintext; its reader then points at any line that is not."""
    rows = [line.text[:200] for line in opening if line.text[0] != "!"]
    drawn = sum(
        bool(ROW.fullmatch(row) and re.search(r"[.*Oo]|XX", row)) or row.count(".") * 2 > len(row)
        for row in rows
    )
    return drawn * 2 >= len(rows) and not re.match(r"[-+]?\d", rows[0])


def _may_be_grid(opening: list[TextLine]) -> bool:
    """Whether these seeming runs are even rows of two symbols, such as `b` and `o`, with no closing `!`."""
    symbols = set("".join(line.text[:200] for line in opening))
    is_even = len(opening) > 1 and len({len(line.text) for line in opening}) == 1
    return is_even and len(symbols) == 2 and "!" not in symbols


def _is_plaintext(layout: GridLayout, opening: list[TextLine]) -> bool:
    """Whether a grid is in the symbols of plaintext, which allows several live ones beside its dots."""
    has_dots = any("." in line.text for line in opening if ROW.fullmatch(line.text))
    return (
        layout.separator in (BARE, SPACES)
        and all(map(ROW.fullmatch, layout.symbols))
        and (has_dots or len(layout.symbols) == 1)
        and all(is_title(text) or ROW.fullmatch(text) for text in layout.headings)
    )
