"""Windows shortcuts (.lnk files), which the system's own COM object makes."""

import ctypes
import sys
import tempfile
import uuid
from contextlib import ExitStack
from ctypes import Structure, byref, c_char_p, c_int, c_ushort, c_void_p, c_wchar_p
from pathlib import Path
from typing import Any, ClassVar

assert sys.platform == "win32"

_SHELL_LINK_CLASS = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_PROPERTY_STORE = uuid.UUID("886d8eeb-8cf2-4446-8d02-cdba1dbdcf99").bytes_le
_APP_USER_MODEL_ID = uuid.UUID("9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3").bytes_le + (5).to_bytes(4, "little")
_IN_THIS_PROCESS, _WIDE_TEXT = 1, 31

# Each method's place in its interface's table.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_ICON_LOCATION, _SET_PATH = 7, 17, 20
_SET_VALUE, _COMMIT = 6, 7
_SAVE = 6


class _TextProperty(Structure):
    """A PROPVARIANT that holds text."""

    _fields_: ClassVar = [
        ("kind", c_ushort),
        ("unused", c_ushort * 3),
        ("text", c_wchar_p),
        ("end", c_void_p),
    ]


def shortcut_to(program: Path, icon: Path, description: str, taskbar_id: str) -> bytes:
    """The content of a shortcut, which the taskbar pins in place of any window with that `taskbar_id`."""
    with ExitStack() as cleanup:
        ctypes.oledll.ole32.CoInitialize(None)
        cleanup.callback(ctypes.windll.ole32.CoUninitialize)
        link, properties, file = c_void_p(), c_void_p(), c_void_p()
        ctypes.oledll.ole32.CoCreateInstance(
            _SHELL_LINK_CLASS, None, _IN_THIS_PROCESS, _SHELL_LINK, byref(link)
        )
        cleanup.callback(_call, link, _RELEASE)
        for interface, pointer in (_PROPERTY_STORE, properties), (_PERSIST_FILE, file):
            _call(link, _QUERY_INTERFACE, c_char_p(interface), ctypes.pointer(pointer))
            cleanup.callback(_call, pointer, _RELEASE)

        _call(link, _SET_PATH, c_wchar_p(str(program)))
        _call(link, _SET_DESCRIPTION, c_wchar_p(description))
        _call(link, _SET_ICON_LOCATION, c_wchar_p(str(icon)), c_int(0))
        identity = _TextProperty(kind=_WIDE_TEXT, text=taskbar_id)
        _call(properties, _SET_VALUE, c_char_p(_APP_USER_MODEL_ID), ctypes.pointer(identity))
        _call(properties, _COMMIT)
        path = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "new.lnk")
        _call(file, _SAVE, c_wchar_p(str(path)), c_int(True))
        return path.read_bytes()


def _call(instance: c_void_p, method: int, *arguments: Any) -> None:
    """Call a COM method, which raises OSError if it fails."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *map(type, arguments))
    prototype(method, "method")(instance, *arguments)
