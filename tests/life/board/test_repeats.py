"""A board that repeats skips whole periods, and ends just as if it had run through them."""

import numpy as np
import pytest

from game import World, evolve
from game.life.board.repeats import RepeatFinder
from game.life.steppers.ages import MAX_AGE
from game.life.surface import Surface
from game.play.sandbox import welcome_world
from game.play.session.snapshot import Snapshot
from tests.support.boards import drawn


def board(picture, height, width):
    cells = drawn(picture)
    return np.pad(cells, ((1, height - len(cells) - 1), (1, width - cells.shape[1] - 1)))


GLIDER = ".o. ..o ooo"
SOUP = np.random.default_rng(2).random((12, 14)) < 0.4
STARTS = {
    "gun and eater": lambda: welcome_world((64, 44)),
    "glider on a torus": lambda: World(board(GLIDER, 11, 13), wrap=True),
    "Generations": lambda: World(SOUP, "Star Wars", wrap=True),
    "B0": lambda: World(SOUP, "B0/S8"),
    "1D": lambda: World(SOUP, "W110", wrap=True),
    "Klein bottle": lambda: World(board(GLIDER, 10, 10), wrap=Surface("K", 1)),
    "tube": lambda: World(board("... ooo ...", 9, 9), wrap=Surface("T", 1)),
}


@pytest.mark.parametrize("name", STARTS)
def test_skipping_gives_what_running_gives(name, monkeypatch):
    start, n = STARTS[name](), 10_007 if name == "Klein bottle" else 200_003
    skipped = start.advance(n)
    assert skipped.known_period < n // 2
    assert np.array_equal(evolve(start.cells, n, start.rule, start.topology), skipped.cells)
    assert start.advance(77).advance(n - 77) == skipped
    monkeypatch.setattr(RepeatFinder, "stretch", lambda self, generation, n, lead_in: n)
    plain = STARTS[name]().advance(n)
    assert (plain, plain.mean_age, plain.known_period) == (skipped, skipped.mean_age, None)


def test_counts_pass_64_bits_and_are_saved():
    later = World(board("... ooo ...", 5, 5)).advance(10**30 + 1)
    assert (later.births, later.deaths, later.ages.max()) == (2 * 10**30 + 2, 2 * 10**30 + 2, MAX_AGE)
    assert later.ages.sum(dtype=np.uint64) == MAX_AGE
    assert Snapshot.from_bytes(Snapshot.of(later).to_bytes()).restore() == later


def test_a_1d_rule_runs_past_64_bits():
    assert not evolve(SOUP, 10**30, "W0").any()
    assert np.array_equal(evolve(SOUP, 14 * 10**30, "W170", wrap=True)[-1], SOUP[0])


def test_short_calls_find_the_period_between_them_and_an_edit_forgets_it():
    world = World(board("... ooo ...", 9, 9))
    for _ in range(60):
        world = world.advance(97)
    assert world.known_period
    assert world.feed().known_period is world.with_rule(world.rule.toggled("S", 2)).known_period is None
    assert world.paint(np.array([2]), np.array([2]), 0).advance(10**12).population == 0
