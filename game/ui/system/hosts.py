"""Another program's window to draw in, under X11 and under Windows, as far as SDL does not look after it."""

import ctypes
import sys
from abc import ABC, abstractmethod
from ctypes import byref, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p

from game.common.geometry import Size
from game.ui.system.window import NoDisplayError

# Xlib's own handler ends the process at any error, such as drawing in a window that has just gone.
_IGNORE_ERRORS = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda _display, _error: 0)
_VISIBLE_DISABLED_CHILD = 0x58000000


class Host(ABC):
    """A window of another program."""

    # SDL's video driver, and what to call the window in a message.
    driver: str
    name: str

    @abstractmethod
    def size(self) -> Size | None:
        """Its size in pixels, or None if it is gone."""

    @abstractmethod
    def prepare(self, size: Size) -> int:
        """Get ready for SDL, which has just started, and return the id of the window for it to draw in."""


class _X11Host(Host):
    driver = "x11"

    def __init__(self, window_id: int | None) -> None:
        try:
            self._xlib = ctypes.CDLL("libX11.so.6")
        except OSError as error:
            raise NoDisplayError("--root and --window-id need the X Window System.") from error
        self._xlib.XOpenDisplay.restype = c_void_p
        self._xlib.XDefaultRootWindow.restype = c_ulong
        self._display = c_void_p(self._xlib.XOpenDisplay(c_char_p()))
        if not self._display:
            raise NoDisplayError("--root and --window-id need an X display, and DISPLAY names none.")
        self._id = int(self._xlib.XDefaultRootWindow(self._display)) if window_id is None else window_id
        self.name = f"X window with the id {self._id:#x}"
        self._xlib.XSetErrorHandler(_IGNORE_ERRORS)

    def size(self) -> Size | None:
        root, x, y = c_ulong(), c_int(), c_int()
        width, height, border, depth = (c_uint() for _ in range(4))
        answers = map(byref, (root, x, y, width, height, border, depth))
        found = not self._id >> 32 and self._xlib.XGetGeometry(self._display, c_ulong(self._id), *answers)
        return (width.value, height.value) if found else None

    def prepare(self, size: Size) -> int:
        self._xlib.XSetErrorHandler(_IGNORE_ERRORS)  # SDL has put in its own.
        return self._id


class _WindowsHost(Host):
    """A screensaver's preview is a child of the host's window, and Windows ends it by closing that child."""

    driver = "windows"

    def __init__(self, user32: ctypes.CDLL, handle: int) -> None:
        self._user32, self._parent = user32, c_void_p(handle)
        self._child = c_void_p()
        self.name = f"window with the id {handle:#x}"
        user32.CreateWindowExW.restype = c_void_p

    def size(self) -> Size | None:
        area = (c_long * 4)()
        is_closed = self._child and not self._user32.IsWindow(self._child)
        return None if is_closed or not self._user32.GetClientRect(self._parent, area) else (area[2], area[3])

    def prepare(self, size: Size) -> int:
        if self._child:
            self._user32.DestroyWindow(self._child)
        handle = self._user32.CreateWindowExW(
            0, "STATIC", None, _VISIBLE_DISABLED_CHILD, 0, 0, *size, self._parent, None, None, None
        )
        if not handle:
            raise NoDisplayError(f"Cannot draw in the {self.name}.")
        self._child = c_void_p(handle)
        return int(handle)


def find_host(window_id: int | None) -> Host:
    """The window with that id, or with None the root window of X11."""
    if sys.platform == "win32" and window_id is not None:
        return _WindowsHost(ctypes.WinDLL("user32"), window_id)
    return _X11Host(window_id)
