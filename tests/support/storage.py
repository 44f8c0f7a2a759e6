"""The frozen samples of our formats, and a disk that is full."""

import errno
import os
import shutil
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"


def install_sample(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / name, path)


def fill_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
