"""An application in the user's Applications folder, as macOS expects it."""

import platform
import plistlib
import shlex
from pathlib import Path

from game import __version__
from game.cli.installing.icon import icon_as
from game.cli.installing.programs import running_command
from game.cli.installing.receipt import InstalledFile, Receipt
from game.common.errors import InputError

_IDENTIFIER = "app.gliderbox.launcher"


def install(receipt: Receipt) -> None:
    """Write an application that starts the `gliderbox` command."""
    program = running_command()
    if _is_someone_elses():
        raise InputError(f"{_contents().parent} is another program, so nothing was changed")
    description, launcher, icon = _files()
    facts = {
        "CFBundleName": "Gliderbox",
        "CFBundleIdentifier": _IDENTIFIER,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": __version__,
        "CFBundleExecutable": launcher.path.name,
        "CFBundleIconFile": icon.path.name,
        "NSHighResolutionCapable": True,
        # macOS cannot tell a script's processor, and would start it under Rosetta.
        "LSArchitecturePriority": [platform.machine()],
    }
    receipt.write(description, plistlib.dumps(facts))
    script = f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n'
    receipt.write(launcher, script.encode(errors="surrogateescape"))
    launcher.path.chmod(0o755)
    receipt.write(icon, icon_as("ICNS"))
    receipt.left += [
        "Finder does not open pattern files with Gliderbox. Drop them on its window, or use File > Open.",
        "macOS cannot host Gliderbox as a screensaver. `gliderbox demo` plays the same show.",
    ]


def uninstall(receipt: Receipt) -> None:
    """Take away what `install` added."""
    if not _is_someone_elses():
        contents = _contents()
        receipt.remove(_files(), [contents / "MacOS", contents / "Resources", contents, contents.parent])


def _contents() -> Path:
    return Path.home() / "Applications/Gliderbox.app/Contents"


def _files() -> list[InstalledFile]:
    return [
        InstalledFile("the application's description", _contents() / "Info.plist"),
        InstalledFile("its launcher", _contents() / "MacOS/gliderbox"),
        InstalledFile("its icon", _contents() / "Resources/gliderbox.icns"),
    ]


def _is_someone_elses() -> bool:
    """Whether the user has made an application of the same name, as Automator can."""
    description = _files()[0].path
    return description.exists() and _IDENTIFIER.encode() not in description.read_bytes()
