"""The shells that only play the show: over the whole screen, in a window, or in another program's."""

import math
import os
from dataclasses import dataclass

import pygame

from game.life.rules import LIFE
from game.play.show.playlist import Playlist, load_playlist
from game.play.storage.profile import Profile
from game.play.storage.screensaver_settings import FRAME_RATE
from game.play.storage.themes import Theme
from game.ui.shell import Shell, ShellStack
from game.ui.show.painter import PAINT_KERNELS
from game.ui.show.view import ShowView
from game.ui.system import keys
from game.ui.system.embedded import EmbeddedWindow

_LEAST_MOVE_PIXELS = 10
_WAKING = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.FINGERDOWN)
# A change to full screen can report the key that asked for it a second time.
_ECHO_SECONDS = 1.0
_HOST_CHECK_SECONDS = 0.5


@dataclass(frozen=True)
class ShowOptions:
    """The choice of what to show. None leaves it to the bundled playlist, chance or the scene."""

    playlist: Playlist | None = None
    seed: int | None = None
    frame_rate: float = FRAME_RATE
    theme: Theme | None = None
    title: str = "Gliderbox"
    captions: bool = True
    labels: bool = True


class ShowShell(Shell):
    """A shell that plays the show and ignores all input."""

    kernels = PAINT_KERNELS, LIFE.stepper.kernels

    def __init__(self, app: ShellStack, profile: Profile, options: ShowOptions | None = None) -> None:
        super().__init__(app)
        options, services = options or ShowOptions(), app.services
        self.frame_rate = options.frame_rate
        self._workers = services.executor("show"), services.executor("names")
        self.show_view = ShowView(
            options.playlist or load_playlist(),
            seed=services.chance.getrandbits(32) if options.seed is None else options.seed,
            executor=self._workers[0],
            search_worker=self._workers[1] if options.labels else None,
            captions=options.captions,
            theme=options.theme,
            title=options.title,
            reduced_motion=profile.reduced_motion,
            language=services.language,
        )

    def layout(self) -> None:
        """The view follows the window's size by itself."""

    def handle(self, event: pygame.Event) -> None:
        """Do nothing."""

    def update(self) -> bool:
        """The picture always moves."""
        self.show_view.update(self.app.services.clock(), self.app.window.size)
        return True

    def draw(self, surface: pygame.Surface) -> None:
        """The show."""
        self.show_view.draw(surface)

    def close(self) -> None:
        """Drop the work that is still to do."""
        self.show_view.director.close()
        # The show's worker has only to give back a plane's memory.
        self._workers[0].shutdown(wait=False)
        self._workers[1].shutdown(wait=False, cancel_futures=True)


class ScreensaverShell(ShowShell):
    """A show that fills the screen until there is input, and then leaves the window as it found it."""

    def __init__(self, app: ShellStack, profile: Profile, options: ShowOptions | None = None) -> None:
        super().__init__(app, profile, options)
        self._was_fullscreen = app.window.fullscreen
        self._started = app.services.clock()
        self._held_at_start = pygame.key.get_pressed()
        self._woken = False
        self._on_wayland = "WAYLAND_DISPLAY" in os.environ or pygame.display.get_driver() == "wayland"
        app.window.set_fullscreen(True)
        pygame.mouse.set_visible(False)

    def layout(self) -> None:
        """Note where the pointer rests, which SDL may have changed along with the window's size."""
        self._resting_place = pygame.mouse.get_pos(desktop=True)
        # Wayland tells of the pointer only once it is over the window, and measures from the window's corner.
        self._settles_at = self.app.services.clock() + (_ECHO_SECONDS if self._on_wayland else 0)

    def handle(self, event: pygame.Event) -> None:
        """Notice a key, a click, a touch or a real move."""
        if event.type == pygame.KEYDOWN:
            early = self.app.services.clock() - self._started < _ECHO_SECONDS
            self._woken |= not (
                getattr(event, "repeated", False) or (early and self._held_at_start[event.key])
            )
        elif event.type == pygame.WINDOWENTER and self._on_wayland:
            self.layout()
        elif event.type == pygame.MOUSEMOTION:
            if self.app.services.clock() < self._settles_at:
                self._resting_place = pygame.mouse.get_pos(desktop=True)
            self._woken |= (
                math.dist(pygame.mouse.get_pos(desktop=True), self._resting_place) > _LEAST_MOVE_PIXELS
            )
        else:
            self._woken |= event.type in _WAKING

    def update(self) -> bool:
        """Leave here and not at the event, so that the rest of the frame's input reaches no board."""
        if self._woken:
            self.app.pop()
            return False
        return super().update()

    def close(self) -> None:
        """Give back the pointer and the window's frame."""
        super().close()
        pygame.mouse.set_visible(True)
        self.app.window.set_fullscreen(self._was_fullscreen)


class WindowedDemoShell(ShowShell):
    """A show that keeps playing in a window of any size."""

    def __init__(self, app: ShellStack, profile: Profile, options: ShowOptions | None = None) -> None:
        super().__init__(app, profile, options)
        app.window.allow_any_size()

    def handle(self, event: pygame.Event) -> None:
        """Only the keys that work the window itself."""
        if event.type != pygame.KEYDOWN or getattr(event, "repeated", False):
            return
        window, chord = self.app.window, keys.chord(event)
        if chord == "Ctrl+Q":
            self.app.quit()
        elif chord in ("F11", "Esc"):
            window.set_fullscreen(chord == "F11" and not window.fullscreen)


class EmbeddedDemoShell(ShowShell):
    """A show that plays in an EmbeddedWindow for as long as that exists."""

    _checked_at = -math.inf

    def update(self) -> bool:
        """Now and then, see what the host has done with its window."""
        window, now = self.app.window, self.app.services.clock()
        assert isinstance(window, EmbeddedWindow)
        if now - self._checked_at >= _HOST_CHECK_SECONDS:
            self._checked_at = now
            if not window.follow_host():
                self.app.quit()
                return False
        return super().update()
