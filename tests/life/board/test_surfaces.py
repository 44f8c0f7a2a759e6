"""Klein bottles, cross-surfaces, spheres, shifted tori and tubes."""

import numpy as np
import pytest

import game
from game import World
from game.formats.topology import split_topology
from game.life.explain import explain
from game.life.pattern import Board, crop
from game.life.steppers import surface_steppers
from game.life.surface import Surface
from game.life.universe import Edges
from game.play.session.snapshot import Snapshot
from tests.support import golly
from tests.support.programs import need
from tests.support.random_rules import FAMILIES, random_rule

SUFFIXES = [
    *(":T14+3,10", ":T14,10-2", ":K14*,10", ":K14,10*", ":K14*+1,10", ":K14,10*+1", ":C14,10", ":S12"),
    *(":T0,10", ":T14,0", ":P0,10", ":P14,0"),
]
SHIP = "x = 5, y = 4, rule = B3/S23:T0,10\nbo2bo$o$o3bo$4o!"


def soup_file(folder, suffix, rule, chance):
    cells = chance.integers(rule.states, size=(12, 12) if "S" in suffix else (10, 14))
    return golly.write_board(folder / "soup.rle", cells, rule, suffix)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_random_rules_match_golly_and_it_runs_what_we_save(suffix, tmp_path):
    need("bgolly")
    chance = np.random.default_rng(SUFFIXES.index(suffix))
    for family in FAMILIES:
        rule = random_rule(chance, family, int(chance.choice([2, 4])))
        path = soup_file(tmp_path, suffix, rule, chance)
        world = World.from_pattern(game.load(path))
        expected = golly.run_file(path, 70, rule)
        assert np.array_equal(crop(world.advance(70).cells)[0], expected), rule
        if not family.startswith("MAP"):
            game.save(world.advance(30), path)
            assert np.array_equal(golly.run_file(path, 70, rule), expected), rule


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_surface_outlasts_edits_packing_and_saving(suffix, tmp_path):
    chance = np.random.default_rng(1)
    path = soup_file(tmp_path, suffix, game.World([[0]]).rule, chance)
    start = World.from_pattern(game.load(path))
    assert (start.wrap, start.edges) == (False, Edges.JOINED)
    for row, column in np.ndindex(12, 12):
        if start.extent.holds((row, column)) and not start.surface.endless:
            why = explain(start, row, column)
            assert why.next_state == start.advance().cells[row, column]
            assert why.live_neighbours == sum(start.cells[cell] for cell in why.neighbours)
    world = (
        start.advance(5).paint(np.array([0]), np.array([0]), 1).feed().with_rule(start.rule.toggled("B", 6))
    )
    assert world.surface == start.surface
    assert (
        Snapshot.from_bytes(Snapshot.of(world).to_bytes()).restore() == world != world.with_edges(Edges.DEAD)
    )
    game.save(world, path)
    assert f"rule = B36/S23{suffix}\n" in path.read_text()


@pytest.mark.parametrize("rule", ["Life", "Star Wars"])
def test_a_joined_board_keeps_the_stats_that_a_torus_does(rule):
    cells = np.random.default_rng(4).random((10, 14)) < 0.4
    lapped = Surface("T", 1, 14)  # shifted by a whole lap
    assert World(cells, rule, lapped).advance(40).replace(wrap=True) == World(cells, rule, True).advance(40)


def test_a_tube_grows_alike_however_the_run_is_cut():
    start = world = World.from_pattern(game.parse(SHIP))
    for _ in range(300):
        world = world.advance()
    assert world == start.advance(300)
    assert (world.population, world.height) == (9, 10)
    assert world.width > start.width


def test_a_tube_that_cannot_grow_says_so(monkeypatch):
    monkeypatch.setattr(surface_steppers, "MAX_SIDE", 500)
    with pytest.raises(ValueError, match="cannot grow past 500 cells"):
        World.from_pattern(game.parse(SHIP)).advance(10**12)


@pytest.mark.parametrize("suffix", [":T30+0,20", ":t30,20-20", ":T30+30,20"])
def test_a_shift_of_whole_laps_is_a_plain_torus(suffix):
    assert split_topology("Life" + suffix) == ("Life", Board(30, 20, True))


@pytest.mark.parametrize(
    ("suffix", "fault"),
    [
        (":K0*,20", "endless"),
        (":T30*,20", "Klein"),
        (":K30*,20+1", "twisted"),
        (":C9+1,9", "shift"),
        (":Q9", "such as"),
    ],
)
def test_an_impossible_board_is_told_its_fault(suffix, fault):
    with pytest.raises(ValueError, match=fault):
        split_topology("Life" + suffix)
