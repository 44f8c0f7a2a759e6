"""The Draw and Erase tools."""

from collections.abc import Callable

import numpy as np
import pygame

from game.common.geometry import Cell, Pixel
from game.play.held_pattern import line_between
from game.play.session import Session
from game.play.session.moves import Paint
from game.ui.board import overlays, sprites
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.renderer import draw_mask
from game.ui.toolkit import paint


class _Sheet:
    """A clear surface that one stroke after another draws on, since a new one takes half a frame to make."""

    def __init__(self) -> None:
        self.surface, self.used = pygame.Surface((0, 0)), pygame.Rect()

    def wipe(self, size: tuple[int, int]) -> None:
        if size == self.surface.size:
            paint.fill(self.surface, (0, 0, 0, 0), self.used)
        else:
            self.surface = pygame.Surface(size, pygame.SRCALPHA)
        self.used = pygame.Rect()


class _StrokeGesture(Gesture):
    """Gathers cells while the board holds still, and paints them as one move."""

    def __init__(self, view: ToolHost, session: Session, position: Pixel, state: int, sheet: _Sheet) -> None:
        self._view, self._session, self._state, self._sheet = view, session, state, sheet
        self._first = self._last = view.camera.cell_at(position)
        self._dragged = False
        self._cells: set[Cell] = set()
        # The cell size and the board's corner with which the sheet was drawn.
        self._place: tuple[float, pygame.Vector2] | None = None
        self._fresh: list[Cell] = []
        self._paint: Paint | None = None
        self._add([self._first])
        session.held = True

    def move(self, position: Pixel) -> None:
        """Add every cell between the last one and this, however far apart they are."""
        cell = self._view.camera.cell_at(position)
        if cell != self._last:
            self._add(line_between(self._last, cell))
            self._last, self._dragged = cell, True

    def move_so_far(self) -> Paint | None:
        """The cells as one move. A click that stayed on one live cell clears it."""
        if self._cells and self._paint is None:
            state = self._state
            if not self._dragged and self._session.world.cells[self._first]:
                state = 0
            rows, columns = np.array(list(self._cells)).T
            self._paint = Paint(rows, columns, state, "Draw" if state else "Erase")
        return self._paint

    def finish(self) -> None:
        """Paint the cells."""
        self._paint = None  # An earlier edit may have landed under the click since.
        if move := self.move_so_far():
            self._session.apply(move)
        self.cancel()

    def cancel(self) -> None:
        """Let the board go."""
        self._session.held = False

    def draw(self, surface: pygame.Surface) -> None:
        """The cells so far, and the pressed face under the pointer."""
        self.draw_cells(surface)
        theme = self._view.style.theme
        if self._last in self._cells:
            face = sprites.pressed_face(int(self._view.camera.size), theme.palette, theme.pointer)
            overlays.draw_face(surface, self._view.camera, face, self._last)

    def draw_cells(self, surface: pygame.Surface) -> None:
        """The cells as they will be. They gather on a sheet, so a long stroke is no slower to draw."""
        if not self._dragged:
            return
        camera, palette = self._view.camera, self._view.style.theme.palette
        place = camera.size, pygame.Vector2(camera.rect_of((0, 0, 1, 1)).topleft)
        # After a pan the sheet can simply slide, unless there is more to draw on it.
        if self._place is None or place[0] != self._place[0] or (self._fresh and place != self._place):
            self._place, self._fresh = place, list(self._cells)
            self._sheet.wipe(surface.size)
        sheet, used = self._sheet.surface, self._sheet.used
        if self._fresh:
            cells = np.array(self._fresh)
            corner = cells.min(axis=0)
            mask = np.zeros(np.ptp(cells, axis=0) + 1, bool)
            mask[tuple((cells - corner).T)] = True
            colour = (palette.new if palette.by_age else palette.young) if self._state else palette.dead
            draw_mask(sheet, camera, mask, tuple(corner), colour)
            rect = camera.rect_of((*corner, *mask.shape)).inflate(2, 2).clip(sheet.get_rect())
            used.update(used.union(rect) if used and rect else used or rect)
            self._fresh = []
        surface.blit(sheet, used.move(place[1] - self._place[1]), used)

    def _add(self, cells: list[Cell]) -> None:
        world = self._session.world
        rows = world.living_range
        inside = [cell for cell in cells if cell[0] in rows and 0 <= cell[1] < world.width]
        self._cells.update(inside)
        self._fresh += inside
        self._paint = None


class Pencil(Tool):
    """The left button paints `state`, and the right one erases. `say` hears why a press can do nothing."""

    def __init__(
        self,
        session: Callable[[], Session],
        state: int,
        hint: str,
        say: Callable[[str], object] | None = None,
    ) -> None:
        self._session, self._state, self.hint, self._say = session, state, hint, say
        self._landing: _StrokeGesture | None = None
        self._sheet = _Sheet()

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture:
        """Start a stroke."""
        world, cell = view.world(), view.camera.cell_at(position)
        if self._say and view.camera.holds(cell) and cell[0] not in world.living_range:
            self._say("Only the newest row can be edited. It is the one in the frame.")
        state = self._state if button == pygame.BUTTON_LEFT else 0
        self._landing = _StrokeGesture(view, self._session(), position, state, self._sheet)
        return self._landing

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """On a large board a stroke lands some frames after its release; show it until then."""
        if self._landing is not None and self._landing not in view.gestures.values():
            if self._session().busy:
                self._landing.draw_cells(surface)
            else:
                self._landing = None
