"""The board in a desktop window: the mouse's and the keyboard's pointers, zooming and panning."""

from collections.abc import Callable

import pygame

from game.common.geometry import Cell, Pixel
from game.common.language import tr
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.session.moves import Move
from game.ui.board import sprites
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.board.navigator import Navigator
from game.ui.board.overlays import draw_face
from game.ui.board.renderer import BoardLook, Renderer
from game.ui.system import keys
from game.ui.system.pointers import KEYBOARD, MOUSE
from game.ui.toolkit.style import Style

_PAN_POINTS = 48
_MARGIN_POINTS = 12
_MOST_NOTCHES = 8


class _PanGesture(Gesture):
    """A drag that slides the board across the view."""

    def __init__(self, navigator: Navigator, position: Pixel) -> None:
        self._navigator, self._last = navigator, position

    def move(self, position: Pixel) -> None:
        self._navigator.pan(position[0] - self._last[0], position[1] - self._last[1])
        self._last = position


class PanTool(Tool):
    """The tool that drags the board, wherever the user has control of the camera."""

    hint: str = tr("Drag to move the board · scroll to zoom · F fits it")

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture | None:
        """Start to pan."""
        return _PanGesture(view.navigator, position) if isinstance(view, BoardView) else None


class BoardView(ToolHost):
    """A board that is worked with the mouse or the keys, one gesture at a time.

    Shift and the arrow keys move the keyboard's pointer, and Enter clicks there.
    """

    def __init__(self, world: Callable[[], Universe], tool: Tool) -> None:
        super().__init__(world, Camera(pygame.Rect(0, 0, 1, 1)), tool)
        self.navigator = Navigator(self.camera, lambda: world().bounds)
        self._renderer = Renderer()
        self._button = 0
        self._pointer: Pixel | None = None
        self._key_cell: Cell | None = None
        # Whether the wheel, or two fingers on a touchpad, pan. Ctrl then makes them zoom.
        self.scrolling_pans = False
        self.follow_shape()

    @property
    def gesture(self) -> Gesture | None:
        """The gesture under way."""
        return next(iter(self.gestures.values()), None)

    @property
    def pointed(self) -> Cell | None:
        """The cell under the mouse's or the keyboard's pointer."""
        cell = self._key_cell or (self._pointer and self.camera.cell_at(self._pointer))
        return cell if cell and self.camera.holds(cell) else None

    def layout(self, area: pygame.Rect, style: Style) -> None:
        """Take a place in the window, in points."""
        self.style = style
        self.navigator.set_viewport(style.rect(area), style.px(_MARGIN_POINTS))

    def follow_shape(self) -> None:
        """Fit the board if it has changed its size or its cells' shape. Losing its edges moves nothing."""
        world, camera = self.world(), self.camera
        hexagonal = world.rule.cell_shape == "hexagon"
        if (world.extent, hexagonal) != (camera.extent, camera.hexagonal):
            self.end_gestures(cancel=True)
            middle = camera.exact_point_at(camera.viewport.center)
            camera.extent, camera.hexagonal = world.extent, hexagonal
            if world.extent:
                self.navigator.fit()
            else:
                self.navigator.look_at((*middle, 0, 0))

    def held_move(self) -> Move | None:
        """The edit that the gesture under way has gathered."""
        return self.gesture.move_so_far() if self.gesture else None

    def lose_pointer(self) -> None:
        """Forget the mouse, which is over something else."""
        self._pointer = None

    def point_by_key(self, cell: Cell) -> None:
        """Put the keyboard's pointer on a cell."""
        self._key_cell = self.camera.nearest(cell)
        self.navigator.reveal(self._key_cell)
        if self.gesture:
            self.gesture.move(self._middle_of(self._key_cell))

    def zoom(self, steps: int) -> None:
        """Zoom at the pointer, or else at the middle."""
        around = self._middle_of(self._key_cell) if self._key_cell else self._pointer
        self.navigator.zoom(steps, around or self.camera.viewport.center)

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event, and say whether it was the board's."""
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return self._mouse(event)
            case pygame.MOUSEWHEEL if self._pointer is not None:
                self._scroll(event.x, event.y)
                return True
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.WINDOWLEAVE:
                self.lose_pointer()
            case pygame.WINDOWFOCUSLOST:
                self.end_gestures()
        return False

    def draw(self, surface: pygame.Surface, look: BoardLook, edits: int = 0) -> None:
        """Draw the board, the pointed cell, and what the tool and the gesture add."""
        camera = self.camera
        self._renderer.draw(surface, self.world(), camera, look, edits)
        surface.set_clip(camera.viewport)
        self.tool.draw(surface, self)
        if cell := self.pointed:
            face = sprites.hover_face(int(camera.size), self.style.theme.pointer, camera.hexagonal)
            draw_face(surface, camera, face, cell)
        self.draw_gestures(surface)
        surface.set_clip(None)

    def _scroll(self, right: int, up: int) -> None:
        """Pan or zoom by whole notches. SDL sums a touchpad's fractions; pygame drops the rest."""
        step, zooms = (
            self.style.px(_PAN_POINTS),
            bool(pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_GUI)),
        )
        if self.scrolling_pans and not zooms:
            self.navigator.pan(-right * step, up * step)
        elif abs(right) > abs(up):
            self.navigator.pan(-right * step, 0)
        else:
            self.zoom(max(-_MOST_NOTCHES, min(_MOST_NOTCHES, up)))

    def _middle_of(self, cell: Cell) -> Pixel:
        return self.camera.rect_of((*cell, 1, 1)).center

    def _mouse(self, event: pygame.Event) -> bool:
        inside = self.camera.viewport.collidepoint(event.pos)
        self._pointer, self._key_cell = event.pos if inside else None, None
        if self.gesture:
            self.gesture.move(event.pos)
            if event.type == pygame.MOUSEBUTTONUP and self._button in (event.button, 0):
                self.end_gestures()
            return True
        if inside and event.type == pygame.MOUSEBUTTONDOWN:
            self._button = event.button
            if event.button == pygame.BUTTON_MIDDLE:
                self.gestures[MOUSE] = _PanGesture(self.navigator, event.pos)
            elif event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                self.press(MOUSE, event.pos, event.button)
        return inside

    def _key(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_ESCAPE and self.gesture:
            self.end_gestures(cancel=True)
        elif event.key in keys.ARROWS and not (keys.has_control(event) or keys.has_alt(event)):
            dx, dy = keys.ARROWS[event.key]
            if event.mod & pygame.KMOD_SHIFT:
                row, column = self.pointed or self.camera.cell_at(self.camera.viewport.center)
                self.point_by_key((row + dy, column + dx) if self.pointed else (row, column))
            else:
                self.navigator.pan(-dx * self.style.px(_PAN_POINTS), -dy * self.style.px(_PAN_POINTS))
        elif event.key in keys.ENTER and not keys.has_alt(event):
            if not getattr(event, "repeated", False):
                self._click_by_key()
        else:
            return False
        return True

    def _click_by_key(self) -> None:
        if self.gesture:
            self.end_gestures()
        elif self.pointed is None:
            self.point_by_key(self.camera.cell_at(self.camera.viewport.center))
        else:
            self._button = 0  # so that any button's release ends it
            self.press(KEYBOARD, self._middle_of(self.pointed))
            if not self.tool.drags_by_key:
                self.end_gestures()
