"""How soon `gliderbox levels` obeys Ctrl+C on the largest level, its memory, and the cost of a forecast."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.cli import INTERRUPTED
from game.play.puzzles.convoy.audit import random_attempts
from game.play.puzzles.convoy.forecast import forecast
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.convoy.packed_level import shots_from
from tests.benchmarks.measure import Result, duration
from tests.support.puzzles import largest_level_text

MOST_BYTES = 1.5e9


def interrupted(work, arguments, seconds, **environment):
    """The row for `gliderbox levels` when it gets Ctrl+C after so many seconds."""
    command = [sys.executable, "-m", "game", "levels", *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        time.sleep(seconds)
        sent = time.perf_counter()
        os.kill(process.pid, signal.SIGINT)
        _, status, usage = os.wait4(process.pid, 0)
        waited = time.perf_counter() - sent
    status, peak = os.waitstatus_to_exitcode(status), usage.ru_maxrss * 1024
    met = status == INTERRUPTED and waited <= 1 and peak <= MOST_BYTES
    measured = f"{duration(waited)}, exit {status}, {peak / 1e6:,.0f} MB"
    return Result(f"Ctrl+C {seconds} s into {work}", measured, "at most 1 s and 1.5 GB; exit 130", met)


def run():
    """Yield the rows."""
    times = []
    for level in bundled_levels():
        for attempt in random_attempts(level, level.par.gliders, 5):
            start = time.perf_counter()
            forecast(level, shots_from(attempt))
            times.append(time.perf_counter() - start)
    measured = f"median {duration(statistics.median(times))}, longest {duration(max(times))}"
    yield Result("forecast of fresh shots at par, on the bundled levels", measured)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "largest.toml")
        path.write_text(largest_level_text())
        yield interrupted("a search that is compiling", [path, "--search"], 3, NUMBA_CACHE_DIR=folder)
        yield interrupted("a search of the largest level", [path, "--search"], 20)
        yield interrupted("a check of the largest level", [path], 3)
