"""The Draw and Erase tools."""

from collections.abc import Callable

import numpy as np
import pygame

from game.play.moves import Paint
from game.play.session import Session
from game.play.shapes import line_between
from game.ui.board import sprites
from game.ui.board.camera import Cell
from game.ui.board.renderer import veil
from game.ui.board.view import BoardView, Gesture, Tool


class Stroke(Gesture):
    """Gathers cells while the board holds still, and paints them as one move."""

    def __init__(self, view: BoardView, session: Session, position: tuple[int, int], state: int, flips: bool):
        self._view, self._session, self._state, self._flips = view, session, state, flips
        self._first = self._last = view.camera.cell_at(position)
        self._dragged = False
        self._cells: set[Cell] = set()
        self._drawn: tuple[tuple[object, ...], pygame.Surface, pygame.Rect] | None = None
        self._fresh: list[Cell] = []
        self._add([self._first])
        session.held = True

    def move(self, position: tuple[int, int]) -> None:
        """Add every cell between the last one and this, however far apart they are."""
        cell = self._view.camera.cell_at(position)
        if cell != self._last:
            self._add(line_between(self._last, cell))
            self._last, self._dragged = cell, True

    def finish(self) -> None:
        """Paint the cells. A click that stayed on one live cell clears it."""
        if self._cells:
            state = self._state
            if self._flips and not self._dragged and self._session.world.cells[self._first]:
                state = 0
            rows, columns = np.array(list(self._cells)).T
            self._session.apply(Paint(rows, columns, state, "Draw" if state else "Erase"))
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
            self._view.draw_face(surface, face, self._last)

    def draw_cells(self, surface: pygame.Surface) -> None:
        """The cells as they will be. They gather on a sheet, so a long stroke is no slower to draw."""
        if not self._dragged:
            return
        camera, palette = self._view.camera, self._view.style.theme.palette
        if self._drawn is None or self._drawn[0] != camera.state:
            self._drawn = (camera.state, pygame.Surface(surface.size, pygame.SRCALPHA), pygame.Rect())
            self._fresh = list(self._cells)
        _, sheet, used = self._drawn
        if self._fresh:
            cells = np.array(self._fresh)
            corner = cells.min(axis=0)
            mask = np.zeros(np.ptp(cells, axis=0) + 1, bool)
            mask[tuple((cells - corner).T)] = True
            colour = (palette.new if palette.by_age else palette.young) if self._state else palette.dead
            veil(sheet, camera, mask, tuple(corner), colour)
            rect = camera.rect_of((*corner, *mask.shape)).inflate(2, 2)
            used.update(used.union(rect) if used else rect)
            self._fresh = []
        surface.blit(sheet, used, used)

    def _add(self, cells: list[Cell]) -> None:
        world = self._session.world
        rows = range(world.height)[world.living_rows]
        inside = [cell for cell in cells if cell[0] in rows and 0 <= cell[1] < world.width]
        self._cells.update(inside)
        self._fresh += inside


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
        self._landing: Stroke | None = None

    def press(self, view: BoardView, position: tuple[int, int], button: int) -> Gesture:
        """Start a stroke."""
        world, cell = view.world(), view.camera.cell_at(position)
        if self._say and view.camera.holds(cell) and cell[0] not in range(world.height)[world.living_rows]:
            self._say("Only the newest row can be edited. It is the one in the frame.")
        state = self._state if button == pygame.BUTTON_LEFT else 0
        self._landing = Stroke(view, self._session(), position, state, flips=state == 1)
        return self._landing

    def draw(self, surface: pygame.Surface, view: BoardView) -> None:
        """On a large board a stroke lands some frames after its release; show it until then."""
        if self._landing is not None and view.gesture is not self._landing:
            if self._session().busy:
                self._landing.draw_cells(surface)
            else:
                self._landing = None
