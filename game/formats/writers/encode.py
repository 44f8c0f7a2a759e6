"""The encoders of cells as runs, rows or coordinates, a band of rows at a time with numpy."""

from collections.abc import Iterator

import numpy as np

from game.common.progress import Report, no_report
from game.formats.readers.run_lengths import LETTER_STATES

_BAND_CELLS = 1 << 17
_LINE_LENGTH = 70
_ROW_END = -1  # stands among the states of runs for `$`


def as_runs(cells: np.ndarray, states: int, report: Report) -> Iterator[bytes]:
    """The body of an RLE file, in lines of at most 70 characters, with its closing `!`."""
    letters = _letters(states)
    row, used = 0, 0  # the row that has been reached, and the length of the line so far
    for top, band in _bands(cells, report):
        rows, counts, values = _runs(band)
        if rows.size == 0:
            continue
        skipped = np.diff(rows + top, prepend=row)
        row = top + int(rows[-1])
        at = np.flatnonzero(skipped)
        counts, values = np.insert(counts, at, skipped[at]), np.insert(values.astype(int), at, _ROW_END)
        table = np.hstack((_digits(counts), letters[values]))
        text, used = _wrapped(table, used)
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
        yield np.hstack(parts[::-1] if column_first else parts).tobytes().replace(b"\0", b"")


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
    return _table([name.encode() for name in [*names, "$"]])


def _numbers(first: int, count: int, ending: bytes) -> np.ndarray:
    return _table([b"%d%s" % (number, ending) for number in range(first, first + max(count, 1))])


def _table(texts: list[bytes]) -> np.ndarray:
    """The texts as rows of bytes, padded with zeros."""
    return np.array(texts).view(np.uint8).reshape(len(texts), -1)


def _digits(counts: np.ndarray) -> np.ndarray:
    """Each count as a row of bytes; a count of 1 goes without saying."""
    texts = _numbers(0, int(counts.max()) + 1, b"")
    texts[:2] = 0
    return texts[counts]


def _wrapped(table: np.ndarray, used: int) -> tuple[bytes, int]:
    """Join runs, breaking lines only between them. `used` is the length of the unfinished line."""
    text = table.tobytes().replace(b"\0", b"")
    pieces, start = [], 0
    while len(text) - start > _LINE_LENGTH - used:
        end = start + len(text[start : start + _LINE_LENGTH - used].rstrip(b"0123456789pqrstuvwxy"))
        pieces.append(text[start:end])
        start, used = end, 0
    return b"\n".join([*pieces, text[start:]]), used + len(text) - start
