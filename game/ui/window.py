"""The operating system's window."""

import os

import pygame

from game.resources import ASSETS

MINIMUM_SIZE = (600, 480)
_SMALLEST_PICTURE = (160, 120)
_USUAL_SIZE = (1280, 800)
# So much of a window's top edge must be on a display for the user to get hold of it.
_GRIP = (120, 40)


class NoDisplayError(OSError):
    """There is nowhere to show a window."""


def start_video() -> None:
    """Connect to the display, or raise NoDisplayError."""
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "gliderbox")
    os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "gliderbox")
    # The click that brings the window forward also counts, as it does in other programs.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    advice = "There is no display to open a window on. `gliderbox run FILE` works without one."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{advice} ({error})") from error
    # Without a display SDL quietly picks a driver that shows nothing.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(advice)
    if pygame.display.get_driver() == "x11":
        # Frames are drawn by the processor, and handing them over through OpenGL only costs time.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.display.set_allow_screensaver(True)


def display_scale() -> float:
    """The interface scale that suits the display: 1 up to 1080p, 2 at 4K."""
    return max(1.0, round(min(pygame.display.get_desktop_sizes()[0]) / 1080 * 4) / 4)


def is_on_screen(position: tuple[int, int], size: tuple[int, int]) -> bool:
    """Whether a window there could be seen and dragged, taking the displays to stand side by side."""
    left = 0
    for width, height in pygame.display.get_desktop_sizes():
        shown = pygame.Rect(position, (size[0], _GRIP[1])).clip(left, 0, width, height)
        if shown.width >= _GRIP[0] and shown.height == _GRIP[1]:
            return True
        left += width
    return False


class Window:
    """A resizable window that remembers where it stands while it is full screen."""

    def __init__(self, size: tuple[int, int] | None = None, position: tuple[int, int] | None = None) -> None:
        start_video()
        self.native = pygame.Window("Gliderbox", size or self._usual_size(), resizable=True, hidden=True)
        self.native.minimum_size = MINIMUM_SIZE
        self.native.set_icon(pygame.image.load(ASSETS / "gliderbox.png"))
        self.native.show()
        # Given to the constructor, a position would drift by the title bar at each launch.
        if position is not None and is_on_screen(position, self.size):
            self.native.position = position
        self.fullscreen = False
        self.native.get_surface()

    @classmethod
    def covering(cls) -> "Window":
        """One that starts over the whole display, which full screen cannot do without a window manager."""
        start_video()
        return cls(pygame.display.get_desktop_sizes()[0], (0, 0))

    @staticmethod
    def _usual_size() -> tuple[int, int]:
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = display_scale()
        return min(round(_USUAL_SIZE[0] * scale), width - 16), min(round(_USUAL_SIZE[1] * scale), height - 64)

    @property
    def surface(self) -> pygame.Surface:
        """What to draw on."""
        return self.native.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.surface.size

    @property
    def position(self) -> tuple[int, int]:
        """Where its top left corner is on the display."""
        x, y = self.native.position
        return x, y

    def set_title(self, title: str) -> None:
        """Name the window."""
        if self.native.title != title:
            self.native.title = title

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Fill the display, or go back to the frame that the window had."""
        if fullscreen and not self.fullscreen:
            self.native.set_fullscreen(desktop=True)
        elif self.fullscreen and not fullscreen:
            self.native.set_windowed()
        self.fullscreen = fullscreen

    def allow_any_size(self) -> None:
        """Let it shrink below what controls need."""
        self.native.minimum_size = _SMALLEST_PICTURE

    def seize(self) -> None:
        """Come to the front and take all input, the window manager's shortcuts included."""
        # SDL reads this at each Alt+Tab, and would otherwise let go and minimise.
        os.environ["SDL_ALLOW_ALT_TAB_WHILE_GRABBED"] = "0"
        self.native.restore()
        self.set_fullscreen(True)
        self.native.focus()
        self.native.grab_keyboard = self.native.grab_mouse = True

    def flip(self) -> None:
        """Show what has been drawn."""
        self.native.flip()

    def close(self) -> None:
        """Take the window away."""
        self.native.destroy()
