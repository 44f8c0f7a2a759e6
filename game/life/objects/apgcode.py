"""Apgcodes, which spell a two-state pattern in strips five cells high, such as xq4_153 for the glider."""

import re
from collections.abc import Iterator

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.life.limits import check_size

STRIP = 5
LONGEST_GAP = 39
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_GAPS = ["", "0", "w", "x", *(f"y{digit}" for digit in _DIGITS)]
_GAP_WIDTHS = {text: width for width, text in enumerate(_GAPS)}
_GAP_LETTERS = np.array(_GAPS, "S2").view(np.uint8).reshape(-1, 2)  # padded with zeros
_DIGIT_LETTERS = np.frombuffer(_DIGITS.encode(), np.uint8)
_PREFIX = re.compile(r"x[spq][0-9]+_")
_TOKEN = re.compile(r"(?P<columns>[1-9a-v]+)|(?P<gap>[0wx]|y[0-9a-z])|(?P<strip>z+)|(?P<bad>.)", re.DOTALL)


def decode(code: str) -> np.ndarray:
    """The cropped cells of an apgcode, with or without its prefix. Raises ValueError when it is bad."""
    prefix = _PREFIX.match(code)
    body = code[prefix.end() :] if prefix else code
    if not body:
        raise InputError(tr("this apgcode has no cells"))
    height = width = 0
    for top, left, columns in _runs(body):
        height = max(height, top + int(max(columns), 32).bit_length())
        width = max(width, left + len(columns))
        check_size(height, width)
    if not height:
        return np.zeros((0, 0), np.uint8)
    cells = np.zeros((height + STRIP, width), np.uint8)
    for top, left, columns in _runs(body):
        cells[top : top + STRIP, left : left + len(columns)] = _strip(columns)
    return cells[cells.any(axis=1).argmax() : height, cells.any(axis=0).argmax() :].copy()


def spell(rows: np.ndarray, columns: np.ndarray) -> str:
    """Spell the cells at these places, which are in any order and count from 0."""
    marks = np.sort((rows // STRIP << 32 | columns) << STRIP | 1 << rows % STRIP)
    firsts = np.flatnonzero(np.diff(marks >> STRIP, prepend=-1))
    marks = np.bitwise_or.reduceat(marks, firsts)
    slots = marks >> STRIP
    # On a new strip the step is huge, and the gap runs from the left edge.
    gaps = np.minimum(np.diff(slots, prepend=-1) - 1, slots & 0xFFFFFFFF)
    whole_gaps = np.maximum(gaps - 1, 0) // LONGEST_GAP
    # Each column is some "z"s, some longest gaps (for now "-"), up to two more letters of gap, and a digit.
    letters, counts = np.empty((len(slots), 5), np.uint8), np.ones((len(slots), 5), np.intp)
    letters[:, 0], counts[:, 0] = ord("z"), np.diff(slots >> 32, prepend=0)
    letters[:, 1], counts[:, 1] = ord("-"), whole_gaps
    letters[:, 2:4] = _GAP_LETTERS[gaps - whole_gaps * LONGEST_GAP]
    letters[:, 4] = _DIGIT_LETTERS[marks % (1 << STRIP)]
    return np.repeat(letters, counts.ravel()).tobytes().decode().replace("\0", "").replace("-", _GAPS[-1])


def spell_states(rows: np.ndarray, columns: np.ndarray, states: np.ndarray) -> str:
    """Spell cells of any states: a layer for each bit of the state, lowest first, joined by underscores."""
    layers = (states >> bit & 1 == 1 for bit in range(int(states.max()).bit_length()))
    return "_".join(spell(rows[layer], columns[layer]) if layer.any() else "0" for layer in layers)


def decode_states(code: str) -> np.ndarray:
    """The cells of a prefixed code of ours, which may have the layers of `spell_states`."""
    _, *layers = code.split("_")
    if len(layers) == 1:
        return decode(code)
    runs = [(bit, *run) for bit, layer in enumerate(layers) for run in _runs(layer)]
    height, width = max(top for _, top, _, _ in runs), max(left + len(text) for _, _, left, text in runs)
    cells = np.zeros((height + STRIP, width), np.uint8)
    for bit, top, left, columns in runs:
        cells[top : top + STRIP, left : left + len(columns)] |= _strip(columns) << bit
    return cells[: np.flatnonzero(cells.any(axis=1))[-1] + 1]


def _strip(columns: str) -> np.ndarray:
    values = _DIGIT_LETTERS.searchsorted(np.frombuffer(columns.encode(), np.uint8))
    return np.asarray(values >> np.arange(STRIP)[:, None] & 1, np.uint8)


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
            top, left = top + STRIP * len(text), 0
        elif text == "y":
            raise InputError(tr("in an apgcode, 'y' must be followed by a digit or a small letter"))
        else:
            raise InputError(
                tr("an apgcode holds only digits and small letters, not {text}", text=repr(text))
            )
