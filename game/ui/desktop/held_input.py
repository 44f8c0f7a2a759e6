"""A queue for input that waits a moment, so that it meets the result of the command before it."""

from collections import deque
from collections.abc import Callable

import pygame


class HeldInput:
    """A queue of the events that arrive while `waiting` says that quick work is still under way."""

    def __init__(self, waiting: Callable[[], bool]) -> None:
        self._waiting = waiting
        self._events: deque[pygame.Event] = deque()
        self._releasing = False

    def hold(self, event: pygame.Event) -> bool:
        """Keep the event for later if it must wait its turn, and say whether it was kept."""
        if self._releasing or not (self._events or self._waiting()):
            return False
        self._events.append(event)
        return True

    def release(self, handle: Callable[[pygame.Event], object]) -> None:
        """Hand over the kept events in order, until one of them starts more work."""
        self._releasing = True
        try:
            while self._events and not self._waiting():
                handle(self._events.popleft())
        finally:
            self._releasing = False
