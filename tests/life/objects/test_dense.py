"""Identify and the census under Generations, hexagonal and von Neumann rules."""

import numpy as np
import pytest

import game
from game.life.objects.apgcode import decode_states
from game.life.objects.census import find_objects

BRAIN, HEXAGONAL = "B2/S/C3", "B2/S34H"
SHIP = np.array([[2, 1], [2, 1]])


def test_a_generations_ship_has_one_code_however_it_lies():
    answers = [game.identify(np.rot90(SHIP, turns), BRAIN) for turns in range(4)]
    assert [(each.dx, each.dy) for each in answers] == [(1, 0), (0, -1), (-1, 0), (0, 1)]
    (code,) = {each.apgcode for each in answers}
    assert game.identify(decode_states(code), BRAIN).apgcode == code


def test_dying_and_settling():
    assert game.identify([[1]], "B2/S/C5").describe() == "Dies at generation 4"
    assert game.identify([[2, 1, 0, 0, 0], [2, 1, 0, 0, 0], [0] * 5, [0, 0, 0, 0, 2]], BRAIN).generation == 1
    assert game.identify([[1, 1]], BRAIN, max_generations=40).kind == "no repeat"


def test_hexagonal_codes_follow_the_six_turns():
    pairs = [[[1, 1]], [[1], [1]], [[1, 0], [0, 1]]]
    assert len({game.identify(cells, "B/S1H").apgcode for cells in pairs}) == 1
    assert game.identify([[0, 1], [1, 0]], "B/S1H").kind == "dies"


def test_a_census_counts_across_a_wrapped_corner_and_sets_turmoil_aside():
    board = np.zeros((40, 40), np.uint8)
    board[:2, :2], board[10:12, 10:12], board[25, 25:27] = SHIP, SHIP.T, 1
    counts = game.census(np.roll(board, (-1, -1), (0, 1)), BRAIN, wrap=True)
    assert counts == {game.identify(SHIP, BRAIN).apgcode: 2, "unsettled": 1}
    places = {(each.top, each.left, each.dx, each.dy) for each in find_objects(board, BRAIN, wrap=True)}
    assert places == {(0, 0, 1, 0), (10, 10, 0, 1), (25, 25, 0, 0)}


def test_hexagons_that_only_seem_to_touch_are_two_objects():
    assert list(game.census([[0, 1], [1, 0]], "B/S0H").values()) == [2]


def test_settled_hexagonal_ash_is_all_objects():
    soup = np.random.default_rng(2).random((48, 48)) < 0.3
    ash = game.World(soup, HEXAGONAL, wrap=True).advance(2000)
    counts = game.census(ash)
    assert counts.total() > 3
    assert "unsettled" not in counts
    assert all(game.identify(decode_states(code), HEXAGONAL).apgcode == code for code in counts)


@pytest.mark.parametrize(
    ("rule", "cause"), [("Bosco's Rule", "Larger than Life"), ("MAPARYXfg", "MAP rules")]
)
def test_other_families_are_refused_plainly(rule, cause):
    with pytest.raises(ValueError, match=cause):
        game.census([[1]], rule)
