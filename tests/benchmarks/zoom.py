"""A frame of Golly's metapixel-galaxy in a real 1080p window, at each zoom."""

import json
import time
from statistics import median

import pygame

import game
from game.formats.palette import Palette
from game.life.compiling.loading import forced
from game.play.camera import Camera
from game.ui.board.navigator import LARGEST_CELL, Navigator
from game.ui.board.renderer import BoardLook, Renderer
from game.ui.system.window import Window, start_video
from tests.benchmarks.leaps import GOLLY
from tests.benchmarks.measure import best_time, within
from tests.benchmarks.window import last_line
from tests.support.desktop_session import DesktopSession

GALAXY = GOLLY / "Patterns/HashLife/metapixel-galaxy.mc.gz"
SIZE, FRAMES = (1920, 1080), 9
BOARD = pygame.Rect(76, 32, 1564, 924)  # the board's share of the desktop


def frame_times(plane):
    """At each zoom, the median seconds of a frame in which nothing is kept, and of a bare one."""
    start_video()
    window, camera, look = Window(SIZE), Camera(BOARD), BoardLook(Palette())
    navigator, found = Navigator(camera), {}

    def frame():
        Renderer().draw(window.surface, plane, camera, look)
        window.flip()

    def bare():
        window.surface.fill(look.palette.tank)
        window.flip()

    time.sleep(0.5)
    pygame.event.pump()
    navigator.centre(LARGEST_CELL, plane.bounds)
    while camera.block < 10**10:
        name = f"{camera.block:,} cells a pixel" if camera.size < 1 else f"{camera.size} px cells"
        pairs = [(best_time(frame, 1), best_time(bare, 1)) for _ in range(FRAMES)]
        found[name] = [median(each) for each in zip(*pairs, strict=True)]
        navigator.zoom(-1, BOARD.center)
    return found


def run():
    """The slowest zoom, and the middling one."""
    with DesktopSession(SIZE) as x11:
        found = last_line(x11, "-m", "tests.benchmarks.zoom")
    ranked = sorted(found, key=lambda name: found[name][0] / found[name][1])
    for which, name in (("slowest", ranked[-1]), ("median", ranked[len(ranked) // 2])):
        yield within(
            f"metapixel-galaxy, {which} of {len(found)} zooms ({name})", *found[name], 4, "a fill and flip"
        )


if __name__ == "__main__":
    with forced("kernels"):
        print(json.dumps(frame_times(game.Plane.load(GALAXY))))
