"""Pattern files: reading every format by its content, and writing ours."""

from game.formats.readers.load import load, load_any, parse, parse_any, read_stream
from game.formats.writers.save import SAVE_SUFFIXES, best_suffix, losses, rle_text, save
from game.life.pattern import UnsupportedPatternError

__all__ = [
    "SAVE_SUFFIXES",
    "UnsupportedPatternError",
    "best_suffix",
    "load",
    "load_any",
    "losses",
    "parse",
    "parse_any",
    "read_stream",
    "rle_text",
    "save",
]
