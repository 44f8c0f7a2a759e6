"""The choice of a file's reader from its content, as suffixes lie."""

import re
from itertools import islice

from game.common.language import tr
from game.common.progress import Report
from game.formats.readers.apgcodes import APGCODE, read_apgcode
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.readers.life106 import read_life106
from game.formats.readers.macrocell import read_macrocell
from game.formats.readers.mcell import read_mcell
from game.formats.readers.pairs import read_pairs
from game.formats.readers.plaintext import ROW, read_life105, read_plaintext
from game.formats.readers.rle import HEADER, read_rle
from game.formats.streams.cancellable import portion
from game.formats.text.decoding import Bytes
from game.formats.text.lines import TextLine, lines
from game.life.pattern import Pattern, PatternError

_LINES_SEARCHED = 200  # how much prose may come before an RLE header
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
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


def read_any(
    data: Bytes, board: tuple[int, int] | None, report: Report, new_draft: DraftMaker = Draft
) -> Pattern:
    """The pattern in narrowed text of any format. `board` concerns only row and column pairs."""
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
    if first is None:
        return read_life106(data, reading, new_draft) if "life" in marks else read_pairs(data, board, reading)

    opening = [first, *islice((line for line in content if line.text[0] != "#"), _LINES_SEARCHED)]
    if APGCODE.fullmatch(first.text):
        return read_apgcode(data, reading)
    if header := next((line for line in opening if _is_header(line, first)), None):
        return read_rle(data, header, reading, new_draft)
    if _are_runs(opening):
        return read_rle(data, first, reading, new_draft)
    if "life" in marks and first.text[0] not in ".*Oo":
        return read_life106(data, reading, new_draft)
    if marks:
        return read_life105(data, reading, new_draft)
    if _are_rows(opening):
        return read_plaintext(data, reading, new_draft)
    return read_pairs(data, board, reading)


def _refuse_binary(data: Bytes) -> None:
    start = data[:4096]
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if start.startswith((b"\x89PNG", b"GIF8", b"\xff\xd8\xff")):
        raise PatternError(tr("this is a picture, not a pattern file"))
    if controls * 25 > len(start):
        raise PatternError(tr("this is no pattern: the file holds binary data, not text"))


def _is_header(line: TextLine, first: TextLine) -> bool:
    """After other text, such as a forum post, only a full header counts."""
    if line is first:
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
