"""The user's drawings, kept as plain pattern files that only the user deletes."""

import errno
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote

from game.common.errors import InputError, cause_of
from game.common.language import tr, transformed
from game.formats import save
from game.formats.opening import open_universe
from game.life.pattern import Pattern
from game.life.rules import LIFE
from game.life.universe import Universe
from game.life.world import World
from game.play.storage.rle_folder import SUFFIX, checked_name, delete_file, free_path, is_writable, rle_files

LARGE_FOLDER_BYTES = 500_000_000
"""The size of the folder past which the user is told of it."""

_DATED = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d)(?:-\d+)? (.+)", re.DOTALL)
# Some file system forbids each of these in a name, so they are spelt as in a web address.
_ESCAPED = re.compile(r'[<>:"/\\|?*]|%(?=[0-9A-Fa-f]{2})')
_LONGEST_LABEL_BYTES = 200
_SUFFIXES = SUFFIX, ".mc"
# Translators: the twelve months' short names, with spaces only between them.
_MONTHS = tr("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")


@dataclass(frozen=True)
class Drawing:
    """A file in the drawings folder, as its directory entry describes it."""

    path: Path
    when: float  # when it was last written, in seconds since 1970
    size: int  # in bytes

    @property
    def label(self) -> str:
        """What it is called: the file's name without its date."""
        dated = _DATED.fullmatch(self.path.stem)
        return unquote(dated[2]) if dated else self.path.stem


class DrawingFolder:
    """The folder of drawings. A file's name is a date and a label, so that listing them reads none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._promised: set[Path] = set()

    def new_path(self, when: float, label: str, suffix: str = SUFFIX) -> Path:
        """A path that no file has and no earlier call gave, such as `2026-03-01 14.05.59 Glider gun.rle`."""
        label = "".join(letter if is_writable(letter) else " " for letter in label[:_LONGEST_LABEL_BYTES])
        while not _fits(label):
            label = label[:-1]
        path = self._free_path(_date_text(when), label.strip() or "Drawing", suffix)
        self._promised.add(path)
        return path

    def write(
        self,
        path: Path,
        world: Universe,
        name: str = "",
        author: str = "",
        comments: Iterable[str] = (),
        when: float | None = None,
    ) -> None:
        """Write a board atomically, dated `when` or else now. Raises OSError, leaving any old file."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            save(world, path, name=name, author=author, comments=comments)
        except InputError as error:
            raise OSError(errno.EFBIG, cause_of(error), os.fspath(path)) from error
        self._promised.discard(path)
        if when is not None:
            with suppress(OSError, OverflowError):  # The drawing is safe, whatever its date.
                os.utime(path, (when, when))

    def list(self) -> list[Drawing]:
        """Every drawing, newest first. Raises OSError if the folder is there but cannot be listed."""
        drawings = [
            Drawing(path, status.st_mtime, status.st_size) for path, status in rle_files(self.path, _SUFFIXES)
        ]
        return sorted(drawings, key=lambda drawing: (drawing.when, drawing.path.stem), reverse=True)

    def total_bytes(self) -> int:
        """The size of all the drawings."""
        return sum(status.st_size for _, status in rle_files(self.path, _SUFFIXES))

    def rename(self, drawing: Drawing, label: str) -> Drawing:
        """Give a drawing another label, keeping its date and its content. Raises InputError."""
        label = checked_name(
            label,
            tr("A drawing needs a name."),
            tr("A drawing's name must be one line of text, without control characters."),
        )
        if not _fits(label):
            raise InputError(tr("That name is too long for a file."))
        if label == drawing.label:
            return drawing
        dated = _DATED.fullmatch(drawing.path.stem)
        path = self._free_path(dated[1] if dated else _date_text(drawing.when), label, drawing.path.suffix)
        try:
            drawing.path.rename(path)
        except OSError as error:
            raise InputError(
                tr("“{label}” could not be renamed: {cause}.", label=drawing.label, cause=cause_of(error))
            ) from error
        return replace(drawing, path=path)

    def delete(self, drawing: Drawing) -> None:
        """Remove a drawing's file. Raises InputError."""
        delete_file(drawing.path, drawing.label)

    def _free_path(self, date: str, label: str, suffix: str) -> Path:
        return free_path(
            self.path, lambda number: f"{date}{number} {_escaped(label)}", self._promised, suffix
        )


def drawn_world(pattern: Pattern) -> Universe:
    """The board that a drawing's file states, or else the plane. A 1D one keeps its rows."""
    if not pattern.rule.rows_are_time or pattern.board is None:
        return open_universe(pattern)
    return World.from_pattern(pattern, rule=LIFE).replace(rule=pattern.rule)


def month_name(month: int) -> str:
    """The short name of a month, from 1 to 12, for a date that is shown."""
    return transformed(_MONTHS, lambda names: names.split()[month - 1])


def _date_text(when: float) -> str:
    return time.strftime("%Y-%m-%d %H.%M.%S", time.localtime(when))


def _escaped(label: str) -> str:
    return _ESCAPED.sub(lambda found: quote(found[0], safe=""), label)


def _fits(label: str) -> bool:
    return len(_escaped(label).encode()) <= _LONGEST_LABEL_BYTES
