"""The visitor's tools, and the gestures that they start: drawing, placing a creature and asking why."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame

from game.common.geometry import Cell, Pixel
from game.play.held_pattern import HeldPattern
from game.play.kiosk.visit import Visit
from game.play.show.placing import facing
from game.play.show.scene import Cells
from game.ui.board.gestures import Gesture, Tool, ToolHost
from game.ui.toolkit import paint

_SWIPE_POINTS = 20


@dataclass(eq=False)
class VisitorTool(Tool):
    """A tool with its button's label and picture, which is an icon's name or a creature's cells."""

    label: str
    picture: str | Cells
    start: Callable[[Pixel], Gesture]
    hint: str = ""

    def press(self, view: ToolHost, position: Pixel, button: int) -> Gesture:
        """Start its gesture."""
        return self.start(position)


class _FingerGesture(Gesture):
    """A finger's way from the cell where it came down to the cell where it is."""

    def __init__(self, host: ToolHost, position: Pixel) -> None:
        self._host, self._origin, self._position = host, position, position
        self._start = self._cell = host.camera.cell_at(position)

    @property
    def _swiped(self) -> bool:
        """Whether it has gone farther than a finger wobbles in a tap."""
        return math.dist(self._origin, self._position) >= self._host.style.px(_SWIPE_POINTS)

    def move(self, position: Pixel) -> None:
        """Follow the finger."""
        self._position, self._cell = position, self._host.camera.cell_at(position)


@dataclass
class AskGesture(Gesture):
    """A finger that asks about each pixel that it touches."""

    ask: Callable[[Pixel], None]

    def move(self, position: Pixel) -> None:
        """Ask there."""
        self.ask(position)


class DrawGesture(_FingerGesture):
    """A finger that draws. With `on_tap`, it waits to see whether it is only tapping, and then calls that."""

    def __init__(
        self, host: ToolHost, position: Pixel, visit: Visit, on_tap: Callable[[Pixel], None] | None
    ) -> None:
        super().__init__(host, position)
        self._visit, self._on_tap = visit, on_tap
        # The cells that it has crossed and not yet drawn.
        self._path: list[Cell] = []
        if on_tap is None:
            visit.press(self, self._start)

    def move(self, position: Pixel) -> None:
        """Draw on."""
        super().move(position)
        self._path += [] if self._cell in self._path else [self._cell]
        if self._on_tap and self._swiped:
            self._on_tap = None
            self._visit.press(self, self._start)
        if self._on_tap is None:
            for cell in self._path:
                self._visit.drag(self, cell)
            self._path.clear()

    def cancel(self) -> None:
        """Let the stroke go."""
        self._visit.lift(self)

    def finish(self) -> None:
        """Let the stroke go, or act on the tap."""
        self.cancel()
        if self._on_tap:
            self._on_tap(self._position)


class PlaceGesture(_FingerGesture):
    """A finger that holds a creature over the board. A swipe turns a spaceship to fly that way."""

    def __init__(self, host: ToolHost, position: Pixel, visit: Visit, creature: HeldPattern) -> None:
        super().__init__(host, position)
        self._visit, self._creature = visit, creature

    def _placement(self) -> tuple[Cells, int, int]:
        """Its cells, top and left. A spaceship stays where the swipe began; all else follows the finger."""
        cells, heading = self._creature.cells, self._creature.heading
        if any(heading) and self._swiped:
            down, across = self._cell[0] - self._start[0], self._cell[1] - self._start[1]
            wanted = (1 if across >= 0 else -1), (1 if down >= 0 else -1)
            if not all(heading):
                wanted = (wanted[0], 0) if abs(across) >= abs(down) else (0, wanted[1])
            cells = facing(cells, heading, wanted)
        row, column = self._start if any(heading) else self._cell
        return cells, row - cells.shape[0] // 2, column - cells.shape[1] // 2

    def finish(self) -> None:
        """Put it down."""
        self._visit.place(*self._placement())

    def draw(self, surface: pygame.Surface) -> None:
        """Show where it will go."""
        (cells, top, left), camera = self._placement(), self._host.camera
        gap = -round(camera.size / 10)
        for row, column in np.argwhere(cells).tolist():
            rect = camera.rect_of((top + row, left + column, 1, 1)).inflate(gap, gap)
            paint.box(surface, self._host.style.theme.pointer, rect, rect.width // 4)
