"""A clock and a worker that move only when a test says so, and small worlds to use with them."""

from collections import deque
from concurrent.futures import Executor, Future

import numpy as np

from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.session import Session


class Clock:
    """Tells whatever time it is set to."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class DeferredExecutor(Executor):
    """A worker that does nothing until `run` is called."""

    def __init__(self):
        self.calls = deque()

    def submit(self, fn, /, *args):
        future = Future()
        self.calls.append((future, fn, args))
        return future

    def run(self, most=None):
        for _ in range(len(self.calls) if most is None else min(most, len(self.calls))):
            future, fn, args = self.calls.popleft()
            if future.set_running_or_notify_cancel():
                done = InlineExecutor().submit(fn, *args)
                if done.exception():
                    future.set_exception(done.exception())
                else:
                    future.set_result(done.result())


class SessionPlayer:
    """A session with its clock and worker."""

    def __init__(self, world, deferred=False, **options):
        self.clock = Clock()
        self.worker = DeferredExecutor()
        self.session = Session(world, self.worker if deferred else InlineExecutor(), self.clock, **options)

    def frame(self, seconds=0.02):
        self.clock.now += seconds
        self.worker.run()
        self.session.tick()

    def wait(self, seconds, fps=50):
        for _ in range(round(seconds * fps)):
            self.frame(1 / fps)

    def settle(self):
        for _ in range(10_000):
            if not self.session.busy:
                return self.session.world
            self.frame()
        raise AssertionError("the session is still busy")

    def run(self, generations):
        self.session.stop_at = self.settle().generation + generations
        self.session.start()
        while self.session.running:
            self.frame(0.2)
        self.session.stop_at = None
        return self.session.world


def soup(height=16, width=16, rule="B3/S23", seed=1, wrap=True):
    return World(np.random.default_rng(seed).random((height, width)) < 0.4, rule, wrap)


def drawn(*rows, rule="B3/S23", wrap=False, generation=0):
    """A world from rows of text, in which `.` is dead, `o` alive and a digit that state."""
    cells = [[int(cell.replace(".", "0").replace("o", "1")) for cell in row] for row in rows]
    return World(np.array(cells), rule, wrap, generation=generation)


def picture(world):
    """The rows of text that `drawn` reads."""
    return ["".join(".o23456789"[cell] for cell in row) for row in world.cells]
