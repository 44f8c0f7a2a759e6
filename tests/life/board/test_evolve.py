"""Every way of running a board gives the cells and stats of the plain reference, and the cells of Golly."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.life.compiling.loading import forced
from game.life.pattern import Pattern, crop
from game.life.rules import LIFE, LineRule, hensel, parse_rule
from game.life.steppers import line_stepper, packed, threads
from game.life.steppers.ages import MAX_AGE
from tests.support import golly, reference
from tests.support.boards import (
    FAMILIES,
    HEIGHTS,
    PLANE_FAMILIES,
    SEEDS,
    WIDTHS,
    drawn,
    random_cells,
    random_rule,
)
from tests.support.programs import need

GLIDER = drawn(".o. ..o ooo")
both_edges = pytest.mark.parametrize("wrap", [False, True], ids=["dead", "wrap"])


def assert_matches(world, expected):
    assert np.array_equal(world.cells, expected.cells)
    assert np.array_equal(world.ages, expected.ages)
    assert (world.births, world.deaths) == (expected.births, expected.deaths)
    ages = expected.ages[world.living_rows][expected.cells[world.living_rows] != 0]
    assert world.population == ages.size
    assert world.mean_age == pytest.approx(ages.mean() if ages.size else 0)


def assert_runs_right(cells, n, rule, wrap):
    expected = reference.run(cells, n, rule, wrap)
    assert np.array_equal(game.evolve(cells, n, rule, wrap), expected.cells)
    assert_matches(game.World(cells, rule, wrap).advance(n), expected)


@pytest.fixture
def small_bands(monkeypatch):
    """Treat small boards as huge ones are treated: cut into bands, shared between four threads."""
    for name in ("BAND_BYTES", "SHARED_VECTORS", "SHARED_CELLS"):
        monkeypatch.setattr(packed, name, 1)
    for module in (packed, threads):
        monkeypatch.setattr(module, "cores", lambda: 4)


@pytest.mark.parametrize("family", FAMILIES)
@given(height=HEIGHTS, width=WIDTHS, wrap=st.booleans(), n=st.integers(0, 24), seed=SEEDS)
def test_soups_match_the_reference(family, height, width, wrap, n, seed):
    rule = random_rule(family, seed)
    assert_runs_right(random_cells(height, width, rule, seed), n, rule, wrap)


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=25)
@given(height=HEIGHTS, width=WIDTHS, wrap=st.booleans(), first=st.integers(0, 40), seed=SEEDS)
def test_one_run_equals_two_runs_and_single_steps(family, height, width, wrap, first, seed):
    rule = random_rule(family, seed)
    start = stepped = game.World(random_cells(height, width, rule, seed, patches=seed % 3), rule, wrap)
    for _ in range(40):
        stepped = stepped.advance(1)
    assert start.advance(40) == stepped == start.advance(first).advance(40 - first)


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=30)
@given(height=HEIGHTS, width=WIDTHS, wrap=st.booleans(), n=st.integers(1, 24), seed=SEEDS)
def test_numpy_gives_what_the_kernels_give(family, height, width, wrap, n, seed):
    rule = random_rule(family, seed)
    cells = random_cells(height, width, rule, seed)
    near_the_cap = MAX_AGE - np.random.default_rng(seed).integers(30, size=cells.shape)
    start = game.World(cells, rule, wrap).replace(ages=near_the_cap * (cells != 0))

    def results():
        worlds = [start.advance(n), start.advance(n).advance(2), *([start.feed()] if rule.can_feed else [])]
        return worlds, [world.mean_age for world in worlds], game.evolve(cells, n, rule, wrap).tobytes()

    with forced("numpy"):
        plain = results()
    assert plain == results()


@pytest.mark.parametrize("rule", ["B24/S35H", "B13/S024V"])
def test_counting_six_or_four_neighbours_takes_the_same_kernels_as_counting_eight(rule):
    assert parse_rule(rule).stepper.kernels is parse_rule("HighLife").stepper.kernels


def test_numpy_takes_the_last_of_256_states_to_dead():
    with forced("numpy"):
        assert game.evolve([[255, 254, 1, 0]], 1, "B1/S/C256").tolist() == [[0, 255, 2, 1]]


@both_edges
@pytest.mark.parametrize("family", PLANE_FAMILIES)
def test_bands_and_threads_match_the_reference(small_bands, family, wrap):
    rule = random_rule(family, 7)
    assert_runs_right(random_cells(403, 43, rule, 7), 75, rule, wrap)


@both_edges
@pytest.mark.parametrize(
    "rule", ["Life", "HighLife", "Star Wars", "Brian's Brain", "tlife", "B0124/S025", "B3/S23/C9"]
)
@pytest.mark.parametrize(("height", "width"), [(257, 512), (400, 550), (513, 257)])
def test_sleeping_tiles_wake_when_they_should(small_bands, rule, wrap, height, width):
    cells = random_cells(height, width, parse_rule(rule), height, patches=8)
    start = stepped = game.World(cells, rule, wrap)
    for _ in range(150):  # a single step starts with every tile awake
        stepped = stepped.advance(1)
    assert start.advance(150) == stepped
    assert np.array_equal(game.evolve(cells, 150, rule, wrap), stepped.cells)


@pytest.mark.parametrize(("down", "right"), [(1, 1), (1, -1), (-1, 1), (-1, -1)])
@pytest.mark.parametrize("width", [1024, 1031])
def test_a_glider_crosses_tiles_and_their_corners_round_a_torus(down, right, width):
    for offset in range(-4, 5):
        cells = np.zeros((192, width), np.uint8)
        cells[62:65, 510 + offset : 513 + offset] = GLIDER[::down, ::right]
        moved = np.roll(cells, (1100 * down, 1100 * right), axis=(0, 1))
        assert np.array_equal(game.evolve(cells, 4400, wrap=True), moved)


@both_edges
def test_a_large_board_runs_as_its_single_steps_do(wrap):
    start = stepped = game.World(random_cells(1501, 1403, LIFE, 3), wrap=wrap)
    for _ in range(200):
        stepped = stepped.advance(1)
    assert start.advance(200) == stepped
    assert np.array_equal(game.evolve(start.cells, 200, wrap=wrap), stepped.cells)


@pytest.mark.parametrize("column", [16_384 - 520, 32_768 - 520])
def test_the_widest_board_wakes_tiles_that_share_a_bit(column):
    cells = np.zeros((40, 32_768), np.uint8)
    cells[:3, column : column + 3] = GLIDER
    assert np.array_equal(game.evolve(cells, 2400, wrap=True), np.roll(cells, (600, 600), axis=(0, 1)))


@both_edges
def test_every_1d_rule(wrap):
    for number in range(256):
        assert_runs_right(random_cells(4, 37, LIFE, number), 6, LineRule(number), wrap)


def test_a_long_1d_run_is_the_same_in_slices(monkeypatch):
    monkeypatch.setattr(line_stepper, "LINE_CELLS", 64 * 7)
    assert_runs_right(random_cells(20, 61, LIFE, 1), 500, "W110", True)


def test_rule_30_grows_from_row_0():
    start = drawn("...o... ....... ....... .......")
    assert np.array_equal(game.evolve(start, 2, "W30"), drawn("...o... ..ooo.. .oo..o. ......."))
    assert np.array_equal(game.evolve(start, 4, "W30"), drawn("..ooo.. .oo..o. oo.oooo o..o..."))


def test_dead_edges_leave_a_corner_3_neighbours_and_an_edge_5():
    full = np.ones((3, 3))
    assert np.array_equal(game.evolve(full, 1, "B/S3"), drawn("o.o ... o.o"))
    assert np.array_equal(game.evolve(full, 1, "B/S5"), drawn(".o. o.o .o."))


def test_a_tiny_torus_counts_a_neighbour_each_time_it_touches():
    assert game.evolve([[1]], 1, "B/S8", wrap=True).tolist() == [[1]]
    assert game.evolve([[1, 0]], 1, "B6/S2", wrap=True).tolist() == [[1, 1]]


def test_b0_lights_an_empty_board():
    assert game.evolve(np.zeros((70, 600)), 1, "B0/S").all()
    assert not game.evolve(np.zeros((70, 600)), 2, "B0/S").any()


def test_a_settled_board_takes_no_time_however_long_the_run():
    blinker = drawn("... ooo ...")
    assert np.array_equal(game.evolve(blinker, 10**30), blinker)
    assert np.array_equal(game.evolve(blinker, 10**30 + 1), blinker.T)
    block = game.World(np.ones((2, 2)))
    assert block.advance(10**9).mean_age == 10**9
    assert block.advance(10**30).generation == 10**30
    assert block.advance(10**30).mean_age == MAX_AGE


def test_the_r_pentomino_settles_at_116_cells():
    world = game.World.from_pattern(Pattern(drawn(".oo oo. .o.")), margin=300).advance(1103)
    assert world.population == 116 == 5 + world.births - world.deaths


def test_the_acorn_settles_at_633_cells():
    cells = np.pad(drawn(".o..... ...o... oo..ooo"), 1400)
    assert np.count_nonzero(game.evolve(cells, 5206)) == 633


@both_edges
@pytest.mark.parametrize("family", PLANE_FAMILIES)
def test_random_rules_match_golly(family, wrap):
    need("bgolly")
    for seed, (height, width) in enumerate([(15, 15), (37, 71), (67, 33), (9, 515), (45, 47), (21, 29)]):
        rule = random_rule(family, seed + 10 * wrap, birth_on_nothing=False)  # Golly only imitates B0
        cells = random_cells(height, width, rule, seed)
        ours = crop(game.evolve(cells, 15, rule, wrap))[0]
        assert np.array_equal(ours, golly.run_board(cells, 15, rule, wrap)), rule


def test_each_hensel_letter_means_what_it_does_in_golly():
    need("bgolly")
    cells = np.hstack([np.pad((bits >> np.arange(9) & 1).reshape(3, 3), 1) for bits in range(512)])
    for count, letter in hensel.NEIGHBOURHOODS:
        rule = f"B/S{count}{letter}"
        assert np.array_equal(crop(game.evolve(cells, 1, rule))[0], golly.run_board(cells, 1, rule)), rule


@pytest.mark.parametrize(
    "disguise",
    [
        lambda cells: cells.astype(bool),
        lambda cells: cells.astype(np.int8),
        lambda cells: cells.astype(">i4"),
        lambda cells: cells.astype(np.uint64),
        lambda cells: cells.astype(float),
        lambda cells: cells.tolist(),
        np.asfortranarray,
        lambda cells: np.repeat(cells, 2, axis=1)[:, ::2],
        lambda cells: cells[::-1].copy()[::-1],
        lambda cells: np.broadcast_to(cells, cells.shape),  # read-only
        lambda cells: cells,
    ],
)
def test_any_array_of_states_is_accepted_and_left_alone(disguise):
    cells = random_cells(9, 11, LIFE, 5)
    given_cells = disguise(cells.copy())
    for n in (0, 3):
        result = game.evolve(given_cells, n)
        assert result.dtype == np.uint8
        assert np.array_equal(result, reference.run(cells, n).cells)
        result[:] = 1  # it is the caller's own
    assert game.World(given_cells) == game.World(cells)
    assert np.array_equal(given_cells, cells)


def test_an_empty_pattern_stays_empty():
    assert game.evolve(np.zeros((0, 0), np.uint8), 5).shape == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((GLIDER, -1), ValueError, "generations must be 0 or more, not -1"),
        ((GLIDER, 1.5), TypeError, "generations must be a whole number, not 1.5"),
        ((GLIDER, "3"), TypeError, "whole number, not '3'"),
        ((GLIDER, 1, "Life", "dead"), TypeError, "wrap must be True or False, not 'dead'"),
        ((GLIDER, 1, 23), ValueError, "a rule is text"),
        (([[0, 2]], 1), ValueError, r"cells\[0, 1\] is 2, but B3/S23 has only states 0 and 1"),
        (([[0], [256]], 1, "B2/S/C256"), ValueError, r"cells\[1, 0\] is 256, .* 0 to 255"),
        ((np.array([[-1]], np.int8), 1, "B2/S/C256"), ValueError, "is -1"),
        (([[0.5]], 1), ValueError, "is 0.5"),
        (([[np.nan]], 1), ValueError, "is nan"),
        ((np.zeros((2, 2, 2)), 1), ValueError, "2-D array.*not 3-D"),
        (([0, 1], 1), ValueError, "not 1-D"),
        (([[0, 1], [1]], 1), ValueError, "rows of equal length"),
        (([["o"]], 1), ValueError, "whole numbers or booleans"),
        ((np.broadcast_to(0, (9000, 9000)), 1), ValueError, "67,108,864 cells"),
        ((np.broadcast_to(0, (1, 32_769)), 1), ValueError, "no side may be over 32,768"),
    ],
)
def test_bad_arguments_are_refused_clearly(arguments, error, message):
    with pytest.raises(error, match=message):
        game.evolve(*arguments)
