"""The exhibit outside its opening hours."""

import logging
from collections.abc import Callable

import pygame

from game.ui.kiosk.staff.access import StaffAccess
from game.ui.kiosk.staff.operations import Operations
from game.ui.shell import Shell
from game.ui.system.pointers import OneFinger, touch_of
from game.ui.toolkit.commands import CommandTable
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Style

_log = logging.getLogger(__name__)
_DARK_FRAME_RATE = 4


class ClosedShell(Shell):
    """A black screen that covers the exhibit until it opens. It draws nothing unless the staff come."""

    def __init__(self, operations: Operations, style: Callable[[], Style]) -> None:
        super().__init__(operations.app)
        self._operations, self._style = operations, style
        self.gui = Gui(self.app.services.clock)
        self.gui.for_touch = True
        self.gui.open(Layer(self.gui))
        self._one_finger = OneFinger()
        self._access = StaffAccess(self.gui, operations, self._one_finger.let_go)
        self._commands = CommandTable([self._access.exit_command])
        self._lit = True
        pygame.display.set_allow_screensaver(True)
        _log.info("Dark until the opening hours")

    def layout(self) -> None:
        """The keypad and the panel are as they are by day."""
        self.gui.low_reach = self._operations.reach.is_low()
        self.gui.layout(self.app.window.size, self._style())

    def handle(self, event: pygame.Event) -> None:
        """Only the staff are answered."""
        window = self.app.window
        if touch := touch_of(event, window.size):
            self._access.watch(touch, window.size)
            for each in self._one_finger.events(touch):
                self.gui.handle(each)
        elif event.type == pygame.KEYDOWN and not self._commands.press(event):
            self.gui.handle(event)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED) and window.fullscreen:
            window.grab_input()

    def update(self) -> bool:
        """Feed the watchdog, and leave when it is time and the staff are done."""
        operations, now = self._operations, self.app.services.clock()
        operations.watchdog.ping(now)
        self._access.update(now)
        was_lit, self._lit = self._lit, self._access.in_use
        if was_lit or self._lit:
            self.gui.update()
            self.frame_rate = Shell.frame_rate if self._lit else _DARK_FRAME_RATE
            pygame.mouse.set_visible(self._lit)
        if not self._lit:
            self.app.services.speaker.close()
            if operations.is_open:
                _log.info("Open")
                self.app.pop()
                return False
        return was_lit or self._lit

    def draw(self, surface: pygame.Surface) -> None:
        """Black, and whatever the staff have opened."""
        surface.fill("black")
        self.gui.draw(surface)

    def close_requested(self) -> None:
        """Alt+F4 and the close button do nothing."""

    def recover(self, message: str) -> bool:
        """Go dark again."""
        _log.error("%s", message)
        self._access.dismiss()
        return True

    def close(self) -> None:
        """Wake the display, and keep it awake."""
        pygame.display.set_allow_screensaver(False)
