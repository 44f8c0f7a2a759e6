"""The small patterns that a tap plants, found by trial so that they live under any rule."""

from functools import lru_cache

import numpy as np

from game.life.rules import LIFE, Rule
from game.life.world import World
from game.play.show.scene import Cells

# The R-pentomino, the pi heptomino and the B heptomino, which all grow for over a hundred generations.
_LIFE_SEEDS = (
    [[0, 1, 1], [1, 1, 0], [0, 1, 0]],
    [[1, 1, 1], [1, 0, 1], [1, 0, 1]],
    [[1, 0, 1, 1], [1, 1, 1, 0], [0, 1, 0, 0]],
)
_SIDES, _DENSITIES, _TRIES = (3, 5, 7, 10), (0.5, 0.7, 0.9), 3
_GENERATIONS, _KEPT = 24, 4


@lru_cache(maxsize=16)
def seeds_for(rule: Rule) -> tuple[Cells, ...]:
    """A few seeds: the smallest that grow under the rule, or else those that last best."""
    if rule == LIFE:
        return tuple(np.rot90(np.array(seed, np.uint8), turns) for turns in range(4) for seed in _LIFE_SEEDS)
    random, tried = np.random.default_rng(1), list[tuple[float, Cells]]()
    for side in _SIDES:
        batch = [
            _blob(rule, side + 2 * (rule.reach - 1), density, random)
            for density in _DENSITIES
            for _ in range(_TRIES)
        ]
        tried += zip(_growth(rule, batch), batch, strict=True)
        if sum(growth > 1 for growth, _ in tried) >= _KEPT:
            break
    tried.sort(key=lambda each: -each[0])
    return tuple(seed for growth, seed in tried[:_KEPT] if growth >= min(1, tried[0][0]))


def _blob(rule: Rule, side: int, density: float, random: np.random.Generator) -> Cells:
    """A random square. Only a rule table needs more than one state to start from."""
    states = random.integers(1, rule.states if rule.tree else 2, (side, side))
    return (states * (random.random((side, side)) < density)).astype(np.uint8)


def _growth(rule: Rule, seeds: list[Cells]) -> list[float]:
    """How many times its size each seed becomes, or a tenth of that if it then stands still."""
    # They are tried side by side on one board, with room to spread.
    rooms = [np.pad(seed, _GENERATIONS) for seed in seeds]
    grown = World(np.hstack(rooms), rule, wrap=True).advance(_GENERATIONS)
    ends, nexts = (np.hsplit(world.cells, len(seeds)) for world in (grown, grown.advance(1)))
    return [
        int(np.count_nonzero(end))
        / max(1, int(np.count_nonzero(seed)))
        / (10 if np.array_equal(end, later) else 1)
        for seed, end, later in zip(seeds, ends, nexts, strict=True)
    ]
