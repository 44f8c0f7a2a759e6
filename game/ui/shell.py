"""What the app asks of whichever shell is on top."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame

from game.life.compiling.loading import KernelSet

if TYPE_CHECKING:
    from game.ui.app import App


class Shell(ABC):
    """One way of using the window. Only the top shell gets events and frames."""

    frame_rate: float = 60
    # What to load behind the user of a first shell, in the order of need. Work asks for any others itself.
    kernels: tuple[KernelSet, ...] = ()

    def __init__(self, app: "App") -> None:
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
