"""`game.identify`."""

import numpy as np
import pytest

import game
from game.life.objects.apgcode import decode
from game.life.objects.identify import Identity
from game.life.pattern import crop
from game.play import library
from tests.support import plane
from tests.support.objects import (
    BLOCK,
    GLIDER,
    PENTADECATHLON,
    R_PENTOMINO,
    at_random,
    board_of,
    bundled_rows,
    cells_of,
    glider_shuttle,
    in_phase,
    period_of,
    reference_rows,
    turned,
)

KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}


@pytest.mark.parametrize("rows", [bundled_rows, reference_rows])
def test_every_known_object_in_random_phases_and_orientations(rows):
    random = np.random.default_rng(1)
    for row in rows() * 3:
        code = row["apgcode"]
        found = game.identify(np.pad(at_random(code, random), random.integers(0, 9, (2, 2))))
        assert (found.apgcode, found.name) == (code, row["name"])
        assert (found.kind, found.period) == (KINDS[code[1]], period_of(code))
        if "shift_major" in row:
            assert sorted(map(abs, (found.dx, found.dy))) == [
                int(row["shift_minor"]),
                int(row["shift_major"]),
            ]


@pytest.mark.parametrize("orientation", range(8))
@pytest.mark.parametrize("code", [GLIDER, "xq4_6frc", "xq7_7dfxg88gxfd7zw123u2222u321"])
def test_shift_is_signed_as_the_pattern_lies(code, orientation):
    board = np.pad(turned(decode(code), orientation), 9)
    found = game.identify(board)
    assert np.array_equal(game.evolve(board, found.period), np.roll(board, (found.dy, found.dx), (0, 1)))


@pytest.mark.parametrize(
    ("period", "dx", "dy", "speed"),
    [
        (4, -1, 1, "c/4 diagonal"),
        (4, 0, -2, "c/2 orthogonal"),
        (7, 2, 0, "2c/7 orthogonal"),
        (1, 1, 0, "c orthogonal"),
        (12, -2, 4, "(2,1)c/6 oblique"),
        (2, 0, 0, None),
    ],
)
def test_speed(period, dx, dy, speed):
    assert Identity("spaceship", period, dx, dy).speed == speed


def test_period_over_a_thousand():
    cells = glider_shuttle(9)
    first, later = game.identify(cells), game.identify(turned(in_phase(cells, 777), 5))
    assert (first.kind, first.period, first.name) == ("oscillator", 1140, None)
    assert later.apgcode == first.apgcode


@pytest.mark.parametrize(
    ("text", "description"),
    [
        (BLOCK, "Block: still life, 4 cells"),
        (GLIDER, "Glider: spaceship, period 4, c/4 diagonal"),
        ("33y97", "Oscillator, period 2"),
        ("0", "Empty: there are no live cells"),
        ("o!", "Dies at generation 1"),
        ("6bo$2o$bo3b3o!", "Dies at generation 130"),
        ("2o$o!", "Settles at generation 1 into Block (still life, 4 cells)"),
        ("10o!", "Settles at generation 2 into Pentadecathlon (oscillator, period 15)"),
        ("3o$obo$obo!", "Settles at generation 173: oscillator, period 2"),
        (R_PENTOMINO, "Settles at generation 1,103 with 116 cells, including 6 escaping spaceships"),
        ("bo$3bo$2o2b3o!", "Settles at generation 5,206 with 633 cells, including 13 escaping spaceships"),
    ],
)
def test_answers_in_words(text, description):
    assert game.identify(cells_of(text)).describe() == description
    assert game.identify(cells_of(text).T).describe() == description


def test_only_an_object_has_an_apgcode():
    found = game.identify(cells_of("10o!"))
    assert (found.kind, found.period, found.apgcode, found.name) == ("settles", None, None, None)
    assert found.becomes.apgcode == PENTADECATHLON


def test_ships_that_part_are_settled_already():
    found = game.identify(board_of(20, 20, (GLIDER, 0, 10), (turned(decode(GLIDER), 2), 10, 0)))
    assert (found.kind, found.generation, found.escaping) == ("settles", 0, 2)


def test_a_distant_collision_is_waited_for():
    near, far = (board_of(gap + 9, gap + 9, (GLIDER, gap, 0), (BLOCK, 0, gap)) for gap in (10, 1010))
    near, far = game.identify(near), game.identify(far)
    assert near.generation > 20
    assert (far.kind, far.generation) == (near.kind, near.generation + 4000)


def test_soups_end_as_an_independent_plane_says():
    random = np.random.default_rng(2)
    for _ in range(12):
        cells = random.random((7, 7)) < 0.5
        found = game.identify(cells)
        before = plane.run(plane.place(cells), found.generation - 1)
        after = plane.run(before)
        assert len(after) == found.population
        assert plane.split_ash(before) is None
        assert plane.split_ash(after)[1] == found.escaping or found.becomes.kind == "spaceship"


def test_a_gun_has_no_repeat():
    found = game.identify(library.find("gosper-glider-gun").cells, max_generations=3000)
    assert found.describe() == "No repeat within the limit: 536 cells after 3,000 generations"


def test_explosive_growth_is_cut_short():
    found = game.identify(cells_of(R_PENTOMINO), "B12345678/S012345678")
    assert found.kind == "no repeat"
    assert found.generation < 1000


@pytest.mark.parametrize(
    ("rule", "text", "kind", "period"),
    [
        ("B36/S23", BLOCK, "still life", 1),
        ("B2/S", "o$bo!", "oscillator", 2),
        ("B2/S", "b2o$o2bo!", "spaceship", 1),
        ("B2-a/S12", "xq6_15", "spaceship", 6),
    ],
)
def test_other_rules_have_no_names(rule, text, kind, period):
    found = game.identify(cells_of(text), rule=rule)
    assert (found.kind, found.period, found.name) == (kind, period, None)


def test_b0_agrees_with_a_torus():
    random, repeats = np.random.default_rng(3), 0
    for _ in range(40):
        board = np.pad(random.random((3, 3)) < 0.5, 30)
        found = game.identify(board, "B026/S1", max_generations=200)
        if found.becomes and found.generation < 20:
            settled = game.evolve(board, found.generation, "B026/S1", wrap=True)
            later = game.evolve(settled, found.becomes.period, "B026/S1", wrap=True)
            assert settled.sum() == found.population
            assert np.array_equal(crop(settled)[0], crop(later)[0])
            repeats += 1
    assert repeats


@pytest.mark.parametrize(("rule", "cause"), [("WireWorld", "has 4 states"), ("W30", "one-dimensional")])
def test_refused_rules(rule, cause):
    with pytest.raises(ValueError, match=cause):
        game.identify(decode(BLOCK), rule)


def test_b0_with_s8_fills_the_plane():
    found = game.identify(decode(BLOCK), "B03/S238")
    assert (found.kind, found.generation, found.apgcode) == ("fills", 1, None)
    assert "B0 and S8" in found.describe()


def test_any_array_is_accepted_and_left_alone():
    cells = np.kron(decode(GLIDER), np.ones((2, 2), np.int64))[::2, ::2]
    cells.flags.writeable = False
    assert game.identify(cells).name == game.identify(cells.astype(bool).tolist()).name == "Glider"
    with pytest.raises(ValueError, match="only states 0 and 1"):
        game.identify(cells * 2)


def test_progress_can_cancel():
    fractions = []

    def progress(fraction):
        fractions.append(fraction)
        if len(fractions) == 5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        game.identify(cells_of(R_PENTOMINO), progress=progress)
    assert 0 < fractions[0] <= fractions[-1] < 1
