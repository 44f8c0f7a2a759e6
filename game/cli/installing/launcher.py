"""The launcher, its icon and the types of pattern files, as Linux desktops expect them."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from game.common.errors import InputError
from game.formats.streams.atomic import write_atomically
from game.resources import ASSETS

# Each of these is under the user's data folder.
_LAUNCHER = "applications/gliderbox.desktop"
_ICON = "icons/hicolor/256x256/apps/gliderbox.png"
_FILE_TYPES = "mime/packages/gliderbox.xml"
_NAMES = {_LAUNCHER: "the launcher", _ICON: "its icon", _FILE_TYPES: "the types of pattern files"}
# The program that indexes a folder, the folder, and the package that has the program.
_INDEXERS = (
    ("update-mime-database", "mime", "shared-mime-info"),
    ("update-desktop-database", "applications", "desktop-file-utils"),
)


def add_launcher(program: Path) -> list[str]:
    """Write the files of a launcher that starts `program`, and return a line about each."""
    contents = {
        _LAUNCHER: _desktop_entry(program).encode(),
        _ICON: (ASSETS / "gliderbox.png").read_bytes(),
        _FILE_TYPES: (ASSETS / "gliderbox-mime.xml").read_bytes(),
    }
    lines = []
    for place, content in contents.items():
        path = user_data_path() / place
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_symlink():  # Writing would follow it, and change a file that is not ours.
            path.unlink()
        write_atomically(path, content)
        lines.append(f"Wrote {_NAMES[place]}: {path}")
    return lines


def remove_launcher() -> list[str]:
    """Delete the files that `add_launcher` writes, and return a line about each that was there."""
    lines = []
    for place, name in _NAMES.items():
        path = user_data_path() / place
        with suppress(FileNotFoundError):
            path.unlink()
            lines.append(f"Removed {name}: {path}")
    return lines


def refresh_indexes() -> list[str]:
    """Make the desktop notice the change, and return a line about each step that is left to the user."""
    with suppress(OSError):  # Desktops look for new icons when the theme's folder changes.
        os.utime(user_data_path() / "icons/hicolor")
    left = []
    for indexer, place, package in _INDEXERS:
        folder = user_data_path() / place
        if not folder.is_dir():
            continue
        if not shutil.which(indexer):
            left.append(f"File managers need {indexer}: install {package}, then run this again.")
            continue
        done = subprocess.run([indexer, folder], capture_output=True, text=True, errors="replace")
        if done.returncode:
            left.append(f"{indexer} failed on {folder}: {done.stderr.strip()}")
    return left


def _desktop_entry(program: Path) -> str:
    """The bundled desktop file, with the program's whole path in each command."""
    path = str(program)
    # Desktops look for the program before they turn %% back into %, so that sign cannot be escaped.
    if "%" in path or not path.isprintable():
        raise InputError(f"a launcher cannot start {path}: the path has % or an unprintable character")
    # The text is unescaped twice: once as a value of the file, and once as a command.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", path).replace("\\", "\\\\")
    entry = (ASSETS / "gliderbox.desktop").read_text("utf-8")
    return entry.replace("\nExec=gliderbox ", f'\nExec="{quoted}" ')
