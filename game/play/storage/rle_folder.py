"""The file handling that the folders of templates and of drawings share."""

import os
import unicodedata
from collections.abc import Callable, Container
from itertools import count
from pathlib import Path

from game.common.errors import InputError, cause_of
from game.common.language import tr

SUFFIX = ".rle"
# Control characters, lone surrogates and line breaks cannot be part of a line of UTF-8 text.
_UNWRITABLE = {"Cc", "Cs", "Zl", "Zp"}


def rle_files(folder: Path, suffixes: tuple[str, ...] = (SUFFIX,)) -> list[tuple[Path, os.stat_result]]:
    """The files with these endings in a folder, which need not exist. Raises OSError."""
    try:
        entries = list(os.scandir(folder))
    except FileNotFoundError:
        return []
    files = []
    for entry in entries:
        try:
            if entry.name.lower().endswith(suffixes) and entry.is_file():
                files.append((folder / entry.name, entry.stat()))
        except OSError:
            continue  # It has gone since the folder was listed.
    return files


def free_path(
    folder: Path, stem: Callable[[str], str], taken: Container[Path] = (), suffix: str = SUFFIX
) -> Path:
    """A path that no file has. `stem` is given "", then "-2", "-3" and so on, to tell namesakes apart."""
    paths = (folder / f"{stem(f'-{number}' if number > 1 else '')}{suffix}" for number in count(1))
    return next(path for path in paths if path not in taken and not os.path.lexists(path))


def is_writable(letter: str) -> bool:
    """Whether a character can be part of a name."""
    return unicodedata.category(letter) not in _UNWRITABLE


def checked_name(name: str, if_empty: str, if_unwritable: str) -> str:
    """A typed name without the space around it. Unless it is one line of text, raises one of the messages."""
    name = name.strip()
    if not name:
        raise InputError(if_empty)
    if not all(map(is_writable, name)):
        raise InputError(if_unwritable)
    return name


def delete_file(path: Path, name: str) -> None:
    """Remove the file of something called `name`, or raise InputError."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            tr("“{name}” could not be deleted: {cause}.", name=name, cause=cause_of(error))
        ) from error
