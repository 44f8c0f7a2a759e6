"""The panels beside the board: the rail of tools on the left, and the tabs on the right."""

from collections.abc import Hashable

import pygame

from game.common.language import tr
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.menus import drawing_menu
from game.ui.toolkit.buttons import Segments, ToolButton
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Panel
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Stack
from game.ui.toolkit.menus import MenuBar

# Their usual widths, in points.
RAIL_WIDTH, SIDE_WIDTH = 76, 280
_SHORT_NAMES = {"tool.draw": tr("Draw"), "tool.template": tr("Template")}


class _DrawButton(ToolButton):
    """The button of Draw and of the tools that share it. Pressed while one is in use, it opens their menu."""

    def __init__(self, layer: Layer, context: DesktopContext, bar: MenuBar) -> None:
        self._tools = [context.commands["tool.draw"], *context.commands.under("figure.")]
        super().__init__(layer, self._tools[0], _SHORT_NAMES["tool.draw"], "draw")
        self._bar, self._menu = bar, drawing_menu(context.commands)
        self.tip = tr("{tip}. Press it again for shapes, brush sizes and mirrors.", tip=self.command.tip)

    @property
    def checked(self) -> bool:
        return any(tool.checked and tool.checked() for tool in self._tools)

    def least_width(self) -> int:
        return max(self.style.width_of(_name_of(tool), self.size) for tool in self._tools) + 4

    def activate(self) -> None:
        self._bar.open_beside(self._menu, self) if self.checked else super().activate()

    def render_key(self) -> Hashable:
        shown = next((tool for tool in self._tools if tool.checked and tool.checked()), self.command)
        self.label, self.icon = _name_of(shown), shown.id.partition(".")[2]
        return super().render_key()

    def paint(self, surface: pygame.Surface) -> None:
        super().paint(surface)
        corner = surface.width - self.style.px(8), round(surface.height * 0.54)
        self.style.icon(surface, "more", corner, 7, self.theme.dim)


def _name_of(tool: Command) -> str:
    return _SHORT_NAMES.get(tool.id, tool.name)


def tool_rail(layer: Layer, context: DesktopContext, bar: MenuBar) -> LayoutItem:
    """A column with a button for each tool."""
    buttons = (
        _DrawButton(layer, context, bar)
        if tool.id == "tool.draw"
        else ToolButton(layer, tool, _name_of(tool), tool.id.removeprefix("tool."))
        for tool in context.commands.under("tool.")
    )
    column = Column(*(button.sized(height=58) for button in buttons), gap=8, padding=(7, 12))
    return Stack(Panel(layer), column.sized(RAIL_WIDTH))


def side_panel(layer: Layer, context: DesktopContext) -> LayoutItem:
    """The row of tabs, over the one that is on show. With none on show it takes no room."""
    if not context.tab:
        return LayoutItem()
    tabs, shown = Segments(layer, context.commands.under("tab.")), context.tabs[context.tab](layer)
    return Stack(Panel(layer), Column(2, tabs, 10, shown.stretched(), padding=(16, 10)).sized(SIDE_WIDTH))
