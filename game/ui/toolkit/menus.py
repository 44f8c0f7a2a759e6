"""The menu bar and its menus, with mnemonics and full keyboard control."""

from collections.abc import Hashable, Sequence
from functools import partial

import pygame

from game.common.language import tr
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command, Menu, literal
from game.ui.toolkit.control import Card, Control, Divider, Panel
from game.ui.toolkit.layer import Layer, LayerStack
from game.ui.toolkit.layout import Column, Row, Stack
from game.ui.toolkit.style import SMALL

BAR_HEIGHT = 32
_ROW, _PADDING = 28, 5
_TICK_COLUMN, _WIDEST = 28, 460


class _Title(Button):
    """A menu's name in the bar. It acts on the press, as menus do."""

    focusable = False

    def __init__(self, layer: Layer, bar: "MenuBar", index: int) -> None:
        label = bar.menus[index].label
        opener = action(label, partial(bar.open, index), checked=lambda: bar.open_index == index)
        super().__init__(layer, opener, label, kind="flat")
        self._bar = bar
        self.sized(self.style.width_of(self.words) + 22)

    def process_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._bar.close() if self.checked else self.activate()
        elif event.type == pygame.MOUSEMOTION and self._bar.open_index is not None and not self.checked:
            self.activate()
        return True


