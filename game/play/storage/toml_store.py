"""Small files that the program keeps for the user, which must never stop it or be lost by it."""

import os
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from game.common.errors import InputError
from game.play.storage.tomlfile import Fields, NewerVersionError, UnreadableError, read_toml, write_toml

T = TypeVar("T")

Notify = Callable[[str], None]
"""Shows the user a message. It may be called from any thread."""


def reason(error: Exception) -> str:
    """Why an operation failed, in plain words."""
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return getattr(error, "strerror", None) or str(error)


def set_aside_damaged(path: Path, cause: str, notify: Notify) -> bool:
    """Give a damaged file a name that nothing writes to, and say so. False if it had to stay."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    try:
        path.rename(aside)
    except OSError as error:
        notify(f"A damaged file was left as it is, since it could not be moved ({reason(error)}). {cause}")
        return False
    notify(f"A damaged file was set aside as {aside.name}. {cause}")
    return True


class TomlStore:
    """One versioned TOML file."""

    def __init__(self, path: Path, version: int, notify: Notify) -> None:
        self.path = path
        self._version = version
        self._notify = notify
        self._protected = False
        self._complained = False

    def read(self, convert: Callable[[Fields], T]) -> T | None:
        """What `convert` makes of the file; None if it is absent, unreadable, newer or damaged."""
        if self._protected or not os.path.exists(self.path):
            return None
        try:
            fields = read_toml(self.path)
            fields.version(self._version, required=True)
            return convert(fields)
        except (NewerVersionError, UnreadableError) as error:
            self._protected = True
            self._notify(f"{error}. The file is left alone, so changes will not be saved.")
        except InputError as error:
            self._protected = not set_aside_damaged(self.path, str(error), self._notify)
        return None

    def write(self, data: Mapping[str, Any]) -> bool:
        """Save `data` and the version. On failure return False, and say why unless the last failed too."""
        # Another copy or an editor may have changed the file since it was read.
        self.read(lambda fields: None)
        if self._protected:
            return False
        try:
            write_toml(self.path, {"version": self._version, **data})
        except OSError as error:
            if not self._complained:
                self._notify(f"Could not save {self.path}: {reason(error)}.")
            self._complained = True
            return False
        self._complained = False
        return True
