"""The commands `gliderbox install` and `gliderbox uninstall`, which set up the present user's desktop."""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from game.cli.installing import launcher, xscreensaver
from game.common.errors import InputError, cause_of
from game.resources import ASSETS

_SETTINGS_PAGE = Path("/usr/share/xscreensaver/config/gliderbox-screensaver.xml")


def install(_arguments: argparse.Namespace) -> int:
    """Add the launcher, the file types and the screensaver, and print what was done and what is left."""
    _check_system()
    program = _program()
    print(*launcher.add_launcher(program), sep="\n")
    _print_left(launcher.refresh_indexes() + _add_screensaver(program.with_name(xscreensaver.PROGRAM_NAME)))
    return 0


def uninstall(_arguments: argparse.Namespace) -> int:
    """Take away what `install` added, and print what was done and what is left."""
    _check_system()
    done = launcher.remove_launcher()
    left = launcher.refresh_indexes() if done else []
    try:
        if xscreensaver.remove_entry():
            done.append(f"Removed the screensaver from {xscreensaver.settings_file()}")
    except OSError as error:
        left.append(f"{xscreensaver.settings_file()} could not be changed: {cause_of(error)}.")
    if _SETTINGS_PAGE.exists():
        left.append(f"Removing the screensaver's settings page needs root: sudo rm {_SETTINGS_PAGE}")
    print(*done or ["There was nothing to remove."], sep="\n")
    print("Your drawings and settings are kept, and so is the gliderbox command.")
    _print_left(left)
    return 0


def _check_system() -> None:
    if sys.platform != "linux":
        raise InputError("only Linux desktops can be set up so far, so nothing was changed")


def _program() -> Path:
    """The `gliderbox` command that is running, or under `python -m game` the one beside that Python."""
    for path in Path(sys.argv[0]), Path(sys.executable).with_name("gliderbox"):
        if path.name == "gliderbox" and path.is_file():
            return Path(os.path.abspath(path))
    raise InputError("there is no gliderbox command for a launcher to start; install the package first")


def _add_screensaver(program: Path) -> list[str]:
    """List the program in XScreenSaver if the user has it, and return what is left to do."""
    if not (xscreensaver.settings_file().exists() or shutil.which("xscreensaver")):
        return ["For a screensaver, install XScreenSaver and run this again, or start `gliderbox demo`."]
    try:
        if not program.is_file():
            raise InputError(f"there is no {program}")
        xscreensaver.add_entry(program)
    except (InputError, OSError) as error:
        return [f"Gliderbox was not added to XScreenSaver: {cause_of(error)}."]
    print(f"Listed the screensaver in {xscreensaver.settings_file()}")
    left = ["Choose Gliderbox in xscreensaver-settings."]
    if _SETTINGS_PAGE.parent.is_dir() and not _SETTINGS_PAGE.exists():
        copy = shlex.join(["sudo", "cp", str(ASSETS / _SETTINGS_PAGE.name), str(_SETTINGS_PAGE)])
        left.append(f"Its settings page is optional, and needs root: {copy}")
    return left


def _print_left(steps: list[str]) -> None:
    if steps:
        print("\nLeft to do:", *steps, sep="\n- ")
