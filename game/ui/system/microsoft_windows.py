"""What only Microsoft Windows knows: its drives and its display scaling."""

import ctypes
import sys
from string import ascii_uppercase

_UNSCALED_DPI = 96


def drives() -> list[str]:
    """The names of the drives, such as `C:`. Other systems have none."""
    if sys.platform != "win32":
        return []
    present = ctypes.windll.kernel32.GetLogicalDrives()
    return [f"{letter}:" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]


def display_scaling() -> float | None:
    """The scaling of the main display, 1.5 for 150%, or None on other systems. Video must have started."""
    if sys.platform != "win32":
        return None
    return ctypes.windll.user32.GetDpiForSystem() / _UNSCALED_DPI
