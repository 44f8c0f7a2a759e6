"""The meaning of one line of a pairs file, however it was typed or exported."""

import csv
import re
import unicodedata
from dataclasses import dataclass

from game.common.errors import InputError
from game.common.language import tr
from game.formats.notes import Notes
from game.life.rules import parse_rule

# A spreadsheet's error, such as #N/A, stands for a lost number and is no comment.
_CELL_ERROR = r"N/A\b|DIV/0!|NAME\?|(?:VALUE|REF|NUM|NULL|SPILL)!"
COMMENT = re.compile(rf"[\"']?(?:#(?!{_CELL_ERROR})|//|%|!|--(?!\d)|;+\s*[^\W\d]\w+\s+\w)")

HUGE = 10**12  # stands for any number too large to matter
_FIELD = re.compile(r"[^\s,;|\"'()\[\]{}]+")
_NUMBER = r"[-+]?+(?>\d++\.?+\d*+|\.\d++)(?:[eE][-+]?\d{1,3})?+"
_IS_NUMBER = re.compile(_NUMBER, re.ASCII).fullmatch
_GAP = r"[\s,;|\"'()\[\]{}]"
_REMARK = r"(?:(?:#|//|%|!|--|;\s*[^\W\d]\w).*)?"
_PAIR = re.compile(rf"{_GAP}*+({_NUMBER}){_GAP}++({_NUMBER}){_GAP}*?{_REMARK}", re.ASCII)
# Where the decimal mark is a comma, a spreadsheet writes 3,0;4,0.
_COMMA_PAIR = re.compile(r"""[\s;"]*+(-?\d{1,9}),0++(?:",|[\s;])[\s;"]*+(-?\d{1,9}),0++[\s;"]*+""", re.ASCII)
_MARKUP = re.compile(r"""[\s\[{]*(?:"[^"]{0,200}"\s*:|<\w+>.)""")  # JSON or HTML
_TYPOGRAPHY = str.maketrans("“”„‘’−–", '"""\'\'--')
_RULE_LINE = re.compile(
    r"""[\s"']*+(?:(?:\#r|[\#!%/-]*+\s*+rule(?:s|string)?)[\s:=,;"']++(?P<named>[^"';]{1,200}?)"""
    r"""|(?P<bare>(?:B\d[\w-]{0,99}/S[\w/-]{0,99}|S\d*/B\d+)(?::[TPKCS][\d*+-]++(?:,[\d*+-]++)?)?))"""
    r"""[\s,;"']*+""",
    re.IGNORECASE,
)
_ROW_NAMES = {"r", "row", "rows"}
_COLUMN_NAMES = {"c", "col", "cols", "column", "columns"}


@dataclass(frozen=True)
class PairFields:
    """The places among a line's fields of the row and the column.

    Only a table with further columns has a delimiter.
    """

    row: int = 0
    column: int = 1
    delimiter: str = ""

    def pair(self, text: str) -> tuple[int, int] | None:
        """The row and column on a line, or None unless it is two integers."""
        if self.delimiter:
            fields = _table_fields(text, self.delimiter)
            if len(fields) <= max(self.row, self.column):
                return None
            return _two_integers(f"{fields[self.row]}\t{fields[self.column]}")
        pair = _two_integers(text)
        return (pair[self.row], pair[self.column]) if pair else None


def read_heading(text: str) -> tuple[PairFields, str] | None:
    """The layout that a heading such as `row,column` announces, with any warning; None for other lines."""
    names = _FIELD.findall(text.lower())
    if names in (["x", "y"], ["y", "x"], ["i", "j"]):
        doubt = tr(
            "the heading says x, y, but each pair was read as row, column; head them `column, row` to swap"
        )
        return PairFields(), doubt if names[0] == "x" else ""
    if len(names) == 2 and not re.match(r'"*\s*[,;]', text):
        places = _places(names)
        return (PairFields(*places), "") if places else None
    for delimiter in ",;\t|":
        fields = _table_fields(text.lower(), delimiter)
        if places := _places([next(iter(re.findall("[a-z]+", field)), "") for field in fields]):
            others = sum(bool(field.strip()) for field in fields) > 2
            return PairFields(*places, delimiter), tr(
                "only the columns `row` and `column` were read"
            ) if others else ""
    return None


def is_attempt(text: str) -> bool:
    """Whether the line looks like a try at a pair, as opposed to a title or prose."""
    if _MARKUP.match(text):
        return False
    fields = _FIELD.findall(text[:200])
    if len(fields) == 2 and all(len(field) == 1 and field.isalnum() for field in fields):
        return True
    numbers = sum(bool(_IS_NUMBER(field)) for field in fields)
    if len(fields) == 1:
        return bool(numbers or re.fullmatch(r"\d+\D\d+", fields[0]))
    if len(fields) > 3:
        return numbers * 2 > len(fields)
    titled = bool(fields) and fields[0][0].isupper() and max(map(len, fields)) > 2
    return numbers > 0 and not titled


def is_wordy(text: str) -> bool:
    """Whether the line is too long to have been meant as a pair."""
    return len(_FIELD.findall(text[:200])) > 4


def stated_rule(text: str) -> str:
    """The rule on a line such as `#R 23/36`, `rule = HighLife` or `B36/S23`; "" for any other line."""
    if len(text) > 300 or not (line := _RULE_LINE.fullmatch(text)):
        return ""
    rule = line["named"] or line["bare"]
    try:
        parse_rule(rule)
    except InputError:
        # A remark about rules is no rule, but a misspelt one must not pass for Life.
        return rule if re.fullmatch(r"(?i)[bs]?\d\S*/\S*", rule) else ""
    return rule


def note_comment(notes: Notes, comment: str) -> None:
    """Keep a line that `COMMENT` matches, without its mark."""
    notes.add_line(comment if comment[0] in "#!" else comment.lstrip("\"'/%;- "))


def title_text(text: str) -> str:
    """A title without the quotes and empty fields that a spreadsheet puts around it."""
    return text.strip(' \t,;"')


def _two_integers(text: str) -> tuple[int, int] | None:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    match = _PAIR.fullmatch(text) or (",0" in text and _COMMA_PAIR.fullmatch(text))
    if not match:
        return None
    first, second = float(match[1]), float(match[2])
    if abs(first) > HUGE or abs(second) > HUGE:
        first, second = max(-HUGE, min(first, HUGE)), max(-HUGE, min(second, HUGE))
    return None if first % 1 or second % 1 else (int(first), int(second))


def _table_fields(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        return []


def _places(names: list[str]) -> tuple[int, int] | None:
    rows = [place for place, name in enumerate(names) if name in _ROW_NAMES]
    columns = [place for place, name in enumerate(names) if name in _COLUMN_NAMES]
    return (rows[0], columns[0]) if len(rows) == len(columns) == 1 else None
