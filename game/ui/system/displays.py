"""Where the displays are, and where on them a window fits."""

from collections.abc import Sequence

import pygame

# What is left free at a display's sides for a window's frame, and above and below for its title and a panel.
_MARGINS = (16, 64)
_LEAST_TITLE_HEIGHT = 16


def display_areas() -> list[pygame.Rect]:
    """Each display's place on the desktop, the main one first."""
    areas = []
    for number, (width, height) in enumerate(pygame.display.get_desktop_sizes()):
        # pygame tells only a display's size, but a hidden window that is centred on it shows where it is.
        centred = pygame.WINDOWPOS_CENTERED | number
        probe = pygame.Window("Gliderbox", (2, 2), (centred, centred), hidden=True)
        x, y = probe.position
        probe.destroy()
        areas.append(pygame.Rect(x - (width - 2) // 2, y - (height - 2) // 2, width, height))
    return areas


def room_on(display: pygame.Rect) -> pygame.Rect:
    """The largest window that a display shows together with its frame."""
    return display.inflate(-_MARGINS[0], -_MARGINS[1])


def fitted(
    size: tuple[int, int], position: tuple[int, int] | None, displays: Sequence[pygame.Rect]
) -> pygame.Rect:
    """A window as it is, if it all shows. Otherwise shrunk and moved onto the display that has most of it.

    One that is on no display goes to the middle of the main one.
    """
    window = pygame.Rect(position or (0, 0), size)
    titled = window.union(window.move(0, -_LEAST_TITLE_HEIGHT))
    if position is not None and _is_covered(titled, displays):
        return window
    home = max(displays, key=lambda display: _area(display.clip(window))) if position else displays[0]
    room, is_lost = room_on(home), position is None or not home.colliderect(window)
    window.size = min(window.width, room.width), min(window.height, room.height)
    if is_lost:
        window.center = room.center
    return window.clamp(room)


def _area(rect: pygame.Rect) -> int:
    return rect.width * rect.height


def _is_covered(rect: pygame.Rect, displays: Sequence[pygame.Rect]) -> bool:
    """Whether every pixel is on some display. Displays may overlap, as mirrored ones do."""
    parts = [part for display in displays if (part := display.clip(rect))]
    # A pixel that is on none has a first such pixel above it and to its left, just past some edge.
    lefts = {rect.left, *(part.right for part in parts)} - {rect.right}
    tops = {rect.top, *(part.bottom for part in parts)} - {rect.bottom}
    return all(any(part.collidepoint(x, y) for part in parts) for x in lefts for y in tops)
