"""A day in the life of the kiosk on a fast clock: every scene, random visitors, and no growth in memory."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

from tests.benchmarks.measure import Result
from tests.support.soak import Soak

HOURS = 24


def run():
    """The rows of the table, from a new process, so that other benchmarks' memory does not count."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(all_rows, HOURS).result()


def all_rows(hours):
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        soak, memory = Soak(Path(folder)), []
        start = soak.clock.now
        for hour in range(1, hours + 1):
            soak.run(start + 3600 * hour - soak.clock.now)
            memory.append(psutil.Process().memory_info().rss / 2**20)
        soak.leave()
    played = ", ".join(f"{count:,} {what}" for what, count in soak.seen.items())
    growth = max(memory) / memory[0] - 1
    measured = f"{growth:.1%} ({memory[0]:.0f} MiB, at most {max(memory):.0f}, at last {memory[-1]:.0f})"
    return [
        Result(f"Kiosk, {hours} hours: played", played),
        Result(f"Kiosk, {hours} hours: errors", "; ".join(soak.errors[:3]) or "0", "none", not soak.errors),
        Result("Kiosk: growth in memory after the first hour", measured, "under 10%", growth < 0.1),
    ]
