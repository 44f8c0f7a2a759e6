"""A slider that answers to track clicks, dragging, keys and the wheel."""

from collections.abc import Callable, Hashable

import pygame
from pygame_gui.elements import UIHorizontalSlider

from game.formats.palette import mix
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.control import Control
from game.ui.toolkit.layer import Layer

_NOTCHES = {"Left": -1, "Down": -1, "Right": 1, "Up": 1, "PgDn": -5, "PgUp": 5}


class Slider(Control, UIHorizontalSlider):
    """A slider that shows and sets a share from 0 to 1.

    pygame_gui keeps its value within the range and follows the drag. The look, keys and wheel are added here.
    """

    focusable = focus_on_click = True
    # Points from each end of the control to the end of the knob's travel.
    margin = 10

    def __init__(
        self,
        layer: Layer,
        read: Callable[[], float],
        write: Callable[[float], object],
        *,
        label: str,
        notches: int = 20,
        tip: str = "",
    ) -> None:
        super().__init__(layer)
        self._read, self._write, self._notches = read, write, notches
        self.label, self.tip = label, tip

    def create(self, rect: pygame.Rect, height: int) -> None:
        """Make the UIHorizontalSlider. Its knob is hidden, and stays held wherever the pointer strays."""
        UIHorizontalSlider.__init__(self, rect, 0.0, (0.0, 1.0), self.gui.manager)
        self.change_layer(height + 1)
        assert self.sliding_button is not None and self.button_container is not None
        self._knob = self.sliding_button
        # Out of the manager's group, its parts are neither drawn nor updated at each frame.
        for part in (self._knob, self.button_container):
            part.remove(self.gui.manager.ui_group)
        self._knob.set_hold_range((1 << 20, 1 << 20))

    def rebuild_from_changed_theme_data(self) -> None:
        """Have no shape, border or arrows, and a knob as wide as both margins."""
        self.shape, self.enable_arrow_buttons = "", False
        self.shadow_width, self.border_width = 0, {"left": 0, "right": 0, "top": 0, "bottom": 0}
        self.sliding_button_width = min(2 * self.style.px(self.margin), int(self.rect.width) - 1)
        self.rebuild()

    def least_width(self) -> int:
        """That of the knob and a short track."""
        return 4 * self.margin

    def least_height(self, width: int) -> int:
        """That of the knob."""
        return 20

    @property
    def share(self) -> float:
        """Where the knob is, which follows the model."""
        if (share := self._read()) != self.current_value:
            self.set_current_value(share, warn=False)
        return self.get_current_value()

    def x_of(self, share: float) -> int:
        """The control's pixel column for a share."""
        return round(self.sliding_button_width / 2 + share * self.scrollable_width)

    def process_event(self, event: pygame.Event) -> bool:
        """A press anywhere takes the knob by its middle, so that it comes to the pointer."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._knob.held = self.grabbed_slider = True
            self.starting_grab_x_difference = self.sliding_button_width // 2
        elif event.type == pygame.MOUSEBUTTONUP:
            self.abandon()
        if self._knob.held and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.update(0)
            self._write(self.get_current_value())
        return True

    def abandon(self) -> None:
        """Let go of the knob."""
        self._knob.held = False

    def press_key(self, event: pygame.Event) -> bool:
        """Arrows move it a notch, Page Up and Down five, and Home and End all the way."""
        ends = {"Home": -self._notches, "End": self._notches}
        notches = (_NOTCHES | ends).get(keys.chord(event))
        if notches is not None:
            self.scroll(notches)
        return notches is not None

    def scroll(self, notches: float) -> None:
        """Move the knob."""
        self.set_current_value(self.share + notches / self._notches, warn=False)
        self._write(self.get_current_value())

    def render_key(self) -> Hashable:
        """Where the knob is, and whether it is lit."""
        return self.x_of(self.share), self.pointed_at

    def paint_track(self, surface: pygame.Surface) -> None:
        """The track, filled up to the knob."""
        px = self.style.px
        track = pygame.Rect(px(2), (surface.height - px(6)) // 2, surface.width - px(4), px(6))
        paint.box(surface, mix(self.theme.control, self.theme.line, 0.5), track, px(3))
        track.width = self.x_of(self.share) - track.left
        paint.box(surface, self.theme.accent, track, px(3))

    def paint(self, surface: pygame.Surface) -> None:
        """The track and the knob."""
        self.paint_track(surface)
        diameter = self.style.px(20 if self.pointed_at else 18)
        knob = pygame.Rect(0, 0, diameter, diameter)
        knob.center = (self.x_of(self.share), surface.height // 2)
        paint.box(surface, self.theme.text, knob, diameter // 2)
