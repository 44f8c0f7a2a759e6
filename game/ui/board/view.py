"""The board in the window: pointing, zooming and panning, with the rest left to a tool."""

from collections.abc import Callable, Hashable

import pygame

from game.life.world import World
from game.play.session.moves import Move
from game.ui.board import sprites
from game.ui.board.camera import Camera, Cell
from game.ui.board.renderer import BoardLook, Renderer
from game.ui.system import keys
from game.ui.toolkit.style import Style

_PAN_POINTS = 48
_MARGIN_POINTS = 12


class Gesture:
    """One press, drag and release on the board."""

    def move(self, position: tuple[int, int]) -> None:
        """The pointer is at another pixel."""

    def finish(self) -> None:
        """The button was let go."""

    def cancel(self) -> None:
        """Esc was pressed."""

    def move_so_far(self) -> Move | None:
        """The edit that letting go now would make: the same object until it changes."""
        return None

    def draw(self, surface: pygame.Surface) -> None:
        """Show what it has done so far."""


class PanGesture(Gesture):
    """Drags the board across the view."""

    def __init__(self, camera: Camera, position: tuple[int, int]) -> None:
        self._camera, self._last = camera, position

    def move(self, position: tuple[int, int]) -> None:
        """Keep the board under the pointer."""
        self._camera.pan(position[0] - self._last[0], position[1] - self._last[1])
        self._last = position


class Tool:
    """What the left and right buttons do on the board. This one pans."""

    hint = "Drag to move the board · scroll to zoom · F fits it"
    # Whether Enter holds the button down until the next Enter, where it would otherwise click.
    drags_by_key = False

    def press(self, view: "BoardView", position: tuple[int, int], button: int) -> Gesture | None:
        """Act on a press, and return the gesture that it starts."""
        return PanGesture(view.camera, position)

    def draw(self, surface: pygame.Surface, view: "BoardView") -> None:
        """Draw over the board."""

    def render_key(self) -> Hashable:
        """All that its drawing depends on, besides the World, the camera and the pointed cell."""
        return None

    def leave(self) -> None:
        """Another tool takes over."""


