"""The measurements of `window.py` that are taken inside the running program. Each prints JSON."""

import json
import math
import resource
import sys
import time
from statistics import median

import pygame

from game.life.world import World
from game.ui.desktop.launch import open_desktop
from game.ui.system.services import Services
from tests.benchmarks.measure import best_time, soup

FRAME_SECONDS = 1 / 60
CELL_SIZES = (0.25, 0.5, 1, 2, 3, 4, 6, 8, 16, 32, 64)
RACE_SIDES, RACE_GENERATIONS = (1024, 4096), 1000


class Probe:
    """Runs the real frame loop, moving a script on by one `yield` before each frame."""

    def __init__(self, script):
        self.app, desktop = open_desktop(Services(), size=(1920, 1080))
        self.app.window.set_fullscreen(True)
        self.context = desktop.context
        # For each frame: seconds of work, whether it showed a new board, and the refreshes that it missed.
        self.frames = []
        self._script, self._frame = script(self), self.app.frame
        self._due = time.perf_counter()
        self.app.frame = self._timed_frame

    def _timed_frame(self):
        try:
            next(self._script)
        except StopIteration as end:
            print(json.dumps(end.value))
            self.app.quit()
        start, revision = time.perf_counter(), self.context.sandbox.revision
        changed = self._frame()
        now = time.perf_counter()
        self._due += FRAME_SECONDS
        missed = max(0, math.ceil((now - self._due) / FRAME_SECONDS))
        self.frames.append((now - start, self.context.sandbox.revision != revision, missed))
        self._due = max(now, self._due)
        return changed

    def wait(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            yield

    @property
    def compiling(self):
        return not all(each.ready for each in self.app.shell.kernels)

    def run_soup(self, side, cycle_ms):
        """Start a soup, and wait until it is well under way."""
        self.context.replace_board(World(soup(side), wrap=True), "Soup")
        self.context.profile.cycle_ms = cycle_ms
        self.context.session.start()
        while self.context.size != (side, side) or self.context.world.generation < 20 or self.compiling:
            yield
        yield from self.wait(5)

    def drag(self, button, frames):
        """Move the pointer round a circle with a button down."""
        (x, y), turn = self.context.view.camera.viewport.center, math.tau / frames
        path = [
            (x + round(300 * math.cos(n * turn)), y + round(300 * math.sin(n * turn))) for n in range(frames)
        ]
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=path[0], button=button))
        for position in [*path, path[0]]:
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=position))
            yield
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=path[0], button=button))
        yield


def zooms(probe):
    """At each zoom, the median of the frames that show a new generation, and of bare frames at 60 Hz."""
    window, found = probe.app.window, {}

    def fill_and_flip():
        time.sleep(FRAME_SECONDS)
        return best_time(lambda: (window.surface.fill("#0b0f17"), window.flip()), repeats=1)

    yield from probe.run_soup(1024, 1000 * FRAME_SECONDS)
    for size in CELL_SIZES:
        probe.context.view.navigator.centre(size)
        probe.frames.clear()
        yield from probe.wait(2)
        ours = median(seconds for seconds, is_new, _ in probe.frames if is_new)
        found[size] = ours, median(fill_and_flip() for _ in range(60))
    return found


def top_speed(probe):
    """Frames missed, frames that were due, and generations a second, over pans and strokes at three zooms."""
    yield from probe.run_soup(4096, 0)
    probe.frames.clear()
    start, first = time.perf_counter(), probe.context.world.generation
    for size in (0.2, 1, 8) * 3:
        probe.context.view.navigator.centre(size)
        yield from probe.drag(pygame.BUTTON_MIDDLE, 150)
        yield from probe.drag(pygame.BUTTON_LEFT, 50)
    rate = (probe.context.world.generation - first) / (time.perf_counter() - start)
    missed = [count for *_, count in probe.frames]
    return sum(missed), sum(max(1, count) for count in missed), rate


def races(probe):
    """For each size of soup, the best of three rates from Start until the generation is on screen."""
    context, rates = probe.context, []

    def race(side):
        context.session.stop()
        context.replace_board(World(soup(side)), "Soup")
        context.profile.cycle_ms = 0
        while context.session.busy or probe.compiling:
            yield
        yield from probe.wait(1)
        start = time.perf_counter()
        context.session.start()
        while context.world.generation < RACE_GENERATIONS:
            yield
        # A run passes the mark in mid-stride, and a soup's later generations are cheaper: count none of them.
        return RACE_GENERATIONS / (time.perf_counter() - start)

    for side in RACE_SIDES:
        rates.append(max((yield from race(side)), (yield from race(side)), (yield from race(side))))
    return rates


def compiling(probe):
    """The longest frame after the first few, drawing all the while, until the kernels are ready."""
    yield from probe.wait(0.5)
    probe.frames.clear()
    while probe.compiling:
        yield from probe.drag(pygame.BUTTON_LEFT, 10)
        yield from probe.wait(0.5)
    return max(seconds for seconds, *_ in probe.frames)


def memory(probe):
    """Peak resident bytes and the most bytes of history, over a run with strokes, then some undoing."""
    yield from probe.run_soup(8192, 0)
    session, history = probe.context.session, 0
    for _ in range(20):
        yield from probe.drag(pygame.BUTTON_LEFT, 20)
        yield from probe.wait(4)
        history = max(history, session.history_bytes)
    for _ in range(4):
        session.undo()
        while session.busy:
            yield
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024, history


if __name__ == "__main__":
    Probe(globals()[sys.argv[1]]).app.run()
