"""The frozen samples of our formats, a disk that is full, and the drawings that are kept."""

import errno
import os
import shutil
from pathlib import Path

import numpy as np

from game.formats import load
from game.play.storage.drawings import DrawingFolder, drawn_world

SAMPLES = Path(__file__).parent.parent / "samples"


def install_sample(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / name, path)


def fill_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)


def cells_of(world):
    if (live := world.bounds) is None:
        return set()
    return {(live.top + row, live.left + column) for row, column in np.argwhere(world.window(*live)).tolist()}


def kept(home):
    """The live cells of each drawing in a home, the oldest first."""
    drawings = DrawingFolder(home / "data" / "drawings").list()
    return [cells_of(drawn_world(load(drawing.path))) for drawing in reversed(drawings)]


def move_home(monkeypatch, folder):
    """Make `~` that folder, on Windows too."""
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
