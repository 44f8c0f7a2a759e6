"""One visitor's board: a torus that fills the screen."""

import math
from collections import deque
from collections.abc import Callable, Hashable
from itertools import count

import numpy as np

from game.common.geometry import Area, Cell, Size
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.kiosk.seeds import seeds_for
from game.play.kiosk.takeover import SPAN, board_for, cut
from game.play.kiosk.worlds import OfferedWorld
from game.play.sandbox import welcome_world
from game.play.session.moves import Compound, Load, Paint, Stamp
from game.play.session.session import Session
from game.play.show.scene import Cells
from game.play.stroke import Stroke

SPEED = 8  # generations a second
_CLEARANCE = 2
_EMPTY_REACH = 3  # cells
_HISTORY_BYTES = 2 << 20
_MOST_UNDOS = 30
# In seconds: the wait for the next stroke, and the look at a board that Undo or Replay has brought back.
_BETWEEN_STROKES, _LOOK = 1.5, 1.0
# So that one who never stops scribbling does not freeze the board for the others.
_LONGEST_HOLD, _BETWEEN_HOLDS = 20.0, 4.0


class Visit:
    """One visitor's board with its history and the strokes under their fingers."""

    def __init__(self, size: Size, clock: Callable[[], float], taken: World | None = None) -> None:
        """Begin on the board that was `taken` from the show, or else with a glider gun."""
        world = taken or welcome_world(board_for(size)[::-1]).replace(wrap=True)
        self.size, self._clock = size, clock
        self._strokes: dict[Hashable, Stroke] = {}
        # The board before each thing that the visitor did, and after the latest.
        self._earlier: deque[World] = deque(maxlen=_MOST_UNDOS)
        self._drawing = world
        self._held_since = self._held_until = -math.inf
        self._plantings = count()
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
        """Whether generations go by, apart from holds."""
        return self.session.running

    @running.setter
    def running(self, running: bool) -> None:
        self._held_until = -math.inf
        (self.session.start if running else self.session.stop)()

    def fit(self, size: Size) -> None:
        """Follow a change in the screen's shape, keeping the middle of the board."""
        self.size = size
        if (fitted := self._fitted(self.world)) is not self.world:
            self._strokes.clear()
            self.session.apply(Load(fitted))

    def tick(self) -> None:
        """Run the generations that are due, through which the strokes under resting fingers stay as drawn."""
        before, self.session.held = self.world, self._clock() < self._held_until
        self.session.tick()
        if self.world is not before:
            self._paint_strokes()

    def step(self) -> None:
        """Stop, and run one generation."""
        self.session.held = False
        self.session.step()
        self._paint_strokes()

    def press(self, finger: Hashable, cell: Cell) -> None:
        """Begin a stroke. On a paused board, one that begins on a live cell rubs out."""
        self._earlier.append(self.world)
        self._strokes[finger] = Stroke(
            int(self.running or not self.world.window(*cell, 1, 1, tiled=True).any()), cell
        )
        self.drag(finger, cell)

    def drag(self, finger: Hashable, cell: Cell) -> None:
        """Carry a finger's stroke on to a cell. The board holds still meanwhile, and for a moment after."""
        stroke = self._strokes.get(finger)
        if stroke and (cell != stroke.tip or not stroke.cells):
            stroke.extend(cell)
            self._paint_strokes()
            self._drawing = self.world
            self._hold_for_writing()

    def lift(self, finger: Hashable) -> None:
        """Leave a finger's stroke to the rule."""
        if self._strokes.pop(finger, None):
            self._hold_for_writing()

    def is_empty_at(self, cell: Cell) -> bool:
        """Whether nothing lives near a cell."""
        return not self.world.window(*Area(*cell, 1, 1).grown(_EMPTY_REACH), tiled=True).any()

    def plant(self, cell: Cell) -> None:
        """Put a seed that lives under the present rule on a cell."""
        seeds = seeds_for(self.world.rule)
        seed = seeds[next(self._plantings) % len(seeds)]
        self._edit(Stamp(seed, cell[0] - seed.shape[0] // 2, cell[1] - seed.shape[1] // 2))

    def place(self, creature: Cells, top: int, left: int) -> None:
        """Put a creature down in a clearing, without which it would not live."""
        cells, top, left = np.pad(creature, _CLEARANCE), top - _CLEARANCE, left - _CLEARANCE
        placing = Stamp(cells, top, left)
        self._edit(Compound((Stamp(cells, top, left, erase=True), placing), placing.label))

    def clear(self) -> None:
        """Empty the board, and make its cells large unless the rule's creatures need the room."""
        rule = self.world.rule
        shape = board_for(self.size) if rule.reach == 1 else self.world.extent.shape
        self._edit(Load(World(np.zeros(shape, np.uint8), rule, wrap=True)))

    def enter(self, offered: OfferedWorld) -> None:
        """Begin afresh in another world."""
        self._edit(Load(offered.board(board_for(self.size))))
        self.running = True

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to take back."""
        return bool(self._earlier)

    def undo(self) -> None:
        """Go back to the board before the latest stroke, seed, creature, clearing or world."""
        if self._earlier:
            self._drawing = self._earlier.pop()
            self._bring_back()

    def replay(self) -> None:
        """Run again from the board as the visitor last left it."""
        self.running = True
        self._bring_back()

    def _bring_back(self) -> None:
        self._strokes.clear()
        self.session.apply(Load(self._fitted(self._drawing)))
        self._held_since = self._clock()
        self._held_until = self._held_since + _LOOK

    def _edit(self, move: Stamp | Compound | Load) -> None:
        before = self.world
        self._earlier.append(before)
        self.session.apply(move)
        if self.world.extent != before.extent:
            self._strokes.clear()
        elif isinstance(move, Load):
            # Fingers that are down draw on from where they are.
            for stroke in self._strokes.values():
                stroke.cells.clear()
        self._paint_strokes()
        self._drawing = self.world

    def _fitted(self, world: World) -> World:
        shape = board_for(self.size, max(SPAN, min(world.extent.shape)))
        return (
            world if shape == world.extent.shape else cut(world, (world.height / 2, world.width / 2), shape)
        )

    def _hold_for_writing(self) -> None:
        now, latest = self._clock(), self._held_since + _LONGEST_HOLD
        if now > self._held_until + (_BETWEEN_HOLDS if self._held_until >= latest else 0):
            self._held_since = now
        self._held_until = min(now + _BETWEEN_STROKES, self._held_since + _LONGEST_HOLD)

    def _paint_strokes(self) -> None:
        for stroke in self._strokes.values():
            # A stroke may run over the edge of the torus.
            rows, columns = stroke.index
            self.session.apply(Paint(rows % self.world.height, columns % self.world.width, stroke.state))
