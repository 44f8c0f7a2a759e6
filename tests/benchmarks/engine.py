"""The kernels beside bgolly. Loading and compiling are left out on both sides; packing to bits is counted."""

import re
import shutil
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

from game import World, evolve
from game.play.sandbox import welcome_world
from tests.benchmarks.measure import Result, best_time, duration, faster, soup, within
from tests.support import golly
from tests.support.boards import drawn

ACORN = drawn(".o..... ...o... oo..ooo")
OTHER_RULES = ["HighLife", "Day & Night", "Seeds", "Replicator", "B0124/S025"]
HEXAGONAL = "B24/S35H"  # it stays chaotic, so neither side can skip anything
REPEATS = 7
# About as long as bgolly's runs take together, since a shared machine has slow spells of a second or more.
SPAN_SECONDS = 3


def run():
    """Yield a row for each of the engine's targets, and then some figures that have none."""
    if shutil.which("bgolly"):
        yield from _against_golly()
    else:
        yield Result("Comparisons with Golly", "skipped: bgolly is not on PATH")
    yield from _against_life()
    yield from _repeating_boards()
    yield from _everyday_costs()


def _ours(cells, generations, rule="Life", wrap=False):
    return best_time(lambda: evolve(cells, generations, rule, wrap), REPEATS, SPAN_SECONDS)


def golly_time(cells, generations, rule="Life", wrap=None, options=()):
    """Seconds between bgolly's own time stamps for the first and last generations; the better of two runs."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = golly.write_board(Path(folder, "board.rle"), cells, rule, wrap)
        for _ in range(2):
            printed = golly.bgolly(path, generations, rule, "-b", "-q", *options)
            stamps = re.findall(r"^(\d[\d.e-]*) [\d,]+$", printed, re.MULTILINE)
            times.append(float(stamps[-1]) - float(stamps[0]))
    return min(times)


def _against_golly():
    small, large = soup(1024), soup(4096)
    yield faster(
        "evolve, 4096² soup, 1,000 generations", _ours(large, 1000), golly_time(large, 1000), 20, "QuickLife"
    )
    ours, theirs = _ours(small, 1000, wrap=True), golly_time(small, 1000, wrap=True)
    yield faster("evolve, 1024² torus, 1,000 generations", ours, theirs, 150, "QuickLife")
    ours = best_time(partial(World(small).advance, 1000), REPEATS, SPAN_SECONDS)
    yield faster(
        "World.advance, 1024² soup, 1,000 generations", ours, golly_time(small, 1000), 5, "QuickLife"
    )
    # Golly's Generations algorithm is too slow on a soup for a longer run.
    for rule, generations in (
        ("Star Wars", 20),
        ("B2-a3/S1e23/C5", 20),
        ("tlife", 1000),
        ("Just Friends", 1000),
    ):
        ours, theirs = _ours(small, generations, rule, True), golly_time(small, generations, rule, True)
        yield faster(f"evolve, {rule}, 1024² torus, {generations:,} generations", ours, theirs, 3)
    ours, theirs = _ours(small, 200, HEXAGONAL, True), golly_time(small, 200, HEXAGONAL, True)
    yield faster(f"evolve, hexagonal {HEXAGONAL}, 1024² torus, 200 generations", ours, theirs, 20)
    ours = _ours(_acorn_board(), 5206)
    for name, options in (("QuickLife", ()), ("HashLife", ("-a", "HashLife"))):
        row = faster(
            f"Acorn on 4096², against {name} on its plane", ours, golly_time(ACORN, 5206, options=options), 1
        )
        yield Result(row.work, row.measured)


def _acorn_board():
    board = np.zeros((4096, 4096), np.uint8)
    board[2047:2050, 2045:2052] = ACORN
    return board


def _against_life():
    for side, wrap, board in ((1024, True, "1024² torus"), (4096, False, "4096² soup")):
        cells = soup(side)
        slowest, rule = max((_ours(cells, 1000, rule, wrap), rule) for rule in OTHER_RULES)
        life = _ours(cells, 1000, wrap=wrap)
        yield within(f"Slowest of five other rules ({rule}), {board}", slowest, life, 3, "Life")

    acorn = _acorn_board()
    population = np.count_nonzero(evolve(acorn, 5206))
    work = f"Acorn on 4096², 5,206 generations ({population} cells)"
    row = within(work, _ours(acorn, 5206), _ours(soup(4096), 5206), 0.1, "a full soup")
    yield row._replace(met=row.met and population == 633)

    rates = [side * side * 1000 / _ours(soup(side), 1000) for side in (1024, 2048, 4096, 8192)]
    spread = max(rates) / min(rates)
    measured = f"{spread:.2g} × ({', '.join(f'{rate / 1e9:.0f}' for rate in rates)} billion a second)"
    yield Result(
        "Time per cell at 1024², 2048², 4096² and 8192²", measured, "within a factor of 3", spread <= 3
    )


def _repeating_boards():
    glider = np.zeros((120, 200), np.uint8)
    glider[:3, :3] = drawn(".o. ..o ooo")
    for name, start in (
        ("a gun and an eater", welcome_world((200, 120))),
        ("a glider on a 200 × 120 torus", World(glider, wrap=True)),
        ("a 1024² soup", World(soup(1024))),
    ):
        # `replace` makes it forget the period that an earlier run found.
        seconds = best_time(lambda start=start: start.replace().advance(10**12))
        yield Result(f"World.advance(10**12), {name}", duration(seconds), "under a second", seconds < 1)


def _everyday_costs():
    yield Result("evolve, 16², one generation", duration(best_time(partial(evolve, soup(16), 1), 500)))
    for side, repeats in ((64, 500), (1024, 50), (4096, 5)):
        world = World(soup(side)).advance(100)
        yield Result(f"World.advance(1), {side}²", duration(best_time(partial(world.advance, 1), repeats)))
    line = World(soup(1024), "W30", wrap=True)
    yield Result(
        "World.advance, W30, 1024², a million generations", duration(best_time(partial(line.advance, 10**6)))
    )

    world = World(soup(8192))
    tracemalloc.start()
    world.advance(100)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield Result("Peak memory of World.advance(100), 8192², with its result", f"{peak / 2**20:.0f} MiB")
