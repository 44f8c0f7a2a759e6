"""The user's own templates, kept as RLE files."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.formats import load, rle_text
from game.formats.atomic import write_atomically
from game.life.errors import EXPECTED_ERRORS, InputError
from game.life.pattern import crop
from game.life.rules import LIFE, Rule, parse_rule
from game.play.folders import Folders
from game.play.store import reason

_SUFFIX = ".rle"
_LONGEST_STEM = 40
# Control characters, lone surrogates and line breaks cannot be part of a line of UTF-8 text.
_UNWRITABLE = {"Cc", "Cs", "Zl", "Zp"}
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@dataclass(frozen=True)
class Template:
    """A saved selection."""

    name: str
    path: Path
    cells: NDArray[np.uint8] = field(compare=False)
    rule: Rule = LIFE


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _stem(name: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:_LONGEST_STEM]
    return stem if stem and not _WINDOWS_DEVICE.fullmatch(stem) else "template"


class Templates:
    """The templates folder. A name lives in its file's `#N` line, so it never has to be a file name."""

    def __init__(self, folders: Folders) -> None:
        self.folder = folders.data / "templates"
        self.problems: list[str] = []
        """Why each file that the latest `all` left out could not be read."""
        self._read: dict[tuple[Path, int, int, int], Template] = {}

    def all(self) -> list[Template]:
        """Every template that can be read, by name. Unchanged files are not read again."""
        known, self._read, self.problems = self._read, {}, []
        for path in self._files():
            try:
                status = path.stat()
                key = path, status.st_ino, status.st_mtime_ns, status.st_size
                self._read[key] = known.get(key) or _load(path)
            except EXPECTED_ERRORS as error:
                self.problems.append(f"{path.name}: {reason(error)}")
        return sorted(self._read.values(), key=lambda template: (_folded(template.name), template.path))

    def save(self, name: str, cells: NDArray[np.uint8], rule: Rule | str = LIFE) -> Template:
        """Keep cells under a new name."""
        name, cells = self._checked(name), crop(cells)[0]
        if not cells.size:
            raise InputError("There are no live cells to save as a template.")
        template = Template(name, self._free_path(name), cells.copy(), parse_rule(rule))
        self._write(template.path, rle_text(cells, template.rule, name))
        return template

    def rename(self, template: Template, name: str) -> Template:
        """Give a template another name, keeping its author and comments."""
        name = self._checked(name, template)
        try:
            pattern = load(template.path)
        except (OSError, InputError) as error:
            raise InputError(f"“{template.name}” could not be renamed: {reason(error)}.") from error
        path = template.path
        self._write(path, rle_text(pattern.cells, pattern.rule, name, pattern.author, pattern.comments))
        if _stem(name) != path.stem:
            try:
                path = path.rename(self._free_path(name))
            except OSError:
                path = template.path  # It has its new name all the same.
        return Template(name, path, pattern.cells, pattern.rule)

    def delete(self, template: Template) -> None:
        """Remove a template's file."""
        try:
            template.path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"“{template.name}” could not be deleted: {reason(error)}.") from error

    def _files(self) -> list[Path]:
        try:
            paths = sorted(self.folder.iterdir())
        except FileNotFoundError:
            return []
        except OSError as error:
            self.problems.append(f"{self.folder}: {reason(error)}")
            return []
        return [path for path in paths if path.suffix.lower() == _SUFFIX and os.path.isfile(path)]

    def _checked(self, name: str, renamed: Template | None = None) -> str:
        name = name.strip()
        if not name:
            raise InputError("A template needs a name.")
        if any(unicodedata.category(letter) in _UNWRITABLE for letter in name):
            raise InputError("A template's name must be one line of text, without control characters.")
        for other in self.all():
            if _folded(other.name) == _folded(name) and not (renamed and other.path == renamed.path):
                raise InputError(f"There is already a template called “{other.name}”.")
        return name

    def _free_path(self, name: str) -> Path:
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        paths = (self.folder / f"{_stem(name)}{ending}{_SUFFIX}" for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))

    def _write(self, path: Path, text: str) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text.encode())
        except OSError as error:
            raise InputError(f"The template could not be saved in {self.folder}: {reason(error)}.") from error


def _load(path: Path) -> Template:
    pattern = load(path)
    if not pattern.cells.size:
        raise InputError("it has no live cells")
    return Template(pattern.name or path.stem, path, pattern.cells, pattern.rule)
