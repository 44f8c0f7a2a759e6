"""Fingers and the mouse as one kind of input."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

import pygame

from game.common.geometry import Pixel, Size

# The pointers that are not fingers.
MOUSE, KEYBOARD = "mouse", "keyboard"
Phase = Literal["down", "move", "up"]

_MOUSE_PHASES: dict[int, Phase] = {
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONUP: "up",
}
_FINGER_PHASES: dict[int, Phase] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_MOUSE_AS_FINGER = -1  # SDL's device number for touches that it makes up from clicks
_TWIN_SECONDS, _TWIN_PIXELS = 0.1, 8


@dataclass(frozen=True)
class Touch:
    """A finger's action at a pixel of the window. The mouse is a finger that can move while it is up."""

    finger: Hashable
    phase: Phase
    position: Pixel


def touch_of(event: pygame.Event, size: Size) -> Touch | None:
    """The event as a Touch, if it is one. SDL's copies of touches as clicks, and the reverse, are not."""
    finger: Hashable
    if event.type in _FINGER_PHASES and event.touch_id != _MOUSE_AS_FINGER:
        finger, phase = (event.touch_id, event.finger_id), _FINGER_PHASES[event.type]
        x, y = round(event.x * size[0]), round(event.y * size[1])
    elif event.type in _MOUSE_PHASES and not getattr(event, "touch", False):
        if getattr(event, "button", pygame.BUTTON_LEFT) not in _BUTTONS:
            return None
        finger, phase, (x, y) = MOUSE, _MOUSE_PHASES[event.type], event.pos
    else:
        return None
    return Touch(finger, phase, (min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)))


class TwinFilter:
    """A filter for the unmarked mouse copy of a finger, which X11 may send while the pointer is grabbed."""

    def __init__(self) -> None:
        # The latest press of the mouse and of any finger, with its time.
        self._presses: dict[bool, tuple[Pixel, float]] = {}
        self._copy: Hashable = None

    def passes(self, touch: Touch, now: float) -> bool:
        """False for all that a pointer does, if it came down when and where one of the other sort did."""
        if touch.phase == "down":
            is_mouse = touch.finger == MOUSE
            place, time = self._presses.get(not is_mouse, (touch.position, -math.inf))
            if now - time < _TWIN_SECONDS and math.dist(place, touch.position) < _TWIN_PIXELS:
                self._copy = touch.finger
            else:
                self._presses[is_mouse] = touch.position, now
                self._copy = None if self._copy == touch.finger else self._copy
        is_copy = touch.finger == self._copy
        if is_copy and touch.phase == "up":
            self._copy = None
        return not is_copy


class OneFinger:
    """A converter of touches to mouse events, for controls. The finger that came down last is the mouse."""

    def __init__(self) -> None:
        self._finger: Hashable = None

    def events(self, touch: Touch) -> list[pygame.Event]:
        """The mouse events that stand for a touch."""
        common = {"pos": touch.position, "touch": touch.finger != MOUSE}
        if touch.phase == "down":
            abandoned = self.let_go()
            self._finger = touch.finger
            return [*abandoned, pygame.Event(pygame.MOUSEBUTTONDOWN, common, button=pygame.BUTTON_LEFT)]
        held = touch.finger == self._finger
        if touch.phase == "move" and (held or (touch.finger == MOUSE and self._finger is None)):
            return [pygame.Event(pygame.MOUSEMOTION, common, rel=(0, 0), buttons=(held, False, False))]
        if not held:
            return []
        self._finger = None
        lifted = pygame.Event(pygame.MOUSEBUTTONUP, common, button=pygame.BUTTON_LEFT)
        # A finger that has lifted hovers over nothing.
        return [lifted, pygame.Event(pygame.WINDOWLEAVE)] if common["touch"] else [lifted]

    def let_go(self) -> list[pygame.Event]:
        """The events that end a press without acting on it."""
        finger, self._finger = self._finger, None
        return [] if finger is None else [pygame.Event(pygame.WINDOWFOCUSLOST)]
