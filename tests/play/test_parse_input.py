"""Counts as people type them."""

import pytest

from game.common.errors import InputError
from game.play.parse_input import count, short_text


@pytest.mark.parametrize(
    ("text", "value"),
    [("1e12", 10**12), ("2^40", 2**40), ("1.5E23", 15 * 10**22), ("1,000", 1000), (str(3**99), 3**99)],
)
def test_a_count_is_exact(text, value):
    assert count(text, "It", 0, 10**100) == value


@pytest.mark.parametrize("text", ["", "-1", "1.5", "nan", "inf", "1e999", "999999999^9999", "2^", "9" * 5000])
def test_what_is_no_count_is_refused(text):
    with pytest.raises(InputError, match="It must be"):
        count(text, "It", 0, 10**100)


def test_a_rounded_count_says_so():
    assert [*map(short_text, (1234, 10**12, 2**70, 10**15 + 1))] == ["1,234", "1e12", "2^70", "~1e15"]
