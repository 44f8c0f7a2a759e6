"""What only Microsoft Windows has: drives, hidden files, display scaling, a taskbar and owned windows."""

import ctypes
import os
import stat
import sys
from string import ascii_uppercase

TASKBAR_ID = "Gliderbox.Gliderbox"
"""What the taskbar knows our windows and our Start menu entry by."""

_UNSCALED_DPI = 96
_OWNER = -8  # GWLP_HWNDPARENT


def drives() -> list[str]:
    """The names of the drives, such as `C:`. Other systems have none."""
    if sys.platform != "win32":
        return []
    present = ctypes.windll.kernel32.GetLogicalDrives()
    return [f"{letter}:" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]


def is_marked_hidden(entry: os.DirEntry[str]) -> bool:
    """Whether Explorer leaves a file or a folder out of its lists."""
    if sys.platform != "win32":
        return False
    return bool(entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def display_scaling() -> float | None:
    """The scaling of the main display, 1.5 for 150%, or None on other systems. Video must have started."""
    if sys.platform != "win32":
        return None
    return ctypes.windll.user32.GetDpiForSystem() / _UNSCALED_DPI


def name_on_taskbar() -> None:
    """Have the taskbar take our windows for Gliderbox's and not for Python's, with that icon."""
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(TASKBAR_ID)


def keep_above(window: int, owner: int) -> None:
    """Make a window a dialog of another program's, both given by their handles."""
    if sys.platform == "win32" and ctypes.windll.user32.IsWindow(ctypes.c_void_p(owner)):
        ctypes.windll.user32.SetWindowLongPtrW(ctypes.c_void_p(window), _OWNER, ctypes.c_void_p(owner))
