"""The panels beside the board: the rail of tools on the left, and the tabs on the right."""

from game.common.language import tr
from game.ui.desktop.context import DesktopContext
from game.ui.toolkit.buttons import Segments, ToolButton
from game.ui.toolkit.control import Panel
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, LayoutItem, Stack

# Their usual widths, in points.
RAIL_WIDTH, SIDE_WIDTH = 76, 280
_SHORT_NAMES = {"tool.draw": tr("Draw"), "tool.template": tr("Template")}


def tool_rail(layer: Layer, context: DesktopContext) -> LayoutItem:
    """A column with a button for each tool."""
    buttons = (
        ToolButton(layer, tool, _SHORT_NAMES.get(tool.id, tool.name), tool.id.removeprefix("tool.")).sized(
            height=58
        )
        for tool in context.commands.under("tool.")
    )
    return Stack(Panel(layer), Column(*buttons, gap=8, padding=(7, 12)).sized(RAIL_WIDTH))


def side_panel(layer: Layer, context: DesktopContext) -> LayoutItem:
    """The row of tabs, over the one that is on show."""
    tabs, shown = Segments(layer, context.commands.under("tab.")), context.tabs[context.tab](layer)
    return Stack(Panel(layer), Column(2, tabs, 10, shown.stretched(), padding=(16, 10)).sized(SIDE_WIDTH))
