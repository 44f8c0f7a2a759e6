"""Files past the limits are refused before much is allocated, and damaged ones never crash the reader."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.formats.streams.unpack import MAX_FILE_BYTES
from tests.support.bombs import bombs
from tests.support.patterns import GLIDER_TEXTS

BOMBS = bombs()
SPLINTERS = [
    *(bytes([code]) for code in b'\n\r\0 \t!$#,;:=-./*0123459boxyzpAOX\xff\xa0"'),
    *(
        b"999999999999",
        b"#P ",
        b"#R ",
        b"#L ",
        b":T",
        b"rule=",
        b"e9",
        b"\xd9\xa3",
        b"\xc2\xb2",
        b"row,col,\n",
    ),
]


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_on_its_line_with_little_memory(name):
    data, line = BOMBS[name]
    tracemalloc.start()
    try:
        with pytest.raises(game.PatternError, match="too large") as refusal:
            game.parse(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert refusal.value.line == line
    assert peak < 350e6


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.rle").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(game.PatternError, match="128 MiB"):
        game.load(tmp_path / "huge.rle")


def test_the_limits_themselves_are_allowed():
    assert game.parse("x = 0, y = 0\no8191$8191bo!").cells.shape == (8192, 8192)
    assert game.parse("x = 99999999, y = 99999999\n32768o!").cells.shape == (1, 32768)


def test_a_repetitive_tree_expands_to_every_copy():
    tree = "[M2]\n$.*$\n" + "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 12))
    cells = game.parse(tree).cells
    assert cells.shape == (2041, 2041)
    assert cells[::8, ::8].all()
    assert np.count_nonzero(cells) == 256 * 256


def assert_pattern_or_refusal(data):
    try:
        pattern = game.parse(data)
    except game.PatternError as refusal:
        assert str(refusal).isprintable()
        return
    cells = pattern.cells
    assert cells.dtype == np.uint8
    assert cells.shape == (0, 0) or all(side.any() for side in (cells[0], cells[-1], cells.T[0], cells.T[-1]))
    assert cells.max(initial=0) < pattern.rule.states
    assert all(warning.isprintable() for warning in pattern.warnings)


@pytest.mark.parametrize("kind", GLIDER_TEXTS)
def test_a_mutated_file_gives_a_pattern_or_a_refusal(kind):
    random = np.random.default_rng(4)
    for _ in range(400):
        data = bytearray(GLIDER_TEXTS[kind].encode())
        for _ in range(random.integers(1, 5)):
            at = random.integers(len(data) + 1)
            data[at : at + random.choice([0, 0, 1, 3, 99])] = SPLINTERS[random.integers(len(SPLINTERS))]
        assert_pattern_or_refusal(bytes(data))


@settings(max_examples=200)
@given(
    st.sampled_from([b"", b"\x1f\x8b\x08", b"PK\x03\x04", b"\xff\xfe", b"x = 1, y = 1, rule = "]),
    st.binary() | st.text().map(str.encode) | st.lists(st.sampled_from(SPLINTERS)).map(b"".join),
)
def test_any_bytes_give_a_pattern_or_a_refusal(start, rest):
    assert_pattern_or_refusal(start + rest)
