"""The encoders of cells as runs, rows or coordinates, a band of rows at a time with numpy."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.common.progress import Report, no_report
from game.formats.readers.run_lengths import LETTER_STATES

_BAND_CELLS = 1 << 17
_LINE_LENGTH = 70
ROW_END = -1  # stands among the states of runs for `$`


def as_runs(cells: np.ndarray, states: int, report: Report) -> Iterator[bytes]:
    """The body of an RLE file, in lines of at most 70 characters, with its closing `!`."""

    def with_row_ends() -> Iterator[tuple[np.ndarray, np.ndarray]]:
        row = 0
        for top, band in _bands(cells, report):
            rows, counts, values = _runs(band)
            if rows.size:
                skipped = np.diff(rows + top, prepend=row)
                row = top + int(rows[-1])
                at = np.flatnonzero(skipped)
                yield np.insert(counts, at, skipped[at]), np.insert(values.astype(int), at, ROW_END)

    return run_lines(with_row_ends(), states)


def run_lines(runs: Iterable[tuple[np.ndarray, np.ndarray]], states: int) -> Iterator[bytes]:
    """Runs as RLE spells them, from arrays of their lengths and of their states or `ROW_END`."""
    letters, used = _letters(states), 0
    for counts, values in runs:
        text, used = _wrapped(np.hstack((_digits(counts), letters[values])), used)
        yield text
    yield b"!\n" if used < _LINE_LENGTH else b"\n!\n"


def as_rows(cells: np.ndarray, report: Report = no_report) -> Iterator[bytes]:
    """Plaintext rows of `.` and `O`."""
    if cells.size == 0:
        yield b".\n"
    for _, band in _bands(cells, report):
        table = np.full((len(band), band.shape[1] + 1), ord("\n"), np.uint8)
        table[:, :-1] = np.where(band, np.uint8(ord("O")), np.uint8(ord(".")))
        yield table.tobytes()


def as_table(cells: np.ndarray, report: Report) -> Iterator[bytes]:
    """Rows of 0 and 1 with commas between them."""
    for _, band in _bands(cells, report):
        table = np.full((len(band), 2 * band.shape[1]), ord(","), np.uint8)
        table[:, ::2], table[:, -1] = np.minimum(band, 1) + ord("0"), ord("\n")
        yield table.tobytes()


def as_coordinates(
    cells: np.ndarray, top: int, left: int, column_first: bool, report: Report
) -> Iterator[bytes]:
    """A line of two numbers for each non-dead cell, with `cells[0, 0]` at (top, left)."""
    row_ends, column_ends = (b"\n", b" ") if column_first else (b" ", b"\n")
    row_texts, column_texts = (
        _numbers(top, cells.shape[0], row_ends),
        _numbers(left, cells.shape[1], column_ends),
    )
    for band_top, band in _bands(cells, report):
        rows, columns = np.nonzero(band)
        parts = row_texts[rows + band_top], column_texts[columns]
        yield joined_rows(np.hstack(parts[::-1] if column_first else parts))


def _bands(cells: np.ndarray, report: Report) -> Iterator[tuple[int, np.ndarray]]:
    step = max(1, _BAND_CELLS // max(1, cells.shape[1]))
    for top in range(0, len(cells), step):
        report(top / len(cells))
        yield top, cells[top : top + step]


def _runs(band: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row, length and state of each run, but for the dead ones that end a row."""
    starts_run = np.ones(band.shape, bool)
    np.not_equal(band[:, 1:], band[:, :-1], out=starts_run[:, 1:])
    starts = np.flatnonzero(starts_run)
    counts = np.diff(starts, append=band.size)
    rows, columns = np.divmod(starts, band.shape[1])
    values = band[rows, columns]
    kept = (values != 0) | (columns + counts < band.shape[1])
    return rows[kept], counts[kept], values[kept]


def _letters(states: int) -> np.ndarray:
    """Two bytes for each state and, last, for the end of a row. Zeros are padding."""
    names = ["b", "o"] if states == 2 else ["."]
    for state in range(len(names), states):
        prefix, letter = divmod(state - 1, LETTER_STATES)
        names.append((chr(ord("p") + prefix - 1) if prefix else "") + chr(ord("A") + letter))
    return byte_table([name.encode() for name in [*names, "$"]])


def _numbers(first: int, count: int, ending: bytes) -> np.ndarray:
    return byte_table([b"%d%s" % (number, ending) for number in range(first, first + max(count, 1))])


def byte_table(texts: list[bytes]) -> np.ndarray:
    """The texts as rows of bytes, padded with zeros."""
    return np.array(texts).view(np.uint8).reshape(len(texts), -1)


def joined_rows(table: np.ndarray) -> bytes:
    """The texts in a table of bytes, one after another, without their padding."""
    return table.tobytes().replace(b"\0", b"")


def decimals(numbers: np.ndarray) -> np.ndarray:
    """Each number, of 0 or more, as a row of digits that is padded with zero bytes."""
    powers = 10 ** np.arange(len(str(numbers.max())), dtype=np.int64)[::-1]
    leading = numbers[:, None] // powers
    return ((leading % 10 + ord("0")) * ((leading > 0) | (powers == 1))).astype(np.uint8)


def _digits(counts: np.ndarray) -> np.ndarray:
    """Each count as a row of bytes; a count of 1 goes without saying."""
    # Looking counts up is quicker, where they are small.
    listed = counts.max() <= len(counts)
    numbers = np.arange(counts.max() + 1) if listed else counts
    texts = decimals(numbers)
    texts[numbers == 1] = 0
    return texts[counts] if listed else texts


def _wrapped(table: np.ndarray, used: int) -> tuple[bytes, int]:
    """Join runs, breaking lines only between them. `used` is the length of the unfinished line."""
    text = joined_rows(table)
    pieces, start = [], 0
    while len(text) - start > _LINE_LENGTH - used:
        end = start + len(text[start : start + _LINE_LENGTH - used].rstrip(b"0123456789pqrstuvwxy"))
        pieces.append(text[start:end])
        start, used = end, 0
    return b"\n".join([*pieces, text[start:]]), used + len(text) - start
