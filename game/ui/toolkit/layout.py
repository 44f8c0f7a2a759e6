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


class _Line(LayoutItem):
    """Items one after another, `gap` apart. A number among them is the gap at that place."""

    def __init__(self, *items: LayoutItem | int, gap: int = 0, padding: tuple[int, int] = (0, 0)) -> None:
        self._padding = padding
        self._items: list[LayoutItem] = []
        for before, item in zip((0, *items), items, strict=False):
            if isinstance(item, int):
                self._items.append(self._gap(item))
            else:
                self._items += [item] if isinstance(before, int) else [self._gap(gap), item]

    def _gap(self, length: int) -> LayoutItem:
        raise NotImplementedError


class Row(_Line):
    """Items side by side. `padding` is the room at each side, and above and below."""

    def _gap(self, length: int) -> LayoutItem:
        return LayoutItem().sized(width=length)

    def _widths(self, width: int) -> list[int]:
        least = [item.least_width() for item in self._items]
        wanted = [item.wanted_width() for item in self._items]
        return _lengths(width - 2 * self._padding[0], self._items, least, wanted)

    def least_width(self) -> int:
        """That of its items together."""
        return sum(item.least_width() for item in self._items) + 2 * self._padding[0]

    def wanted_width(self) -> int:
        """That of its items together, or its usual width."""
        items = sum(item.wanted_width() for item in self._items)
        return max(self._usual_size[0], items + 2 * self._padding[0])

    def least_height(self, width: int) -> int:
        """That of its tallest item."""
        placed = zip(self._items, self._widths(width), strict=True)
        return max((item.least_height(own) for item, own in placed), default=0) + 2 * self._padding[1]

    def wanted_height(self, width: int) -> int:
        """That of its tallest item, or its usual height."""
        placed = zip(self._items, self._widths(width), strict=True)
        tallest = max((item.wanted_height(own) for item, own in placed), default=0)
        return max(self._usual_size[1], tallest + 2 * self._padding[1])

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        inner = area.inflate(-2 * self._padding[0], -2 * self._padding[1])
        left = inner.left
        for item, width in zip(self._items, self._widths(area.width), strict=True):
            height = min(item.wanted_height(width), inner.height) if item._centred else inner.height
            item.at(pygame.Rect(left, inner.top + (inner.height - height) // 2, width, height))
            left += width
        return self


class EqualRow(Row):
    """Items side by side that fill the row, and are equally wide unless a text needs more."""

    def __init__(self, *items: LayoutItem, gap: int = 0, padding: tuple[int, int] = (0, 0)) -> None:
        super().__init__(*items, gap=gap, padding=padding)
        self._gap_width = gap

    def _widths(self, width: int) -> list[int]:
        items = self._items[::2]
        room = width - 2 * self._padding[0] - self._gap_width * (len(items) - 1)
        least = [item.least_width() for item in items]
        share = -(-room // max(1, len(items)))
        widths = _lengths(room, items, least, [max(share, each) for each in least])
        return [length for each in widths for length in (each, self._gap_width)][:-1]


class Column(_Line):
    """Items one below another. `padding` is the room at each side, and above and below."""

    def _gap(self, length: int) -> LayoutItem:
        return LayoutItem().sized(height=length)

    def _width_of(self, item: LayoutItem, width: int) -> int:
        inner = width - 2 * self._padding[0]
        return min(item.wanted_width(), inner) if item._centred else inner

    def least_width(self) -> int:
        """That of its widest item."""
        return max((item.least_width() for item in self._items), default=0) + 2 * self._padding[0]

    def wanted_width(self) -> int:
        """Its usual width if it has one and its texts fit that, else that of its widest item."""
        if self._usual_size[0]:
            return super().wanted_width()
        return max((item.wanted_width() for item in self._items), default=0) + 2 * self._padding[0]

    def least_height(self, width: int) -> int:
        """That of its items together."""
        items = sum(item.least_height(self._width_of(item, width)) for item in self._items)
        return items + 2 * self._padding[1]

    def wanted_height(self, width: int) -> int:
        """That of its items together, or its usual height."""
        items = sum(item.wanted_height(self._width_of(item, width)) for item in self._items)
        return max(self._usual_size[1], items + 2 * self._padding[1])

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        sized = [(item, self._width_of(item, area.width)) for item in self._items]
        least = [item.least_height(width) for item, width in sized]
        wanted = [item.wanted_height(width) for item, width in sized]
        heights = _lengths(area.height - 2 * self._padding[1], self._items, least, wanted)
        top = area.top + self._padding[1]
        for (item, width), height in zip(sized, heights, strict=True):
            item.at(pygame.Rect(area.left + (area.width - width) // 2, top, width, height))
            top += height
        return self


class Stack(LayoutItem):
    """Items that share one rectangle, the first at the back: a panel or a card, then what stands on it."""

    def __init__(self, *items: LayoutItem) -> None:
        self._items = items

    def least_width(self) -> int:
        """That of its widest item."""
        return max(item.least_width() for item in self._items)

    def wanted_width(self) -> int:
        """That of its widest item, or its usual width."""
        return max(self._usual_size[0], *(item.wanted_width() for item in self._items))

    def least_height(self, width: int) -> int:
        """That of its tallest item."""
        return max(item.least_height(width) for item in self._items)

    def wanted_height(self, width: int) -> int:
        """That of its tallest item, or its usual height."""
        return max(self._usual_size[1], *(item.wanted_height(width) for item in self._items))

    def at(self, area: pygame.Rect) -> Self:
        """Put each item in the window."""
        for item in self._items:
            item.at(area)
        return self


class Region(LayoutItem):
    """Room that a layout keeps for something other than a control, such as the board."""

    area = pygame.Rect()

    def at(self, area: pygame.Rect) -> Self:
        """Remember the room."""
        self.area = area
        return self
