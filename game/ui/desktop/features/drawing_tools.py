"""The drawing tools that share the Draw button, and their brush."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import pygame

from game.common.geometry import Area
from game.common.language import ngettext, tr
from game.play.editing import figures
from game.play.editing.brush import Brush, Symmetry
from game.ui.board import overlays
from game.ui.board.figure_tools import FigureTool, FillTool
from game.ui.board.pencil import BrushTool
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.choices import Choice
from game.ui.desktop.features.editing import EditCommands
from game.ui.toolkit.commands import Command, marked, mnemonic

_FIGURES = (
    ("line", tr("&Line"), tr("Line"), tr("Drag to draw a straight line"), figures.line, "Shift+L"),
    (
        "rectangle",
        tr("&Rectangle"),
        tr("Rectangle"),
        tr("Drag to draw a rectangle"),
        figures.rectangle,
        "Shift+R",
    ),
    ("ellipse", tr("Ell&ipse"), tr("Ellipse"), tr("Drag to draw an ellipse"), figures.ellipse, "Shift+E"),
)
_SIZES = (1, 2, 3, 5, 9)
_NEXT_BRUSH = tr("&Next brush")
_MIRRORS = (
    (Symmetry.NONE, tr("No &mirror"), tr("Draw only where the pointer is")),
    (Symmetry.LEFT_RIGHT, tr("&Left and right"), tr("Mirror what is drawn from left to right")),
    (Symmetry.TOP_BOTTOM, tr("&Top and bottom"), tr("Mirror what is drawn from top to bottom")),
    (Symmetry.BOTH, tr("&Both ways"), tr("Mirror what is drawn into all four quarters")),
)


class DrawingTools(Feature):
    """The Line, Rectangle, Ellipse and Fill tools, with the brush size and mirrors of all drawing."""

    def __init__(self, context: DesktopContext, editing: EditCommands) -> None:
        super().__init__(context)
        self._editing, self._brush = editing, Brush()
        self._tools: list[BrushTool] = [editing.pencil, editing.eraser]
        self._extent = context.world.extent
        widths = (ngettext("{count} cell wide", "{count} cells wide", size) for size in _SIZES)
        sizes = [
            (
                size,
                label,
                ngettext("The brush is {count} cell wide", "The brush is {count} cells wide", size),
            )
            for size, label in zip(_SIZES, marked(widths, mnemonic(_NEXT_BRUSH)), strict=True)
        ]
        self._size = Choice(context, "brush", sizes, self._take_brush)
        self._symmetry = Choice(context, "mirror", _MIRRORS, self._place_mirrors)

    def commands(self) -> Iterable[Command]:
        """The tools, then the brush's settings."""
        context, session = self.context, self._editing.selection.session
        for name, label, move, help_line, figure, key in _FIGURES:
            tool = FigureTool(session, figure, move, context.show_notice)
            yield self._tool_command(name, label, help_line, tool, key)
        fill = FillTool(session, context.show_notice)
        yield self._tool_command("fill", tr("&Fill"), tr("Click to fill a closed region"), fill, "Shift+B")
        yield from self._size.commands(_NEXT_BRUSH, tr("Go through the brush sizes"), "K")
        yield from self._symmetry.commands(
            tr("&Next mirror"), tr("Go through the ways to mirror a drawing"), "M"
        )

    def update(self) -> bool:
        """Put the mirrors in the middle of a board that has another size, or of the view."""
        world = self.context.world
        if (world.extent, world.rule.cell_shape == "hexagon") == (self._extent, self._brush.hexagonal):
            return False
        self._place_mirrors()
        return True

    def draw(self, surface: pygame.Surface) -> None:
        """Show the mirrors, and a wide brush at the pointer."""
        view, brush = self.context.view, self._brush
        if view.tool not in self._tools:
            return
        colour, middle = view.style.theme.pointer, [Fraction(twice + 1, 2) for twice in brush.crossing]
        # Among hexagons, straight down goes half a column across in each row.
        down = (2, 1) if brush.hexagonal else (1, 0)
        for mirror, (dy, dx) in ((Symmetry.LEFT_RIGHT, down), (Symmetry.TOP_BOTTOM, (0, 1))):
            if mirror in brush.symmetry:
                overlays.dashes(surface, view.camera, view.style, middle, (dx, dy), colour, both_ways=True)
        if brush.size > 1 and view.pointed and not isinstance(view.tool, FillTool):
            overlays.outline(
                surface, view.camera, view.style, Area.around(brush.offsets).moved(*view.pointed), colour
            )

    def _tool_command(self, name: str, label: str, help_line: str, tool: BrushTool, key: str) -> Command:
        self._tools.append(tool)
        return replace(self.context.tool_command(name, label, help_line, tool, key), id=f"figure.{name}")

    def _place_mirrors(self) -> None:
        context, world = self.context, self.context.world
        area = self._editing.selection.area or world.extent or context.view.camera.in_view()
        centre = area.top + area.bottom - 1, area.left + area.right - 1
        self._extent = world.extent
        self._brush = replace(self._brush, centre=centre, hexagonal=world.rule.cell_shape == "hexagon")
        self._take_brush()

    def _take_brush(self) -> None:
        self._brush = replace(self._brush, size=self._size.value, symmetry=self._symmetry.value)
        for tool in self._tools:
            tool.brush = self._brush
