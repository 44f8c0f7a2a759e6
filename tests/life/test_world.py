"""The World as a value: its stats, Feed, edits, and the board that a pattern opens on."""

import copy
import pickle

import numpy as np
import pytest

import game
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Board, Pattern, crop
from game.life.placement import place
from game.life.rules import LIFE, RuleError, parse_rule
from tests.support import reference
from tests.support.boards import drawn, random_cells

BLINKER = drawn("..... ..... .ooo. ..... .....")
GLIDER = drawn(".o. ..o ooo")


def test_stats_of_a_blinker():
    world = game.World(BLINKER).advance(3)
    assert (world.generation, world.population, world.dead, world.births, world.deaths) == (3, 3, 22, 6, 6)
    assert world.ages[1:4, 2].tolist() == [0, 3, 0]
    assert world.mean_age == 1
    assert game.World(np.zeros((3, 3))).advance(1).mean_age == 0


def test_a_dying_cell_counts_until_it_is_dead():
    world = game.World([[1]], "B2/S/C4")
    assert [(w.cells[0, 0], w.population, w.deaths, w.mean_age) for w in map(world.advance, range(4))] == [
        (1, 1, 0, 0),
        (2, 1, 0, 1),
        (3, 1, 0, 2),
        (0, 0, 1, 0),
    ]


def test_1d_stats_concern_the_newest_row_and_older_rows_keep_their_ages():
    world = game.World(drawn("..o.. ..... ....."), "W254").advance(2)
    assert (world.population, world.dead, world.births, world.deaths, world.mean_age) == (5, 0, 4, 0, 0.8)
    assert world.ages.tolist() == [[0, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 1, 2, 1, 0]]
    assert world.advance(5).living_rows == slice(2, 3)


def test_a_world_cannot_be_changed():
    cells = BLINKER.copy()
    world = game.World(cells)
    cells[:] = 0
    for same in (world, copy.deepcopy(world), pickle.loads(pickle.dumps(world)), world.advance(0)):
        same.advance(1)
        assert same == game.World(BLINKER)
        assert hash(same) == hash(world)
        assert not same.cells.flags.writeable
        assert not same.ages.flags.writeable
    with pytest.raises(AttributeError):
        world.generation = 5


def test_worlds_differ_in_any_field():
    world = game.World(BLINKER)
    changes = {"cells": BLINKER.T, "ages": BLINKER, "rule": "HighLife", "wrap": True}
    for name, value in (changes | {"generation": 1, "births": 1, "deaths": 1}).items():
        assert world.replace(**{name: value}) != world


def test_feed_is_one_step_of_a_kinder_rule():
    cells = random_cells(20, 23, LIFE, 2)
    fed, expected = game.World(cells).feed(), reference.run(cells, 1, "B345678/S1234")
    assert np.array_equal(fed.cells, expected.cells)
    assert (fed.rule, fed.generation, fed.births, fed.deaths) == (LIFE, 1, expected.births, expected.deaths)
    assert np.array_equal(fed.advance(1).cells, reference.run(fed.cells, 1).cells)


def test_a_1d_world_cannot_be_fed():
    with pytest.raises(RuleError, match="only 2D rules can be fed"):
        game.World(BLINKER, "W30").feed()


def test_edits_reset_only_their_own_ages_and_count_as_neither_births_nor_deaths():
    world = game.World(drawn("oo.. oo..")).advance(6)
    added = world.replace(cells=drawn("oo.o oo.."))
    assert (added.population, added.mean_age, added.births) == (5, 24 / 5, 0)
    erased = added.replace(cells=drawn("oo.o .o.."))
    assert erased.ages.tolist() == [[6, 6, 0, 0], [0, 6, 0, 0]]
    assert (erased.population, erased.mean_age, erased.deaths) == (4, 4.5, 0)
    assert world.replace(cells=np.ones((3, 3))).mean_age == 0


