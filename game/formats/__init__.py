"""Pattern files: reading every format by its content, and writing ours."""

from game.formats.readers.load import load, parse, read_stream
from game.formats.writers.save import SAVE_SUFFIXES, losses, rle_text, save
from game.life.pattern import UnsupportedPatternError

__all__ = [
    "SAVE_SUFFIXES",
    "UnsupportedPatternError",
    "load",
    "losses",
    "parse",
    "read_stream",
    "rle_text",
    "save",
]
