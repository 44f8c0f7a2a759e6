"""The writer of drawings into their folder, which never harms one that is there."""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.common.language import tr
from game.formats import SAVE_SUFFIXES, best_suffix
from game.life.universe import Universe
from game.play.autosave.drawing_tracker import DrawingFile
from game.play.sandbox import Document
from game.play.storage.drawings import LARGE_FOLDER_BYTES, DrawingFolder
from game.play.storage.toml_store import Notify

# Rewriting a smaller file hardly changes the folder's size, which is not worth counting again.
_LARGE_FILE_BYTES = 1_000_000


def _identity(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


def _label(document: Document) -> str:
    title = Path(document.title)
    return document.name or (title.stem if title.suffix.lower() in SAVE_SUFFIXES else document.title)


class DrawingWriter:
    """The autosave's way into the drawings folder. Its methods may be slow."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self.folder = DrawingFolder(path)
        self._notify = notify
        self._told_of_size = False

    def write(
        self, file: DrawingFile, world: Universe, document: Document, when: float | None = None
    ) -> None:
        """Write a drawing or raise OSError. A file that the user has renamed or changed is left as it is."""
        suffix = best_suffix(world)
        if file.path and file.path.suffix == suffix and file.written and _identity(file.path) == file.written:
            path = file.path
            self.folder.write(path, world, *document.notes, when)
        else:
            with self._reserved_path(when or time.time(), _label(document), suffix) as path:
                self.folder.write(path, world, *document.notes, when)
        is_new, file.path, file.written = path != file.path, path, _identity(path)
        if is_new or (file.written and file.written[0] > _LARGE_FILE_BYTES):
            self.check_size()

    def check_size(self) -> None:
        """Tell the user, once, if the drawings have grown large."""
        with suppress(OSError):
            if not self._told_of_size and self.folder.total_bytes() > LARGE_FOLDER_BYTES:
                self._told_of_size = True
                self._notify(
                    tr(
                        "Your drawings take more than {limit} MB, in {path}. Gliderbox never deletes "
                        "one. You can do so in File > My drawings.",
                        limit=LARGE_FOLDER_BYTES // 10**6,
                        path=self.folder.path,
                    )
                )

    @contextmanager
    def _reserved_path(self, when: float, label: str, suffix: str) -> Iterator[Path]:
        """A new path, with a lock file that keeps another running copy from choosing it meanwhile."""
        self.folder.path.mkdir(parents=True, exist_ok=True)
        while True:
            path = self.folder.new_path(when, label, suffix)
            lock = path.with_name(f".gliderbox-{zlib.crc32(path.name.encode()):08x}.tmp")
            try:
                lock.touch(exist_ok=False)
            except FileExistsError:
                continue
            try:
                if not path.exists():
                    yield path
                    return
            finally:
                lock.unlink(missing_ok=True)
