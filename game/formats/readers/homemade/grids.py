"""The reader of grids in any two symbols, bare or separated, with any title and size lines above them."""

import re
from dataclasses import replace

from game.common.language import tr
from game.common.progress import Report
from game.formats.readers.draft import Draft
from game.formats.readers.homemade.grid_layout import GridLayout
from game.formats.readers.homemade.symbols import SymbolGrid, symbol_of
from game.formats.readers.pair_lines import COMMENT, note_comment, stated_rule, title_text
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import TextLine, lines, too_long
from game.life.pattern import Pattern

_MOST_FOOTERS = 10
_JUDGED_CELLS = 100
_BORDER = re.compile(r"[-+=─-╿]+")


def read_grid(data: Bytes, layout: GridLayout, report: Report) -> Pattern:
    """The pattern in a grid of that layout."""
    draft = Draft("grid", position=None)
    grid = SymbolGrid(draft)
    # Where dead cells are always spelled out, a blank line is only spacing.
    skips_blanks = len(layout.symbols) == 2 and layout.is_rectangle
    row, blank_rows, last, gaps = 0, 0, layout.start - 1, set()
    strays: list[TextLine] = []
    for line in lines(data, report):
        if not line.whole:
            raise too_long(line.number)
        if line.number < layout.start:
            blank_rows = 0 if line.text.strip(layout.separator) else blank_rows + 1
            if _is_spoilt_row(layout.fields(data, line), layout) and not COMMENT.match(line.text):
                _leave_out(draft, line)
            else:
                _read_remark(draft, line)
            continue
        fields, gap, last = layout.fields(data, line), line.number - last - 1, line.number
        row += 0 if skips_blanks else gap
        if layout.is_row(fields):
            for stray in strays:
                grid.add_row(row, layout.fields(data, stray), stray.number)
                row += 1
            if row:
                gaps.add(gap)
            strays.clear()
            grid.add_row(row, _trimmed(fields, layout), line.number)
            row += 1
        elif stated_rule(line.text) or (COMMENT.match(line.text) and line.text[0] not in layout.symbols):
            _read_remark(draft, line)
        elif COMMENT.match(line.text) and re.search(r"[^\W\d]{2}", line.text):
            note_comment(draft.notes, line.text)
        elif len(strays) < _MOST_FOOTERS:
            strays.append(line)
        else:
            grid.add_row(row, layout.fields(data, strays.pop(0)), line.number - _MOST_FOOTERS)
    for stray in strays:
        if _is_spoilt_row(fields := layout.fields(data, stray), layout):
            grid.add_row(row, fields, stray.number)
            row += 1
        elif not _BORDER.fullmatch(stray.text):
            _leave_out(draft, stray)
    if skips_blanks and len(gaps) > 1:
        draft.warnings.append(tr("the blank lines between the rows were skipped"))
    grid.finish()
    # A drawing in dots and stars is only as large as it had to be, whereas a table's size was chosen.
    is_table = layout.separator.strip(" ") or layout.symbols <= {"0", "1"}
    return replace(draft.finish(), frame=grid.frame(blank_rows) if is_table else None)


def _is_spoilt_row(fields: str | list[str], layout: GridLayout) -> bool:
    """Whether a line is as wide as the rows and mostly in their symbols."""
    cells = _trimmed(fields, layout)
    known = sum(symbol_of(cell) in layout.symbols for cell in cells[:_JUDGED_CELLS])
    return len(cells) == layout.width > 2 and known * 2 > min(len(cells), _JUDGED_CELLS)


def _leave_out(draft: Draft, line: TextLine) -> None:
    draft.warn(line.number, tr("'{text}' is no row, and was left out", text=excerpt(line.text)))


def _trimmed(fields: str | list[str], layout: GridLayout) -> str | list[str]:
    """A row without its indent, unless spaces are the dead cells."""
    return fields.lstrip() if isinstance(fields, str) and len(layout.symbols) == 2 else fields


def _read_remark(draft: Draft, line: TextLine) -> None:
    if rule := stated_rule(line.text):
        draft.state_rule(rule, line.number)
    elif COMMENT.match(line.text):
        note_comment(draft.notes, line.text)
    elif re.search(r"[^\W\d]{2}", line.text):
        draft.notes.add("" if re.search(r"[=:]", line.text) else "name", title_text(line.text))
