"""Lists and grids of any length. Only the rows in view are drawn."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import pygame

from game.formats.palette import mix
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.control import Control
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import RADIUS

Item = TypeVar("Item")
_BAR_WIDTH = 12
_PADDING = 4
_DOUBLE_CLICK_SECONDS = 0.45
_DRAG_POINTS = 8
# Measuring more texts than this would be felt, so each is then cut to one line.
_MOST_WRAPPED = 500


@dataclass
class ListPlace:
    """A list's scroll position and choice. Its owner keeps this, so that it outlives the control."""

    # Points from the top of the first row to the top of the view.
    scroll: float = 0
    chosen: int | None = None


class LongList(Control, Generic[Item]):
    """A list or grid that scrolls, whose items are painted by a function.

    `chose` hears of clicks and arrows, and `opened` of Enter or a double click.
    """

    focusable = True

    def __init__(
        self,
        layer: Layer,
        items: Callable[[], Sequence[Item]],
        paint_item: Callable[[pygame.Surface, pygame.Rect, Item], object],
        place: ListPlace,
        *,
        row_height: int = 24,
        columns: int = 1,
        chose: Callable[[Item], object] | None = None,
        opened: Callable[[Item], object] | None = None,
        tip_of: Callable[[Item], str] | None = None,
        version: Callable[[], Hashable] = lambda: None,
        empty: str | Callable[[], str] = "",
        label: str = "",
    ) -> None:
        super().__init__(layer)
        self.items, self.place, self.label = items, place, label
        self._paint_item, self._row_height, self._columns = paint_item, row_height, columns
        self._chose, self._opened, self._tip_of = chose, opened, tip_of
        self._version, self._empty = version, empty
        self._painted_items: Sequence[Item] = ()
        self._pressed = (0, 0, 0.0)
        self._dragging = False
        self._clicked: tuple[int | None, float] = (None, 0.0)

    def rect_of(self, index: int) -> pygame.Rect:
        """Where an item is, in the control's pixels."""
        row, column = divmod(index, self._columns)
        width = (
            self.area.width - 2 * _PADDING - (_BAR_WIDTH - _PADDING) * (self._overflow > 0)
        ) / self._columns
        top = _PADDING + row * self._row_height - round(self.place.scroll)
        return self.style.rect(pygame.Rect(_PADDING + column * width, top, width, self._row_height))

    def choose(self, index: int) -> None:
        """Choose an item and bring it into view."""
        if items := self.items():
            self.place.chosen = index = min(max(index, 0), len(items) - 1)
            top = index // self._columns * self._row_height
            lowest = top + self._row_height + 2 * _PADDING - self.area.height
            self._scroll_to(min(top, max(self.place.scroll, lowest)))
            if self._chose is not None:
                self._chose(items[index])

    def scroll(self, notches: float) -> None:
        """Scroll by the wheel."""
        self._scroll_to(self.place.scroll - notches * 66)

    def press_key(self, event: pygame.Event) -> bool:
        """Move the choice, or scroll a list in which nothing is chosen; Enter opens."""
        chord, chosen, count = keys.chord(event), self.place.chosen, len(self.items())
        if chord == "Enter" and self._opened is not None and chosen is not None and chosen < count:
            self._opened(self.items()[chosen])
            return True
        row, page = self._columns, max(1, self.area.height // self._row_height - 1) * self._columns
        steps = {"Up": -row, "Down": row, "PgUp": -page, "PgDn": page, "Home": -count - 1, "End": count + 1}
        step = (steps | ({"Left": -1, "Right": 1} if row > 1 else {})).get(chord)
        if step is None:
            return False
        if self._chose is None:
            self._scroll_to(self.place.scroll + step * self._row_height)
        else:
            self.choose(0 if chosen is None and chord != "End" else (chosen or 0) + step)
        return True

    def process_event(self, event: pygame.Event) -> bool:
        """A click chooses; dragging the rows or the bar scrolls."""
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return False
        x, y = self.local(event.pos)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed, self._dragging = (x, y, self.place.scroll), False
        if self.gui.held is self:
            self._drag(y)
        elif event.type == pygame.MOUSEBUTTONUP and not self._dragging:
            self._click()
        return True

    def render_key(self) -> Hashable:
        """The rows in view, and which of them stand out."""
        # Holding on to the list keeps its id from passing to the next one.
        items = self.items()
        replaced, self._painted_items = id(items), items
        self._scroll_to(self.place.scroll)
        pointed = self._pointed()
        self.tip = self._tip_of(items[pointed]) if self._tip_of and pointed is not None else ""
        return replaced, len(items), round(self.place.scroll), self.place.chosen, pointed, self._version()

    def paint(self, surface: pygame.Surface) -> None:
        """The rows in view, and the bar."""
        px, theme, items = self.style.px, self.theme, self.items()
        paint.box(surface, theme.field, surface.get_rect(), px(RADIUS))
        if not items:
            words = self._empty() if callable(self._empty) else self._empty
            self.style.write(surface, words, surface.get_rect(), theme.dim, align="centre")
        surface.set_clip(surface.get_rect().inflate(0, -px(_PADDING)))
        pointed = self._pointed()
        for index in self._in_view():
            rect = self.rect_of(index)
            if index in (self.place.chosen, pointed):
                paint.box(surface, theme.control, rect, px(6))
            if index == self.place.chosen:
                paint.box(surface, theme.accent, rect, px(6), px(1))
            self._paint_item(surface, rect, items[index])
        if self._overflow > 0:
            paint.box(surface, mix(theme.line, theme.dim, 0.4), self._thumb(), px(3))

    @property
    def _overflow(self) -> int:
        rows = -(-len(self.items()) // self._columns)
        return max(0, rows * self._row_height + 2 * _PADDING - self.area.height)

    def _in_view(self) -> range:
        first = max(0, int(self.place.scroll - _PADDING) // self._row_height)
        last = first + self.area.height // self._row_height + 2
        return range(first * self._columns, min(len(self.items()), last * self._columns))

    def _pointed(self) -> int | None:
        if self._chose is None or not self.pointed_at:
            return None
        pointer = self.local(self.gui.pointer)
        return next((index for index in self._in_view() if self.rect_of(index).collidepoint(pointer)), None)

    def _thumb(self) -> pygame.Rect:
        room = self.area.height - 2 * _PADDING
        height = max(28, room * self.area.height // (self.area.height + self._overflow))
        top = _PADDING + (room - height) * self.place.scroll / self._overflow
        return self.style.rect(pygame.Rect(self.area.width - 9, top, 6, height))

    def _scroll_to(self, scroll: float) -> None:
        self.place.scroll = min(max(scroll, 0), self._overflow)

    def _drag(self, y: int) -> None:
        pressed_x, pressed_y, pressed_scroll = self._pressed
        if self._overflow > 0 and pressed_x >= self.rect.width - self.style.px(_BAR_WIDTH):
            thumb, self._dragging = self._thumb().height, True
            self._scroll_to((y - thumb / 2) / max(1, self.rect.height - thumb) * self._overflow)
        elif self._dragging or abs(y - pressed_y) > self.style.px(_DRAG_POINTS):
            self._dragging = True
            self._scroll_to(pressed_scroll - (y - pressed_y) / self.style.scale)

    def _click(self) -> None:
        index, now = self._pointed(), self.gui.clock()
        again = index == self._clicked[0] and now - self._clicked[1] < _DOUBLE_CLICK_SECONDS
        self._clicked = (None if again else index, now)
        if index is not None and again and self._opened is not None:
            self._opened(self.items()[index])
        elif index is not None:
            self.choose(index)


class TextList(LongList[str]):
    """A list of texts that scrolls. Each is wrapped, unless there are very many."""

    def __init__(self, layer: Layer, texts: Sequence[str], place: ListPlace) -> None:
        super().__init__(layer, lambda: self._lines, self._paint_line, place, row_height=22)
        self._texts = texts

    def wanted_height(self, width: int) -> int:
        """That of its lines, up to a dozen."""
        return 2 * _PADDING + self._row_height * min(12, len(self._wrapped(width)))

    def at(self, area: pygame.Rect) -> Self:
        """Wrap the texts, and put it in its layer."""
        self._lines = self._wrapped(area.width)
        return super().at(area)

    def _wrapped(self, width: int) -> Sequence[str]:
        if len(self._texts) > _MOST_WRAPPED:
            return self._texts
        texts = map(self.style.language, self._texts)
        return [line for text in texts for line in self.style.lines(text[:4000], width - 32)]

    def _paint_line(self, surface: pygame.Surface, rect: pygame.Rect, line: str) -> None:
        self.style.write(surface, line, rect.inflate(-self.style.px(12), 0))