def test_a_new_rule_kills_the_states_that_it_lacks_and_recounts():
    world = game.World(drawn("o23 .oo"), "Star Wars")
    assert np.array_equal(world.replace(rule="Brian's Brain").cells, drawn("o2. .oo"))
    assert world.replace(rule="Life").population == 3
    assert world.replace(rule="W30").population == 1
    assert world.replace(rule="W30", generation=1).population == 2


def test_a_board_needs_a_cell():
    with pytest.raises(ValueError, match="at least one row and one column"):
        game.World(np.zeros((0, 4)))


def opened(pattern, *margin, **options):
    """The width and height of the pattern's board, and the row and column at which it lies."""
    world = game.World.from_pattern(pattern, *margin, **options)
    cells, top, left = crop(world.cells)
    assert np.array_equal(cells, pattern.cells)
    return world.width, world.height, top, left


def test_a_pattern_is_centred_with_room_to_run():
    assert opened(Pattern(GLIDER)) == (203, 203, 100, 100)
    assert opened(Pattern(GLIDER), 0) == (3, 3, 0, 0)
    assert opened(Pattern(GLIDER), size=(21, 9)) == (21, 9, 3, 9)
    assert opened(Pattern(np.zeros((0, 0), np.uint8)), 0) == (1, 1, 0, 0)


def test_a_stated_board_is_kept():
    pattern = Pattern(GLIDER, board=Board(30, 20, True), origin=(2, 25), generation=7)
    assert opened(pattern) == opened(pattern, 100) == (30, 20, 2, 25)
    assert opened(pattern, size=(50, 40)) == (50, 40, 12, 35)
    assert opened(pattern, size=(5, 5)) == (5, 5, 0, 2)
    world = game.World.from_pattern(pattern)
    assert (world.wrap, world.generation) == (True, 7)
    assert not game.World.from_pattern(pattern, wrap=False).wrap


def test_pairs_keep_their_place_unless_a_margin_is_asked_for():
    pairs = Pattern(GLIDER, origin=(4, 10))
    assert opened(pairs) == (113, 107, 4, 10)
    assert opened(pairs, size=(15, 15)) == (15, 15, 4, 10)
    assert opened(pairs, 2) == (7, 7, 2, 2)


def test_a_1d_pattern_opens_from_row_0():
    pattern = Pattern(drawn(".o. ooo"), parse_rule("W30"), generation=9)
    assert opened(pattern, 3) == (9, 8, 0, 3)
    world = game.World.from_pattern(pattern, 3)
    assert (world.generation, world.population) == (0, 1)


@pytest.mark.parametrize("shape", [(8192, 8192), (8000, 8000), (1, 32_768), (2000, 32_000), (32_700, 5)])
def test_room_to_run_stays_within_the_limits(shape):
    height, width, top, left = place(Pattern(np.broadcast_to(np.uint8(1), shape)), LIFE, None, None)
    assert (height, width) == (shape[0] + 2 * top, shape[1] + 2 * left)
    assert height * width <= MAX_CELLS
    assert max(height, width) <= MAX_SIDE


@pytest.mark.parametrize(
    ("pattern", "options", "message"),
    [
        (Pattern(GLIDER), {"size": (2, 9)}, "needs a board of 3 × 3, and does not fit on 2 × 9"),
        (Pattern(GLIDER, origin=(4, 10)), {"size": (12, 9)}, "needs a board of 13 × 7"),
        (Pattern(GLIDER), {"margin": 10**9}, "too large"),
        (Pattern(GLIDER), {"margin": -1}, "the margin must be 0 or more"),
        (Pattern(GLIDER), {"margin": 1, "size": (9, 9)}, "either a margin or a size"),
        (Pattern(GLIDER), {"size": (0, 9)}, "at least one row and one column"),
    ],
)
def test_a_pattern_is_never_clipped(pattern, options, message):
    with pytest.raises(ValueError, match=message):
        game.World.from_pattern(pattern, **options)
