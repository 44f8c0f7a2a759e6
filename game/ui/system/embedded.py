"""Drawing in an X window that belongs to another program, as a display mode of XScreenSaver does."""

import ctypes
import os
from ctypes import byref, c_char_p, c_int, c_uint, c_ulong, c_void_p

import pygame

from game.ui.system.window import NoDisplayError, Window, start_video

# Xlib's own handler ends the process at any error, such as drawing in a window that has just gone.
_IGNORE_ERRORS = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda _display, _error: 0)


class _Server:
    """The questions for the X server that SDL does not ask about a window that is not its own."""

    def __init__(self) -> None:
        try:
            self._xlib = ctypes.CDLL("libX11.so.6")
        except OSError as error:
            raise NoDisplayError("--root and --window-id need the X Window System.") from error
        self._xlib.XOpenDisplay.restype = c_void_p
        self._xlib.XDefaultRootWindow.restype = c_ulong
        self._display = c_void_p(self._xlib.XOpenDisplay(c_char_p()))
        if not self._display:
            raise NoDisplayError("--root and --window-id need an X display, and DISPLAY names none.")

    def survive_errors(self) -> None:
        self._xlib.XSetErrorHandler(_IGNORE_ERRORS)

    def root(self) -> int:
        return int(self._xlib.XDefaultRootWindow(self._display))

    def size_of(self, window: int) -> tuple[int, int] | None:
        root, x, y = c_ulong(), c_int(), c_int()
        width, height, border, depth = (c_uint() for _ in range(4))
        answers = map(byref, (root, x, y, width, height, border, depth))
        found = self._xlib.XGetGeometry(self._display, c_ulong(window), *answers)
        return (width.value, height.value) if found else None


class EmbeddedWindow(Window):
    """A window of another program, which decides its size, place and name, and takes all of its input."""

    def __init__(self, window_id: int | None) -> None:
        """Use the window with that id, or with None the root window."""
        self._server = _Server()
        self._id = self._server.root() if window_id is None else window_id
        self.fullscreen = False
        self._server.survive_errors()
        size = None if self._id >> 32 else self._server.size_of(self._id)
        if size is None:
            raise NoDisplayError(f"There is no X window with the id {self._id:#x}.")
        os.environ |= {"SDL_VIDEODRIVER": "x11", "SDL_WINDOWID": str(self._id)}
        self._attach(size)

    def _attach(self, size: tuple[int, int]) -> None:
        start_video()
        self._server.survive_errors()
        try:
            self._surface = pygame.display.set_mode(size)
        except pygame.error as error:
            raise NoDisplayError(f"Cannot draw in the X window {self._id:#x}: {error}") from error
        self._host_size = size

    def follow_host(self) -> bool:
        """Take on the host window's present size; say whether that window still exists."""
        size = self._server.size_of(self._id)
        if size is not None and size != self._host_size:
            # SDL measures a foreign window only when it first meets it.
            pygame.display.quit()
            self._attach(size)
        return size is not None

    @property
    def surface(self) -> pygame.Surface:
        """What to draw on."""
        return self._surface

    def set_title(self, title: str) -> None:
        """The host names its own window."""

    def flip(self) -> None:
        """Show what has been drawn."""
        pygame.display.flip()

    def close(self) -> None:
        """Leave the window to its host."""
        pygame.display.quit()
