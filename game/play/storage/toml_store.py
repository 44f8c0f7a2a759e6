"""Small files that the program keeps for the user, which must never stop it or be lost by it."""

import os
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from game.common.errors import InputError, cause_of
from game.common.language import tr
from game.play.storage.tomlfile import Fields, NewerVersionError, UnreadableError, read_toml, write_toml

T = TypeVar("T")

Notify = Callable[[str], None]
"""A function that shows the user a message. It may be called from any thread."""


def set_aside_damaged(path: Path, damage: str, notify: Notify) -> bool:
    """Give a damaged file a name that nothing writes to, and say so. False if it had to stay."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    try:
        path.rename(aside)
    except OSError as error:
        notify(
            tr(
                "A damaged file was left as it is, since it could not be moved ({cause}). {damage}",
                cause=cause_of(error),
                damage=damage,
            )
        )
        return False
    notify(tr("A damaged file was set aside as {name}. {damage}", name=aside.name, damage=damage))
    return True


class TomlStore:
    """A versioned TOML file, which is left alone if it is newer and set aside if it is damaged."""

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
            self._notify(
                tr("{cause}. The file is left alone, so changes will not be saved.", cause=cause_of(error))
            )
        except InputError as error:
            self._protected = not set_aside_damaged(self.path, cause_of(error), self._notify)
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
                self._notify(tr("Could not save {path}: {cause}.", path=self.path, cause=cause_of(error)))
            self._complained = True
            return False
        self._complained = False
        return True
