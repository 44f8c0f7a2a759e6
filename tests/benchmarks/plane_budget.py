"""A leap that needs many times its memory budget, checked against bgolly.

GLIDERBOX_FULL_JAGGED=1 runs it at full size, which takes many minutes.
"""

import os
import subprocess
import sys

from tests.benchmarks.leaps import GOLLY, MEGABYTE, NO_GOLLY, golly_leap, has_golly
from tests.benchmarks.measure import Result, duration

JAGGED = GOLLY / "Patterns/HashLife/jagged2.mc"
_JAGGED_PROGRAM = """
import resource, sys, time, game
from game.life.plane.budget import set_memory_budget
set_memory_budget(int(sys.argv[3]) << 20)
plane = game.Plane.load(sys.argv[1])
plane.leap(1)
start = time.perf_counter()
population = plane.advance(1 << int(sys.argv[2])).population
print(population, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def run():
    """Yield the row for memory and correctness."""
    if not has_golly():
        yield NO_GOLLY
        return
    power, megabytes = (22, 512) if os.environ.get("GLIDERBOX_FULL_JAGGED") else (18, 8)
    command = [sys.executable, "-c", _JAGGED_PROGRAM, JAGGED, str(power), str(megabytes)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    population, seconds, kilobytes = map(float, printed.split())
    right = population == golly_leap(JAGGED, 1 << power, "HashLife")[1]
    measured = f"{'right' if right else 'WRONG'}, {kilobytes / 1024:,.0f} MB, {duration(seconds)}"
    met = right and kilobytes < MEGABYTE
    yield Result(
        f"jagged2, 2^{power} generations, in a budget of {megabytes} MB",
        measured,
        "right, and under 1 GB",
        met,
    )
