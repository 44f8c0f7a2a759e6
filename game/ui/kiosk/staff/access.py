"""The staff's way to their panel, and out of the exhibit."""

from collections.abc import Callable, Hashable

from game.common.language import tr
from game.ui.kiosk.staff.keypad import Keypad
from game.ui.kiosk.staff.operations import Operations
from game.ui.kiosk.staff.panel import StaffPanel
from game.ui.system.pointers import Touch
from game.ui.toolkit.commands import Command
from game.ui.toolkit.gui import Gui

_HOLD_SECONDS = 5.0
_CORNER = 0.1  # of the screen's short side


class StaffAccess:
    """The shortcut that exits and the long hold in a corner that opens the panel, each behind the PIN.

    With no PIN there is no panel. `interrupt` is called before the keypad opens.
    """

    def __init__(self, gui: Gui, operations: Operations, interrupt: Callable[[], object]) -> None:
        self._gui, self._operations, self._interrupt = gui, operations, interrupt
        self._held_since: dict[Hashable, float] = {}
        self.exit_command = Command("exit", "", "", self._request_exit, ("Ctrl+Shift+Q", "Ctrl+Alt+Shift+Q"))

    @property
    def in_use(self) -> bool:
        """Whether the keypad or the panel is up."""
        return isinstance(self._gui.top, Keypad | StaffPanel)

    def watch(self, touch: Touch, size: tuple[int, int]) -> None:
        """Follow the fingers that are held in a corner."""
        reach = _CORNER * min(size)
        in_corner = all(
            min(place, side - place) < reach for place, side in zip(touch.position, size, strict=True)
        )
        if touch.phase == "up" or not in_corner:
            self._held_since.pop(touch.finger, None)
        elif touch.phase == "down" and not self.in_use:
            self._held_since[touch.finger] = self._gui.clock()

    def update(self, now: float) -> None:
        """Ask for the PIN if a finger has been in a corner for long enough."""
        since = min(self._held_since.values(), default=now)
        if now - since >= _HOLD_SECONDS:
            self._ask(tr("Enter the PIN"), lambda: self._open_panel(since))

    def dismiss(self) -> None:
        """Take the keypad or the panel away, and forget the fingers."""
        self._held_since.clear()
        if self.in_use:
            self._gui.top.close()

    def _request_exit(self) -> None:
        if self._operations.lock is None:
            self._operations.leave()
        else:
            self._ask(tr("Enter the PIN to close the exhibit"), self._operations.leave)

    def _ask(self, prompt: str, unlocked: Callable[[], None]) -> None:
        self.dismiss()
        if self._operations.lock is not None:
            self._interrupt()
            self._gui.open(Keypad(self._gui, self._operations.lock, prompt, unlocked))

    def _open_panel(self, since: float) -> None:
        self.dismiss()
        self._operations.note_staff(since)
        self._gui.open(StaffPanel(self._gui, self._operations))
