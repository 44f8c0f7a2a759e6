"""The probes of `first_minute.py`. Each runs a real command, goes on after each frame, and prints JSON."""

import json
import sys
import time

import psutil
import pygame

import game.cli
from game.ui.app import App
from game.ui.desktop.explain.spotting import Spotting
from game.ui.system.window import Window

PATIENCE_SECONDS = 180
WARM_SECONDS = 20


class Probe:
    """Follows a command with a script, on a clock that starts as its window is made."""

    def __init__(self, script, *arguments):
        self._script, self._arguments = script(self), arguments
        self.frames = 0

    @property
    def seconds(self):
        return time.perf_counter() - self._opened

    def run(self):
        make_window, frame = Window.__init__, App.frame

        def timed_window(*arguments):
            self._opened = time.perf_counter()
            make_window(*arguments)

        def watched_frame(app):
            changed, self.shell = frame(app), app.shell
            self.frames += 1
            if self.seconds > PATIENCE_SECONDS:
                sys.exit("What was to be measured never happened.")
            try:
                next(self._script)
            except StopIteration as end:
                print(json.dumps(end.value))
                app.quit()
            return changed

        Window.__init__, App.frame = timed_window, watched_frame
        game.cli.main(list(self._arguments))

    def until(self, check):
        """Let frames pass until `check` holds, and give the time."""
        while not check():
            yield
        return self.seconds

    def wait(self, seconds):
        end = self.seconds + seconds
        return self.until(lambda: self.seconds >= end)

    def compiled(self):
        """Whether the shell has its kernels, and nothing is being compiled."""
        return all(each.ready for each in self.shell.kernels) and not psutil.Process().children()


def desktop(probe):
    """When the gun moves, a name shows and compiling ends; and generations a second until then."""
    context = probe.shell.context
    labels = next(each for each in probe.shell.features if isinstance(each, Spotting)).labels
    moved = yield from probe.until(lambda: context.world.generation)
    named = yield from probe.until(lambda: labels.showing)
    compiled = yield from probe.until(probe.compiled)
    return moved, named, compiled, (context.world.generation - 1) / (compiled - moved)


def puzzle(probe):
    """When the referee has judged a glider that is placed and fired at once. Its replay then begins."""
    screen = probe.shell.screen
    place = screen.view.camera.rect_of((24, 16, 1, 1)).center
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        details = {"pos": place, "button": pygame.BUTTON_LEFT, "buttons": (0, 0, 0), "touch": False}
        pygame.event.post(pygame.Event(kind, details))
    yield from probe.until(lambda: screen.round.attempt.shots)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode=" "))
    return (yield from probe.until(lambda: screen.round.replay))


def kiosk(probe):
    """When the first scene begins to fade in, and the frames a second from then on."""
    began = yield from probe.until(lambda: probe.shell.show_view.director.current)
    first = probe.frames
    ended = yield from probe.wait(5)
    return began, (probe.frames - first) / (ended - began)


def warm(probe):
    """The share of a core that all threads take while the gun runs, and its generations a second."""
    context = probe.shell.context
    yield from probe.until(probe.compiled)
    start = yield from probe.wait(3)
    used, generation = time.process_time(), context.world.generation
    seconds = (yield from probe.wait(WARM_SECONDS)) - start
    return (time.process_time() - used) / seconds, (context.world.generation - generation) / seconds


if __name__ == "__main__":
    name = sys.argv[1]
    Probe(globals()[name], *{"puzzle": ["puzzle", "1"], "kiosk": ["kiosk"]}.get(name, [])).run()
