"""The `load` and `save` of `import game`, which add bundled patterns and pictures to those of `formats`."""

import os
from collections.abc import Iterable
from dataclasses import replace

from game import formats
from game.common.geometry import Size
from game.common.progress import Report, no_report
from game.formats.palette import Palette
from game.formats.readers.load import UnreadablePathError
from game.formats.rule_files.finder import RuleFinder
from game.formats.writers.save import PICTURE_SUFFIXES
from game.life.pattern import Pattern
from game.life.universe import Universe
from game.play import library


def load(
    path: str | os.PathLike[str],
    *,
    board: Size | None = None,
    shift: bool = False,
    member: str | None = None,
    rules: RuleFinder | None = None,
    report: Report = no_report,
) -> Pattern:
    """The pattern in a file of any format or, if there is no such file, the bundled pattern of that name.

    Raises PatternError, saying why. Row and column pairs beyond `board=(width, height)` are left out and
    listed in `invalid`; `shift=True` moves zero and negative ones onto the board. `member` names a file in a
    zip, and `rules` says where to look for rule files.
    `report` is told the share that is done several times a second, and may raise to stop the reading.
    """
    try:
        return formats.load(path, board=board, shift=shift, member=member, rules=rules, report=report)
    except UnreadablePathError:
        if os.path.isfile(path) or not (entry := library.find_for_file(os.fspath(path))):
            raise
    return replace(entry.pattern, cells=entry.cells.copy())


def save(
    source: Universe | Pattern,
    path: str | os.PathLike[str],
    *,
    name: str | None = None,
    author: str | None = None,
    comments: Iterable[str] | None = None,
    generations: int = 100,
    cell_size: int | None = None,
    report: Report = no_report,
) -> list[str]:
    """Write a Pattern, a World or a Plane as the suffix says, and return what that format could not hold.

    `.png` draws it, and `.gif` draws it and its next `generations`, with `cell_size` pixels to a cell.
    Raises ValueError, leaving any old file as it was. `report` may raise to stop the writing.
    """
    if not isinstance(source, Universe | Pattern):
        raise TypeError(
            f"save takes a World or a Pattern, or a Plane, and then a path, not {type(source).__name__}; "
            "game.World(cells) makes one of an array"
        )
    if os.fspath(path).lower().endswith(PICTURE_SUFFIXES):
        from game.scripting.previews import save_picture  # Pillow is slow to import

        save_picture(source, path, Palette(), generations, cell_size, report)
        return []
    return formats.save(source, path, name=name, author=author, comments=comments, report=report)
