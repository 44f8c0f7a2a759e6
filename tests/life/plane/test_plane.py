"""The plane's own promises: known answers, huge numbers, views, conversions and refusals."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.common.errors import InputError
from game.common.geometry import Area
from game.life.plane.edges import with_edges
from game.life.plane.packed_plane import PackedPlane
from game.life.plane.plane import Plane
from game.life.rules import RuleError, parse_rule
from game.life.universe import Edges
from game.life.world import World
from tests.support.boards import drawn

ACORN, GLIDER = drawn(".o..... ...o... oo..ooo"), drawn(".o. ..o ooo")
RULES = ["B3/S23", "B2/S345/C5"]


def scattered(rule, top=-70, left=-45):
    rng, rule = np.random.default_rng(3), parse_rule(rule)
    cells = rng.integers(rule.states, size=(150, 130)) * (
        rng.random((150, 130)) < np.linspace(0, 1, 130) ** 4
    )
    return Plane(cells, rule, top=top, left=left)


def test_the_acorn_settles_with_every_stat_kept():
    stepped, leapt = Plane(ACORN).advance(5206), Plane(ACORN).leap(5206)
    assert stepped.population == leapt.population == 7 + stepped.births - stepped.deaths == 633
    assert stepped.bounds == leapt.bounds
    assert (leapt.births, leapt.deaths, leapt.mean_age, leapt.advance().births) == (None,) * 4


@pytest.mark.parametrize("n", [4 * 10**9, 4 * 10**30, 4 * 3**400])
def test_a_glider_is_exact_past_64_bits(n):
    later = Plane(GLIDER).advance(n)
    assert (later.generation, later.population, later.bounds) == (n, 5, (n // 4, n // 4, 3, 3))
    assert np.array_equal(later.window(*later.bounds), GLIDER)
    assert np.array_equal(later.advance(4).window(*later.bounds.moved(1, 1)), GLIDER)


def test_a_huge_area_is_filled_and_cut_without_being_expanded():
    side = 10**25 + 3
    full = Plane(GLIDER).fill(Area(-7, -(10**24), side, side), 1)
    assert (full.population, full.bounds) == (side**2, (-7, -(10**24), side, side))
    assert full.fill(Area(5, 5, 10**20, 11), 0).population == side**2 - 11 * 10**20
    assert full.population_in(Area(-9, 0, 5, 10**22)) == 3 * 10**22
    assert full.advance().population == 4 + 4 * (side - 2)  # the corners, and a line beside each side
    assert full.cut_off_by(30, 20) == side**2 - 600
    with pytest.raises(InputError, match="at most"):
        full.window(*full.bounds)
    with pytest.raises(InputError, match="too large"):
        full.with_edges(Edges.DEAD)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("block", [1, 2, 3, 4, 8, 12, 16, 32, 256])
def test_zoomed_views_match_the_cells(rule, block):
    plane, area = scattered(rule), Area(-40 * block // 4 // block * block, -7 * block, 17 * block, 11 * block)
    squares = plane.window(*area).reshape(17, block, 11, block)
    shades = np.ceil(255 * np.sqrt((squares != 0).mean(axis=(1, 3))))
    assert np.array_equal(plane.zoomed_window(*area, block), squares.max(axis=(1, 3)))
    density = plane.density_window(*area, block)
    assert np.array_equal(density != 0, shades != 0)
    assert np.abs(density - shades).max() <= (0 if block.bit_count() == 1 else 1)


@pytest.mark.parametrize("block", [2**40, 10**12, 2**700])
def test_a_lone_cell_shows_at_any_zoom(block):
    shades = Plane([[1]], top=5, left=-5).density_window(-2 * block, -2 * block, 4 * block, 4 * block, block)
    assert shades.sum() == 1
    assert shades[2, 1] or block.bit_count() > 1


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("top", [-70, 10**22])
def test_nodes_runs_and_cells_give_the_plane_back(rule, top):
    plane = scattered(rule, top)
    for side in (1, 2, 8, 16):
        assert Plane.from_nodes(*plane.nodes(side), rule) == plane
    assert Plane.from_runs(*map(np.concatenate, zip(*plane.runs(), strict=True)), rule) == plane
    rows, columns, states = plane.live_cells()
    cells = plane.window(top, -45, 150, 130)
    assert np.array_equal([rows - top, columns + 45], np.nonzero(cells))
    assert np.array_equal(states, cells[cells != 0])


def test_a_root_may_be_a_leaf():
    plane = Plane.from_nodes(np.array([np.zeros((4, 4)), np.pad(GLIDER, (0, 1))], np.uint8), [])
    assert plane == Plane(GLIDER, top=-2, left=-2)


def test_an_empty_plane_does_everything():
    empty = Plane([[1]]).leap(5).advance(10**40)
    assert (empty.population, empty.bounds, list(empty.runs())) == (0, None, [])
    assert not empty.density_window(0, 0, 64, 64, 8).any()
    assert Plane.from_nodes(*empty.nodes(8)) == empty.restart()
    assert Plane.unpack(PackedPlane.from_bytes(empty.pack().to_bytes())) == empty
    assert empty.write(GLIDER, 3, 3).advance(4).bounds == (4, 4, 3, 3)
    assert empty.with_edges(Edges.WRAP).population == len(empty.live_cells()[0]) == 0


def test_edges_come_and_go_without_moving_a_cell():
    world = World(np.pad(ACORN, 20), wrap=True).advance(9)
    plane = with_edges(world, Edges.NONE)
    assert with_edges(plane.advance(3), Edges.WRAP) == world.advance(3)
    grown = plane.advance(500)
    board = with_edges(grown, Edges.DEAD)
    assert board.population == grown.population
    assert board.bounds.moved(*grown.board_area.corner) == grown.bounds
    assert grown.resize(30, 20).population == grown.population - grown.cut_off_by(30, 20)


def test_a_rule_with_fewer_states_kills_the_others():
    plane = scattered("B2/S345/C5")
    for each in (plane, plane.leap(1)):
        cells = each.window(-80, -80, 200, 200)
        assert np.array_equal(each.with_rule(parse_rule("B3/S23")).window(-80, -80, 200, 200), cells == 1)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [("W30", "1D"), ("B03/S23", "empty space"), ("R5,C0,M1,S34..58,B34..45,NM", "beyond the nearest")],
)
def test_a_rule_that_needs_edges_says_why(rule, reason):
    with pytest.raises(RuleError, match=reason):
        Plane(GLIDER, rule)


@pytest.mark.parametrize(("form", "run"), [("tiles", Plane.step), ("tree", Plane.leap)])
def test_version_1_opens(form, run):
    data = (Path(__file__).parents[2] / "samples" / f"plane-{form}-v1.bin").read_bytes()
    assert Plane.unpack(PackedPlane.from_bytes(data)) == run(Plane(ACORN), 100)


def test_edits_of_nothing_change_nothing():
    none = np.zeros(0, np.int64)
    for plane in (Plane(ACORN).step(9), Plane(ACORN).leap(9)):
        assert plane.paint(none, none, 1) == plane.write(np.zeros((3, 3), np.uint8), 0, 0) == plane
        assert plane.fill(Area(0, 0, 0, 5), 1) == plane.fill(Area(10**30, 0, 5, 5), 0) == plane
        assert plane.population_in(Area(0, 0, 0, 0)) == 0


def test_damaged_bytes_are_refused():
    data = Plane(ACORN).advance(30).pack().to_bytes()
    for damaged in (b"", data[:-3], data + b"x", data[:20] + b"\0" + data[21:], b"\x09" + data[1:]):
        with pytest.raises(InputError):
            PackedPlane.from_bytes(damaged)


def test_small_work_needs_no_numba():
    program = (
        "import sys; from game.life.plane.plane import Plane\n"
        f"plane = Plane({ACORN.tolist()})\n"
        "for _ in range(50): plane = plane.advance()\n"
        "plane.density_window(0, 0, 64, 64, 4), plane.pack().to_bytes()\n"
        "print(plane.population, 'numba' in sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == [str(World(np.pad(ACORN, 60)).advance(50).population), "False"]
