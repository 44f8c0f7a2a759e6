"""What each move does to a world."""

import numpy as np
import pytest

from game.life.universe import Edges
from game.play.session.moves import (
    Advance,
    Compound,
    Feed,
    Fill,
    Load,
    Paint,
    Randomise,
    Resize,
    SetEdges,
    SetRule,
    Stamp,
)
from tests.support.sessions import drawn, picture, soup

BLOCK = drawn("oo..", "oo..", "....", "....")
EMPTY = drawn("....", "....", "....")
HOOK = np.array([[1, 1], [1, 0]])


def test_paint_clips_and_resets_only_the_ages_that_it_changes():
    world = Paint([0, 3, -1, 4, 2], [0, 3, 0, 0, -1], 1).apply(BLOCK.advance(5))
    assert picture(world) == ["oo..", "oo..", "....", "...o"]
    assert (world.ages[0, 0], world.ages[3, 3], world.generation, world.births) == (5, 0, 5, 0)
    assert Paint([0], [0], 0).apply(world).ages[0, 0] == 0


def test_moves_keep_their_own_copy_of_arrays():
    rows, cells = np.array([1], np.int32), np.ones((1, 1), np.uint8)
    moves = Compound([Paint(rows, rows, 1), Stamp(cells, 0, 0)], "Both")
    rows[:] = cells[:] = 0
    assert picture(moves.apply(EMPTY)) == ["o...", ".o..", "...."]


@pytest.mark.parametrize(
    ("top", "left", "wrap", "expected"),
    [
        (0, 1, False, [".oo.", ".o..", "...."]),
        (2, 3, False, ["....", "....", "...o"]),
        (-1, 0, False, ["o...", "....", "...."]),
        (9, -9, False, ["....", "....", "...."]),
        (2, 3, True, ["...o", "....", "o..o"]),
        (-1, -1, True, ["...o", "....", "o..o"]),
    ],
)
def test_stamp_clips_or_wraps(top, left, wrap, expected):
    assert picture(Stamp(HOOK, top, left).apply(EMPTY.replace(wrap=wrap))) == expected


def test_stamp_leaves_cells_under_its_dead_ones_but_erases_its_whole_box():
    full = Fill(1).apply(EMPTY)
    assert Stamp(HOOK, 0, 0).apply(full) == full
    assert picture(Stamp(HOOK, 0, 0, erase=True).apply(full)) == ["..oo", "..oo", "oooo"]


def test_states_beyond_the_rule_become_alive():
    assert picture(Stamp([[1, 2, 3]], 0, 0).apply(drawn("...", rule="B2/S/C3"))) == ["o2o"]
    assert picture(Paint([0], [0], 2).apply(drawn(".."))) == ["o."]


def test_big_payloads_are_compressed():
    world = drawn("o").replace(cells=np.eye(1000, dtype=np.uint8))
    assert Stamp(world.cells, 0, 0).nbytes < 10_000
    packed = Compound([Load(world)], "Open").packed()
    assert packed.nbytes < 10_000
    assert packed.apply(EMPTY) == world


def test_filling_an_area_is_an_edit_and_filling_the_board_a_new_game():
    world = soup().advance(4)
    area = Fill(0, (-2, -2, 99, 99))
    assert (area.apply(world).population, area.apply(world).generation, area.starts_game) == (0, 4, False)
    full = Fill(1).apply(world)
    assert (full.population, full.generation, full.births, full.deaths, full.mean_age) == (256, 0, 0, 0, 0)


@pytest.mark.parametrize("density", [0, 0.35, 1])
def test_randomise_follows_its_seed_and_density(density):
    board = soup(1100, 1000)
    world = Randomise(7, density).apply(board)
    assert world == Randomise(7, density).apply(board)
    assert world.population / 1_100_000 == pytest.approx(density, abs=0.003 if 0 < density < 1 else 0)


def test_a_rule_with_fewer_states_kills_the_rest():
    assert picture(SetRule("B3/S23").apply(drawn("o23", rule="B2/S/C4"))) == ["o.."]
    assert SetEdges(Edges.WRAP).apply(BLOCK).wrap


def test_a_rule_of_the_other_game_is_refused():
    with pytest.raises(ValueError, match="W30 is a 1D rule"):
        SetRule("W30").apply(BLOCK)


def test_resize_centres_the_live_cells_with_their_ages():
    world = Resize(6, 4).apply(BLOCK.advance(3))
    assert picture(world) == ["......", "..oo..", "..oo..", "......"]
    assert (world.mean_age, world.generation) == (3, 3)
    assert Resize(4, 4).apply(BLOCK) == BLOCK


@pytest.mark.parametrize("rule", ["B3/S23", "W30"])
@pytest.mark.parametrize("size", [(2, 2), (5, 30), (30, 5), (16, 16), (40, 40)])
def test_cells_cut_off_is_what_resize_loses(rule, size):
    world = Randomise(1, 0.5).apply(soup(rule=rule)).advance(9)
    assert world.cut_off_by(*size) == world.population - Resize(*size).apply(world).population


def test_resize_refuses_a_board_beyond_the_limits():
    with pytest.raises(ValueError, match="32,768"):
        Resize(40_000, 10)


def test_1d_edits_concern_the_newest_row():
    world = drawn("o...", "....", "....", rule="W30", wrap=True, generation=1)
    assert picture(Paint([0, 1, 2], [2, 2, 2], 1).apply(world)) == ["o...", "..o.", "...."]
    assert picture(Stamp(HOOK, 1, 3).apply(world)) == ["o...", "o..o", "...."]
    assert picture(Fill(1, (0, 1, 3, 2)).apply(world)) == ["o...", ".oo.", "...."]
    assert picture(Fill(1).apply(world)) == ["oooo", "....", "...."]
    assert picture(Randomise(1, 1).apply(world)) == ["oooo", "....", "...."]


@pytest.mark.parametrize("height", [3, 8, 40])
@pytest.mark.parametrize("generation", [2, 12])
def test_1d_resize_keeps_the_newest_row_living(height, generation):
    world = Paint([0], [20], 1).apply(Fill(0).apply(soup(8, 41, "W90"))).advance(generation)
    later, expected = Resize(41, height).apply(world).advance(1), world.advance(1)
    assert np.array_equal(later.cells[later.living_rows], expected.cells[expected.living_rows])


def test_running_moves():
    assert Advance(3).apply(soup()) == soup().advance(3)
    assert Feed().apply(soup()) == soup().feed()
    with pytest.raises(ValueError, match="cannot run"):
        Compound([Feed()], "Fed")
    with pytest.raises(ValueError, match="negative"):
        Advance(-1)
