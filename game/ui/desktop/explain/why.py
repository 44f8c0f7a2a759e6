"""The Why? tool, and the tinting of coming changes."""

from collections.abc import Iterable

import numpy as np
import pygame

from game.common.geometry import Area
from game.common.language import tr
from game.ui.board.view import PanTool
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.explain.lens import Lens
from game.ui.explain.tint import SMALLEST_TINTED, Tint
from game.ui.toolkit.commands import Command

_FIRST_CELL_REACH = 40


class WhyTool(PanTool):
    """The Why? tool. Pointing is all that it needs, so a drag pans."""

    hint = tr("Point at a cell, or use Shift+arrows, to see what becomes of it · N steps")


class Why(Feature):
    """The feature that explains the cell under the mouse's or the keyboard's pointer."""

    def __init__(self, context: DesktopContext) -> None:
        super().__init__(context)
        self.tool = WhyTool()
        self.lens: Lens | None = None
        self._tint = Tint()
        self._shown: object = None
        self._tool_chosen = False

    def commands(self) -> Iterable[Command]:
        """The tool and the tint."""
        context = self.context
        yield context.tool_command(
            "why", tr("&Why?"), tr("See what becomes of a cell, and why"), self.tool, "W"
        )
        yield context.option(
            "explain.tint",
            tr("Tint coming c&hanges"),
            tr("Dot the cells about to be born, and redden those about to die"),
            "tint_changes",
            ("Shift+W",),
        )

    def update(self) -> bool:
        """Explain afresh when the cell, the board or the view is another."""
        context, view = self.context, self.context.view
        was_chosen, self._tool_chosen = self._tool_chosen, view.tool is self.tool
        if self._tool_chosen and not was_chosen and view.pointed is None:
            self._point_at_something()
        cell, fed = view.pointed if self._tool_chosen else None, context.session.feed_armed
        shown = (
            context.profile.tint_changes,
            fed,
            cell and (cell, context.sandbox.revision, view.camera.state, view.style),
        )
        if shown == self._shown:
            return False
        self._shown, self.lens = shown, None
        if cell is not None:
            self.lens = Lens(context.world, cell, view.camera, view.style, fed=fed)
        if not context.profile.tint_changes:
            self._tint = Tint()
        return True

    def draw(self, surface: pygame.Surface) -> None:
        """The tint, and the lens over it."""
        context, view = self.context, self.context.view
        if context.profile.tint_changes:
            self._tint.draw(surface, context.world, view.camera, view.style.theme, context.session.feed_armed)
        if self.lens is not None:
            self.lens.draw(surface)

    def status(self) -> str:
        """Why no tint shows."""
        hidden = self.context.profile.tint_changes and self.context.view.camera.size < SMALLEST_TINTED
        return tr("Zoom in to see the tint") if hidden else ""

    def _point_at_something(self) -> None:
        """Show what the tool does at once, on the live cell in view that is nearest to the middle."""
        camera, reach = self.context.view.camera, _FIRST_CELL_REACH
        row, column = camera.nearest(camera.cell_at(camera.viewport.center))
        near = self.context.world.window(*Area(row, column, 0, 0).grown(reach))
        offsets = np.argwhere(near) - reach
        if len(offsets):
            down, across = offsets[np.square(offsets).sum(axis=1).argmin()].tolist()
            if camera.viewport.contains(camera.rect_of((row + down - 1, column + across - 1, 3, 3))):
                row, column = row + down, column + across
        self.context.view.point_by_key((row, column))
