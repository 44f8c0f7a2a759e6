"""How long a census, a look at the view and an identification take."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import game
from game.life.objects.census import QUICK, find_objects
from game.life.objects.kernels import KERNELS
from game.play import library
from tests.benchmarks.measure import Result, best_time, duration, soup, within
from tests.support.golly import bgolly, write_board

SIDE = 1024
SETTLED = 30_000
MOST_MEGABYTES = 1500
# In a process of its own, for its peak memory. The longest gap between reports is the wait after a cancel.
HUGE = """
import json, resource, sys, time
import numpy as np
import game
from game.life.objects.kernels import KERNELS
from tests.benchmarks.measure import soup

work, side, generations = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
board = np.tile(game.evolve(soup(512), generations, wrap=True), (side // 512, side // 512))
KERNELS.load()
times, outcome = [time.perf_counter()], "answered"
try:
    getattr(game, work)(board, progress=lambda share: times.append(time.perf_counter()))
except ValueError:
    outcome = "refused"
times.append(time.perf_counter())
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([outcome, times[-1] - times[0], np.diff(times).max(), peak / 1e6]))
"""


def huge(work, side, generations, must_answer):
    """A row for the memory of `game.census` or `game.identify`, and for how soon it would stop."""
    command = [sys.executable, "-c", HUGE, work, str(side), str(generations)]
    outcome, seconds, gap, peak = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return Result(
        f"{work} of a {'settled' if generations else 'fresh'} {side}² soup",
        f"{outcome} in {duration(seconds)}; {peak:,.0f} MB; stops within {duration(gap)}",
        f"{'an answer, ' if must_answer else ''}under {MOST_MEGABYTES:,} MB, stops within 1 s",
        peak < MOST_MEGABYTES and gap < 1 and (outcome == "answered" or not must_answer),
    )


def run():
    """Yield the rows."""
    KERNELS.load()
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

    yield huge("census", 8192, 0, must_answer=False)
    yield huge("census", 5120, 0, must_answer=True)
    yield huge("census", 8192, SETTLED, must_answer=True)
    yield huge("identify", 8192, 0, must_answer=False)
