"""The Select tool: a rectangle of the board that can be moved, turned and flipped."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.errors import InputError
from game.common.geometry import Area, Cell, Pixel
from game.common.language import tr
from game.life.board.packed_world import PackedCells
from game.life.limits import MAX_CELLS
from game.play.held_pattern import HeldPattern
from game.play.parse_input import short_text
from game.play.session import Change, Edited, Session, Travelled
from game.play.session.moves import Fill
from game.play.session.moves.rearrange import Floating, Rearrange
from game.ui.board import overlays
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.ghost import Ghost

_NO_CELLS = np.zeros((0, 0), np.uint8)


def pushed_inside(area: Area, limits: Area | None) -> Area:
    """An area moved as little as puts it within the limits, or at their top left if it is too large."""
    if limits is None:
        return area
    top = max(min(area.top, limits.bottom - area.height), limits.top)
    return Area(top, max(min(area.left, limits.right - area.width), limits.left), *area.shape)


def check_holdable(area: Area) -> None:
    """Raise InputError if an area of the plane has too many cells to handle one by one."""
    if area.cell_count > MAX_CELLS:
        cause = tr("That is {width} × {height} cells, and the most is {most:,}. Select a smaller area.")
        raise InputError(
            cause.format(width=short_text(area.width), height=short_text(area.height), most=MAX_CELLS)
        )


@dataclass(frozen=True)
class _Selection:
    """A selected area, with what it covers and, without their cells, the phases that it has been through."""

    area: Area
    floating: Floating = field(default_factory=Floating)
    lineage: HeldPattern = field(default_factory=lambda: HeldPattern("", _NO_CELLS))
    floats: bool = False


class SelectTool(Tool):
    """A tool that makes a selection when dragged outside one, and moves its cells when dragged inside.

    A moved selection floats over other cells, until something else changes the board or it is dropped.
    """

    hint = tr("Drag to select or move · R rotates · X and Y flip")
    drags_by_key = True

    def __init__(self, session: Callable[[], Session], ghost: Ghost) -> None:
        self.session, self.ghost = session, ghost
        self._now: _Selection | None = None
        # For Undo and Redo: the selection at points of history, and around each move that is on its way.
        self._past: dict[int, _Selection] = {}
        self._asked: dict[Rearrange, tuple[_Selection, _Selection]] = {}
        self._heard: Session | None = None
        self._extent: Area | None = None

    @property
    def area(self) -> Area | None:
        """What is selected. A board of another size has no selection."""
        return self._now.area if self._now and self.session().world.extent == self._extent else None

    @property
    def floats(self) -> bool:
        """Whether it has been moved, and not yet put down."""
        return bool(self._now and self._now.floats and self._heard is self.session())

    @property
    def floating(self) -> Floating:
        """What tells its own cells from those that it covers."""
        return self._now.floating if self._now and self.floats else Floating()

    @property
    def lineage(self) -> HeldPattern:
        """Its origin and phase."""
        return self._now.lineage if self._now else HeldPattern("", _NO_CELLS)

    def select(self, area: Area | None) -> None:
        """Select an area, or nothing."""
        self._now, self._extent = area and _Selection(area), self.session().world.extent
        self._past, self._asked = {}, {}

    def cells(self) -> NDArray[np.uint8]:
        """The selected cells as they show now, or the whole board when nothing is selected.

        On the plane they may be too many, which raises InputError.
        """
        world = self.session().world
        area = self.area or world.extent or world.bounds or Area(0, 0, 1, 1)
        check_holdable(area)
        return self.floating.lift(world, area)[0]

    def clear(self, label: str) -> None:
        """Kill the selected cells, but not those that they float over."""
        if (area := self.area) and self.floats:
            self._rearrange(area, None, None, label)
        elif area:
            self.session().apply(Fill(0, area, label))

    def nearest_fit(self, area: Area) -> Area:
        """The nearest area of the same size that lies wholly where cells can be edited."""
        world = self.session().world
        area = pushed_inside(area, world.living_area)
        if world.clip(area) != area:
            raise InputError(tr("The selection would not fit where cells can be edited."))
        return area

    def move(self, down: int, across: int) -> None:
        """Move the selected cells, as far as the board allows."""
        if area := self.area:
            self._rearrange(area, self.nearest_fit(area.moved(down, across)), None, tr("Move"), self.lineage)

    def transform(self, change: Callable[[HeldPattern], HeldPattern], label: str) -> None:
        """Turn or flip the selected cells about their middle."""
        if area := self.area:
            check_holdable(area)
            height, width = change(HeldPattern("", np.broadcast_to(np.uint8(0), area.shape))).cells.shape
            # Rounding towards zero brings four quarter turns back to the start.
            to = Area(*area.corner, height, width).moved(
                int((area.height - height) / 2), int((area.width - width) / 2)
            )
            self._rearrange(area, self.nearest_fit(to), change, label, change(self.lineage))

    def replace_cells(self, to: Area, cells: PackedCells, lineage: HeldPattern, label: str) -> None:
        """Make the selection another area with other cells, which float."""
        if self.session().world.clip(to) != to:
            raise InputError(tr("The selection would not fit where cells can be edited."))
        if area := self.area:
            self._rearrange(area, to, cells, label, replace(lineage, cells=_NO_CELLS))

    def _rearrange(
        self,
        area: Area,
        to: Area | None,
        change: Callable[[HeldPattern], HeldPattern] | PackedCells | None,
        label: str,
        lineage: HeldPattern | None = None,
    ) -> None:
        check_holdable(area)
        session = self.session()
        move = Rearrange(session.world.extent, area, to, change, label, self.floating)
        if self._heard is not session:
            if self._heard:
                self._heard.listeners.remove(self._note)
            session.listeners.append(self._note)
            self._heard, self._past = session, {}
        before = self._now or _Selection(area)
        self._now = _Selection(to, move.after, lineage, True) if to and lineage else _Selection(area)
        self._asked = {each: ends for each, ends in self._asked.items() if each in session.waiting_moves}
        self._asked[move] = before, self._now
        session.apply(move)

    def _note(self, change: Change) -> None:
        """Go with Undo and Redo, and put the selection down at any change but its own."""
        if self._now is None or self._heard is not self.session():
            return
        if isinstance(change, Travelled):
            self._now = self._past.get(change.after.point) or _Selection(self._now.area)
            return
        self._past = {point: each for point, each in self._past.items() if point <= change.before.point}
        move = change.move if isinstance(change, Edited) else None
        if isinstance(move, Rearrange) and move in self._asked:
            self._past[change.before.point], self._past[change.after.point] = self._asked.pop(move)
        elif not any(each is waiting for each in self._asked for waiting in self._heard.waiting_moves):
            self._now = _Selection(self._now.area)

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Start a new selection or a move; the right button selects nothing."""
        if button == pygame.BUTTON_RIGHT:
            self.select(None)
            return None
        cell, area = view.camera.cell_at(position), self.area
        movable = area and view.world().clip(area) == area and area.cell_count <= MAX_CELLS
        if area and movable and area.grown(view.camera.block - 1).holds(cell):
            return _CarryGesture(self, view, cell, area)
        return _SpanGesture(self, view, cell)

    def leave(self) -> None:
        """Drop the selection."""
        self.select(None)

    def render_key(self) -> Hashable:
        """The selected area, and whether carried cells show yet."""
        return self.area, self.floats, self.ghost.render_key()

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """Frame the selection, and tint it more strongly while it floats."""
        if self.area is not None:
            overlays.outline(
                surface,
                view.camera,
                view.style,
                self.area,
                view.style.theme.pointer,
                44 if self.floats else 22,
            )


