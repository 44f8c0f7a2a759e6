"""A day in the life of the kiosk on a fast clock: every scene, random visitors, and no growth in memory."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import psutil

from tests.benchmarks.measure import Result
from tests.support.soak import Soak

HOURS = 24


def run():
    """The rows of the table."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        soak, memory = Soak(Path(folder)), []
        start = soak.clock.now
        for hour in range(1, HOURS + 1):
            soak.run(start + 3600 * hour - soak.clock.now)
            memory.append(psutil.Process().memory_info().rss / 2**20)
        soak.leave()
    yield Result(f"Kiosk, {HOURS} hours: played", ", ".join(f"{n:,} {what}" for what, n in soak.seen.items()))
    yield Result(f"Kiosk, {HOURS} hours: errors", "; ".join(soak.errors[:3]) or "0", "none", not soak.errors)
    growth = max(memory) / memory[0] - 1
    measured = f"{growth:.1%} ({memory[0]:.0f} MiB, at most {max(memory):.0f}, at last {memory[-1]:.0f})"
    yield Result("Kiosk: growth in memory after the first hour", measured, "under 10%", growth < 0.1)
