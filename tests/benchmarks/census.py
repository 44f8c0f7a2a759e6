"""How long a census, a look at the view and an identification take."""

import tempfile
from functools import partial
from pathlib import Path

import game
from game.life.census import QUICK, find_objects
from game.play import library
from tests.benchmarks.measure import Result, best_time, duration, soup, within
from tests.support.golly import bgolly, write_board

SIDE = 1024
SETTLED = 30_000


def run():
    """Yield the rows."""
    start = soup(SIDE)
    with tempfile.TemporaryDirectory() as folder:
        path = write_board(Path(folder, "soup.rle"), start, wrap=None)
        golly = best_time(lambda: bgolly(path, 5000, "B3/S23", "-q", "-q"), 2)
    for wrap, edges in ((False, "dead"), (True, "wrapped")):
        ash = game.evolve(start, SETTLED, wrap=wrap)
        work = f"census of a settled 1024² soup, {edges} edges: {game.census(ash, wrap=wrap).total():,} items"
        yield within(
            work, best_time(partial(game.census, ash, wrap=wrap)), golly, 1, "bgolly's 5,000 generations"
        )
    for generation in (0, 5000):
        seconds = best_time(partial(game.census, game.evolve(start, generation)), 1)
        yield Result(f"census of the same soup, unsettled at generation {generation:,}", duration(seconds))

    for generation in (0, 300, SETTLED):
        look = partial(find_objects, game.evolve(start[:300, :500], generation), effort=QUICK, cache={})
        yield Result(f"quick look at a 500 × 300 soup, generation {generation:,}", duration(best_time(look)))

    for key in ("glider", "acorn", "gosper-glider-gun"):
        yield Result(
            f"identify {key}", duration(best_time(partial(game.identify, library.find(key).cells), 2))
        )
