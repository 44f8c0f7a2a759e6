"""The plane beside bgolly: six leaps against its HashLife, rule tables, a soup, and a tight budget.

Loading and compiling are left out on both sides, and each of our leaps starts with an empty node table.
"""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import game
from game.life.plane import budget, hashlife
from tests.benchmarks.engine import golly_time
from tests.benchmarks.measure import Result, best_time, duration, faster, soup

GOLLY = Path("/usr/share/golly")
MEGABYTE = 1 << 20
LEAPS = {  # and the power of two of their generations
    "HashLife/metapixel-galaxy.mc.gz": 18,
    "HashLife/metacatacryst.mc": 29,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 21,
    "HashLife/demonoid-c512-hashlife-friendly.mc.gz": 20,
    "HashLife/unlimited-novelty.mc": 18,
    "Life/Miscellaneous/twinprimes.rle": 19,
}
TABLE_LEAPS = {"WireWorld/primes.mc": 17, "Loops/Langtons-Loops.rle": 16, "Turmites/LangtonsAnt_LLRR.rle": 19}
JAGGED = GOLLY / "Patterns/HashLife/jagged2.mc"
_JAGGED_PROGRAM = """
import resource, sys, time, game
from game.life.plane.budget import set_memory_budget
set_memory_budget(512 << 20)
plane = game.Plane.load(sys.argv[1])
plane.leap(1)
start = time.perf_counter()
population = plane.advance(1 << 22).population
print(population, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
JAGGED_POPULATION = 0  # bgolly's at 2^22, which takes it too long to find each time


def run():
    """Yield a row for each of the plane's targets."""
    if not shutil.which("bgolly") or not GOLLY.is_dir():
        yield Result("The plane beside Golly", "skipped: Golly is not installed")
        return
    budget.set_memory_budget(4000 * MEGABYTE)
    try:
        yield from _leaps("the six leaps", LEAPS, "HashLife", mean=2, each=1)
        yield from _leaps("the rule tables", TABLE_LEAPS, "RuleLoader", mean=1, each=None)
    finally:
        budget.set_memory_budget(budget.DEFAULT_BUDGET)
        hashlife.forget()
    cells = soup(1024)
    ours = best_time(partial(game.Plane(cells).advance, 1000))
    yield faster(
        "A 1024² soup on the plane, 1,000 generations", ours, golly_time(cells, 1000), 1, "QuickLife"
    )
    yield _jagged()


def _leaps(title, leaps, algorithm, mean, each):
    ratios = []
    for name, power in leaps.items():
        path = GOLLY / "Patterns" / name
        theirs, population = golly_leap(path, 1 << power, algorithm)
        ours = _our_leap(game.Plane.load(path), 1 << power, population)
        ratios.append(theirs / ours)
        row = faster(f"{path.name.split('.')[0]}, 2^{power} generations", ours, theirs, each or 1)
        yield row if each else Result(row.work, row.measured)
    ratio = geometric_mean(ratios)
    target = f"at least {mean} × as fast as {algorithm}"
    yield Result(f"Geometric mean of {title}", f"{ratio:.1f} ×", target, ratio >= mean)


def _our_leap(plane, generations, population):
    def leap():
        hashlife.forget()
        assert plane.advance(generations).population == population

    hashlife.kernels_for(plane.rule).load()
    return best_time(leap, repeats=1, span=0.5)


def golly_leap(path, generations, algorithm):
    """The seconds that bgolly takes for one leap, by its own time stamps, and the population then."""
    options = [
        "-a",
        algorithm,
        "-s",
        f"{GOLLY}/Rules/",
        "-M",
        4000,
        "-b",
        "-m",
        generations,
        "-i",
        generations,
    ]
    printed = subprocess.run(["bgolly", *map(str, options), path], capture_output=True, text=True, check=True)
    first, *_, last = re.findall(r"^(\d[\d.e-]*) pop ([\d,]+)$", printed.stdout, re.MULTILINE)
    return float(last[0]) - float(first[0]), int(last[1].replace(",", ""))


def _jagged():
    command = [sys.executable, "-c", _JAGGED_PROGRAM, JAGGED]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    population, seconds, kilobytes = map(float, printed.split())
    right = population == JAGGED_POPULATION
    measured = f"{'right' if right else 'WRONG'}, {kilobytes / 1024:,.0f} MB, {duration(seconds)}"
    met = right and kilobytes < MEGABYTE
    return Result("jagged2, 2^22 generations, in a budget of 512 MB", measured, "right, and under 1 GB", met)
