"""The operating system's window.

The system measures windows and the pointer in screen units. On a Retina display, or a scaled one under
Wayland, a unit is several pixels. Only `Window` converts, so all else sees pixels.
"""

import os
import time

import pygame

from game.resources import ASSETS
from game.ui.system.displays import display_areas, fitted, room_on
from game.ui.system.microsoft_windows import display_scaling, keep_above, name_on_taskbar

MINIMUM_SIZE = (600, 480)
_SMALLEST_PICTURE = (160, 120)
_USUAL_SIZE = (1280, 800)
# So much of a window's top edge must be on a display for the user to get hold of it.
_GRIP = (120, 40)
# A window manager moves a window several times as it takes it over or makes it full screen.
_SETTLING_SECONDS = 0.5
_FULLSCREEN_TRIES = 3
_BLIND_DRIVERS = ("offscreen", "dummy")
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_TYPING_MOVED = pygame.event.custom_type()


class NoDisplayError(OSError):
    """The error for a system with nowhere to show a window."""


def start_video() -> None:
    """Connect to the display, or raise NoDisplayError."""
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "gliderbox")
    os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "gliderbox")
    # The click that brings the window forward also counts, as it does in other programs.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    name_on_taskbar()
    advice = "There is no display to open a window on. `gliderbox run FILE` works without one."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{advice} ({error})") from error
    # Without a display SDL quietly picks a driver that shows nothing.
    if pygame.display.get_driver() in _BLIND_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(advice)
    if pygame.display.get_driver() == "x11":
        # Frames are drawn by the processor, and handing them over through OpenGL only costs time.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.display.set_allow_screensaver(True)


def display_scale() -> float:
    """The scale, in screen units, that suits the display: as set in Windows, or 1 up to 1080p and 2 at 4K."""
    scale = display_scaling() or min(pygame.display.get_desktop_sizes()[0]) / 1080
    return max(1.0, round(scale * 4) / 4)


def note_typing_at(area: pygame.Rect) -> None:
    """Have an input method show its choices beside those pixels of the window."""
    pygame.event.post(pygame.Event(_TYPING_MOVED, area=area))


def is_on_screen(position: tuple[int, int], size: tuple[int, int]) -> bool:
    """Whether a window there could be seen and dragged."""
    edge = pygame.Rect(position, (size[0], _GRIP[1]))
    parts = (edge.clip(display) for display in display_areas())
    return any(part.width >= _GRIP[0] and part.height == _GRIP[1] for part in parts)


def _scaled_size(size: tuple[int, int] = _USUAL_SIZE) -> tuple[int, int]:
    room, scale = _main_room(), display_scale()
    return min(round(size[0] * scale), room.width), min(round(size[1] * scale), room.height)


def _least_size() -> tuple[int, int]:
    room = _main_room()
    return min(MINIMUM_SIZE[0], room.width), min(MINIMUM_SIZE[1], room.height)


def _main_room() -> pygame.Rect:
    return room_on(pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]))


class Window:
    """A resizable window that remembers where it stands while it is full screen."""

    # Where it was last moved to while full screen, and when.
    _moved: tuple[tuple[int, int], float] | None = None
    _fullscreen_tries = 0

    def __init__(self, size: tuple[int, int] | None = None, position: tuple[int, int] | None = None) -> None:
        start_video()
        size = size or _scaled_size()
        place = position if position is not None and is_on_screen(position, size) else None
        # It must first show on its own display, or a window manager would shrink it to fit another.
        start = place or pygame.WINDOWPOS_UNDEFINED
        self.native = pygame.Window(
            "Gliderbox", size, start, resizable=True, hidden=True, allow_high_dpi=True
        )
        self.native.minimum_size = _least_size()
        self.native.set_icon(pygame.image.load(ASSETS / "gliderbox.png"))
        self.native.show()
        # Given only to the constructor, a position would drift by the title bar at each launch.
        if place is not None:
            self.native.position = place
        self.fullscreen = False
        self.native.get_surface()

    @classmethod
    def covering(cls) -> "Window":
        """A window over the whole display, which full screen cannot do without a window manager."""
        start_video()
        display = display_areas()[0]
        return cls(display.size, display.topleft)

    @classmethod
    def dialog(cls, size: tuple[int, int], owner: int | None) -> "Window":
        """A window of that size at the display's scale, which on Windows stays above the window `owner`."""
        start_video()
        window = cls(_scaled_size(size))
        if owner is not None:
            keep_above(window.native.handle, owner)
        return window

    @classmethod
    def restored(cls, size: tuple[int, int] | None, position: tuple[int, int] | None) -> "Window":
        """A window with a saved size and position, as far as today's displays can show it."""
        start_video()
        if (size is None and position is None) or pygame.display.get_driver() in _BLIND_DRIVERS:
            return cls(size, position)
        (width, height), least = size or _scaled_size(), _least_size()
        place = fitted((max(width, least[0]), max(height, least[1])), position, display_areas())
        return cls(place.size, place.topleft)

    @property
    def surface(self) -> pygame.Surface:
        """What to draw on."""
        return self.native.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.surface.size

    @property
    def screen_size(self) -> tuple[int, int]:
        """Width and height in screen units, as the constructor takes them."""
        width, height = self.native.size
        return width, height

    @property
    def density(self) -> float:
        """The pixels in a screen unit: 2 on a Retina display. It changes as the window moves to another."""
        return self.size[0] / self.screen_size[0]

    def interface_scale(self, chosen: float | None) -> float:
        """The pixels in a point of a layout, at the scale that the user has chosen or else the display's."""
        return (chosen or display_scale()) * self.density

    def events(self) -> list[pygame.Event]:
        """Take the events that have come, with the mouse's positions in pixels."""
        events, density = pygame.event.get(), self.density
        for event in events:
            if event.type == _TYPING_MOVED:
                pygame.key.set_text_input_rect([round(each / density) for each in event.area])
            elif event.type in _MOUSE_EVENTS and density != 1:
                for name in event.dict.keys() & {"pos", "rel"}:
                    event.dict[name] = tuple(round(each * density) for each in event.dict[name])
        return events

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

    def note_move(self, position: tuple[int, int]) -> None:
        """Hear where the system has put it, which `position` does not tell while it is full screen."""
        self._moved = (position, time.monotonic()) if self.fullscreen else None

    def keep_fullscreen(self) -> None:
        """Ask again for full screen if a window manager that started later has put a frame round it."""
        if self._moved is None or time.monotonic() - self._moved[1] < _SETTLING_SECONDS:
            return
        position, self._moved = self._moved[0], None
        if not self.fullscreen or pygame.display.get_driver() != "x11":
            return
        if any(display.topleft == position for display in display_areas()):
            self._fullscreen_tries = 0
        elif self._fullscreen_tries < _FULLSCREEN_TRIES:
            self._fullscreen_tries += 1
            self.set_fullscreen(False)
            self.set_fullscreen(True)

    def allow_any_size(self) -> None:
        """Let it shrink below what controls need."""
        self.native.minimum_size = _SMALLEST_PICTURE

    def grab_input(self) -> None:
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
