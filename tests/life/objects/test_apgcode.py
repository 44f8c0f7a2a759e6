"""Reading, writing and choosing apgcodes."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.life.objects.apgcode import decode, spell
from game.life.objects.canonical import canonical_spelling
from game.life.objects.cell_list import live_cells
from game.life.pattern import crop
from tests.support.objects import board_of, turned

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
scattered = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 130)), min_size=1, max_size=25).map(
    lambda places: crop(board_of(21, 131, *(("1", *place) for place in places)))[0]
)


def encode(cells):
    return spell(*np.nonzero(cells))


def plain_spelling(cells):
    strips = []
    for top in range(0, len(cells), 5):
        columns = (
            sum(int(cell) << bit for bit, cell in enumerate(column)) for column in cells[top : top + 5].T
        )
        text = "".join(DIGITS[value] for value in columns).rstrip("0")
        strips.append(
            re.sub("0{2,39}", lambda run: ["w", "x", *("y" + d for d in DIGITS)][len(run[0]) - 2], text)
        )
    return "z".join(strips)


def test_low_bit_is_on_top():
    assert decode("xq4_153").tolist() == [[1, 1, 1], [0, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    ("gap", "code"),
    [(0, "11"), (1, "101"), (2, "1w1"), (3, "1x1"), (4, "1y01"), (39, "1yz1"), (40, "1yz01"), (78, "1yzyz1")],
)
def test_gaps(gap, code):
    cells = np.array([[1, *[0] * gap, 1]])
    assert encode(cells) == code
    assert np.array_equal(decode(code), cells)


def test_blank_space_is_cropped():
    assert decode("z0w6600zz").tolist() == [[1, 1], [1, 1]]
    assert decode("xs0_0").shape == (0, 0)


@given(scattered)
def test_encoding_follows_the_definition_and_comes_back(cells):
    assert encode(cells) == plain_spelling(cells)
    assert np.array_equal(decode(encode(cells)), cells)


@given(st.lists(scattered, min_size=1, max_size=3))
def test_canonical_is_shortest_then_first(phases):
    spellings = [plain_spelling(turned(cells, turn)) for cells in phases for turn in range(8)]
    assert canonical_spelling(map(live_cells, phases)) == min(spellings, key=lambda text: (len(text), text))


@pytest.mark.parametrize(
    ("code", "cause"),
    [("xs4_", "no cells"), ("xs4_3!3", "'!'"), ("xs4_3y", "'y' must"), ("1" + "yz" * 900 + "1", "too large")],
    ids=["empty", "stray", "cut short", "huge"],
)
def test_bad_codes_say_why(code, cause):
    with pytest.raises(ValueError, match=cause):
        decode(code)
