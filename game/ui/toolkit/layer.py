"""A set of controls that share the keyboard focus."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from game.ui.toolkit.control import Control

if TYPE_CHECKING:
    from game.ui.toolkit.gui import Gui


class Layer:
    """A shell's panels, a menu or a dialog. State lives outside the controls, which come and go."""

    def __init__(self, gui: "Gui", build: Callable[["Layer"], None] | None = None) -> None:
        self.gui = gui
        self.depth = 0
        self.controls: list[Control] = []
        self.focused: Control | None = None
        self._build = build

    def build(self) -> None:
        """Make the controls, for the present size and style."""
        if self._build is not None:
            self._build(self)

    def rebuild(self) -> None:
        """Make the controls afresh, keeping the place of the focus."""
        stops = self._focus_stops()
        place = stops.index(self.focused) if self.focused in stops else None
        self.clear()
        self.build()
        if place is not None and (stops := self._focus_stops()):
            self.focus(stops[min(place, len(stops) - 1)])

    def clear(self) -> None:
        """Remove every control."""
        self.focused = None
        controls, self.controls = self.controls, []
        for control in controls:
            self.gui.forget(control)
            control.kill()

    def close(self) -> None:
        """Leave the screen."""
        self.gui.close(self)

    def update(self) -> None:
        """Called once a frame, before the controls are painted."""

    def focus(self, control: Control | None) -> None:
        """Give the keyboard to `control`, or to nothing."""
        if control is not self.focused:
            previous, self.focused = self.focused, control
            if previous is not None:
                previous.unfocus()
            # Leaving a field applies its value, which may rebuild the layer.
            if control is not None and control is self.focused:
                control.focus()

    def move_focus(self, step: int) -> None:
        """Focus the next usable control, or with -1 the previous one."""
        stops = [stop for stop in self._focus_stops() if stop.usable() or stop is self.focused]
        if stops:
            start = stops.index(self.focused) if self.focused in stops else min(-step, 0)
            self.gui.show_focus = True
            self.focus(stops[(start + step) % len(stops)])

    def control_at(self, position: tuple[int, int]) -> Control | None:
        """The topmost control at a pixel."""
        under = [control for control in self.controls if control.rect.collidepoint(position)]
        return max(reversed(under), key=lambda control: control.layer, default=None)

    def lets_through(self, position: tuple[int, int]) -> bool:
        """Whether the layers below get the pointer there."""
        return False

    def press_at(self, control: Control | None) -> None:
        """The pointer went down on `control` while this layer was on top."""
        self.focus(control if control is not None and control.focus_on_click else None)

    def press_key(self, event: pygame.Event) -> bool:
        """Act on a key; say whether it was taken."""
        if self.focused is not None and self.focused.usable() and self.focused.press_key(event):
            return True
        if event.key == pygame.K_TAB and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_CTRL):
            self.move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
            return True
        return event.key == pygame.K_ESCAPE and self.escape()

    def escape(self) -> bool:
        """Act on Esc; say whether there was anything to do."""
        had_focus = self.focused is not None
        self.focus(None)
        return had_focus

    def _focus_stops(self) -> list[Control]:
        return [control for control in self.controls if control.focusable]
