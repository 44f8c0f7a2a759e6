"""A leap that needs many times its memory budget, checked against bgolly. It takes about four minutes."""

import subprocess
import sys

from tests.benchmarks.leaps import GOLLY, MEGABYTE, NO_GOLLY, golly_leap, has_golly
from tests.benchmarks.measure import Result, duration

JAGGED = GOLLY / "Patterns/HashLife/jagged2.mc"
POWER, MEGABYTES = 22, 512
_PROGRAM = f"""
import resource, sys, time, game
from game.life.plane.budget import set_memory_budget
set_memory_budget({MEGABYTES} << 20)
plane = game.Plane.load(sys.argv[1])
plane.leap(1)
start = time.perf_counter()
population = plane.advance(1 << {POWER}).population
print(population, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def run():
    """Yield the row for memory and correctness."""
    if not has_golly():
        yield NO_GOLLY
        return
    command = [sys.executable, "-c", _PROGRAM, JAGGED]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    population, seconds, kilobytes = map(float, printed.split())
    their_seconds, their_population = golly_leap(JAGGED, 1 << POWER, "HashLife")
    right = population == their_population
    yield Result(
        f"jagged2, 2^{POWER} generations, in a budget of {MEGABYTES} MB",
        f"{'right' if right else 'WRONG'}, {kilobytes / 1024:,.0f} MB; {duration(seconds)} against "
        f"{duration(their_seconds)} for bgolly in 4 GB",
        "right, and under 1 GB",
        right and kilobytes < MEGABYTE,
    )
