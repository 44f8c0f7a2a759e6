"""A slider that answers to track clicks, dragging, keys and the wheel."""

from collections.abc import Callable, Hashable

import pygame

from game.formats.palette import mix
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.control import Control
from game.ui.toolkit.layer import Layer


class Slider(Control):
    """Shows and sets a share from 0 to 1."""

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

    @property
    def share(self) -> float:
        """Where the knob is."""
        return min(1.0, max(0.0, self._read()))

    def x_of(self, share: float) -> int:
        """The control's pixel column for a share."""
        margin = self.style.px(self.margin)
        return round(margin + share * (self.rect.width - 2 * margin))

    def process_event(self, event: pygame.Event) -> bool:
        """Bring the knob to the pointer while the button is down."""
        if self.gui.held is self and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._set((self.local(event.pos)[0] - self.x_of(0)) / max(1, self.x_of(1) - self.x_of(0)))
        return True

    def press_key(self, event: pygame.Event) -> bool:
        """Arrows move it a notch, Page Up and Down five, and Home and End all the way."""
        whole = self._notches
        steps = {
            "Left": -1,
            "Down": -1,
            "Right": 1,
            "Up": 1,
            "PgDn": -5,
            "PgUp": 5,
            "Home": -whole,
            "End": whole,
        }
        notches = steps.get(keys.chord(event))
        if notches is not None:
            self.scroll(notches)
        return notches is not None

    def scroll(self, notches: float) -> None:
        """Move the knob."""
        self._set(self.share + notches / self._notches)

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

    def _set(self, share: float) -> None:
        self._write(min(1.0, max(0.0, share)))
