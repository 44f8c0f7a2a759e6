"""The tools down the left, and the tabbed panel on the right."""

import pygame

from game.ui.desktop.table import Table
from game.ui.widgets.buttons import ToolButton, segments
from game.ui.widgets.control import Panel
from game.ui.widgets.layer import Layer

_SHORT_NAMES = {"tool.draw": "Draw", "tool.template": "Template"}


def build_rail(layer: Layer, area: pygame.Rect, table: Table) -> None:
    """A button for each tool."""
    Panel(layer, area)
    for number, command in enumerate(table.commands.under("tool.")):
        place = pygame.Rect(area.left + 7, area.top + 12 + 66 * number, area.width - 14, 58)
        ToolButton(
            layer,
            place,
            command,
            _SHORT_NAMES.get(command.id, command.name),
            command.id.removeprefix("tool."),
        )


def build_side(layer: Layer, area: pygame.Rect, table: Table) -> None:
    """The tabs, over the one that is on show."""
    Panel(layer, area)
    inner = area.inflate(-32, 0)
    segments(layer, pygame.Rect(inner.left, area.top + 12, inner.width, 34), table.commands.under("tab."))
    table.tabs[table.tab](layer, pygame.Rect(inner.left, area.top + 56, inner.width, area.height - 66))