class _Item(Button):
    """One row of a menu."""

    focusable = False

    def __init__(self, popup: "Popup", item: Command | Menu) -> None:
        self.popup, self.item = popup, item
        command = item if isinstance(item, Command) else action(item.label, lambda: None)
        label = item.label
        if subject := command.subject and command.subject():
            # Translators: a menu item and what it would act on, as in "Undo Draw".
            label = tr("{command} {subject}", command=label, subject=literal(subject))
        super().__init__(popup, command, label, kind="flat")
        self.tip = ""
        self.sized(height=_ROW)

    def least_width(self) -> int:
        texts = self.style.width_of(self.words) + self.style.width_of(self.command.shortcut, SMALL)
        return _TICK_COLUMN + texts + 40

    @property
    def state(self) -> str:
        return "selected" if self.popup.current is self else "normal" if self.usable() else "disabled"

    def activate(self) -> None:
        if isinstance(self.item, Menu):
            self.popup.open_submenu(self)
        elif self.usable():
            self.popup.bar.close()
            self.item.run()

    def process_event(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION and self.pointed_at and self.popup.current is not self:
            self.popup.point_at(self)
        return super().process_event(event)

    def render_key(self) -> Hashable:
        return super().render_key(), self.usable()

    def paint(self, surface: pygame.Surface) -> None:
        px, middle = self.style.px, surface.height // 2
        if self.checked:
            self.style.icon(surface, "tick", (px(_TICK_COLUMN / 2), middle), 16, self.theme.accent)
        row = pygame.Rect(px(_TICK_COLUMN), 0, surface.width - px(_TICK_COLUMN + 10), surface.height)
        self.write_label(surface, row, "left")
        if isinstance(self.item, Menu):
            self.style.icon(surface, "right", (surface.width - px(14), middle), 14, self.theme.dim)
        ink = self.theme.dim if self.usable() else self.ink
        self.style.write(surface, self.command.shortcut, row, ink, size=SMALL, align="right")


class Popup(Layer):
    """An open menu or submenu."""

    def __init__(self, bar: "MenuBar", menu: Menu, opener: Control, parent: "Popup | None") -> None:
        super().__init__(bar.gui)
        self.bar, self.menu = bar, menu
        self._opener, self._parent = opener, parent
        self.rows: list[_Item] = []
        self.current: _Item | None = None

    def build(self) -> None:
        """Place the rows under the title, or beside the row or button that opened them."""
        items = [None if item is None else _Item(self, item) for item in self.menu.items()]
        self.rows, self.current = [item for item in items if item is not None], None
        lines = (Column(Divider(self), padding=(5, 4)) if item is None else item for item in items)
        column, bounds = Column(*lines, padding=(_PADDING, _PADDING)).sized(170), self.gui.bounds
        width = min(_WIDEST, column.wanted_width())
        area = pygame.Rect(0, 0, width, min(column.wanted_height(width), bounds.height - BAR_HEIGHT))
        opener = self._opener.area
        if isinstance(self._opener, _Title):
            area.topleft = (opener.left, BAR_HEIGHT)
        else:
            area.topleft = (opener.right + _PADDING, opener.top - _PADDING)
            if area.right > bounds.right and opener.left - _PADDING >= width:
                area.right = opener.left - _PADDING
        Stack(Card(self, 9), column).at(area.clamp(bounds))

    def lets_through(self, position: tuple[int, int]) -> bool:
        """The parent menus and the bar stay live."""
        return self._parent is not None or position[1] < self.gui.style.px(BAR_HEIGHT)

    def press_at(self, control: Control | None) -> None:
        """A click anywhere else closes the menus."""
        if not isinstance(control, _Title) and not (control and isinstance(control.owner, Popup)):
            self.bar.close()

    def point_at(self, row: _Item) -> None:
        """Light the row under the pointer, and open its submenu."""
        self.bar.close_above(self)
        self.current = row if row.usable() else None
        if isinstance(row.item, Menu):
            self.gui.open(Popup(self.bar, row.item, row, self))

    def open_submenu(self, row: _Item) -> None:
        """Open a row's submenu with its first item lit."""
        self.point_at(row)
        self.bar.popups[-1].step(1)

    def step(self, step: int) -> None:
        """Light the next usable row, or with -1 the previous one."""
        if rows := [row for row in self.rows if row.usable()]:
            start = rows.index(self.current) if self.current in rows else min(-step, 0)
            self.current = rows[(start + step) % len(rows)]

    def press_key(self, event: pygame.Event) -> bool:
        """Arrows move, Enter or an item's letter runs it, and Esc goes back."""
        chord, current = keys.chord(event), self.current
        named = next((row for row in self.rows if row.answers_to(event)), None)
        if chord in ("Up", "Down", "Tab", "Home", "End"):
            self.current = None if chord in ("Home", "End") else current
            self.step(-1 if chord in ("Up", "End") else 1)
        elif chord == "Right" and current is not None and isinstance(current.item, Menu):
            current.activate()
        elif chord == "Esc" or (chord == "Left" and self._parent is not None):
            self.close()
        elif chord in ("Left", "Right"):
            self.bar.open_by_key((self.bar.open_index or 0) + (1 if chord == "Right" else -1))
        elif chord in ("Enter", "Space") and current is not None:
            current.activate()
        elif named is not None and not keys.has_control(event):
            named.activate()
        else:
            self.bar.press_key(event)
        return True


class MenuBar:
    """The row of menus along the top of the window."""

    def __init__(self, gui: LayerStack, menus: Sequence[Menu]) -> None:
        self.gui, self.menus = gui, menus
        self._titles: list[_Title] = []

    @property
    def popups(self) -> list[Popup]:
        """The open menu and its open submenus."""
        return [layer for layer in self.gui.layers if isinstance(layer, Popup)]

    @property
    def open_index(self) -> int | None:
        """Which menu is open."""
        popups = self.popups
        return self.menus.index(popups[0].menu) if popups and popups[0].menu in self.menus else None

    @property
    def help(self) -> str:
        """The help line of the lit item."""
        popups = self.popups
        return popups[-1].current.command.help if popups and popups[-1].current else ""

    def build(self, layer: Layer) -> None:
        """Add the bar to a shell's bottom layer."""
        self._titles = [_Title(layer, self, index) for index in range(len(self.menus))]
        Stack(Panel(layer), Row(*self._titles, padding=(5, 3))).at(
            pygame.Rect(0, 0, self.gui.bounds.width, BAR_HEIGHT)
        )

    def open(self, index: int) -> None:
        """Open one menu."""
        self.open_beside(self.menus[index], self._titles[index])

    def open_beside(self, menu: Menu, opener: Control) -> None:
        """Open any menu, at the control that it belongs to."""
        self.close()
        self.gui.top.focus(None)
        if not self.gui.covered:
            self.gui.open(Popup(self, menu, opener, None))

    def open_by_key(self, index: int) -> None:
        """Open a menu with its first item lit."""
        self.open(index % len(self.menus))
        for popup in self.popups:
            popup.step(1)

    def close(self) -> None:
        """Close all menus."""
        for popup in self.popups:
            popup.close()

    def close_above(self, kept: Popup) -> None:
        """Close the submenus of `kept`."""
        for popup in self.popups:
            if popup.depth > kept.depth:
                popup.close()

    def press_key(self, event: pygame.Event) -> bool:
        """Alt and a letter opens its menu, and F10 the first; say whether the key was taken."""
        if keys.chord(event) == "F10":
            self.close() if self.popups else self.open_by_key(0)
            return True
        for index, title in enumerate(self._titles):
            if keys.has_alt(event) and title.answers_to(event):
                self.open_by_key(index)
                return True
        return False
