"""One visitor's board: Life on a torus that fills the screen."""

import math
from collections.abc import Callable, Hashable

import numpy as np

from game.common.geometry import Cell, Size
from game.life.rules import LIFE
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.sandbox import welcome_world
from game.play.session.moves import Compound, Fill, Load, Paint, Stamp
from game.play.session.session import Session
from game.play.show.scene import Cells
from game.play.stroke import Stroke

SPEED = 8  # generations a second
SPAN = 56  # cells across the screen's short side
_CLEARANCE = 2
_HISTORY_BYTES = 2 << 20


def board_for(size: Size) -> tuple[int, int]:
    """The height and width of the board that covers a screen."""
    width, height = (math.ceil(SPAN * side / min(size)) for side in size)
    return height, width


def _cut(world: World, centre: tuple[float, float], shape: tuple[int, int]) -> World:
    """The part of a board round a point, as a torus of that shape."""
    area = round(centre[0] - shape[0] / 2), round(centre[1] - shape[1] / 2), *shape
    return World(world.window(*area).copy(), LIFE, wrap=True).replace(ages=world.age_window(*area).copy())


class Visit:
    """One visitor's board with its history and the strokes under their fingers."""

    def __init__(
        self, size: Size, clock: Callable[[], float], shown: tuple[World, tuple[float, float]] | None = None
    ) -> None:
        """Take over the `shown` board round a point, unless its rule is one under which the tray fails."""
        shape = board_for(size)
        world = welcome_world(shape[::-1]).replace(wrap=True)
        if shown is not None and shown[0].rule == LIFE:
            scene, (row, column) = shown
            taken = _cut(scene, (row % scene.height, column % scene.width), shape)
            world = taken if taken.population else world
        self._strokes: dict[Hashable, Stroke] = {}
        # The board is small enough to step within a frame.
        self.session = Session(world, InlineExecutor(), clock, budget=_HISTORY_BYTES)
        self.session.cycle_seconds = 1 / SPEED
        self.session.start()

    @property
    def world(self) -> World:
        """The board now."""
        world = self.session.world
        assert isinstance(world, World)
        return world

    @property
    def running(self) -> bool:
        """Whether generations go by."""
        return self.session.running

    @running.setter
    def running(self, running: bool) -> None:
        (self.session.start if running else self.session.stop)()

    def fit(self, size: Size) -> None:
        """Follow a change in the screen's shape, keeping the middle of the board."""
        world, shape = self.world, board_for(size)
        if shape != world.extent.shape:
            self._strokes.clear()
            self.session.apply(Load(_cut(world, (world.height / 2, world.width / 2), shape)))

    def tick(self) -> None:
        """Run the generations that are due, through which the strokes under fingers stay as drawn."""
        self.session.tick()
        self._paint_strokes()

    def step(self) -> None:
        """Stop, and run one generation."""
        self.session.step()
        self._paint_strokes()

    def press(self, finger: Hashable, cell: Cell) -> None:
        """Begin a stroke. On a paused board, one that begins on a live cell rubs out."""
        self._strokes[finger] = Stroke(int(self.running or not self.world.window(*cell, 1, 1).any()), cell)
        self.drag(finger, cell)

    def drag(self, finger: Hashable, cell: Cell) -> None:
        """Carry a finger's stroke on to a cell."""
        if stroke := self._strokes.get(finger):
            stroke.extend(cell)
            self._paint_strokes()

    def lift(self, finger: Hashable) -> None:
        """Leave a finger's stroke to the rule."""
        self._strokes.pop(finger, None)

    def place(self, creature: Cells, top: int, left: int) -> None:
        """Put a creature down in a clearing, without which it would not live."""
        cells, top, left = np.pad(creature, _CLEARANCE), top - _CLEARANCE, left - _CLEARANCE
        placing = Stamp(cells, top, left)
        self.session.apply(Compound((Stamp(cells, top, left, erase=True), placing), placing.label))
        self._paint_strokes()

    def clear(self) -> None:
        """Empty the board. Fingers that are down draw on from where they are."""
        for stroke in self._strokes.values():
            stroke.cells.clear()
        self.session.apply(Fill(0, self.world.extent))

    def _paint_strokes(self) -> None:
        for stroke in self._strokes.values():
            self.session.apply(Paint(*stroke.index, stroke.state))
