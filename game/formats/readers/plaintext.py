"""The readers of the formats that draw their rows as `.O.`: plaintext and Life 1.05."""

import re

import numpy as np

from game.common.geometry import Area
from game.common.language import tr
from game.common.progress import Report, portion
from game.formats.readers.draft import Draft, DraftMaker
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import TextLine, lines, too_long
from game.life.pattern import Pattern, PatternError

ROW = re.compile(r"[.*OoXx\s]+")

_STATE_OF = bytes(code in b"*OoXx" for code in range(256))
_TITLE = re.compile(r"(?![.*])(?!.*\.\.).*[^\W\dOoXx]{2}")
_POSITION = re.compile(r"#P(?:\s*([-+]?\d{1,30})[\s,]+([-+]?\d{1,30}))?")


def read_plaintext(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern in a `.cells` file, where a blank line is an empty row."""
    draft = new_draft("cells")
    # With no dot anywhere, spaces must be the dead cells.
    spaced = not any(
        "." in line.text for line in lines(data, portion(report, 0, 0)) if ROW.fullmatch(line.text)
    )
    comments = 0
    indents: set[int] = set()
    for line in lines(data, report):
        if line.text[0] in "!#" or (not indents and is_title(line.text)):
            comments += 1
            _read_remark(draft, line)
        else:
            _draw_row(draft, line, line.number - comments, line.indent if spaced else 0, spaced)
            indents.add(-1 if " " in line.text else line.indent)
    if spaced and (len(indents) > 1 or -1 in indents):
        draft.warnings.append(tr("the rows have no dots, so their spaces were read as dead cells"))
    return draft.finish()


def is_title(text: str) -> bool:
    """Whether plaintext takes this line, above its rows, for a remark."""
    return bool(_TITLE.match(text))


def read_life105(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern in a Life 1.05 file: blocks of rows, each placed by a `#P x y` line."""
    draft = new_draft("life105")
    row = column = 0
    for line in lines(data, report):
        if re.match(r"#P(?![a-zA-Z])", line.text):
            if not (position := _POSITION.fullmatch(line.text)):
                raise PatternError(
                    tr("'{text}' should be #P and two integers", text=excerpt(line.text)), line.number
                )
            row, column = int(position[2] or 0), int(position[1] or 0)
        elif line.text[0] in "!#":
            read_life_tag(draft, line)
        else:
            _draw_row(draft, line, row, column, spaced=False)
            row += 1
    return draft.finish()


def read_life_tag(draft: Draft, line: TextLine) -> None:
    """Take in a `#` line of Life 1.05 or 1.06."""
    if line.text == "#N":
        draft.state_rule("B3/S23", line.number)
    elif rule := re.match(r"#[Rr](?:\s|(?=[\dBS/])|$)(.*)", line.text):
        draft.state_rule(rule[1], line.number)
    elif re.match(r"#I\s", line.text):
        raise PatternError(tr("#I includes another pattern, which is not supported"), line.number)
    elif not re.match(r"#\s*Life\s*1\.0", line.text, re.IGNORECASE):
        draft.notes.add_line(line.text)


def _read_remark(draft: Draft, line: TextLine) -> None:
    """Plaintext has no place for a rule, so people put it in a comment."""
    if rule := re.fullmatch(
        r"(?:!|#\s*)rule\s*[:=]\s*(\S+)|#[Rr]\s+([^\s/]*+/\S*+)", line.text, re.IGNORECASE
    ):
        draft.state_rule(rule[1] or rule[2], line.number)
    else:
        draft.notes.add_line(line.text)


def _draw_row(draft: Draft, line: TextLine, row: int, column: int, spaced: bool) -> None:
    if not line.whole:
        raise too_long(line.number)
    valid = ROW.match(line.text)
    if (length := valid.end() if valid else 0) < len(line.text):
        cause = tr(
            "'{character}' is neither a dead cell (.) nor a live one (O or *)",
            character=excerpt(line.text[length]),
        )
        raise PatternError(cause, line.number)
    symbols = line.text if spaced else "".join(line.text.split())
    states = symbols.encode("ascii", "replace").translate(_STATE_OF).rstrip(b"\0")
    if live := states.lstrip(b"\0"):
        right = column + len(states)
        view = draft.canvas.claim(Area(row, right - len(live), 1, len(live)), line.number)
        view |= np.frombuffer(live, np.uint8)
