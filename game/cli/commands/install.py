"""The commands `gliderbox install` and `gliderbox uninstall`, which set up the present user's desktop."""

import argparse
import sys
from importlib import import_module
from types import ModuleType

from game.cli.installing.receipt import Receipt
from game.common.errors import InputError

# Each has `install` and `uninstall`. Windows' cannot be imported elsewhere.
_INSTALLERS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def install(_arguments: argparse.Namespace) -> int:
    """Add the launcher, the file types and the screensaver, and print what was done and what is left."""
    receipt = Receipt()
    _installer().install(receipt)
    receipt.print_left()
    return 0


def uninstall(_arguments: argparse.Namespace) -> int:
    """Take away what `install` added, and print what was done and what is left."""
    receipt = Receipt()
    _installer().uninstall(receipt)
    if not receipt.changed:
        print("There was nothing to remove.")
    print("Your drawings and settings are kept, and so is the gliderbox command.")
    receipt.print_left()
    return 0


def _installer() -> ModuleType:
    if sys.platform not in _INSTALLERS:
        raise InputError("only Linux, Windows and macOS desktops can be set up, so nothing was changed")
    return import_module(f"game.cli.installing.{_INSTALLERS[sys.platform]}")
