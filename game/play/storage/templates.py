"""The user's own templates, kept as RLE files."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.common.errors import EXPECTED_ERRORS, InputError, cause_of
from game.common.language import joined, tr
from game.common.progress import Report, no_report, portion
from game.formats import load, rle_text
from game.formats.streams.atomic import replacing
from game.life.pattern import crop
from game.life.rules import LIFE, Rule, parse_rule
from game.play.storage.folders import Folders
from game.play.storage.rle_folder import checked_name, delete_file, free_path, rle_files

_LONGEST_STEM = 40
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


def unused_name(name: str, templates: Iterable[Template], renamed: Template | None = None) -> str:
    """A typed name, tidied. Raises InputError if it will not do, or another template has it."""
    name = checked_name(
        name,
        tr("A template needs a name."),
        tr("A template's name must be one line of text, without control characters."),
    )
    folded = _folded(name)
    for other in templates:
        if _folded(other.name) == folded and not (renamed and other.path == renamed.path):
            raise InputError(tr("There is already a template called “{name}”.", name=other.name))
    return name


class Templates:
    """The templates folder. A name lives in its file's `#N` line, so it never has to be a file name."""

    def __init__(self, folders: Folders) -> None:
        self.folder = folders.data / "templates"
        self.problems: list[str] = []
        """Why each file that the latest `all` left out could not be read."""
        self._read: dict[tuple[Path, int, int, int], Template] = {}

    def all(self, report: Report = no_report) -> list[Template]:
        """Every template that can be read, by name. Unchanged files are not read again."""
        known, read, problems = self._read, {}, []
        try:
            files = rle_files(self.folder)
        except OSError as error:
            files, problems = [], [joined(": ", (str(self.folder), cause_of(error)))]
        for number, (path, status) in enumerate(files):
            part = portion(report, number / len(files), (number + 1) / len(files))
            part(0)
            key = path, status.st_ino, status.st_mtime_ns, status.st_size
            try:
                read[key] = known.get(key) or _load(path, part)
            except EXPECTED_ERRORS as error:
                problems.append(joined(": ", (path.name, cause_of(error))))
        # Set only now, since two jobs may be listing at once.
        self._read, self.problems = read, sorted(problems)
        return sorted(read.values(), key=lambda template: (_folded(template.name), template.path))

    def save(
        self, name: str, cells: NDArray[np.uint8], rule: Rule | str = LIFE, report: Report = no_report
    ) -> Template:
        """Keep cells under a new name."""
        name, cells = unused_name(name, self.all(report)), crop(cells)[0]
        if not cells.size:
            raise InputError(tr("There are no live cells to save as a template."))
        template = Template(name, self._free_path(name), cells, parse_rule(rule))
        self._write(template.path, rle_text(cells, template.rule, name, report=report), report)
        return template

    def rename(self, template: Template, name: str, report: Report = no_report) -> Template:
        """Give a template another name, keeping its author and comments."""
        name = unused_name(name, self.all(report), template)
        try:
            pattern = load(template.path, report=report)
        except (OSError, InputError) as error:
            raise InputError(
                tr("“{name}” could not be renamed: {cause}.", name=template.name, cause=cause_of(error))
            ) from error
        path = template.path
        text = rle_text(pattern.cells, pattern.rule, name, pattern.author, pattern.comments, report=report)
        self._write(path, text, report)
        if _stem(name) != path.stem:
            try:
                path = path.rename(self._free_path(name))
            except OSError:
                path = template.path  # It has its new name all the same.
        return Template(name, path, pattern.cells, pattern.rule)

    def delete(self, template: Template) -> None:
        """Remove a template's file."""
        delete_file(template.path, template.name)

    def _free_path(self, name: str) -> Path:
        return free_path(self.folder, lambda number: f"{_stem(name)}{number}")

    def _write(self, path: Path, text: str, report: Report) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(path, report) as file:
                file.write(text.encode())
        except OSError as error:
            raise InputError(
                tr(
                    "The template could not be saved in {folder}: {cause}.",
                    folder=self.folder,
                    cause=cause_of(error),
                )
            ) from error


def _load(path: Path, report: Report) -> Template:
    pattern = load(path, report=report)
    if not pattern.cells.size:
        raise InputError(tr("it has no live cells"))
    return Template(pattern.name or path.stem, path, pattern.cells, pattern.rule)
