"""The account that `install` and `uninstall` give, and the writing and removing of the files in it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.formats.streams.atomic import write_atomically


class InstalledFile(NamedTuple):
    """A file that `install` writes, and what to call it."""

    name: str
    path: Path


class Receipt:
    """A list of what was done, printed as it happens in case a later step fails, and of what is left."""

    def __init__(self) -> None:
        self.changed = False
        self.left: list[str] = []

    def note(self, change: str) -> None:
        """Tell of a change."""
        self.changed = True
        print(change)

    def write(self, file: InstalledFile, content: bytes) -> None:
        """Write a file and its folders."""
        file.path.parent.mkdir(parents=True, exist_ok=True)
        if file.path.is_symlink():  # Writing would follow it, and change a file that is not ours.
            file.path.unlink()
        write_atomically(file.path, content)
        self.note(f"Wrote {file.name}: {file.path}")

    def remove(self, files: Iterable[InstalledFile], folders: Iterable[Path] = ()) -> None:
        """Delete those of the files that are there, and then those of the folders that are empty."""
        for name, path in files:
            with suppress(FileNotFoundError):
                path.unlink()
                self.note(f"Removed {name}: {path}")
        for folder in folders:
            with suppress(OSError):
                folder.rmdir()

    def print_left(self) -> None:
        """List the steps that are left to the user."""
        if self.left:
            print("\nLeft to do:", *self.left, sep="\n- ")
