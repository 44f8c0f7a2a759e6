"""One visitor's board: Life on a torus that fills the screen."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from game.life.rules import LIFE
from game.life.world import World
from game.play.held_pattern import line_between
from game.play.sandbox import welcome_world
from game.play.session.scheduler import Scheduler
from game.play.show.camera import Camera, Size
from game.play.show.scene import Cells
from game.play.spotting.phases import patch

SPEED = 8  # generations a second
SPAN = 56  # cells across the screen's short side
_ELBOW_ROOM = 2

Cell = tuple[int, int]


def board_for(size: Size) -> tuple[int, int]:
    """The height and width of the board that covers a screen."""
    width, height = (math.ceil(SPAN * side / min(size)) for side in size)
    return height, width


def _cut(world: World, centre: tuple[float, float], shape: tuple[int, int]) -> World:
    """The part of a board round a point, as a torus of that shape."""
    area = round(centre[0] - shape[0] / 2), round(centre[1] - shape[1] / 2), *shape
    cells, ages = (patch(plane, area, wrap=False).copy() for plane in (world.cells, world.ages))
    return World(cells, LIFE, wrap=True).replace(ages=ages)


@dataclass
class _Stroke:
    state: int
    tip: Cell
    cells: set[Cell] = field(default_factory=set)


class Visit:
    """Everything that a visitor has done to the board, so that dropping it leaves no trace."""

    def __init__(self, size: Size, now: float, shown: tuple[World, Camera] | None = None) -> None:
        """Take over what the show has on screen, unless its rule is one under which the tray fails."""
        shape = board_for(size)
        self.world = welcome_world(shape[::-1]).replace(wrap=True)
        if shown is not None and shown[0].rule == LIFE:
            world, camera = shown
            taken = _cut(world, (camera.row % world.height, camera.column % world.width), shape)
            self.world = taken if taken.population else self.world
        self.running = True
        self._strokes: dict[Hashable, _Stroke] = {}
        self._scheduler = Scheduler(1 / SPEED)
        self._scheduler.start(now)

    def camera(self, size: Size) -> Camera:
        """The camera that fills a screen with the board."""
        return Camera(self.world.height / 2, self.world.width / 2, min(size) / SPAN)

    def fit(self, size: Size) -> None:
        """Follow a change in the screen's shape, keeping the middle of the board."""
        if board_for(size) != self.world.cells.shape:
            self._strokes.clear()
            self.world = _cut(self.world, (self.world.height / 2, self.world.width / 2), board_for(size))

    def tick(self, now: float) -> None:
        """Run the generations that are due."""
        if not self.running:
            self._scheduler.idle(now)
            return
        due = self._scheduler.due(now)
        self._scheduler.take(due)
        for _ in range(due):
            self.step()

    def step(self) -> None:
        """Run one generation, through which the strokes under fingers stay as they were drawn."""
        self.world = self.world.advance(1)
        self._hold()

    def press(self, finger: Hashable, cell: Cell) -> None:
        """Begin a stroke. On a paused board, one that begins on a live cell rubs out."""
        self._strokes[finger] = _Stroke(int(self.running or not self.world.cells[cell]), cell)
        self.drag(finger, cell)

    def drag(self, finger: Hashable, cell: Cell) -> None:
        """Carry a finger's stroke on to a cell."""
        if stroke := self._strokes.get(finger):
            stroke.cells.update(line_between(stroke.tip, cell))
            stroke.tip = cell
            self._hold()

    def lift(self, finger: Hashable) -> None:
        """Leave a finger's stroke to the rule."""
        self._strokes.pop(finger, None)

    def plant(self, creature: Cells, centre: Cell) -> None:
        """Put a creature down in a clearing, without which it would not live."""
        cleared, cells = np.pad(creature, _ELBOW_ROOM), self.world.cells.copy()
        rows, columns = (
            (np.arange(length) + middle - length // 2) % whole
            for length, middle, whole in zip(cleared.shape, centre, cells.shape, strict=True)
        )
        cells[np.ix_(rows, columns)] = cleared
        self.world = self.world.replace(cells=cells)
        self._hold()

    def clear(self) -> None:
        """Empty the board. Fingers that are down draw on from where they are."""
        for stroke in self._strokes.values():
            stroke.cells.clear()
        self.world = self.world.replace(cells=np.zeros_like(self.world.cells))

    def _hold(self) -> None:
        if self._strokes:
            cells = self.world.cells.copy()
            for stroke in self._strokes.values():
                if stroke.cells:
                    cells[tuple(zip(*stroke.cells, strict=True))] = stroke.state
            self.world = self.world.replace(cells=cells)
