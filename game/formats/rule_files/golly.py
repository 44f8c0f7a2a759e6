"""The search for an installed Golly."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def golly_folders() -> tuple[Path, ...]:
    """The folders in which an installed Golly keeps its user's rules and its own, if they exist."""
    found = (home / "Rules" for home in (_users_folder(), *_installs()))
    return tuple(dict.fromkeys(filter(os.path.isdir, found)))


def golly_collection() -> Path | None:
    """The Patterns folder of an installed Golly, if there is one in a usual place."""
    return next((home / "Patterns" for home in _installs() if os.path.isdir(home / "Patterns")), None)


def _users_folder() -> Path:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA", home), "Golly")
    return home / ("Library/Application Support/Golly" if sys.platform == "darwin" else ".golly")


def _installs() -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))
    if program := shutil.which("golly"):
        beside = Path(os.path.realpath(program)).parent
        yield from (beside, beside.parent / "share" / "golly")
    # Golly has no installer on Windows or macOS, so its folder is wherever people unpack it.
    if sys.platform == "win32":
        programs = [
            Path(place) for name in ("PROGRAMFILES", "LOCALAPPDATA") if (place := os.environ.get(name))
        ]
        parents = [*programs, home, home / "Desktop", home / "Documents", home / "Downloads"]
    elif sys.platform == "darwin":
        parents = [Path("/Applications"), home / "Applications", Path("/Applications/Golly"), home]
    else:
        parents = [Path("/usr/local/share"), Path("/usr/share"), Path("/opt"), home]
    for parent in parents:
        with suppress(OSError):
            yield from sorted(parent.glob("[Gg]olly*"), reverse=True)
