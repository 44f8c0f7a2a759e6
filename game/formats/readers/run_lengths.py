"""The reader of the runs of RLE and MCell, such as `bo$2bo$3o!`, a block at a time with numpy."""

import re
from typing import NamedTuple, NoReturn

import numpy as np

from game.common.geometry import Area
from game.common.language import tr
from game.common.progress import Report
from game.formats.canvas import BeyondBoardError, EndlessCanvas, check_area
from game.formats.readers.draft import Draft
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.lines import Block, blocks, is_cut, plain_spaces, too_long, visible
from game.life.limits import MAX_SIDE
from game.life.pattern import PatternError

LETTER_STATES = 24  # A to X; each prefix letter adds as many again

_SPACE = b" \t\n\v\f"
_DIGITS = b"0123456789"
_LETTERS = bytes(range(ord("a"), ord("z") + 1)) + bytes(range(ord("A"), ord("Z") + 1))
_KNOWN = _DIGITS + _LETTERS + b".$*"
_COMMENT = re.compile(rb"^[ \t]*#.*", re.MULTILINE)
_MOST_DIGITS, _MOST_ENDLESS_DIGITS = 9, 18
_FARTHEST = 4 * 10**18  # row or column on an endless canvas, which keeps every sum within 64 bits
_PREFIXES = 10
_BAND_CELLS = 1 << 22
_TOO_FAR = tr("the runs are too large: cells that are so far apart need a macrocell file")

_STATE_OF = np.zeros(256, np.uint8)
_STATE_OF[list(_LETTERS + b"*")] = 1
_STATE_OF[ord("A") : ord("A") + LETTER_STATES] = np.arange(1, LETTER_STATES + 1)
_STATE_OF[ord("b")] = 0


class _Runs(NamedTuple):
    """Runs of non-dead cells, one in each element of the arrays."""

    rows: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    states: np.ndarray
    places: np.ndarray  # among the symbols, to find the line to blame


