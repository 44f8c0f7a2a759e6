"""Opening a giant on the plane beside bgolly, and refusing one that is over the memory budget."""

import subprocess
from contextlib import suppress

import game
from game.formats import parse_any
from game.formats.rule_files.golly import golly_collection
from tests.benchmarks.measure import Result, best_time, duration, within


def run():
    """Yield the rows of the table."""
    path = golly_collection() / "HashLife" / "metapixel-galaxy.mc.gz"
    ours = best_time(lambda: game.Plane.load(path))
    command = ["bgolly", "-a", "HashLife", "-q", "-q", "-m", "0", path]
    theirs = best_time(lambda: subprocess.run(command, capture_output=True, check=True))
    yield within("Opening metapixel-galaxy", ours, theirs, 2, "bgolly")
    giants = {"macrocell": b"[M2]\n" + b"*$\n" * 40_000_000, "RLE": b"x = 0, y = 0\n" + b"o99b" * 30_000_000}
    for name, data in giants.items():
        seconds = best_time(lambda data=data: refuse(data), repeats=1)
        yield Result(
            f"Refusing 120 MB of {name} that is over the budget", duration(seconds), "2 s", seconds < 2
        )


def refuse(data):
    """Read what must be refused."""
    with suppress(game.PatternError):
        parse_any(data)
        raise AssertionError("the file was opened")
