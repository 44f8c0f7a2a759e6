"""A huge board keeps its ages differently. With the limit lowered, small boards must not notice."""

import pickle

import numpy as np
import pytest

from game import World
from game.life.steppers import ages
from game.play.session.moves import Advance, Feed, Fill, Paint, Randomise, Resize, SetRule, Stamp
from game.play.session.snapshot import Snapshot


def story(rule, wrap):
    """What is seen after each of a series of moves."""
    chance = np.random.default_rng(3)
    world = World(chance.random((70, 45)) < 0.4, rule, wrap)
    moves = [
        *(Advance(1), Advance(90), Paint(*chance.integers(45, size=(2, 300)), 0), Advance(3)),
        *(Stamp(np.ones((9, 9)), 30, 20), Resize(30, 50), Advance(2), Resize(80, 90), Advance(7)),
        *([Feed(), SetRule("B36/S23")] if world.rule.can_feed else []),
        *(Randomise(1, 0.5), Advance(5), Fill(0), Advance(1)),
    ]
    for move in moves:
        world = move.apply(world)
        assert Snapshot.of(world).restore() == world == pickle.loads(pickle.dumps(world))
        part = world.age_store.part(slice(5, 40), slice(7, 23))
        yield world.cells.tolist(), world.ages.tolist(), part.tolist(), world.mean_age, world.births


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S345/C4", "W110"])
def test_ages_kept_for_live_cells_only_are_the_same_ages(rule, wrap, monkeypatch):
    expected = list(story(rule, wrap))
    monkeypatch.setattr(ages, "LARGEST_SPREAD", 0)
    monkeypatch.setattr(ages, "BAND_CELLS", 500)
    assert World(np.eye(9, dtype=bool), rule).age_store.values.shape == (9,)
    assert list(story(rule, wrap)) == expected
