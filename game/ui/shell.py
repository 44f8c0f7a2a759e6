"""Shells, each one way of using the window, and the stack that they stand in."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import replace

import pygame

from game.common.geometry import Pixel
from game.common.language import Language
from game.life.compiling.loading import KernelSet
from game.ui.system.services import Services
from game.ui.system.window import Window


class Shell(ABC):
    """One way of using the window. Only the top shell gets events and frames."""

    frame_rate: float = 60
    # What to load behind the user of a first shell, in the order of need. Work asks for any others itself.
    kernels: tuple[KernelSet, ...] = ()

    def __init__(self, app: "ShellStack") -> None:
        self.app = app

    @property
    def title(self) -> str:
        """The window's title."""
        return "Gliderbox"

    @abstractmethod
    def layout(self) -> None:
        """Lay out afresh: the shell has come to the top, or the window has a new size."""

    @abstractmethod
    def handle(self, event: pygame.Event) -> None:
        """Act on one event."""

    @abstractmethod
    def update(self) -> bool:
        """Move on to the present, and say whether the picture has changed."""

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None:
        """Draw the whole window."""

    def click_target(self, position: Pixel) -> Hashable:
        """What a click there would act on, or None if a double click on it counts as one click."""
        return self

    def end_frame(self) -> None:  # noqa: B027
        """The frame is out. Work that starts now does not compete with it."""

    @property
    def working(self) -> bool:
        """Whether frames must keep their full rate even while the picture stands still."""
        return False

    @property
    def rest_seconds(self) -> float:
        """How long the next frame may wait, if there is no input."""
        return 0.0

    def close_requested(self) -> None:
        """The window's close button, or Alt+F4."""
        self.app.quit()

    def prepare_to_quit(self) -> bool:
        """Save, and say whether the program may end. A shell that says no asks the user what to do."""
        return True

    def suspend(self) -> None:  # noqa: B027
        """Another shell is about to cover this one."""

    def close(self) -> None:  # noqa: B027
        """Save and release whatever the shell holds."""

    def recover(self, message: str) -> bool:
        """After an unexpected error, which `message` reports: carry on if that is possible, and say so."""
        return False


class ShellStack:
    """The app as a shell sees it: the window, the services, and the shells that are open."""

    def __init__(self, window: Window, services: Services) -> None:
        self.window, self.services = window, services
        self.shells: list[Shell] = []
        self.running, self.status = True, 0
        # Seconds of work in the latest frame that was drawn.
        self.frame_seconds = 0.0
        self._laid_out: tuple[Shell, tuple[int, int]] | None = None

    @property
    def shell(self) -> Shell:
        """The shell on top."""
        return self.shells[-1]

    def push(self, shell: Shell) -> None:
        """Put `shell` on top. The one below waits untouched."""
        if self.shells:
            self.shell.suspend()
        self.shells.append(shell)
        self._follow_window()

    def pop(self) -> None:
        """Close the top shell and return to the one below, or quit if there is none."""
        if len(self.shells) == 1:
            self.quit()
        else:
            self.shells.pop().close()
            self._follow_window()

    def set_language(self, language: Language) -> None:
        """Speak another language from the next frame on."""
        if language is not self.services.language:
            self.services, self._laid_out = replace(self.services, language=language), None

    def quit(self) -> None:
        """End after this frame, unless a shell has work that it could not save. That one comes to the top."""
        unsaved = next((shell for shell in self.shells if not shell.prepare_to_quit()), None)
        if unsaved is None:
            self.stop()
        while unsaved and self.shell is not unsaved:
            self.pop()

    def stop(self, status: int = 0) -> None:
        """End after this frame, without asking."""
        self.running, self.status = False, status

    def _follow_window(self) -> bool:
        wanted = (self.shell, self.window.size)
        if wanted == self._laid_out:
            return False
        self._laid_out = wanted
        self.shell.layout()
        return True