class RunReader:
    """A reader of runs for a draft. States over 24 start with one of the ten letters from `prefix`."""

    def __init__(self, draft: Draft, report: Report, prefix: str = "p") -> None:
        self._draft, self._report = draft, report
        self._share = 0.0
        self._endless = isinstance(draft.canvas, EndlessCanvas)
        self._most_digits = _MOST_ENDLESS_DIGITS if self._endless else _MOST_DIGITS
        self._prefix = ord(prefix)
        self._row = self._column = 0
        self._block = Block(1, 0, b"")
        self._carried = b""  # the start of a run that the last block ended in
        self._carried_length = 0  # how much of the symbols being drawn came from the last block

    def read(self, data: Bytes, offset: int = 0, line: int = 1) -> int | None:
        """Draw the runs from `offset` on. Gives the offset just after the `!`, or None if there is none."""
        canvas, is_weighed = self._draft.canvas, False
        for block in blocks(data, self._report, offset, line):
            self._share = block.offset / len(data)
            runs = self._without_comments(block) if b"#" in block.data else block.data
            runs, mark, _ = runs.partition(b"!")
            self._feed(block._replace(data=plain_spaces(runs)), last=bool(mark))
            if mark:
                return block.offset + len(runs) + 1
            if isinstance(canvas, EndlessCanvas) and canvas.overflow and not is_weighed:
                # Counting the commonest runs refuses a giant far sooner than reading them would.
                start, end = block.offset + len(block.data), data.find(b"!", block.offset) % (len(data) + 1)
                canvas.expect_runs(data.count(b"o", start, end) + data.count(b"A", start, end))
                is_weighed = True
        self._feed(self._block._replace(line=self._line_of(len(self._block.data)), data=b""), last=True)
        if self._carried:
            raise PatternError(
                tr("the file ends in the middle of a run, so it was cut short"), self._block.line
            )
        return None

    def _without_comments(self, block: Block) -> bytes:
        """The block with spaces in place of the comment lines before its `!`."""
        runs = _COMMENT.sub(lambda comment: b" " * len(comment[0]), block.data)
        if is_cut(block) and runs != block.data:
            raise too_long(block.line)
        for comment in _COMMENT.findall(block.data[: len(runs.partition(b"!")[0])]):
            self._draft.notes.add_line(visible(comment).strip())
        return runs

    def _feed(self, block: Block, last: bool) -> None:
        fresh = block.data.translate(None, _SPACE)
        if not fresh and not last:
            return
        self._block, self._carried_length = block, len(self._carried)
        symbols = self._carried + fresh
        if strangers := symbols.translate(None, _KNOWN):
            at = symbols.index(strangers[:1])
            character = symbols[at : at + 4].decode("utf-8", "replace")[0]
            self._fail(
                at, tr("'{character}' has no place among the runs of cells", character=excerpt(character))
            )
        may_be_prefix = not last and 0 <= symbols[-1] - self._prefix < _PREFIXES
        whole = len(symbols[: -1 if may_be_prefix else None].rstrip(_DIGITS))
        self._carried = symbols[whole:]
        if len(self._carried) > self._most_digits + 1:
            self._refuse_count(whole, symbols)
        if whole:
            self._draw(symbols[:whole])

    def _draw(self, symbols: bytes) -> None:
        codes = np.frombuffer(symbols, np.uint8)
        digits = codes - np.uint8(ord("0"))
        places, states = self._tags(codes, digits)
        counts = self._counts(symbols, digits, places)

        # Each run's row and column follow from running totals, the columns starting afresh at each `$`.
        breaks = np.searchsorted(places, np.flatnonzero(codes == ord("$")))
        if self._endless:
            self._check_reach(counts, breaks, places)
        rows = self._row + np.concatenate(([0], np.cumsum(counts[breaks])))
        counts[breaks] = 0
        ends = np.cumsum(counts, dtype=counts.dtype)
        row_starts = np.concatenate(([-self._column], ends[breaks]))
        self._row, self._column = int(rows[-1]), int(ends[-1] - row_starts[-1])

        live = np.flatnonzero(states != 0)
        if live.size:
            runs_in_row = np.diff(np.searchsorted(live, breaks), prepend=0, append=live.size)
            rows, ends = np.repeat(rows, runs_in_row), ends.take(live) - np.repeat(row_starts, runs_in_row)
            self._paint(_Runs(rows, ends - counts.take(live), ends, states.take(live), places.take(live)))

    def _paint(self, runs: _Runs) -> None:
        box = Area.between(
            int(runs.rows[0]), int(runs.starts.min()), int(runs.rows[-1]) + 1, int(runs.ends.max())
        )
        if (highest := int(runs.states.max())) > self._draft.highest_state:
            self._draft.saw_state(highest, self._line_of(int(runs.places[runs.states.argmax()])))
        canvas = self._draft.canvas
        if isinstance(canvas, EndlessCanvas) and canvas.overflows(box):
            canvas.add_runs(runs.rows, runs.starts, runs.ends - runs.starts, runs.states)
            return
        try:
            view = canvas.claim(box, None)
        except PatternError:
            self._blame_size(runs)
            raise

        # A few bytes can span a whole board, so it is filled in bands.
        step = max(1, _BAND_CELLS // view.shape[1])
        for top in range(0, len(view), step):
            self._report(self._share)
            band = view[top : top + step]
            part = slice(*np.searchsorted(runs.rows, (box.top + top, box.top + top + step)))
            # Mark each run's start with its state and its end with minus that; a running total fills them in.
            row_offsets = (runs.rows[part] - box.top - top) * view.shape[1] - box.left
            marks = np.zeros(band.size + 1, np.uint8)
            marks[row_offsets + runs.ends[part]] = -runs.states[part]
            marks[row_offsets + runs.starts[part]] += runs.states[part]
            band |= np.cumsum(marks, dtype=np.uint8, out=marks)[:-1].reshape(band.shape)

    def _tags(self, codes: np.ndarray, digits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each run's first letter is, and its state."""
        places = np.flatnonzero(digits > 9)
        states = _STATE_OF.take(codes.take(places))
        capital = codes[1:] - np.uint8(ord("A")) < LETTER_STATES
        if not capital.any():
            return places, states
        prefixed = np.flatnonzero(capital & (codes[:-1] - np.uint8(self._prefix) < _PREFIXES))
        high = (codes[prefixed].astype(int) - self._prefix + 1) * LETTER_STATES + _STATE_OF[
            codes[prefixed + 1]
        ]
        if (high > 255).any():
            self._fail(
                int(prefixed[high.argmax()]), tr("state {state} is over the highest, 255", state=high.max())
            )
        runs = np.searchsorted(places, prefixed)
        states[runs] = high
        return np.delete(places, runs + 1), np.delete(states, runs + 1)

    def _counts(self, symbols: bytes, digits: np.ndarray, places: np.ndarray) -> np.ndarray:
        """The number before each of those places, or 1 where there is none."""
        before = np.insert(digits, 0, 255)
        units = before.take(places)
        counted = units < 10
        counts = (units * counted + ~counted).astype(np.int64 if self._endless else np.int32)
        longer = np.searchsorted(places, np.flatnonzero((before[1:] < 10) & (before[:-1] < 10)))
        longer = longer[np.diff(longer, prepend=-1) != 0]
        for power in range(1, self._most_digits):
            if longer.size == 0:
                break
            counts[longer] += before[places[longer] - power].astype(counts.dtype) * 10**power
            longer = longer[before[places[longer] - power - 1] < 10]
        longest = _FARTHEST if self._endless else MAX_SIDE
        counts[longer] = longest + 1
        if counts.max() > longest:
            place = int(places[np.argmax(counts > longest)])
            self._refuse_count(len(symbols[:place].rstrip(_DIGITS)), symbols)
        return np.maximum(counts, 1, out=counts)  # Golly reads a count of 0 as 1

    def _check_reach(self, counts: np.ndarray, breaks: np.ndarray, places: np.ndarray) -> None:
        """Refuse runs whose row or column would not fit 64 bits."""
        steps = counts.astype(float)
        row = self._row + steps[breaks].sum()
        steps[breaks] = 0
        steps[0] += self._column
        if max(row, np.add.reduceat(steps, np.append(0, breaks)).max()) > _FARTHEST:
            self._fail(int(places[counts.argmax()]), _TOO_FAR)

    def _blame_size(self, runs: _Runs) -> None:
        """Raise the size error again for the first run that passes the limit, with its line."""
        box = self._draft.canvas.box
        for row, start, end, _, place in np.column_stack(runs).tolist():
            run = Area(row, start, 1, end - start)
            box = run | (box or run)
            try:
                check_area(box, None)
            except PatternError:
                check_area(box, self._line_of(place))

    def _refuse_count(self, at: int, symbols: bytes) -> NoReturn:
        tail = symbols[at:]
        count = tail[: len(tail) - len(tail.lstrip(_DIGITS))].decode()
        if self._endless:
            self._fail(at, _TOO_FAR)
        cause = tr(
            "a run of {length} is too large: no side may be over {side:,} cells",
            length=excerpt(count),
            side=MAX_SIDE,
        )
        raise BeyondBoardError(cause, self._line_of(at))

    def _fail(self, at: int, cause: str) -> NoReturn:
        raise PatternError(cause, self._line_of(at))

    def _line_of(self, at: int) -> int:
        """The line of a symbol, counted as in the block with its spaces gone."""
        data = self._block.data
        kept = np.flatnonzero(np.frombuffer(data, np.uint8) > ord(" "))
        if kept.size == 0:
            return self._block.line
        offset = kept[min(max(at - self._carried_length, 0), kept.size - 1)]
        return self._block.line + data.count(b"\n", 0, offset)
