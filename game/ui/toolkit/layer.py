"""Layers, each a set of controls that share the keyboard focus, and the stack that they stand in."""

from collections.abc import Callable

import pygame

from game.ui.toolkit.commands import remarked
from game.ui.toolkit.control import Control, GuiState

LOW_REACH = 0.4
"""The share of the screen's height, from its foot, that a child or a seated visitor can touch."""
TOUCH_HEIGHT = 64
"""The least height of a button that is made for a finger, in points."""


class Layer:
    """A shell's panels, a menu or a dialog. State lives outside the controls, which come and go."""

    def __init__(self, gui: "LayerStack", build: Callable[["Layer"], None] | None = None) -> None:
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
        labelled = [control for control in self.controls if control.label]
        labels = remarked([control.label for control in labelled], self.gui.style.language)
        for control, label in zip(labelled, labels, strict=True):
            control.label = label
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


class LayerStack(GuiState):
    """A shell's layers. The bottom one holds its panels; menus and dialogs open above and take all input."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(clock)
        self.layers: list[Layer] = []
        # The focus ring shows only to someone who is using the keyboard.
        self.show_focus = False
        # Whether it is an exhibit's, and whether all that can be touched must then lie in `low_area`.
        self.for_touch = self.low_reach = False
        self._changed = True
        # Where controls have changed since they were drawn, or None if all must be drawn.
        self._stale: list[pygame.Rect] | None = None

    @property
    def top(self) -> Layer:
        """The layer that gets the input."""
        return self.layers[-1]

    @property
    def covered(self) -> bool:
        """Whether a menu or a dialog is open."""
        return len(self.layers) > 1

    @property
    def low_area(self) -> pygame.Rect:
        """The part of the screen that everybody can touch, in points."""
        height = int(self.bounds.height * LOW_REACH) - 1
        return pygame.Rect(0, self.bounds.bottom - height, self.bounds.width, height)

    def button_height(self, usual: int) -> int:
        """The height of a dialog's button, which is greater for a finger."""
        return max(usual, TOUCH_HEIGHT) if self.for_touch else usual

    def lowered(self, card: pygame.Rect) -> pygame.Rect:
        """A card's place: in an exhibit, at the foot, where everybody can reach its buttons."""
        return card.move_to(bottom=self.bounds.bottom - 12) if self.for_touch else card

    def open(self, layer: Layer) -> None:
        """Put a layer on top. Before the first `layout` it waits there unbuilt."""
        self.release()
        layer.depth = self.top.depth + 1 if self.layers else 0
        self.layers.append(layer)
        if hasattr(self, "style"):
            layer.rebuild()

    def close(self, layer: Layer) -> None:
        """Take a layer away, if it is open."""
        if layer in self.layers:
            self.layers.remove(layer)
            layer.clear()

    def forget(self, control: Control) -> None:
        """A control is gone."""
        self._changed, self._stale = True, None
        # pygame_gui notes each removed element here, and never reads or empties the list.
        self.manager.ui_group.lostsprites.clear()
        if control is self.held:
            self.release()
        if control is self.hovered:
            self.hovered = None

    def release(self) -> None:
        """End the press or drag on a control without acting on it."""
        held, self.held = self.held, None
        if held is not None:
            held.abandon()
