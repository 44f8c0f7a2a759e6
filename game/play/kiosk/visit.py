"""One visitor's board: Life on a torus that fills the screen."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np

from game.common.geometry import Area, Cell, Size
from game.life.rules import LIFE
from game.life.world import World
from game.play.held_pattern import line_between
from game.play.jobs import InlineExecutor
from game.play.sandbox import welcome_world
from game.play.session.moves import Compound, Fill, Load, Paint, Stamp
from game.play.session.session import Session
from game.play.show.camera import Camera
from game.play.show.scene import Cells
from game.play.spotting.phases import patch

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
    cells, ages = (patch(plane, area, wrap=False).copy() for plane in (world.cells, world.ages))
    return World(cells, LIFE, wrap=True).replace(ages=ages)


@dataclass
class _Stroke:
    state: int
    tip: Cell
    cells: set[Cell] = field(default_factory=set)


class Visit:
    """One visitor's board with its history and the strokes under their fingers."""

    def __init__(
        self, size: Size, clock: Callable[[], float], shown: tuple[World, Camera] | None = None
    ) -> None:
        """Take over what the show has on screen, unless its rule is one under which the tray fails."""
        shape = board_for(size)
        world = welcome_world(shape[::-1]).replace(wrap=True)
        if shown is not None and shown[0].rule == LIFE:
            scene, camera = shown
            taken = _cut(scene, (camera.row % scene.height, camera.column % scene.width), shape)
            world = taken if taken.population else world
        self._strokes: dict[Hashable, _Stroke] = {}
        # The board is small enough to step within a frame.
        self.session = Session(world, InlineExecutor(), clock, budget=_HISTORY_BYTES)
        self.session.cycle_seconds = 1 / SPEED
        self.session.start()

    @property
    def world(self) -> World:
        """The board now."""
        return self.session.world

    @property
    def running(self) -> bool:
        """Whether generations go by."""
        return self.session.running

    @running.setter
    def running(self, running: bool) -> None:
        (self.session.start if running else self.session.stop)()

    def camera(self, size: Size) -> Camera:
        """The camera that fills a screen with the board."""
        return Camera(self.world.height / 2, self.world.width / 2, min(size) / SPAN)

    def fit(self, size: Size) -> None:
        """Follow a change in the screen's shape, keeping the middle of the board."""
        world, shape = self.world, board_for(size)
        if shape != (world.height, world.width):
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
        self._strokes[finger] = _Stroke(int(self.running or not self.world.cells[cell]), cell)
        self.drag(finger, cell)

    def drag(self, finger: Hashable, cell: Cell) -> None:
        """Carry a finger's stroke on to a cell."""
        if stroke := self._strokes.get(finger):
            stroke.cells.update(line_between(stroke.tip, cell))
            stroke.tip = cell
            self._paint_strokes()

    def lift(self, finger: Hashable) -> None:
        """Leave a finger's stroke to the rule."""
        self._strokes.pop(finger, None)

    def plant(self, creature: Cells, centre: Cell) -> None:
        """Put a creature down in a clearing, without which it would not live."""
        cells = np.pad(creature, _CLEARANCE)
        top, left = centre[0] - cells.shape[0] // 2, centre[1] - cells.shape[1] // 2
        placing = Stamp(cells, top, left)
        self.session.apply(Compound((Stamp(cells, top, left, erase=True), placing), placing.label))
        self._paint_strokes()

    def clear(self) -> None:
        """Empty the board. Fingers that are down draw on from where they are."""
        for stroke in self._strokes.values():
            stroke.cells.clear()
        self.session.apply(Fill(0, Area(0, 0, self.world.height, self.world.width)))

    def _paint_strokes(self) -> None:
        for stroke in self._strokes.values():
            if stroke.cells:
                rows, columns = zip(*stroke.cells, strict=True)
                self.session.apply(Paint(rows, columns, stroke.state))
