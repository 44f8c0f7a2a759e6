"""The tools down the left, and the tabbed panel on the right."""

import pygame

from game.ui.desktop.context import DesktopContext
from game.ui.toolkit.buttons import ToolButton, segments
from game.ui.toolkit.control import Panel
from game.ui.toolkit.layer import Layer

_SHORT_NAMES = {"tool.draw": "Draw", "tool.template": "Template"}


def build_rail(layer: Layer, area: pygame.Rect, context: DesktopContext) -> None:
    """A button for each tool."""
    Panel(layer).at(area)
    for number, command in enumerate(context.commands.under("tool.")):
        place = pygame.Rect(area.left + 7, area.top + 12 + 66 * number, area.width - 14, 58)
        ToolButton(
            layer,
            command,
            _SHORT_NAMES.get(command.id, command.name),
            command.id.removeprefix("tool."),
        ).at(place)


def build_side(layer: Layer, area: pygame.Rect, context: DesktopContext) -> None:
    """The tabs, over the one that is on show."""
    Panel(layer).at(area)
    inner = area.inflate(-32, 0)
    segments(layer, pygame.Rect(inner.left, area.top + 12, inner.width, 34), context.commands.under("tab."))
    context.tabs[context.tab](layer, pygame.Rect(inner.left, area.top + 56, inner.width, area.height - 66))
