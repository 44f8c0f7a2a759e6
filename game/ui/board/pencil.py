"""The Draw and Erase tools."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame

from game.common.geometry import Area, Cell, Pixel
from game.common.language import tr
from game.formats.palette import Colour
from game.play.editing.brush import Brush
from game.play.session import Session
from game.play.session.moves import Paint
from game.play.stroke import Stroke
from game.ui.board import overlays, sprites
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.renderer import draw_mask
from game.ui.toolkit import paint

_LONGEST_LINE = 1 << 15


def _too_far_out(view: ToolHost) -> bool:
    """Whether a line across the view of a plane could have any number of cells, none of them to be seen."""
    return view.camera.extent is None and view.camera.size < 1


def within_reach(view: ToolHost, start: Cell, end: Cell) -> bool:
    """Whether a line may be drawn between two cells, which on the plane can be any distance apart."""
    return not _too_far_out(view) and max(Area.around((start, end)).shape) <= _LONGEST_LINE


def ink_colour(view: ToolHost, state: int) -> Colour:
    """The colour of a cell that has just been given a state."""
    red, green, blue = view.style.theme.palette.colours(view.world().rule)[state].tolist()
    return red, green, blue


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
    """A stroke that gathers cells while the board holds still, and paints them as one move."""

    def __init__(self, view: ToolHost, session: Session, stroke: Stroke, sheet: _Sheet) -> None:
        self._view, self._session, self._sheet = view, session, sheet
        self._stroke = stroke
        self._dragged = False
        # The camera's size, x and y with which the sheet was drawn.
        self._place: tuple[float, float, float] | None = None
        self._fresh = stroke.extend_images(stroke.tip)
        self._paint: Paint | None = None
        session.held = True

    def move(self, position: Pixel) -> None:
        cell = self._view.camera.cell_at(position)
        if cell != self._stroke.tip and within_reach(self._view, self._stroke.tip, cell):
            # A 1D board may have gained a row since the press.
            self._stroke.limits = self._session.world.living_area
            self._fresh += self._stroke.extend_images(cell)
            self._paint, self._dragged = None, True

    def move_so_far(self) -> Paint | None:
        if self._stroke.cells and self._paint is None:
            # A click that stayed on a cell in the stroke's own state clears it.
            under = self._session.world.window(*self._stroke.tip, 1, 1)[0, 0]
            clears = not self._dragged and under == self._stroke.state
            state = 0 if clears else self._stroke.state
            self._paint = Paint(*self._stroke.index, state, tr("Draw") if state else tr("Erase"))
        return self._paint

    def finish(self) -> None:
        self._paint = None  # An earlier edit may have been applied under the click since.
        if move := self.move_so_far():
            self._session.apply(move)
        self.cancel()

    def cancel(self) -> None:
        self._session.held = bool(self._view.gestures)

    def draw(self, surface: pygame.Surface) -> None:
        self.draw_cells(surface)
        theme = self._view.style.theme
        if self._stroke.tip in self._stroke.cells:
            face = sprites.pressed_face(
                int(self._view.camera.size), theme.palette, theme.pointer, self._view.camera.hexagonal
            )
            overlays.draw_face(surface, self._view.camera, face, self._stroke.tip)

    def draw_cells(self, surface: pygame.Surface) -> None:
        """Draw the cells as they will be. They gather on a sheet, so a long stroke is no slower to draw."""
        if not self._dragged:
            return
        camera = self._view.camera
        place = camera.size, camera.x, camera.y
        # After a pan the sheet can simply slide, unless there is more to draw on it.
        if self._place is None or place[0] != self._place[0] or (self._fresh and place != self._place):
            self._place, self._fresh = place, [list(self._stroke.cells)] if self._stroke.cells else []
            self._sheet.wipe(surface.size)
        sheet, used = self._sheet.surface, self._sheet.used
        for cells in self._fresh:
            area = Area.around(cells)
            mask = np.zeros(area.shape, bool)
            mask[tuple(np.array([(row - area.top, column - area.left) for row, column in cells]).T)] = True
            draw_mask(sheet, camera, mask, area.corner, ink_colour(self._view, self._stroke.state))
            rect = camera.rect_of(area).inflate(2, 2).clip(sheet.get_rect())
            used.update(used.union(rect) if used and rect else used or rect)
        self._fresh = []
        surface.blit(sheet, used.move(place[1] - self._place[1], place[2] - self._place[2]), used)


class BrushTool(Tool):
    """A tool that draws with a brush. `say` hears why a press does nothing."""

    def __init__(self, session: Callable[[], Session], say: Callable[[str], object]) -> None:
        self.session, self._say, self.brush = session, say, Brush()

    def cell_to_draw(self, view: ToolHost, position: Pixel) -> Cell | None:
        """The cell at a press, unless the view is too far out to draw in."""
        if _too_far_out(view):
            self._say(tr("Zoom in to draw: here a pixel holds several cells."))
            return None
        cell = view.camera.cell_at(position)
        if view.camera.holds(cell) and not view.world().clip(Area(*cell, 1, 1)).cell_count:
            self._say(tr("Only the newest row can be edited. It is the one in the frame."))
        return cell

    def render_key(self) -> Hashable:
        """The tool with its brush."""
        return self, self.brush


class Pencil(BrushTool):
    """A tool that paints the view's ink if it `draws`, and otherwise or with the right button erases."""

    def __init__(
        self,
        session: Callable[[], Session],
        draws: bool,
        hint: str,
        say: Callable[[str], object] = lambda _: None,
    ) -> None:
        super().__init__(session, say)
        self._draws, self.hint = draws, hint
        self._latest: _StrokeGesture | None = None
        self._sheet = _Sheet()

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Start a stroke."""
        if (cell := self.cell_to_draw(view, position)) is None:
            return None
        state = view.ink if self._draws and button == pygame.BUTTON_LEFT else 0
        stroke = Stroke(state, cell, self.session().world.living_area, brush=self.brush)
        self._latest = _StrokeGesture(view, self.session(), stroke, self._sheet)
        return self._latest

    def draw(self, surface: pygame.Surface, view: ToolHost) -> None:
        """On a large board a stroke is applied some frames after its release; show it until then."""
        if self._latest is not None and self._latest not in view.gestures.values():
            if self.session().busy:
                self._latest.draw_cells(surface)
            else:
                self._latest = None
