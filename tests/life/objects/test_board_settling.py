"""Watchers find the exact cycle in which a run ends."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.board.torus import find_shift, shifted, shifts_to_return
from game.life.objects import board_settling
from game.life.objects.board_settling import SettleWatcher, Settling
from game.life.world import World
from tests.support.objects import forecast

GLIDER = ".o. ..o ooo"
DIEHARD = "......o. oo...... .o...ooo"
RULES = ["B3/S23", "B36/S125", "B2/S", "B2-a/S12", "B2/S/C3", "B2/S345/C4", "B01/S", "W30", "W110", "W184"]


def board(width, height, pictures, rule="B3/S23", **options):
    cells = np.zeros((height, width), np.uint8)
    for (top, left), picture in pictures.items():
        for row, marks in enumerate(picture.split()):
            cells[top + row, left : left + len(marks)] = [mark == "o" for mark in marks]
    return World(cells, rule, **options)


def every_shift(cells):
    return list(itertools.product(range(cells.shape[1]), range(cells.shape[0])))


def by_remembering_everything(world, generations):
    """(first generation, period, full period or None), from a record of every board; None if no repeat."""
    pictures, boards, found = {}, {}, None
    for _ in range(generations):
        cells = world.cells[world.living_rows]
        picture = min(shifted(cells, s).tobytes() for s in (every_shift(cells) if world.wrap else [(0, 0)]))
        if picture in pictures and not found:
            found = pictures[picture], world.generation - pictures[picture]
        if cells.tobytes() in boards:
            return *found, world.generation - boards[cells.tobytes()]
        pictures[picture] = boards[cells.tobytes()] = world.generation
        world = world.advance(1)
    return found and (*found, None)


@st.composite
def small_worlds(draw):
    random = np.random.default_rng(draw(st.integers(0, 9999)))
    cells = random.random(random.integers(1, 8, 2)) < 0.4
    world = World(cells, draw(st.sampled_from(RULES)), draw(st.booleans()))
    return world.advance(draw(st.integers(0, 3)))


def watch(world, strides, watcher=None):
    """Run until the watcher has an answer: that answer, and the generation by then."""
    watcher = watcher or SettleWatcher()
    for stride in itertools.islice(itertools.cycle(strides), 2000):
        if settling := watcher.observe(world):
            return settling, world.generation
        world = world.advance(stride)
    raise AssertionError("the watcher found no cycle")


@settings(max_examples=150)
@given(small_worlds())
def test_a_watcher_finds_exactly_the_cycle_ahead(world):
    settling, expected = forecast(world, 256), by_remembering_everything(world, 100)
    if not expected:
        assert settling is None or settling.generation + settling.period >= world.generation + 100
        return
    assert (settling.generation, settling.period) == expected[:2]
    assert expected[2] in (settling.full_period, None)
    first = world.advance(settling.generation - world.generation)
    second = first.advance(settling.period)
    moved = shifted(first.cells[first.living_rows], settling.shift)
    assert np.array_equal(moved, second.cells[second.living_rows])
    assert settling.died == (first.population == first.advance(1).population == 0)


@given(small_worlds(), st.lists(st.integers(1, 500), min_size=1, max_size=3), st.sampled_from([0, 256]))
def test_a_watcher_agrees_with_a_forecast_however_the_run_is_sampled(world, strides, horizon):
    settling, _ = watch(world, strides, SettleWatcher(horizon))
    assert settling == forecast(world, 10_000)


@pytest.mark.parametrize(
    ("world", "text"),
    [
        (board(60, 60, {(25, 25): DIEHARD}), "Died out at generation 130"),
        (board(5, 5, {}, generation=1234), "Died out at generation 1,234"),
        (board(9, 9, {(3, 3): "oo o."}), "Still since generation 1"),
        (board(30, 30, {(15, 10): "o" * 10}), "Repeating since generation 2 with period 15"),
        (board(4, 4, {}, "B0/S"), "Repeating since generation 0 with period 2"),
        (
            board(30, 20, {(3, 3): GLIDER}, wrap=True),
            "Repeating since generation 0 with period 4, moving 1 right and 1 down; back in place every 240",
        ),
        (
            board(11, 3, {(0, 5): "o"}, "W2", wrap=True),
            "Repeating since generation 0 with period 1, moving 1 left; back in place every 11",
        ),
    ],
)
def test_the_status_line(world, text):
    assert forecast(world, 500).describe() == text


def test_a_glider_between_dead_edges_ends_as_a_block():
    settling = forecast(board(20, 20, {(0, 0): GLIDER}), 500)
    assert (settling.period, settling.shift, settling.died) == (1, (0, 0), False)
    assert settling.generation > 4 * 17


def test_evenly_spaced_gliders_are_back_in_place_when_they_have_changed_places():
    world = board(20, 20, {(0, 0): GLIDER, (10, 10): GLIDER}, wrap=True)
    assert forecast(world, 10) == Settling(0, 4, False, (1, 1), 40)


@pytest.mark.parametrize("strides", [[7], [997, 5003]])
def test_a_watcher_finds_a_glider_circling_past_a_still_life(strides):
    world = board(160, 160, {(0, 0): GLIDER, (20, 100): "oo o."}, wrap=True)
    assert forecast(world, 0) is None
    assert watch(world, strides)[0] == Settling(1, 640, False, (0, 0), 640)


def test_a_slow_run_is_told_where_to_stop_before_it_gets_there():
    settling, now = watch(board(60, 60, {(25, 25): DIEHARD}), [1])
    assert now < settling.generation == 130


def test_a_run_that_has_raced_past_is_told_the_exact_generation():
    settling, now = watch(board(60, 60, {(25, 25): DIEHARD}), [5000], SettleWatcher(horizon=0))
    assert now > settling.generation == 130


def test_a_watcher_rests_once_it_is_far_enough_ahead():
    watcher, world = SettleWatcher(), board(101, 2, {(0, 50): "o"}, "W30", wrap=True)
    for _ in range(3):
        watcher.observe(world)
    assert watcher.caught_up
    assert watcher.settling is None


def test_a_watcher_starts_afresh_on_another_run():
    watcher, blinker = SettleWatcher(), board(9, 9, {(4, 3): "ooo"}, generation=50)
    assert watcher.observe(blinker).period == 2
    assert watcher.observe(blinker.replace(rule="B/S")).died
    assert watcher.observe(board(9, 9, {(4, 3): "oo oo"}, "B/S3")).describe() == "Still since generation 0"


def test_cancelling_does_a_watcher_no_harm():
    def cancel(fraction):
        assert 0 <= fraction <= 1
        raise InterruptedError

    watcher, world = SettleWatcher(), board(60, 60, {(25, 25): DIEHARD})
    with pytest.raises(InterruptedError):
        watcher.observe(world, cancel)
    assert watch(world, [1], watcher)[0].generation == 130


def test_the_work_is_bounded_on_a_large_board(monkeypatch):
    asked = []
    monkeypatch.setattr(board_settling, "evolve", lambda cells, n, *_: asked.append(n) or np.roll(cells, n))
    world = board(4096, 4096, {(0, 0): "o"})
    assert SettleWatcher().observe(world) is None
    assert sum(asked) == 2


def test_a_negative_horizon_is_refused():
    with pytest.raises(ValueError, match="horizon"):
        forecast(board(3, 3, {}), -1)


@settings(max_examples=300)
@given(st.integers(0, 9999), st.booleans(), st.booleans())
def test_shifts_are_found_even_where_every_row_and_column_has_the_same_sum(seed, tiled, related):
    random = np.random.default_rng(seed)
    side = random.integers(1, 6)
    before, other = (np.eye(side, dtype=np.uint8)[random.permutation(side)] for _ in range(2))
    if tiled:
        before, other = np.tile(before, (2, 3)), np.tile(other, (2, 3))
    after = shifted(before if related else other, tuple(random.integers(0, 9, 2)))
    height, width = before.shape
    fits = [s for s in every_shift(before) if np.array_equal(shifted(before, s), after)]
    shift = find_shift(before, after)
    if not fits:
        assert shift is None
        return
    dx, dy = shift
    assert (dx % width, dy % height) in fits
    assert abs(dx) + abs(dy) == min(min(x, width - x) + min(y, height - y) for x, y in fits)
    laps = (k for k in itertools.count(1) if np.array_equal(shifted(before, (k * dx, k * dy)), before))
    assert shifts_to_return(before, shift) == next(laps)
