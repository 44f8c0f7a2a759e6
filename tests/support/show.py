"""Small scenes and a fake clock for tests of the show."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from game.play.jobs import InlineExecutor
from game.play.show.director import Director
from game.play.show.placing import centred, stamp
from game.play.show.playlist import Playlist

NOON = datetime(2030, 1, 2, 12, 34)


@dataclass(frozen=True, eq=False)
class Given:
    """A layout of just these cells, on a torus the size of the screen or between dead edges."""

    cells: np.ndarray
    wrap: bool = False

    def build(self, request):
        if not self.wrap:
            return centred(self.cells, request)
        board = np.zeros((request.height, request.width), np.uint8)
        stamp(board, self.cells, 3, 3)
        return centred(board, request, wrap=True)


def director_of(*scenes, seed=1, executor=None, **options):
    executor = executor or InlineExecutor()
    return Director(Playlist(scenes), seed=seed, executor=executor, wall_time=lambda: NOON, **options)


def frames(director, seconds, fps=4, size=(640, 360), start=0):
    """Update the director at each frame, and yield the frame's time."""
    for frame in range(round(seconds * fps) + 1):
        director.update(start + frame / fps, size)
        yield start + frame / fps


def scenes_played(director, seconds, fps=4, **options):
    """The players that come on in that time."""
    seen = (director.current for _ in frames(director, seconds, fps, **options))
    return list(dict.fromkeys(filter(None, seen)))
