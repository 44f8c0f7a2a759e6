"""The places that a scene's pattern may come from."""

from pathlib import Path

from game.common.progress import Report
from game.formats.readers.load import load_any
from game.life.pattern import Pattern
from game.play.library import LibraryEntry

PatternSource = LibraryEntry | Path | Pattern


def read_source(source: PatternSource, report: Report) -> tuple[Pattern, str]:
    """The pattern, of any size, and its name."""
    if isinstance(source, LibraryEntry):
        return source.pattern, source.name
    if isinstance(source, Path):
        pattern = load_any(source, report=report)
        return pattern, pattern.name or source.stem
    return source, source.name or ""
