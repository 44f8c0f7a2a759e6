"""The plane beyond Life's leaps: rule tables beside bgolly, and a soup beside QuickLife."""

from functools import partial

import game
from tests.benchmarks.engine import golly_time
from tests.benchmarks.leaps import NO_GOLLY, has_golly, leaps_beside_golly
from tests.benchmarks.measure import best_time, faster, soup

TABLE_LEAPS = {"WireWorld/primes.mc": 17, "Loops/Langtons-Loops.rle": 16, "Turmites/LangtonsAnt_LLRR.rle": 19}


def run():
    """Yield a row for each target."""
    if not has_golly():
        yield NO_GOLLY
        return
    yield from leaps_beside_golly("the rule tables", TABLE_LEAPS, "RuleLoader", mean=1, each=None)
    cells = soup(1024)
    ours = best_time(partial(game.Plane(cells).advance, 1000))
    yield faster(
        "A 1024² soup on the plane, 1,000 generations", ours, golly_time(cells, 1000), 1, "QuickLife"
    )
