"""What every benchmark shares: a stopwatch, seeded soups and the row that it reports."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Result(NamedTuple):
    """One row of the table. `met` is None for a figure that has no target."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def best_time(work: Callable[[], object], repeats: int = 3, span: float = 0) -> float:
    """The shortest wall time of `repeats` runs, or of more until they fill `span` seconds.

    That discounts compiling and other programs.
    """
    times = []
    while len(times) < repeats or sum(times) < span:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(seconds: float) -> str:
    """A time to about three figures, in the unit that suits it."""
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.0009995 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def faster(work: str, ours: float, theirs: float, factor: float, rival: str = "bgolly") -> Result:
    """A row for work that should be at least `factor` times as fast as a rival's; the times are seconds."""
    measured = f"{theirs / ours:,.1f} × ({duration(ours)} against {duration(theirs)})"
    return Result(work, measured, f"at least {factor:g} × as fast as {rival}", theirs / ours >= factor)


def within(work: str, ours: float, baseline: float, factor: float, baseline_name: str) -> Result:
    """A row for work that should take at most `factor` times as long as a baseline; the times are seconds."""
    measured = f"{ours / baseline:.2g} × ({duration(ours)} against {duration(baseline)})"
    return Result(work, measured, f"at most {factor:g} × {baseline_name}", ours / baseline <= factor)


def soup(side: int, density: float = 0.5, seed: int = 1) -> np.ndarray:
    """A square board of random cells, the same in every run."""
    noise = np.random.default_rng(seed).integers(0, 256, (side, side), np.uint8)
    return (noise < round(density * 256)).view(np.uint8)
