"""The dropping of a double click's second half, where it would act on something that nobody aimed at."""

import math
from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Pixel

# SDL also counts a quick click on the next cell as a double one.
_SAME_PLACE_PIXELS = 8


class DoubleClickFilter:
    """A filter that lets a second click through only if it finds the same thing to act on as the first.

    `target_at` names that thing, and gives None for one on which a double click counts once.
    """

    def __init__(self, target_at: Callable[[Pixel], Hashable]) -> None:
        self._target_at = target_at
        self._first: tuple[Pixel, Hashable] | None = None
        self._frames_since_click = 0
        self._dropping = False

    def begin_frame(self) -> None:
        """Note that the events of another frame follow."""
        self._frames_since_click += 1

    def passes(self, event: pygame.Event) -> bool:
        """False for the press and the release of a second click that is dropped."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            target = self._target_at(event.pos)
            self._dropping = self._is_stray(event, target)
            self._first = None if self._dropping else (event.pos, target)
            return not self._dropping
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            dropped, self._dropping, self._frames_since_click = self._dropping, False, 0
            return not dropped
        return True

    def _is_stray(self, press: pygame.Event, target: Hashable) -> bool:
        if self._first is None or math.dist(self._first[0], press.pos) > _SAME_PLACE_PIXELS:
            return False
        # SDL times a click when it is read, so a slow frame makes two single clicks of a double one.
        is_second = getattr(press, "clicks", 1) > 1 or self._frames_since_click <= 1
        return is_second and (target is None or target != self._first[1])
