"""The Start menu entry, the types of pattern files and the screensaver, as Windows expects them."""

import sys

from platformdirs import user_applications_path, user_data_path

from game.cli.installing import windows_registry, windows_shortcut
from game.cli.installing.icon import icon_as
from game.cli.installing.programs import installed_program
from game.cli.installing.receipt import InstalledFile, Receipt
from game.ui.system.microsoft_windows import TASKBAR_ID

assert sys.platform == "win32"


def install(receipt: Receipt) -> None:
    """Write the files and the registry's entries. The user's choice of screensaver stays as it is."""
    program, saver_program = map(installed_program, ("gliderbox-window.exe", "gliderbox-scr.exe"))
    shortcut, icon, saver = _files()
    receipt.write(icon, icon_as("ICO"))
    link = windows_shortcut.shortcut_to(program, icon.path, "Draw cells and watch them live", TASKBAR_ID)
    receipt.write(shortcut, link)
    windows_registry.add_file_types(receipt, program, icon.path)
    # A .scr is an .exe by another name. This one holds the whole path of its Python, so it runs anywhere.
    receipt.write(saver, saver_program.read_bytes())
    if not windows_registry.is_chosen_screensaver(saver.path):
        receipt.left.append(f"To make it your screensaver, right-click {saver.path} and choose Install.")
    if "WindowsApps" in sys.base_prefix:
        receipt.left.append(
            "This Python is from the Microsoft Store, whose changes Windows hides from other programs. "
            "If the Start menu lacks Gliderbox, install it with another Python, as `uv tool install` can."
        )


def uninstall(receipt: Receipt) -> None:
    """Take away what `install` added."""
    *_, saver = files = _files()
    windows_registry.remove_file_types(receipt)
    windows_registry.forget_screensaver(receipt, saver.path)
    receipt.remove(files, [saver.path.parent])


def _files() -> list[InstalledFile]:
    folder = user_data_path() / "Programs/Gliderbox"
    return [
        InstalledFile("the Start menu entry", user_applications_path() / "Gliderbox.lnk"),
        InstalledFile("the icon", folder / "gliderbox.ico"),
        InstalledFile("the screensaver", folder / "Gliderbox.scr"),
    ]
