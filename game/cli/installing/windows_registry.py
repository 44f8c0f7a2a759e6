"""Gliderbox's entries in the present user's part of the Windows registry."""

import ctypes
import os
import sys
import winreg
from contextlib import suppress
from pathlib import Path

from game.cli.installing.receipt import Receipt

assert sys.platform == "win32"

_SUFFIXES = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl")
_USER = winreg.HKEY_CURRENT_USER
_CLASSES = r"Software\Classes"
_TYPE = "Gliderbox.Pattern"
_TYPE_KEY = rf"{_CLASSES}\{_TYPE}"
_DESKTOP_KEY, _SCREENSAVER = r"Control Panel\Desktop", "SCRNSAVE.EXE"
_ASSOCIATIONS_CHANGED = 0x08000000


def add_file_types(receipt: Receipt, program: Path, icon: Path) -> None:
    """Offer `program` for pattern files, and make it the default for those that no other program has."""
    _write(_TYPE_KEY, "", "Life pattern")
    _write(rf"{_TYPE_KEY}\DefaultIcon", "", f"{icon},0")
    _write(rf"{_TYPE_KEY}\shell\open", "FriendlyAppName", "Gliderbox")
    _write(rf"{_TYPE_KEY}\shell\open\command", "", f'"{program}" "%1"')
    taken = []
    for suffix in _SUFFIXES:
        key = rf"{_CLASSES}\{suffix}"
        _write(rf"{key}\OpenWithProgids", _TYPE, "")
        if (_read(key, "") or _read(key, "", winreg.HKEY_LOCAL_MACHINE) or _TYPE) == _TYPE:
            _write(key, "", _TYPE)
        else:
            taken.append(suffix)
    receipt.note(rf"Registered {_TYPE} for {', '.join(_SUFFIXES)} in HKEY_CURRENT_USER\{_CLASSES}")
    if taken:
        receipt.left.append(
            f"Another program opens {', '.join(taken)} files. To change that, right-click one, "
            "choose Open with, and pick Gliderbox."
        )
    _tell_explorer()


def remove_file_types(receipt: Receipt) -> None:
    """Take away what `add_file_types` wrote, and leave other programs' entries."""
    found = False
    for suffix in _SUFFIXES:
        key = rf"{_CLASSES}\{suffix}"
        offered = _delete_value(rf"{key}\OpenWithProgids", _TYPE)
        default = _read(key, "") == _TYPE and _delete_value(key, "")
        if offered or default:
            found = True
            _delete_if_empty(rf"{key}\OpenWithProgids")
            _delete_if_empty(key)
    if _delete_tree(_TYPE_KEY) or found:
        receipt.note(rf"Removed {_TYPE} from HKEY_CURRENT_USER\{_CLASSES}")
        _tell_explorer()


def is_chosen_screensaver(saver: Path) -> bool:
    """Whether Windows starts that file as the screensaver. It may keep the path in its short form."""
    chosen = _read(_DESKTOP_KEY, _SCREENSAVER)
    return bool(chosen) and Path(os.path.realpath(chosen)) == Path(os.path.realpath(saver))


def forget_screensaver(receipt: Receipt, saver: Path) -> None:
    """If `saver` is the chosen screensaver, choose none."""
    if is_chosen_screensaver(saver):
        _delete_value(_DESKTOP_KEY, _SCREENSAVER)
        receipt.note("Set the screensaver to (None), since it was Gliderbox")
        receipt.left.append("Choose another screensaver if you want one, or relied on it to lock the screen.")


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _read(key: str, name: str, root: int = _USER) -> str:
    """A value's text, or nothing. The name "" is the key's default value."""
    with suppress(FileNotFoundError), winreg.OpenKey(root, key) as opened:
        return str(winreg.QueryValueEx(opened, name)[0] or "")
    return ""


def _write(key: str, name: str, text: str) -> None:
    with winreg.CreateKey(_USER, key) as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, text)


def _delete_value(key: str, name: str) -> bool:
    with suppress(FileNotFoundError), winreg.OpenKey(_USER, key, access=winreg.KEY_SET_VALUE) as opened:
        winreg.DeleteValue(opened, name)
        return True
    return False


def _delete_if_empty(key: str) -> None:
    with suppress(FileNotFoundError):
        with winreg.OpenKey(_USER, key) as opened:
            subkeys, values, _ = winreg.QueryInfoKey(opened)
        if not (subkeys or values):
            winreg.DeleteKey(_USER, key)


def _delete_tree(key: str) -> bool:
    with suppress(FileNotFoundError):
        with winreg.OpenKey(_USER, key) as opened:
            children = [winreg.EnumKey(opened, index) for index in range(winreg.QueryInfoKey(opened)[0])]
        for child in children:
            _delete_tree(rf"{key}\{child}")
        winreg.DeleteKey(_USER, key)
        return True
    return False
