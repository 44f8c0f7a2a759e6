"""The folder of saved boards, which several running copies may share."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from game.common.errors import InputError, cause_of
from game.common.language import tr
from game.formats.streams.atomic import write_atomically
from game.play.autosave.board_file import SUFFIX, Header, read_boards, read_header
from game.play.sandbox import SavedBoards
from game.play.session.snapshot import NewerSnapshotError
from game.play.storage.toml_store import Notify, set_aside_damaged

T = TypeVar("T")

Listing = dict[Path, Header]

_ABANDONED_SECONDS = 3600


def distinct(listing: Listing) -> Listing:
    """One file for each content: the newest, except that an edited board beats its untouched twin."""
    best: dict[str, Path] = {}
    for path in sorted(listing, key=lambda path: not listing[path].is_edited):
        best.setdefault(listing[path].digest, path)
    return {path: header for path, header in listing.items() if best[header.digest] == path}


def _files(folder: Path, pattern: str) -> list[Path]:
    try:
        return [path for path in folder.glob(pattern) if path.is_file()]
    except OSError:
        return []


def remove_abandoned(folder: Path) -> None:
    """Delete the temporary files that a kill in the middle of a save has left in a folder."""
    for path in _files(folder, ".gliderbox-*.tmp"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()


class AutosaveFolder:
    """The folder of `.board` files. Those that it cannot understand are never written or removed."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self.path = path
        self._notify = notify
        self._passed_over: set[Path] = set()

    def new_path(self) -> Path:
        """A name that no other copy will choose."""
        return self.path / f"{secrets.token_hex(8)}{SUFFIX}"

    def listing(self) -> Listing:
        """The sound files, the newest first."""
        paths = [path for path in _files(self.path, f"*{SUFFIX}") if path not in self._passed_over]
        found = [(path, header) for path in paths if (header := self._read(read_header, path, self._notify))]
        return dict(sorted(found, key=lambda item: (item[1].sequence, item[1].saved), reverse=True))

    def read(self, path: Path, notify: Notify) -> SavedBoards | None:
        """A file's boards; or None, with a message unless the file has simply gone."""
        return self._read(read_boards, path, notify)

    def write(self, path: Path, content: bytes) -> None:
        """Write a file atomically, or raise OSError."""
        self.path.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)

    def remove(self, path: Path) -> None:
        """Delete a file, if that is possible."""
        with suppress(OSError):
            path.unlink()

    def prune(self, listing: Listing, keep: int) -> None:
        """Of the listed files keep the newest edited boards and, counted apart, the newest untouched."""
        worthwhile = [path for path, header in distinct(listing).items() if header.occupied]
        edited = [path for path in worthwhile if listing[path].is_edited]
        others = [path for path in worthwhile if path not in edited]
        for path in listing.keys() - {*edited[:keep], *others[:keep]}:
            self.remove(path)

    def _read(self, reader: Callable[[Path], T], path: Path, notify: Notify) -> T | None:
        try:
            return reader(path)
        except FileNotFoundError:
            return None
        except (NewerSnapshotError, OSError, MemoryError) as error:
            notify(
                tr(
                    "The saved board {path} cannot be opened and is left alone: {cause}.",
                    path=path,
                    cause=cause_of(error),
                )
            )
        except InputError as error:
            set_aside_damaged(path, tr("{path}: {cause}.", path=path, cause=cause_of(error)), notify)
        self._passed_over.add(path)
        return None
