"""What naming the objects in view costs, on the worker and on the frame loop."""

from functools import partial
from itertools import count

import numpy as np
import pygame

from game.common.language import ENGLISH
from game.life.board.evolve import evolve
from game.life.compiling.loading import forced
from game.life.objects.kernels import KERNELS
from game.life.world import World
from game.play.camera import Camera
from game.play.jobs import InlineExecutor
from game.play.spotting.survey import survey
from game.play.storage.profile import Profile
from game.ui.explain.labels import NameLabels
from game.ui.toolkit.style import Style
from tests.benchmarks.measure import Result, best_time, duration, soup, within

WINDOW = (1920, 1080)
FRAMES = 200


def survey_time(cells):
    world = World(cells)
    return best_time(partial(survey, world, world.extent, {}, lambda share: None))


def frame_times(world):
    """Seconds for one update of the labels: while they are being kept up, and once the board is at rest."""
    pygame.font.init()
    labels, style = NameLabels(InlineExecutor()), Style(Profile().current_theme(), 1, ENGLISH)
    update = partial(labels.update, world, Camera(pygame.Rect((0, 0), WINDOW), world.extent, 4), style)
    times = count(0, 1 / 60)

    def frames():
        for _ in range(FRAMES):
            update(next(times))

    frames()
    awake = best_time(frames, 1)
    frames()
    return awake / FRAMES, best_time(frames) / FRAMES


def run():
    """Yield the rows."""
    KERNELS.load()
    for state, cells in (("fresh", soup(1024)), ("settled", evolve(soup(1024), 10_000, wrap=True))):
        small, huge = survey_time(cells), survey_time(np.tile(cells, (8, 8)))
        yield within(f"survey of a {state} 8192² board, all in view", huge, small, 3, "one of 1024²")
    with forced("numpy"):
        brief = survey_time(evolve(soup(100), 300))
    yield Result("survey of a 100² soup before the kernels are ready", duration(brief))
    awake, resting = frame_times(World(cells))
    yield Result("labels on the frame loop, each frame", duration(awake))
    yield Result("the same, seven seconds after the last change", duration(resting))
