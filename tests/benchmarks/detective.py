"""The time that making a Detective level takes."""

import time

from game.play.puzzles.detective.generator import make_level
from tests.benchmarks.measure import Result, duration


def run():
    """The slowest of twenty hard levels."""
    seconds = []
    for seed in range(20):
        start = time.perf_counter()
        make_level(seed, 8)
        seconds.append(time.perf_counter() - start)
    work = "Making an 8 × 8 Detective level, the slowest of 20"
    yield Result(work, duration(max(seconds)), "under 1 s", max(seconds) < 1)
