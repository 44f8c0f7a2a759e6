"""Drawing in a window that belongs to another program, as a screensaver does for its host."""

import os

import pygame

from game.ui.system.hosts import find_host
from game.ui.system.window import NoDisplayError, Window, start_video


class EmbeddedWindow(Window):
    """A window of another program, which decides its size, place and name, and takes all of its input."""

    def __init__(self, window_id: int | None) -> None:
        """Use the window with that id, or with None the root window."""
        self._host = find_host(window_id)
        self.fullscreen = False
        os.environ["SDL_VIDEODRIVER"] = self._host.driver
        # On Windows a size is in real pixels only once video has started.
        start_video()
        size = self._host.size()
        if size is None:
            raise NoDisplayError(f"There is no {self._host.name}.")
        self._attach(size)

    def _attach(self, size: tuple[int, int]) -> None:
        os.environ["SDL_WINDOWID"] = str(self._host.prepare(size))
        try:
            self._surface = pygame.display.set_mode(size)
        except pygame.error as error:
            raise NoDisplayError(f"Cannot draw in the {self._host.name}: {error}") from error
        self._host_size = size

    def follow_host(self) -> bool:
        """Take on the host window's present size; say whether that window still exists."""
        size = self._host.size()
        if size is not None and size != self._host_size:
            # SDL measures a foreign window only when it first meets it.
            pygame.display.quit()
            start_video()
            self._attach(size)
        return size is not None

    @property
    def surface(self) -> pygame.Surface:
        """What to draw on."""
        return self._surface

    @property
    def density(self) -> float:
        """A host is measured in pixels."""
        return 1.0

    def set_title(self, title: str) -> None:
        """The host names its own window."""

    def flip(self) -> None:
        """Show what has been drawn."""
        pygame.display.flip()

    def close(self) -> None:
        """Leave the window to its host."""
        pygame.display.quit()
