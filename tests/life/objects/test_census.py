"""`game.census` and `find_objects`."""

from collections import Counter

import numpy as np
import pytest

import game
from game.life.objects.apgcode import decode
from game.life.objects.census import QUICK, find_objects
from game.life.rules import parse_rule
from game.play import library
from tests.support.objects import (
    BEEHIVE,
    BLINKER,
    BLOCK,
    BOAT,
    EATER,
    GLIDER,
    HWSS,
    LWSS,
    PENTADECATHLON,
    PULSAR,
    R_PENTOMINO,
    assemble,
    at_random,
    board_of,
    bundled_rows,
    cells_of,
    counts_of,
    glider_shuttle,
    in_phase,
    period_of,
    reference_rows,
    turned,
)

SHUTTLE = "xp30_w33z8kqrqk8zzzw33"
ECOLOGIST = "xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5"
every_table = pytest.mark.parametrize("rows", [bundled_rows, reference_rows])


def redrawn(found, shape):
    """How many of the things found cover each cell."""
    return sum(board_of(*shape, (item.cells, item.top, item.left)).astype(int) for item in found)


@every_table
def test_every_known_object_against_the_walls_and_across_a_corner(rows):
    random = np.random.default_rng(1)
    for row in rows():
        cells = at_random(row["apgcode"], random)
        height, width = cells.shape
        torus = board_of(height + 30, width + 30, (cells, -random.integers(height), -random.integers(width)))
        assert game.census(cells) == game.census(torus, wrap=True) == counts_of(row), row["name"]


@every_table
@pytest.mark.parametrize("wrap", [False, True])
def test_assembled_boards_are_counted_exactly(rows, wrap):
    random = np.random.default_rng(2 + wrap)
    for _ in range(2):
        board, counts = assemble(rows(), 200, 120, 2, random)
        assert counts.total() > 40
        assert game.census(np.roll(board, 77 * wrap, (0, 1)), wrap=wrap) == counts


@pytest.mark.parametrize(
    "code", [PULSAR, PENTADECATHLON, "xp2_318c", "xs6_39c", LWSS, HWSS, SHUTTLE, ECOLOGIST]
)
def test_separate_pieces_are_one_object_in_every_phase(code):
    for phase in range(period_of(code)):
        assert game.census(np.pad(in_phase(decode(code), phase), 5)) == {code: 1}


@pytest.mark.parametrize("phase", [0, 333, 700])
def test_a_long_glider_shuttle_is_one_oscillator(phase):
    cells = glider_shuttle(8)
    code = game.identify(cells).apgcode
    assert code.startswith("xp1020_")
    assert game.census(in_phase(cells, phase)) == {code: 1}


def test_close_neighbours_are_separate_exactly_when_they_ignore_each_other():
    random, verdicts = np.random.default_rng(4), Counter()
    codes = [BLOCK, BOAT, BEEHIVE, EATER, BLINKER, "xp2_318c", "xp2_7e", "xp8_gk2gb3z11", GLIDER, LWSS, HWSS]
    for _ in range(500):
        pair = random.choice(codes, 2).tolist()
        first, second = (
            board_of(60, 60, (at_random(code, random), *random.integers(22, 31, 2))) for code in pair
        )
        halo = sum(np.roll(first, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1))
        if (halo * second).any():
            continue
        ignoring = np.array_equal(
            game.evolve(first | second, 24), game.evolve(first, 24) | game.evolve(second, 24)
        )
        whole = game.identify(first | second, max_generations=24).apgcode or "unsettled"
        assert game.census(first | second) in ([Counter(pair)] if ignoring else [Counter(pair), {whole: 1}])
        verdicts[ignoring] += 1
    assert min(verdicts[True], verdicts[False]) > 40


def test_a_close_convoy_is_its_ships():
    board = board_of(30, 20, (turned(decode(HWSS), 4), 0, 0), (turned(decode(HWSS), 4), 0, 7))
    assert game.identify(board).kind == "spaceship"
    for phase in range(4):
        assert game.census(in_phase(board, phase)) == {HWSS: 2}


def test_a_still_life_that_has_no_split_in_two():
    cells = cells_of("6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!")
    counts = game.census(cells)
    assert game.identify(cells).kind == "still life"
    assert counts == {"xs6_bd": 2, "xs8_32qk": 2, BLOCK: 1}
    assert all(game.census(turned(cells, turn)) == counts for turn in range(8))


@pytest.mark.parametrize("target", [BLOCK, PULSAR, PENTADECATHLON, SHUTTLE, HWSS])
def test_objects_about_to_collide_are_still_themselves(target):
    random, collisions = np.random.default_rng(5), 0
    while collisions < 8:
        alone = board_of(90, 90, (at_random(target, random), 30, 30))
        glider = board_of(90, 90, (at_random(GLIDER, random), *random.integers(24, 60, 2)))
        apart = [
            np.array_equal(game.evolve(alone | glider, n), game.evolve(alone, n) + game.evolve(glider, n))
            for n in (0, 1, 2, 3, 8)
        ]
        if all(apart[:-1]) and not apart[-1]:
            assert game.census(alone | glider) == {target: 1, GLIDER: 1}
            collisions += 1


