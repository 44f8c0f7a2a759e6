"""Which pattern files Save may write over without being told to, and whether one has changed since."""

import os
import stat
from pathlib import Path

from game.formats import SAVE_SUFFIXES
from game.formats.rule_files.golly import golly_collection
from game.life.pattern import Pattern
from game.resources import ASSETS

# The suffix under which each format that we read is also written.
_SUFFIXES = {"pairs": ".lif", "rle": ".rle", "cells": ".cells", "life106": ".life", "macrocell": ".mc"}
_PACKED = (b"PK", b"\x1f\x8b")


def file_stamp(path: Path) -> str:
    """A text that changes when a file does; empty unless it is a regular file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}" if stat.S_ISREG(status.st_mode) else ""


def is_in_collection(path: Path) -> bool:
    """Whether a file or folder is among the bundled patterns or Golly's, even by way of a link."""
    real = Path(os.path.realpath(path))
    return any(top and real.is_relative_to(os.path.realpath(top)) for top in (ASSETS, golly_collection()))


def may_write_over(path: Path) -> bool:
    """Whether a regular file is the user's to change, is not packed, and has a suffix that we write."""
    if path.suffix.lower() not in SAVE_SUFFIXES or not file_stamp(path) or is_in_collection(path):
        return False
    try:
        with path.open("rb") as file:
            return os.access(path, os.W_OK) and not file.read(2).startswith(_PACKED)
    except OSError:
        return False


def may_write_back(path: Path, pattern: Pattern) -> bool:
    """Whether the file was read whole as `pattern`, and a save would leave it in the same format."""
    is_whole = not (pattern.invalid or pattern.warnings)
    return is_whole and _SUFFIXES.get(pattern.format) == path.suffix.lower() and may_write_over(path)
