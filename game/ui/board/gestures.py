"""Tools, the gestures that they start, and the host that keeps one gesture for each pointer."""

from collections.abc import Callable, Hashable

import pygame

from game.common.geometry import Cell, Pixel
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.session.moves import Move
from game.ui.system.pointers import Touch
from game.ui.toolkit.style import Style


class Gesture:
    """One pointer's press, drag and release on a board."""

    def move(self, position: Pixel) -> None:
        """Follow the pointer to another pixel."""

    def finish(self) -> None:
        """Act on the release."""

    def cancel(self) -> None:
        """End without acting."""

    def move_so_far(self) -> Move | None:
        """The edit that a release would make now: the same object until it changes."""
        return None

    def draw(self, surface: pygame.Surface) -> None:
        """Show what it has done so far."""


class Tool:
    """What a press on a board does. This base does nothing."""

    hint: str = ""
    # Whether Enter holds the button down until the next Enter, where it would otherwise click.
    drags_by_key = False

    def press(self, view: "ToolHost", position: Pixel, button: int) -> Gesture | None:
        """Act on a press, and return the gesture that it starts."""
        return None

    def draw(self, surface: pygame.Surface, view: "ToolHost") -> None:
        """Draw over the board."""

    def render_key(self) -> Hashable:
        """All that its drawing depends on, besides the board, the camera and the pointed cell."""
        return None

    def leave(self) -> None:
        """Give way to another tool."""


class ToolHost:
    """A board on screen as tools see it, with a gesture for each pointer that is down.

    A pointer is the mouse, a finger or the keyboard's pointer. The shell sets `style`.
    """

    style: Style

    def __init__(self, world: Callable[[], Universe], camera: Camera[pygame.Rect], tool: Tool) -> None:
        self.world, self.camera, self.tool = world, camera, tool
        self.gestures: dict[Hashable, Gesture] = {}
        self._ink = ("", 1)

    @property
    def ink(self) -> int:
        """The state that drawing tools paint. Under another rule than it was chosen for, it is 1."""
        rule, state = self._ink
        return state if self.world().rule == rule else 1

    @ink.setter
    def ink(self, state: int) -> None:
        if (rule := self.world().rule).has_state(state):
            self._ink = (rule, state)

    @property
    def pointed(self) -> Cell | None:
        """The cell that a pointer hovers over. Fingers do not hover."""
        return None

    def use(self, tool: Tool) -> None:
        """Change the tool."""
        self.end_gestures()
        if tool is not self.tool:
            self.tool.leave()
            self.tool = tool

    def press(self, pointer: Hashable, position: Pixel, button: int = pygame.BUTTON_LEFT) -> None:
        """Give the tool a press. If the pointer's last release was lost, that gesture is cancelled."""
        self.release(pointer, cancel=True)
        if gesture := self.tool.press(self, position, button):
            self.gestures[pointer] = gesture

    def move(self, pointer: Hashable, position: Pixel) -> None:
        """Move a pointer's gesture, if it has one."""
        if gesture := self.gestures.get(pointer):
            gesture.move(position)

    def release(self, pointer: Hashable, cancel: bool = False) -> None:
        """Finish or cancel a pointer's gesture, if it has one."""
        if gesture := self.gestures.pop(pointer, None):
            gesture.cancel() if cancel else gesture.finish()

    def touch(self, touch: Touch) -> None:
        """Press, move or release, as a finger did."""
        if touch.phase == "down":
            self.press(touch.finger, touch.position)
        self.move(touch.finger, touch.position)
        if touch.phase == "up":
            self.release(touch.finger)

    def end_gestures(self, cancel: bool = False) -> None:
        """Finish or cancel every gesture."""
        for pointer in list(self.gestures):
            self.release(pointer, cancel)

    def draw_gestures(self, surface: pygame.Surface) -> None:
        """Draw what the gestures have done so far."""
        for gesture in self.gestures.values():
            gesture.draw(surface)
