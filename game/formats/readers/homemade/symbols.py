"""The two symbols in which a home-made grid is drawn, and the choice of the live one."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from game.common.geometry import Area, live_bounds
from game.common.language import tr
from game.formats.readers.draft import Draft
from game.formats.text.decoding import excerpt
from game.life.pattern import PatternError

BLANK = ""

_WORDS = {
    **dict.fromkeys(("true", "alive", "live", "on", "yes"), "1"),
    **dict.fromkeys(("false", "dead", "off", "no", "null", "none"), "0"),
}
_NUMBER = re.compile(r"[-+]?\d{1,20}(?:[.,]\d{0,30})?(?:[eE][-+]?\d{1,2})?", re.ASCII)
_EMPTY_LOOKING = frozenset("._-·~□◻▫░○")
_DEAD_THEN_LIVE = {("b", "o"), ("F", "T"), ("f", "t"), ("N", "Y"), ("n", "y"), ("D", "A"), ("D", "L")}


def symbol_of(field: str) -> str | None:
    """The symbol that a field stands for: `"1.0"` and `True` are both 1. None if it is no cell."""
    text = field.strip()
    if len(text) > 1:
        text = text.strip("\"'").strip()
    if len(text) <= 1:
        return text if text.isprintable() else None
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')) + 0:g}"
    return _WORDS.get(text.lower())


def looks_dead(symbol: str) -> bool:
    """Whether a grid of this symbol alone is an empty one."""
    return symbol == "0" or symbol in _EMPTY_LOOKING


def obviously_live(symbols: Iterable[str]) -> str | None:
    """The one of two symbols that anybody would take for the live one, if there is such."""
    first, second = symbols
    for dead, live in (first, second), (second, first):
        if (dead, live) in _DEAD_THEN_LIVE or (looks_dead(dead) and live not in _EMPTY_LOOKING):
            return live
    return None


class SymbolGrid:
    """A grid of up to two symbols and blanks, drawn on a draft row by row."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._symbols = [BLANK]
        self._codes: dict[str, int] = {}
        self._counts = Counter[str]()
        self._height = self._width = 0

    def add_row(self, row: int, fields: str | list[str], line: int) -> None:
        """Draw a row. PatternError blames that line for a third symbol."""
        self._height, self._width = row + 1, max(self._width, len(fields))
        if unknown := set(fields).difference(self._codes):
            for field in filter(unknown.__contains__, dict.fromkeys(fields)):
                self._codes[field] = self._code(field, line)
        if codes := bytes(map(self._codes.__getitem__, fields)).rstrip(b"\0"):
            self._draft.canvas.claim(Area(row, 0, 1, len(codes)), line)[:] = np.frombuffer(codes, np.uint8)
            for code, symbol in enumerate(self._symbols):
                self._counts[symbol] += codes.count(code)

    def finish(self) -> None:
        """Leave only the live cells on the draft, and say which those are unless it is obvious."""
        cells, live = self._draft.canvas.cells(), self._live()
        cells[:] = 0 if live is None else cells == self._symbols.index(live)

    def frame(self, blank_rows: int = 0) -> Area | None:
        """The finished grid, with those blank rows above it, counted from the corner of its live cells."""
        canvas = self._draft.canvas
        if canvas.box is None or (live := live_bounds(canvas.cells())) is None:
            return None
        # Where dead cells are spelled out, the blanks around them are no cells.
        spelled_out = len(self._symbols) > 2
        whole = canvas.box if spelled_out else Area.between(-blank_rows, 0, self._height, self._width)
        return whole.moved(-canvas.box.top - live.top, -canvas.box.left - live.left)

    def _code(self, field: str, line: int) -> int:
        symbol = symbol_of(field)
        if symbol is None or (symbol not in self._symbols and len(self._symbols) > 2):
            cause = tr("'{text}' is not one of the grid's two symbols", text=excerpt(field.strip()))
            raise PatternError(cause, line)
        if symbol not in self._symbols:
            self._symbols.append(symbol)
        return self._symbols.index(symbol)

    def _live(self) -> str | None:
        symbols = self._symbols[1:]
        if len(symbols) == 2:
            if obvious := obviously_live(symbols):
                return obvious
            dead, live = sorted(symbols, key=lambda symbol: (symbol == "1", -self._counts[symbol]))
            self._draft.warnings.append(
                tr("'{live}' was read as a live cell, and '{dead}' as a dead one", live=live, dead=dead)
            )
            return live
        if not symbols or not looks_dead(symbols[0]):
            return next(iter(symbols), None)
        if not self._counts[BLANK]:
            return None
        self._draft.warnings.append(
            tr("'{live}' was read as a live cell, and a blank as a dead one", live=symbols[0])
        )
        return symbols[0]