class _SpanGesture(Gesture):
    """A drag that spans a new selection. A click without a drag selects nothing."""

    def __init__(self, tool: SelectTool, view: ToolHost, cell: Cell) -> None:
        self._tool, self._camera, self._anchor = tool, view.camera, cell
        tool.select(None)

    def move(self, position: Pixel) -> None:
        cell = self._camera.cell_at(position)
        if cell != self._anchor or self._tool.area is not None:
            self._tool.select(Area.around(map(self._camera.nearest, (self._anchor, cell))))

    def cancel(self) -> None:
        self._tool.select(None)


class _CarryGesture(Gesture):
    """A drag that carries the selected cells as a ghost, while the board holds still."""

    def __init__(self, tool: SelectTool, view: ToolHost, cell: Cell, area: Area) -> None:
        self._tool, self._view, self._grip = tool, view, cell
        self._from = self._to = area
        self._session = tool.session()
        self._session.held = True
        self._world, self._cells = self._session.world, tool.cells()

    def move(self, position: Pixel) -> None:
        row, column = self._view.camera.cell_at(position)
        self._to = self._tool.nearest_fit(self._from.moved(row - self._grip[0], column - self._grip[1]))

    def finish(self) -> None:
        if self._to != self._from:
            self._tool.move(self._to.top - self._from.top, self._to.left - self._from.left)
        self.cancel()

    def cancel(self) -> None:
        self._session.held = bool(self._view.gestures)
        self._tool.ghost.forget()

    def draw(self, surface: pygame.Surface) -> None:
        camera, style, ghost = self._view.camera, self._view.style, self._tool.ghost
        if self._world is not self._session.world:  # An earlier move was applied since the press.
            self._world, self._cells = self._session.world, self._tool.cells()
        ghost.draw(surface, camera, self._cells, self._from.corner, style.theme.palette.dead, 200)
        ghost.draw(surface, camera, self._cells, self._to.corner, style.theme.pointer, 220)
        overlays.outline(surface, camera, style, self._to, style.theme.pointer)
