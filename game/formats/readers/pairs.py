"""The reader of our own format: one live cell a line, `row column`, the top left being `1 1`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, islice
from typing import Any

import numpy as np

from game.common.geometry import Area
from game.common.language import ngettext, tr
from game.common.progress import Report, no_report, portion
from game.formats.canvas import box_around
from game.formats.readers.draft import Draft
from game.formats.readers.lazy_list import lazy_list
from game.formats.readers.pair_lines import (
    COMMENT,
    PairFields,
    is_attempt,
    is_wordy,
    note_comment,
    read_heading,
    stated_rule,
    title_text,
)
from game.formats.text.decoding import Bytes, excerpt
from game.formats.text.integer_lines import scan
from game.formats.text.lines import BLOCK_BYTES, Block, blocks, chosen_lines, is_cut, lines, too_long, visible
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Invalid, Pattern, PatternError

_MOST_TITLES = 5
_JUDGED_AFTER = 2 << 20  # bytes that are enough to tell pairs from prose
_JUDGED_LINES = _JUDGED_LENGTH = 1000
_BLANK = re.compile(r"[\s,;|\"']*")

_SHIFT_HINT = tr("{warning} (--shift, or shift=True, moves all the pairs onto the board)")

# There may be millions of invalid lines, so they share their reasons.
_NOT_INTEGERS = tr("not two integers")
_BEYOND_ANY_BOARD = tr("off the board, and beyond the largest that there can be")
_BAD_ROW = tr("the row is zero; counting starts at 1"), tr("the row is negative; counting starts at 1")
_BAD_COLUMN = (
    tr("the column is zero; counting starts at 1"),
    tr("the column is negative; counting starts at 1"),
)


@dataclass(frozen=True, eq=False)
class ShiftablePairs(Pattern):
    """Pairs of which some are zero or negative. Reading `text` again with `shift` takes those in."""

    text: Bytes = field(kw_only=True, repr=False)
    plain_warnings: Sequence[str] = field(kw_only=True, repr=False)  # with no word of the shift


def read_pairs(data: Bytes, board: tuple[int, int] | None, report: Report, shift: bool = False) -> Pattern:
    """The valid pairs, with a list of every other line. Pairs beyond `board` (width, height) are invalid.

    With `shift`, all move down and right just so far that no number is below 1.
    """
    reader = _PairsReader(data, board, portion(report, 0, 0.5) if shift else report)
    pattern = reader.read()
    if shift and any(reader.needed_shift):
        return _PairsReader(data, board, portion(report, 0.5, 1), reader.needed_shift).read()
    return pattern


class _PairsReader:
    """One reading of a pairs file, with every pair moved down and right by `shift`."""

    def __init__(
        self, data: Bytes, board: tuple[int, int] | None, report: Report, shift: tuple[int, int] = (0, 0)
    ) -> None:
        self._shift = shift
        self._first_pair: Area | None = None
        self._later_pairs: Area | None = None  # the box around all the others, valid or not
        self._data = data
        self._report = report
        self._board = board and (board[0], board[1])
        self._draft = Draft("pairs", position=None, at_top_left=True)
        self._layout = PairFields()
        self._headed = False
        self._pairs = 0  # lines of two integers, on the board or not
        self._first_pair_line = 0
        self._needs = self._board or (0, 0)
        # The line numbers and offsets of invalid lines: their text and reason are worked out on demand.
        self._invalid: list[np.ndarray] = [np.zeros((0, 2), np.int32)]

    @property
    def needed_shift(self) -> tuple[int, int]:
        """The rows and columns by which the pairs that were read must move to be all positive."""
        box = self._all_pairs()
        return max(0, 1 - box.top), max(0, 1 - box.left)

    def read(self) -> Pattern:
        judged = False
        offset, line = self._read_preamble()
        for block in blocks(self._data, self._report, offset, line):
            if is_cut(block):
                raise too_long(block.line)
            self._read_block(block)
            if not judged and block.offset > _JUDGED_AFTER and (self._pairs or len(self._invalid[-1])):
                self._refuse_prose()
                judged = True
        if not judged:
            self._refuse_prose()
        if self._headed and not self._pairs and not any(map(len, self._invalid)):
            self._draft.warnings.append(tr("no pairs follow the heading, so the board is empty"))

        self._doubt_first_pair()
        box = self._draft.canvas.box
        pattern = self._draft.finish()
        # The blocks' arrays stay apart, since joining them could take another half a gigabyte.
        starts = [0, *accumulate(map(len, self._invalid))]

        def describe(index: int) -> Invalid:
            part = bisect_right(starts, index) - 1
            self._report(1.0)
            return self._describe(*self._invalid[part][index - starts[part]].tolist())

        invalid = lazy_list(starts[-1], describe)
        general = pattern.warnings
        self._report = no_report  # A long listing is read after the work has ended.
        enlargeable = self._board and self._needs != self._board and np.prod(self._needs) <= MAX_CELLS
        pattern = replace(
            pattern,
            origin=pattern.origin or ((box.top, box.left) if box else (0, 0)),
            invalid=invalid,
            warnings=_warnings(general, invalid),
            needs=self._needs if enlargeable else None,
        )
        if not self._can_shift():
            return pattern
        hinted: dict[str, Any] = vars(pattern) | {"warnings": _warnings(general, invalid, names_shift=True)}
        return ShiftablePairs(**hinted, text=bytes(self._data), plain_warnings=pattern.warnings)

    def _all_pairs(self) -> Area:
        first = self._first_pair or Area(1, 1, 1, 1)
        return first | (self._later_pairs or first)

    def _can_shift(self) -> bool:
        """Whether a shift is needed, and some board would hold its result."""
        box = self._all_pairs().moved(*self.needed_shift)
        return any(self.needed_shift) and _is_reachable(box.bottom - 1, box.right - 1)

    def _doubt_first_pair(self) -> None:
        """Warn if the first pair lies past all the others, as the board's size would."""
        first, rest = self._first_pair, self._later_pairs
        if first is None or rest is None or self._pairs < 4 or self._headed or first.top <= rest.top:
            return
        if rest.cell_count == 1:
            return
        for rows, columns in (first.top, first.left), (first.left, first.top):
            spare = rows - rest.bottom + 1, columns - rest.right + 1
            if min(spare) >= 0 and sum(spare) >= 2:
                doubt = tr("the first pair was read as a cell, but it may be the board's size")
                self._draft.warn(self._first_pair_line, doubt)
                return

    def _read_preamble(self) -> tuple[int, int]:
        """Take in the titles, comments and heading. Gives the offset and line of what follows them."""
        preamble: list[str] = []
        titles = 0
        for line in lines(self._data, portion(self._report, 0, 0)):
            text = line.text
            heading = read_heading(self._text_at(line.offset).lstrip("#% ")) if line.whole else None
            if heading and not (heading[0].delimiter and COMMENT.match(text)):
                self._layout, warning = heading
                if warning:
                    self._draft.warn(line.number, warning)
                self._headed = True
            elif _BLANK.fullmatch(text) or re.fullmatch(r"\"?sep=.?\"?", text):
                continue
            elif rule := stated_rule(text):
                self._draft.state_rule(rule, line.number)
            elif COMMENT.match(text):
                preamble.append(text)
            elif self._headed or self._layout.pair(text) or is_attempt(text):
                self._note(preamble)
                return line.offset, line.number
            elif (titles := titles + 1) > _MOST_TITLES:
                return 0, 1
            else:
                preamble.append(f"#N {title_text(text)}")
            if len(preamble) > _JUDGED_LINES:
                break
        else:
            if self._headed:
                self._note(preamble)
                return len(self._data), 1
        return 0, 1

    def _note(self, comments: list[str]) -> None:
        for comment in comments:
            note_comment(self._draft.notes, comment)

    def _read_block(self, block: Block) -> None:
        found = scan(block.data)
        plain, values, other = found.plain, found.values, found.other
        if self._layout.delimiter:
            plain, values, other = plain[:0], values[:0], np.union1d(plain, other)
        else:
            values = values[:, [self._layout.row, self._layout.column]]

        report = partial(self._report, block.offset / len(self._data))
        tolerated, rejected = [], []
        for index, text in chosen_lines(block, other.tolist(), report):
            if pair := self._layout.pair(text):
                tolerated.append((index, *pair))
            elif rule := stated_rule(text):
                self._draft.state_rule(rule, block.line + index)
            elif COMMENT.match(text := text.strip()):
                self._note([text])
            elif not _BLANK.fullmatch(text):
                rejected.append(index)
        if tolerated:
            both = np.concatenate((np.column_stack((plain, values)), tolerated))
            both = both[both[:, 0].argsort(kind="stable")]
            plain, values = both[:, 0], both[:, 1:]

        values = values + self._shift
        self._measure(values)
        valid = self._draw(values[:, 0], values[:, 1], block.line + plain)
        invalid = np.sort(np.concatenate((plain[~valid], np.array(rejected, np.int64))))
        places = np.column_stack((block.line + invalid, block.offset + found.starts[invalid]))
        self._invalid.append(places.astype(np.int32))

    def _measure(self, pairs: np.ndarray) -> None:
        if len(pairs) and self._first_pair is None:
            self._first_pair, pairs = Area(int(pairs[0, 0]), int(pairs[0, 1]), 1, 1), pairs[1:]
        if len(pairs):
            box = box_around(*pairs.T)
            self._later_pairs = box | (self._later_pairs or box)

    def _draw(self, rows: np.ndarray, columns: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """Draw the pairs that are on the board, and say which those are."""
        if rows.size and not self._pairs:
            self._first_pair_line = int(numbers[0])
        self._pairs += rows.size
        valid = (rows > 0) & (columns > 0)
        reachable = valid & _is_reachable(rows, columns)
        if self._board:
            valid &= (rows <= self._board[1]) & (columns <= self._board[0])
        elif (valid != reachable).any():
            raise _too_far(int(numbers[np.argmax(valid != reachable)]))
        widths = np.maximum.accumulate(np.append(self._needs[0], columns * reachable))
        heights = np.maximum.accumulate(np.append(self._needs[1], rows * reachable))
        self._needs = int(widths[-1]), int(heights[-1])
        if not self._board and widths[-1] * heights[-1] > MAX_CELLS:
            raise _too_far(int(numbers[np.argmax(widths * heights > MAX_CELLS) - 1]))
        self._draft.canvas.dot(rows[valid] - 1, columns[valid] - 1, numbers[valid])
        return valid

    def _refuse_prose(self) -> None:
        """Anything that is no other format ends up here, and must not pass for pairs with many mistakes."""
        places = list(islice((place for places in self._invalid for place in places.tolist()), _JUDGED_LINES))
        if not places:
            if not (self._pairs or self._headed) and (self._draft.notes or self._draft.rule):
                raise PatternError(tr("the file has comments but no cells, so it may have been cut short"), 1)
            return
        texts = [self._text_at(offset).strip()[:_JUDGED_LENGTH] for _, offset in places]
        # With not one pair in it, a wide table of numbers is some other data.
        tries = texts if self._pairs else [text for text in texts if not is_wordy(text)]
        attempts = sum(bool(self._layout.pair(text)) or is_attempt(text) for text in tries)
        starts_well = self._headed or 0 < self._first_pair_line <= places[0][0]
        if starts_well or attempts * 2 >= len(texts) or self._pairs > sum(map(is_wordy, texts)):
            return
        raise PatternError(
            tr(
                "this is no pattern: '{text}' is not a row and column pair, nor a grid, RLE, plaintext, Life "
                "1.05 or 1.06, macrocell, MCell or an apgcode",
                text=excerpt(texts[0]),
            ),
            places[0][0],
        )

    def _text_at(self, offset: int) -> str:
        end = self._data.find(b"\n", offset, offset + BLOCK_BYTES)
        return visible(self._data[offset : end if end >= 0 else offset + BLOCK_BYTES])

    def _describe(self, line: int, offset: int) -> Invalid:
        text = self._text_at(offset)
        pair, shown = self._layout.pair(text), excerpt(text.strip())
        if pair is None:
            return Invalid(line, shown, _NOT_INTEGERS)
        pair = pair[0] + self._shift[0], pair[1] + self._shift[1]
        if min(pair) < 1:
            return Invalid(line, shown, _BAD_ROW[pair[0] < 0] if pair[0] < 1 else _BAD_COLUMN[pair[1] < 0])
        if not _is_reachable(*pair):
            return Invalid(line, shown, _BEYOND_ANY_BOARD)
        return Invalid(line, shown, self._off_the_board, (pair[0] - 1, pair[1] - 1))

    @cached_property
    def _off_the_board(self) -> str:
        width, height = self._board or self._needs
        rows = ngettext("{count:,} row", "{count:,} rows", height)
        columns = ngettext("{count:,} column", "{count:,} columns", width)
        return tr("off the board, which has {rows} and {columns}", rows=rows, columns=columns)


def _warnings(general: Sequence[str], invalid: Sequence[Invalid], names_shift: bool = False) -> Sequence[str]:
    """The general warnings, then one for each invalid line, of which the first may name the shift."""

    def warning(index: int) -> str:
        if index < len(general):
            return general[index]
        words = str(invalid[index - len(general)])
        return _SHIFT_HINT.format(warning=words) if names_shift and index == len(general) else words

    return lazy_list(len(general) + len(invalid), warning)


def _is_reachable(rows: Any, columns: Any) -> Any:
    """Whether some board within the limits has a cell there. Takes numbers or arrays."""
    return (rows <= MAX_SIDE) & (columns <= MAX_SIDE) & (rows * columns <= MAX_CELLS)


def _too_far(line: int) -> PatternError:
    return PatternError(
        tr(
            "this pair needs a board that is too large: the limit is {limit:,} cells "
            "(8192 × 8192), with no side over {side:,}",
            limit=MAX_CELLS,
            side=MAX_SIDE,
        ),
        line,
    )
