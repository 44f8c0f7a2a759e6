"""The choice of the liveliest among several random starts, many of which fizzle out."""

import numpy as np

from game.life.board.evolve import evolve
from game.play.show.scene import LayoutRequest, SceneBoard, SceneLayout

_CANDIDATES = 8
_SAMPLES = 4
_MOST_GENERATIONS = 800
# Cell updates for a whole selection: a fraction of a second under the slowest rules.
_BUDGET = 400_000_000
# Few enough steps for numpy to make in a moment, before the kernels are ready.
_QUICK_CANDIDATES, _QUICK_GENERATIONS = 3, 200
# Blinkers and the other common oscillators come back after this many generations, so they score nothing.
_COMMON_PERIOD = 6


def pick_liveliest(layout: SceneLayout, request: LayoutRequest, quick: bool = False) -> SceneBoard:
    """The best of a few boards from the layout; if `quick`, of fewer and by a shorter run."""
    first = layout.build(request)
    most, longest = (_QUICK_CANDIDATES, _QUICK_GENERATIONS) if quick else (_CANDIDATES, _MOST_GENERATIONS)
    generations = min(request.generations, request.start + longest)
    count = min(most, _BUDGET // (first.world.work * first.world.rule.reach * generations))
    if first.arranged or count < 2:
        return first
    candidates = [first, layout.build(request)]
    if candidates[1].world == first.world:
        return first
    candidates += [layout.build(request) for _ in range(count - 2)]
    return max(candidates, key=lambda each: _liveliness(each, generations))


def _liveliness(scene_board: SceneBoard, generations: int) -> float:
    world, seen = scene_board.world, scene_board.watched.slices
    cells, score = world.window(*world.extent or scene_board.visible), 0.0
    for _ in range(_SAMPLES):
        before = evolve(cells, max(0, generations // _SAMPLES - _COMMON_PERIOD), world.rule, world.wrap)
        cells = evolve(before, _COMMON_PERIOD, world.rule, world.wrap)
        # A sum of logarithms prefers steady activity to one great burst.
        score += float(np.log1p(np.count_nonzero(cells[seen] != before[seen])))
    return score
