"""The launcher, its icon, the types of pattern files and the screensaver, as Linux desktops expect them."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from game.cli.installing import xscreensaver
from game.cli.installing.programs import running_command
from game.cli.installing.receipt import InstalledFile, Receipt
from game.common.errors import InputError, cause_of
from game.resources import ASSETS

# The program that indexes a folder, the folder, and the package that has the program.
_INDEXERS = (
    ("update-mime-database", "mime", "shared-mime-info"),
    ("update-desktop-database", "applications", "desktop-file-utils"),
)
_SETTINGS_PAGE = Path("/usr/share/xscreensaver/config/gliderbox-screensaver.xml")


def install(receipt: Receipt) -> None:
    """Write the files, and list the screensaver in XScreenSaver."""
    program = running_command()
    launcher, icon, file_types = _files()
    receipt.write(launcher, _desktop_entry(program).encode())
    receipt.write(icon, (ASSETS / "gliderbox.png").read_bytes())
    receipt.write(file_types, (ASSETS / "gliderbox-mime.xml").read_bytes())
    _refresh_indexes(receipt)
    _add_screensaver(receipt, program.with_name(xscreensaver.PROGRAM_NAME))


def uninstall(receipt: Receipt) -> None:
    """Take away what `install` added."""
    receipt.remove(_files())
    if receipt.changed:
        _refresh_indexes(receipt)
    try:
        if xscreensaver.remove_entry():
            receipt.note(f"Removed the screensaver from {xscreensaver.settings_file()}")
    except OSError as error:
        receipt.left.append(f"{xscreensaver.settings_file()} could not be changed: {cause_of(error)}.")
    if _SETTINGS_PAGE.exists():
        receipt.left.append(f"Removing the screensaver's settings page needs root: sudo rm {_SETTINGS_PAGE}")


def _files() -> list[InstalledFile]:
    data = user_data_path()
    return [
        InstalledFile("the launcher", data / "applications/gliderbox.desktop"),
        InstalledFile("its icon", data / "icons/hicolor/256x256/apps/gliderbox.png"),
        InstalledFile("the types of pattern files", data / "mime/packages/gliderbox.xml"),
    ]


def _refresh_indexes(receipt: Receipt) -> None:
    """Make the desktop notice the change."""
    with suppress(OSError):  # Desktops look for new icons when the theme's folder changes.
        os.utime(user_data_path() / "icons/hicolor")
    for indexer, place, package in _INDEXERS:
        folder = user_data_path() / place
        if not folder.is_dir():
            continue
        if not shutil.which(indexer):
            receipt.left.append(f"File managers need {indexer}: install {package}, then run this again.")
            continue
        done = subprocess.run([indexer, folder], capture_output=True, text=True, errors="replace")
        if done.returncode:
            receipt.left.append(f"{indexer} failed on {folder}: {done.stderr.strip()}")


def _add_screensaver(receipt: Receipt, program: Path) -> None:
    """List the program in XScreenSaver if the user has it."""
    left = receipt.left
    if not (xscreensaver.settings_file().exists() or shutil.which("xscreensaver")):
        left.append("For a screensaver, install XScreenSaver and run this again, or start `gliderbox demo`.")
        return
    try:
        if not program.is_file():
            raise InputError(f"there is no {program}")
        xscreensaver.add_entry(program)
    except (InputError, OSError) as error:
        left.append(f"Gliderbox was not added to XScreenSaver: {cause_of(error)}.")
        return
    receipt.note(f"Listed the screensaver in {xscreensaver.settings_file()}")
    left.append("Choose Gliderbox in xscreensaver-settings.")
    if _SETTINGS_PAGE.parent.is_dir() and not _SETTINGS_PAGE.exists():
        copy = shlex.join(["sudo", "cp", str(ASSETS / _SETTINGS_PAGE.name), str(_SETTINGS_PAGE)])
        left.append(f"Its settings page is optional, and needs root: {copy}")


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
