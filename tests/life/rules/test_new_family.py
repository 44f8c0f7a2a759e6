"""The recipe for a new rule family: a subclass with a 3 × 3 table, which need have no symmetry."""

import numpy as np
import pytest

from game.life.compiling.loading import forced
from game.life.rules import Rule
from game.life.world import World


class LopsidedRule(Rule):
    def _living_neighbourhoods(self):
        return np.flatnonzero(np.random.default_rng(5).random(512) < 0.4).tolist()


@pytest.mark.parametrize("way", ["numpy", "kernels"])
@pytest.mark.parametrize("wrap", [False, True])
def test_a_table_that_tells_up_from_down_runs_right(way, wrap):
    rule, cells = LopsidedRule("Lopsided"), np.random.default_rng(6).integers(2, size=(131, 300))
    with forced(way):
        world = World(cells, rule, wrap).advance(5)
    for _ in range(5):
        squares = np.lib.stride_tricks.sliding_window_view(
            np.pad(cells, 1, "wrap" if wrap else "constant"), (3, 3)
        )
        cells = rule.table[(squares * 2 ** np.arange(9).reshape(3, 3)).sum(axis=(2, 3))]
    assert np.array_equal(world.cells, cells)
    assert World.unpack(world.pack()).rule is rule
