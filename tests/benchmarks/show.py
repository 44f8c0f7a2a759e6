"""What a frame of the show costs at 1080p: stepping, painting, captions and the flash limiter."""

import time

import pygame

from game.life.rules import parse_rule
from game.play.jobs import InlineExecutor
from game.play.show.playlist import Playlist, load_playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene
from game.ui.show.view import ShowView
from tests.benchmarks.measure import Result, duration

FPS = 30
TITLES = "Gosper glider gun", "Crossfire", "Bloom"
STROBE = Scene("A strobe, being calmed", Soup(0.02), rule=parse_rule("B0/S"), speed=15)


def frame_time(scene):
    """The mean processor time of the frames from the second second of a scene to the fifth."""
    view, screen = (
        ShowView(Playlist((scene,)), seed=1, executor=InlineExecutor()),
        pygame.Surface((1920, 1080)),
    )
    times = []
    for frame in range(5 * FPS):
        start = time.process_time()
        view.update(frame / FPS, screen.size)
        view.draw(screen)
        times.append(time.process_time() - start)
    return sum(times[2 * FPS :]) / (3 * FPS)


def run():
    """The rows of the table."""
    for scene in [*(scene for scene in load_playlist().scenes if scene.title in TITLES), STROBE]:
        seconds = frame_time(scene)
        yield Result(f"Show frame: {scene.title}", f"{duration(seconds)}, {seconds * FPS:.0%} of a core")
