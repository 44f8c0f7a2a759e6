"""Six leaps on the plane, beside bgolly's HashLife.

Loading and compiling are left out on both sides, and each of our leaps starts with an empty node table.
"""

import re
import shutil
import subprocess
from pathlib import Path
from statistics import geometric_mean

import game
from game.life.plane import budget, hashlife
from tests.benchmarks.measure import Result, best_time, faster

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
NO_GOLLY = Result("The plane beside Golly", "skipped: Golly is not installed")


def run():
    """Yield a row for each leap, and one for their mean."""
    yield from leaps_beside_golly("the six leaps", LEAPS, "HashLife", 2, 1) if has_golly() else [NO_GOLLY]


def has_golly():
    """Whether bgolly and its patterns are installed."""
    return bool(shutil.which("bgolly")) and GOLLY.is_dir()


def leaps_beside_golly(title, leaps, algorithm, mean, each):
    """Yield rows for leaps that should be `mean` times as fast as bgolly's, and perhaps `each` times."""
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
    budget.set_memory_budget(4000 * MEGABYTE)
    try:
        return best_time(leap, repeats=1, span=0.5)
    finally:
        budget.set_memory_budget(budget.DEFAULT_BUDGET)
        hashlife.forget()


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
