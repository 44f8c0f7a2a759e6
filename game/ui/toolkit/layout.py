"""Rows and columns that measure what they hold, so that a longer text gets the room that it needs.

Describe a panel as nested items, then call `at` on the outermost. Every length is in points.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Self

import pygame


class LayoutItem:
    """Something that takes up a rectangle: a control, a row, a column or, by itself, blank space."""

    _usual_size = (0, 0)
    _stretch = 0
    _longest = 1 << 30
    _centred = False

    def sized(self, width: int = 0, height: int = 0, *, centred: bool = False) -> Self:
        """Give it a usual size, from which it grows for its text, and shrinks only for want of room.

        A `centred` item keeps its size across its row or column, which it would otherwise fill.
        """
        self._usual_size, self._centred = (width, height), centred
        return self

    def stretched(self, share: int = 1, longest: int = _longest) -> Self:
        """Let it take a share of the spare room along its row or column, up to a length."""
        self._stretch, self._longest = share, longest
        return self

    def least_width(self) -> int:
        """The width below which its text would be cut."""
        return 0

    def least_height(self, width: int) -> int:
        """The height below which its text would be cut, at that width."""
        return 0

    def wanted_width(self) -> int:
        """The width that it has where there is room."""
        return max(self._usual_size[0], self.least_width())

    def wanted_height(self, width: int) -> int:
        """The height that it has at that width where there is room."""
        return max(self._usual_size[1], self.least_height(width))

    def at(self, area: pygame.Rect) -> Self:
        """Put it in the window."""
        return self


def spring(share: int = 1) -> LayoutItem:
    """Blank space that takes the spare room, and so pushes its neighbours apart."""
    return LayoutItem().stretched(share)


def _lengths(room: int, items: Sequence[LayoutItem], least: list[int], wanted: list[int]) -> list[int]:
    """Share out `room`: spare goes to those that stretch, and a lack comes first out of what is not text."""
    lengths: list[float] = list(wanted)
    spare: float = room - sum(wanted)
    if spare >= 0:
        growing = sorted(
            (index for index, item in enumerate(items) if item._stretch), key=lambda i: items[i]._longest
        )
        shares = sum(item._stretch for item in items)
        for index in growing:
            item = items[index]
            gain = max(0, min(spare * item._stretch / shares, item._longest - lengths[index]))
            lengths[index], spare, shares = lengths[index] + gain, spare - gain, shares - item._stretch
    elif room >= sum(least):
        kept = (room - sum(least)) / (sum(wanted) - sum(least))
        lengths = [low + (high - low) * kept for low, high in zip(least, wanted, strict=True)]
    else:
        lengths = [low * max(room, 0) / max(1, sum(least)) for low in least]
    edges = [round(edge) for edge in accumulate(lengths, initial=0)]
    return [end - start for start, end in pairwise(edges)]


def _largest(lengths: list[int]) -> int:
    return max(lengths, default=0)


def _total(lengths: list[int]) -> int:
    return sum(lengths)


class Stack(LayoutItem):
    """Items that share one rectangle, the first at the back: a panel or a card, then what stands on it."""

    # How the items' widths, and their heights, make up its own.
    _across = staticmethod(_largest)
    _down = staticmethod(_largest)
    _padding = (0, 0)

    def __init__(self, *items: LayoutItem) -> None:
        self._items = list(items)

    def _widths(self, room: int) -> list[int]:
        return [room] * len(self._items)

    def _with_widths(self, width: int) -> list[tuple[LayoutItem, int]]:
        return list(zip(self._items, self._widths(width - 2 * self._padding[0]), strict=True))

    def least_width(self) -> int:
        """That of its items."""
        return self._across([item.least_width() for item in self._items]) + 2 * self._padding[0]

    def wanted_width(self) -> int:
        """That of its items, or its usual width."""
        items = self._across([item.wanted_width() for item in self._items])
        return max(self._usual_size[0], items + 2 * self._padding[0])

    def least_height(self, width: int) -> int:
        """That of its items."""
        items = self._down([item.least_height(own) for item, own in self._with_widths(width)])
        return items + 2 * self._padding[1]

    def wanted_height(self, width: int) -> int:
        """That of its items, or its usual height."""
        items = self._down([item.wanted_height(own) for item, own in self._with_widths(width)])
        return max(self._usual_size[1], items + 2 * self._padding[1])

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        for item in self._items:
            item.at(area)
        return self


class _Line(Stack):
    """Items one after another, `gap` apart. A number among them is the gap at that place."""

    def __init__(self, *items: LayoutItem | int, gap: int = 0, padding: tuple[int, int] = (0, 0)) -> None:
        super().__init__()
        self._padding, self._gap = padding, gap
        for before, item in zip((0, *items), items, strict=False):
            if isinstance(item, int):
                self._items.append(self._blank(item))
            else:
                self._items += [item] if isinstance(before, int) else [self._blank(gap), item]

    def _blank(self, length: int) -> LayoutItem:
        raise NotImplementedError


class Row(_Line):
    """Items side by side. `padding` is the room at each side, and above and below."""

    _across = staticmethod(_total)

    def _blank(self, length: int) -> LayoutItem:
        return LayoutItem().sized(width=length)

    def _widths(self, room: int) -> list[int]:
        least = [item.least_width() for item in self._items]
        return _lengths(room, self._items, least, [item.wanted_width() for item in self._items])

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        left, room = area.left + self._padding[0], area.height - 2 * self._padding[1]
        for item, width in self._with_widths(area.width):
            height = min(item.wanted_height(width), room) if item._centred else room
            item.at(pygame.Rect(left, area.top + (area.height - height) // 2, width, height))
            left += width
        return self


class EqualRow(Row):
    """Items side by side that fill the row, and are equally wide unless a text needs more."""

    def _widths(self, room: int) -> list[int]:
        items = self._items[::2]
        room -= self._gap * (len(items) - 1)
        least = [item.least_width() for item in items]
        share = -(-room // max(1, len(items)))
        widths = _lengths(room, items, least, [max(share, each) for each in least])
        return [length for each in widths for length in (each, self._gap)][:-1]


class Column(_Line):
    """Items one below another. `padding` is the room at each side, and above and below."""

    _down = staticmethod(_total)

    def _blank(self, length: int) -> LayoutItem:
        return LayoutItem().sized(height=length)

    def _widths(self, room: int) -> list[int]:
        return [min(item.wanted_width(), room) if item._centred else room for item in self._items]

    def wanted_width(self) -> int:
        """Its usual width if it has one and its texts fit that, else that of its widest item."""
        return LayoutItem.wanted_width(self) if self._usual_size[0] else super().wanted_width()

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        sized = self._with_widths(area.width)
        least = [item.least_height(width) for item, width in sized]
        wanted = [item.wanted_height(width) for item, width in sized]
        heights = _lengths(area.height - 2 * self._padding[1], self._items, least, wanted)
        top = area.top + self._padding[1]
        for (item, width), height in zip(sized, heights, strict=True):
            item.at(pygame.Rect(area.left + (area.width - width) // 2, top, width, height))
            top += height
        return self


class Region(LayoutItem):
    """Room that a layout keeps for something other than a control, such as the board."""

    area = pygame.Rect()

    def at(self, area: pygame.Rect) -> Self:
        """Remember the room."""
        self.area = area
        return self
