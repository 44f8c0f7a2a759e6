"""What a frame of the show costs at 1080p: stepping, painting, captions and the flash limiter."""

import time

import pygame

from game.life.compiling.loading import forced
from game.life.rules import parse_rule
from game.play.jobs import InlineExecutor
from game.play.show.playlist import Playlist, load_playlist
from game.play.show.random_layouts import Soup
from game.play.show.scene import Scene
from game.ui.show.view import ShowView
from tests.benchmarks.measure import Result, duration

FPS = 30
# Each scene, and the seconds into it at which it is measured.
MOMENTS = {
    "Gosper glider gun": (2,),
    "Crossfire": (2,),
    "Bloom": (2,),
    "Breeder": (26, 31, 45),
    "Filling the plane": (33,),
    "WireWorld": (2,),
    "Langton's loops": (45,),
    "Langton's ant": (44,),
    "Bugs": (2,),
    "Spirals": (25,),
    "Snowflake": (20,),
}
SECONDS = 2
STROBE = Scene("A strobe, being calmed", Soup(0.02), rule=parse_rule("B0/S"), speed=15)


def frame_times(scene, moments):
    """The mean processor time of the frames that follow each of these seconds into a scene."""
    view = ShowView(Playlist((scene,)), seed=1, executor=InlineExecutor())
    screen, now = pygame.Surface((1920, 1080)), 0
    for moment in moments:
        for second in range(now, moment + 1):
            view.update(second, screen.size)
        view.draw(screen)
        start = time.process_time()
        for frame in range(SECONDS * FPS):
            view.update(moment + (frame + 1) / FPS, screen.size)
            view.draw(screen)
        yield (time.process_time() - start) / (SECONDS * FPS)
        now = moment + SECONDS


def run():
    """The rows of the table."""
    for scene in [*(scene for scene in load_playlist().scenes if scene.title in MOMENTS), STROBE]:
        moments = MOMENTS.get(scene.title, (3,))
        with forced("kernels"):
            times = list(frame_times(scene, moments))
        for moment, seconds in zip(moments, times, strict=True):
            cost = f"{duration(seconds)}, {seconds * FPS:.0%} of a core"
            yield Result(f"Show frame: {scene.title}, at {moment} s", cost)
