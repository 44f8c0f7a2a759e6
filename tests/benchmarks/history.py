"""What history costs: speed at top speed, time in a frame, seeks and memory."""

import time
import tracemalloc

import numpy as np

from game.life.world import World
from game.play.jobs import InlineExecutor, background
from game.play.session import Session
from game.play.session.moves import Paint
from tests.benchmarks.measure import Result, best_time, duration, soup, within

FRAME_SECONDS = 1 / 60


def play_until(session, finished, pause=FRAME_SECONDS):
    """Tick once a frame, and return how long each tick took."""
    ticks = []
    while not finished():
        time.sleep(pause)
        ticks.append(best_time(session.tick, repeats=1))
    return ticks


def top_speed_and_seeks(side, generations):
    """Compare a recorded run with the bare engine, then seek about in it."""
    world = World(soup(side), wrap=True)
    world.advance(100)
    bare = best_time(lambda: world.advance(generations), repeats=1)
    session = Session(world, background("benchmark"), time.perf_counter)
    session.flush()
    session.cycle_seconds, session.stop_at = 0, generations
    session.start()
    start = time.perf_counter()
    ticks = play_until(session, lambda: not session.running)
    recorded = time.perf_counter() - start
    yield within(
        f"Top speed with history, {side}², {generations:,} generations", recorded, bare, 2, "World.advance"
    )
    yield Result(f"Slowest tick meanwhile, {side}²", duration(max(ticks)))

    def time_to_land(travel, *arguments):
        start = time.perf_counter()
        travel(*arguments)
        play_until(session, lambda: not session.busy, pause=0.001)
        return time.perf_counter() - start

    targets = np.random.default_rng(1).integers(generations, size=9).tolist()
    seeks = [time_to_land(session.go_to, generation) for generation in targets]
    yield Result(f"Median seek, {side}²", duration(np.median(seeks)))
    steps = [time_to_land(session.step_back) for _ in range(9)]
    yield Result(f"Median step back, {side}²", duration(np.median(steps)))


def memory(budget=2 << 20):
    """Measure what a long game of edits and steps really holds on to."""
    session = Session(
        World(soup(64), wrap=True).advance(1), InlineExecutor(), time.perf_counter, budget=budget
    )
    tracemalloc.start()
    for row, column in np.random.default_rng(1).integers(64, size=(6000, 2, 8)):
        session.apply(Paint(row, column, 1))
        session.step()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return Result(
        "Memory held after 12,000 moves", f"{held / budget:.2f} × the budget", "at most 1 ×", held <= budget
    )


def run():
    """The rows of the table."""
    for side, generations in [(128, 300_000), (1024, 20_000), (4096, 2000)]:
        yield from top_speed_and_seeks(side, generations)
    yield memory()
