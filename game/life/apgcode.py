"""Apgcodes, which spell a two-state pattern in strips five cells high, such as xq4_153 for the glider."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from game.life.limits import check_size

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39
_GAPS = ["", "0", "w", "x", *(f"y{digit}" for digit in _DIGITS)]
_GAP_WIDTHS = {text: width for width, text in enumerate(_GAPS)}
_GAP_LENGTHS = np.array([len(text) for text in _GAPS])
_PREFIX = re.compile(r"x[spq][0-9]+_")
_TOKEN = re.compile(r"(?P<columns>[1-9a-v]+)|(?P<gap>[0wx]|y[0-9a-z])|(?P<strip>z+)|(?P<bad>.)", re.DOTALL)


def decode(code: str) -> np.ndarray:
    """The cropped cells of an apgcode, with or without its prefix. Raises ValueError when it is bad."""
    prefix = _PREFIX.match(code)
    body = code[prefix.end() :] if prefix else code
    if not body:
        raise ValueError("This apgcode has no cells after its prefix.")
    height = width = 0
    for top, left, columns in _runs(body):
        height, width = (
            top + max(int(digit, 32) for digit in set(columns)).bit_length(),
            max(width, left + len(columns)),
        )
        check_size(height, width)
    if not height:
        return np.zeros((0, 0), np.uint8)
    cells = np.zeros((height + _STRIP, width), np.uint8)
    for top, left, columns in _runs(body):
        letters = np.frombuffer(columns.encode(), np.uint8)
        values = np.where(letters <= ord("9"), letters - ord("0"), letters - (ord("a") - 10))
        cells[top : top + _STRIP, left : left + len(columns)] = values >> np.arange(_STRIP)[:, None] & 1
    rows, used = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
    return cells[rows[0] : rows[-1] + 1, used[0] :].copy()


def encode(cells: np.ndarray) -> str:
    """Spell the live cells as they lie, without a prefix. An empty pattern is "0"."""
    if np.ndim(cells) != 2:
        raise ValueError("An apgcode needs a two-dimensional array of cells.")
    rows, columns = np.nonzero(cells)
    return _spell(rows - rows.min(), columns - columns.min()) if len(rows) else "0"


def canonical(phases: Iterable[tuple[np.ndarray, np.ndarray]]) -> str:
    """Return the shortest, then first, spelling over all orientations of phases given as (rows, columns)."""
    best = ""
    for phase in phases:
        rows, columns = _orientations(*phase)
        lengths = _lengths(rows, columns)
        shortest = lengths.min()
        if best and shortest > len(best):
            continue
        first = min(_spell(rows[turn], columns[turn]) for turn in np.flatnonzero(lengths == shortest))
        if not best or (len(first), first) < (len(best), best):
            best = first
    return best


def _runs(body: str) -> Iterator[tuple[int, int, str]]:
    """Yield each run of non-blank columns with its top row and left column."""
    top = left = 0
    for token in _TOKEN.finditer(body):
        text = token.group()
        if token.lastgroup == "columns":
            yield top, left, text
            left += len(text)
        elif token.lastgroup == "gap":
            left += _GAP_WIDTHS[text]
        elif token.lastgroup == "strip":
            top, left = top + _STRIP * len(text), 0
        elif text == "y":
            raise ValueError("In an apgcode, 'y' must be followed by a digit or a small letter.")
        else:
            raise ValueError(f"An apgcode holds only digits and small letters, not {text!r}.")


def _orientations(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    axes = np.array([rows - rows.min(), rows.max() - rows, columns - columns.min(), columns.max() - columns])
    return axes[[0, 0, 1, 1, 2, 2, 3, 3]], axes[[2, 3, 2, 3, 0, 1, 0, 1]]


def _lengths(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Measure each orientation's spelling without writing it, since nearly all of them lose."""
    slots = np.sort(rows // _STRIP << 32 | columns, axis=1)
    steps = np.diff(slots, axis=1, prepend=-1)
    # On a new strip the step is huge, and the gap runs from the left edge.
    gaps = np.minimum(steps - 1, slots & 0xFFFFFFFF)
    repeats = np.maximum(gaps - 1, 0) // _LONGEST_GAP
    letters = 1 + 2 * repeats + _GAP_LENGTHS[gaps - repeats * _LONGEST_GAP]
    return (letters * (steps > 0)).sum(axis=1) + (slots[:, -1] >> 32)


def _spell(rows: np.ndarray, columns: np.ndarray) -> str:
    slots, slot_of_cell = np.unique(rows // _STRIP << 32 | columns, return_inverse=True)
    values = np.bincount(slot_of_cell, 1 << rows % _STRIP).astype(int)
    pieces = []
    strip = left = 0
    for slot, value in zip(slots.tolist(), values.tolist(), strict=True):
        if slot >> 32 != strip:
            pieces.append("z" * ((slot >> 32) - strip))
            strip, left = slot >> 32, 0
        gap = (slot & 0xFFFFFFFF) - left
        repeats = max(gap - 1, 0) // _LONGEST_GAP
        pieces.append(_GAPS[-1] * repeats + _GAPS[gap - repeats * _LONGEST_GAP] + _DIGITS[value])
        left += gap + 1
    return "".join(pieces)