class BoardView:
    """Shift and the arrow keys move a pointer of their own, and Enter clicks there."""

    style: Style

    def __init__(self, world: Callable[[], World], tool: Tool) -> None:
        self.world = world
        self.camera = Camera()
        self.tool = tool
        self.gesture: Gesture | None = None
        self.renderer = Renderer()
        self._button = 0
        self._pointer: tuple[int, int] | None = None
        self._key_cell: Cell | None = None
        self._wheel = 0.0
        self.follow_shape()

    @property
    def pointed(self) -> Cell | None:
        """The cell under the mouse's or the keyboard's pointer."""
        cell = self._key_cell or (self._pointer and self.camera.cell_at(self._pointer))
        return cell if cell and self.camera.holds(cell) else None

    def layout(self, area: pygame.Rect, style: Style) -> None:
        """Take a place in the window, in points."""
        self.style = style
        self.camera.frame(style.rect(area), style.px(_MARGIN_POINTS))

    def follow_shape(self) -> None:
        """Fit the board if it has changed its size."""
        shape = self.world().cells.shape
        if shape != self.camera.shape:
            self.end_gesture(cancel=True)
            self.camera.shape = (shape[0], shape[1])
            self.camera.fit()

    def use(self, tool: Tool) -> None:
        """Change the tool."""
        self.end_gesture()
        if tool is not self.tool:
            self.tool.leave()
            self.tool = tool

    def end_gesture(self, cancel: bool = False) -> None:
        """Finish or cancel the gesture under way."""
        gesture, self.gesture = self.gesture, None
        if gesture is not None:
            gesture.cancel() if cancel else gesture.finish()

    def held_move(self) -> Move | None:
        """The edit that the gesture under way has gathered."""
        return self.gesture.move_so_far() if self.gesture else None

    def lose_pointer(self) -> None:
        """The mouse is over something else."""
        self._pointer = None

    def point_by_key(self, cell: Cell) -> None:
        """Put the keyboard's pointer on a cell."""
        self._key_cell = self.camera.nearest(cell)
        self.camera.reveal(self._key_cell)
        if self.gesture is not None:
            self.gesture.move(self._middle_of(self._key_cell))

    def zoom(self, steps: int) -> None:
        """Zoom at the pointer, or else at the middle."""
        around = self._middle_of(self._key_cell) if self._key_cell else self._pointer
        self.camera.zoom(steps, around or self.camera.viewport.center)

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event, and say whether it was the board's."""
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return self._mouse(event)
            case pygame.MOUSEWHEEL if self._pointer is not None:
                # A touchpad sends many small turns.
                self._wheel += getattr(event, "precise_y", event.y)
                steps = int(self._wheel)
                self._wheel -= steps
                self.zoom(max(-8, min(8, steps)))
                return True
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.WINDOWLEAVE:
                self.lose_pointer()
            case pygame.WINDOWFOCUSLOST:
                self.end_gesture()
        return False

    def draw(self, surface: pygame.Surface, look: BoardLook, edits: int = 0) -> None:
        """Draw the board, the pointed cell, and what the tool and the gesture add."""
        camera = self.camera
        self.renderer.draw(surface, self.world(), camera, look, edits)
        surface.set_clip(camera.viewport)
        self.tool.draw(surface, self)
        if self.pointed is not None:
            self.draw_face(
                surface, sprites.hover_face(int(camera.size), self.style.theme.pointer), self.pointed
            )
        if self.gesture is not None:
            self.gesture.draw(surface)
        surface.set_clip(None)

    def draw_face(self, surface: pygame.Surface, face: pygame.Surface, cell: Cell) -> None:
        """Draw a sprite on a cell."""
        surface.blit(face, face.get_rect(center=self._middle_of(cell)))

    def _middle_of(self, cell: Cell) -> tuple[int, int]:
        return self.camera.rect_of((*cell, 1, 1)).center

    def _mouse(self, event: pygame.Event) -> bool:
        inside = self.camera.viewport.collidepoint(event.pos)
        self._pointer, self._key_cell = event.pos if inside else None, None
        if self.gesture is not None:
            self.gesture.move(event.pos)
            if event.type == pygame.MOUSEBUTTONUP and self._button in (event.button, 0):
                self.end_gesture()
            return True
        if inside and event.type == pygame.MOUSEBUTTONDOWN:
            self._button = event.button
            if event.button == pygame.BUTTON_MIDDLE:
                self.gesture = PanGesture(self.camera, event.pos)
            elif event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                self.gesture = self.tool.press(self, event.pos, event.button)
        return inside

    def _key(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_ESCAPE and self.gesture is not None:
            self.end_gesture(cancel=True)
        elif event.key in keys.ARROWS and not (keys.has_control(event) or keys.has_alt(event)):
            dx, dy = keys.ARROWS[event.key]
            if event.mod & pygame.KMOD_SHIFT:
                row, column = self.pointed or self.camera.cell_at(self.camera.viewport.center)
                self.point_by_key((row + dy, column + dx) if self.pointed else (row, column))
            else:
                self.camera.pan(-dx * self.style.px(_PAN_POINTS), -dy * self.style.px(_PAN_POINTS))
        elif event.key in keys.ENTER and not keys.has_alt(event):
            if not getattr(event, "repeated", False):
                self._click_by_key()
        else:
            return False
        return True

    def _click_by_key(self) -> None:
        if self.gesture is not None:
            self.end_gesture()
        elif self.pointed is None:
            self.point_by_key(self.camera.cell_at(self.camera.viewport.center))
        else:
            self._button = 0
            self.gesture = self.tool.press(self, self._middle_of(self.pointed), pygame.BUTTON_LEFT)
            if not self.tool.drags_by_key:
                self.end_gesture()