def test_a_glider_counts_right_up_to_a_dead_wall():
    assert game.census(board_of(9, 9, (GLIDER, 0, 6))) == {GLIDER: 1}


def test_what_only_a_wall_holds_up_is_unsettled():
    board = board_of(20, 20, ("4o$o2bo!", 0, 3), (BLOCK, 0, 12))
    assert np.array_equal(game.evolve(board, 1), board)
    assert game.census(board) == {"unsettled": 1, BLOCK: 1}


def test_a_stripe_around_a_torus_is_unsettled():
    assert game.census(board_of(9, 3, ("3o!", 4, 0)), wrap=True) == {"unsettled": 1}


def test_an_object_wider_inside_than_the_room_around_it():
    cells = decode(SHUTTLE)
    board = board_of(len(cells) + 3, 20, (cells, 9, 0))
    assert game.census(board, wrap=True) == {SHUTTLE: 1}


def test_turmoil_is_counted_by_region_and_spares_distant_objects():
    board = board_of(200, 200, (R_PENTOMINO, 30, 30), (R_PENTOMINO, 150, 150), (BLOCK, 30, 55))
    assert game.census(board) == {"unsettled": 2, BLOCK: 1}


def test_what_is_named_in_a_soup_outlasts_the_turmoil_beside_it():
    board = game.evolve(np.random.default_rng(6).random((128, 128)) < 0.4, 60)
    later = game.evolve(board, 8)
    still = [item for item in find_objects(board, effort=QUICK) if item.kind == "still life"]
    assert len(still) > 5
    assert (later[redrawn(still, board.shape) > 0]).all()


@pytest.mark.parametrize("generation", range(120, 150))
def test_a_gun_is_unsettled_blocks_and_all_but_its_gliders_are_named(generation):
    counts = game.census(game.evolve(np.pad(library.find("gosper-glider-gun").cells, 50), generation))
    assert counts.keys() == {"unsettled", GLIDER}
    assert counts["unsettled"] == 1
    assert counts[GLIDER] in (4, 5)


def test_the_ash_of_the_r_pentomino():
    ash = game.evolve(np.pad(cells_of(R_PENTOMINO), 280), 1103)
    assert game.census(ash) == {
        BLOCK: 8,
        GLIDER: 6,
        BLINKER: 4,
        BEEHIVE: 4,
        BOAT: 1,
        "xs6_356": 1,
        "xs7_2596": 1,
    }


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "B2-a/S12", "B3678/S34678", "B2/S", "B1/S1", "B/S012345678"]
)
def test_every_cell_is_in_one_item_and_every_object_is_what_it_is_called(rule, wrap):
    random = np.random.default_rng(7)
    for shape in [(1, 1), (2, 9), (5, 4), (40, 70)]:
        board = game.evolve(random.random(shape) < 0.3, 40, rule, wrap)
        found = find_objects(board, rule, wrap, effort=QUICK)
        assert (redrawn(found, shape) == board).all()
        for item in found:
            if item.apgcode != "unsettled":
                alone = game.identify(item.cells, rule)
                assert (item.apgcode, item.name, item.kind) == (alone.apgcode, alone.name, alone.kind)
                assert (item.period, item.dx, item.dy) == (alone.period, alone.dx, alone.dy)


def test_places_across_a_corner():
    found = find_objects(board_of(40, 50, (GLIDER, -1, -2), (R_PENTOMINO, 20, -1)), wrap=True)
    assert [(item.name, item.top, item.left, item.cells.shape) for item in found] == [
        ("Glider", 39, 48, (3, 3)),
        (None, 20, 49, (3, 3)),
    ]


def test_one_cache_serves_every_rule():
    cache, board = {}, board_of(9, 9, (BLOCK, 2, 2))
    names = [find_objects(board, rule, cache=cache)[0].name for rule in ("B3/S23", "B36/S23", "B3/S23")]
    assert names == ["Block", None, "Block"]


def test_a_short_look_does_not_see_a_long_period():
    kinds = {item.name for item in find_objects(glider_shuttle(3), max_period=30)}
    assert kinds == {"Pentadecathlon", "Glider"}


@pytest.mark.parametrize("shape", [(0, 0), (5, 0), (9, 9)])
def test_an_empty_board(shape):
    assert game.census(np.zeros(shape, bool)) == Counter()


@pytest.mark.parametrize(
    ("rule", "cause"), [("WireWorld", "4 states"), ("W30", "one-dim"), ("B03/S23", "has B0")]
)
def test_refused_rules(rule, cause):
    assert not parse_rule(rule).has_objects
    with pytest.raises(ValueError, match=cause):
        game.census(decode(BLOCK), rule)


def test_progress_can_cancel():
    def progress(fraction):
        if fraction > 0.01:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        game.census(np.random.default_rng(8).random((200, 200)) < 0.4, progress=progress)
