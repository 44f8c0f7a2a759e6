"""Reading files: a big soup beside bgolly, long lists of invalid pairs, and the refusal of bombs."""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import game
from game.formats import rle_text
from tests.benchmarks.measure import Result, best_time, duration, faster, soup, within
from tests.support.bombs import bombs
from tests.support.golly import bgolly

# A fresh process, so that the time and the peak memory are all that a user would see.
REFUSE = """
import re, sys, game
try:
    game.load(sys.argv[1])
except game.PatternError:
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def run():
    """Yield the rows of the table."""
    with tempfile.TemporaryDirectory() as name:
        yield from soups(Path(name))
        yield from invalid_pairs()
        yield from refusals(Path(name, "bomb"))


def soups(folder):
    """Time the reading of random boards, and how long it keeps another thread waiting."""
    large, small = folder / "large.rle", folder / "small.rle"
    large.write_text(rle_text(soup(4096)))
    small.write_text(rle_text(soup(1024)))
    ours = best_time(lambda: game.load(large))
    theirs = best_time(lambda: bgolly(large, 0, "B3/S23", "-q", "-q"))
    yield faster("Reading a 4096² soup as RLE", ours, theirs, 1)
    baseline = best_time(lambda: game.load(small))
    yield within("The same, for as many cells as 1024² has", ours / 16, baseline, 3, "reading 1024²")
    wait = min(longest_wait(lambda: game.load(large)) for _ in range(3))
    yield Result("Longest wait of another thread meanwhile", duration(wait))


def longest_wait(work):
    """The longest that this thread goes without running while `work` runs on another."""
    worker = threading.Thread(target=work)
    worker.start()
    longest = 0.0
    while worker.is_alive():
        start = time.perf_counter()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - start)
    return longest


def invalid_pairs():
    """Time files of 100,000 lines that are each wrong in the same way."""
    for fault, line in (("off the board", "{} 99"), ("not integers", "{}.5 3"), ("with words", "{} x")):
        text = "\n".join(line.format(number) for number in range(1, 100_001))
        seconds = best_time(lambda text=text: game.parse(text, board=(15, 15)).invalid[:50])
        yield Result(f"Listing 100,000 pairs {fault}", duration(seconds), "under 1 s", seconds < 1)


def refusals(path):
    """Time each bomb from the start of Python to its refusal, and report the worst."""
    seconds, megabytes = {}, {}
    for name, (data, _) in bombs().items():
        path.write_bytes(data)
        start = time.perf_counter()
        megabytes[name] = int(subprocess.check_output([sys.executable, "-c", REFUSE, path])) * 1024 / 1e6
        seconds[name] = time.perf_counter() - start
    slowest, largest = max(seconds, key=seconds.get), max(megabytes, key=megabytes.get)
    yield Result(f"Slowest refusal: {slowest}", duration(seconds[slowest]), "under 2 s", seconds[slowest] < 2)
    peak = megabytes[largest]
    yield Result(f"Largest refusal: {largest}", f"{peak:.0f} MB", "under 500 MB", peak < 500)
