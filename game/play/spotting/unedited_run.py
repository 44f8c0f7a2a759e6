"""The stretch of plain running that a session is in."""

import numpy as np

from game.common.geometry import Area
from game.life.board.windows import read_window
from game.life.universe import Universe
from game.life.world import World
from game.play.session import Session
from game.play.session.moves import Move


class UneditedRun:
    """The earliest board seen since the latest edit, load or feed. The rule alone has made all that follows.

    Of a bounded board it leaves out the ages, which take four times the memory of the cells.
    """

    def __init__(self, world: Universe) -> None:
        self._first = world.window(*world.extent) if world.extent else world
        self._rule, self._wrap, self.generation = world.rule, world.wrap, world.generation
        self._topology = world.topology

    def window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The first board's states in an area, as `Universe.window` gives them."""
        first, area = self._first, Area(top, left, height, width)
        if isinstance(first, Universe):
            return first.window(*area)
        return read_window(first.__getitem__, Area(0, 0, *first.shape), area, tiled and self._wrap)

    def world(self) -> Universe:
        """The first board, which takes a copy if it is bounded."""
        if isinstance(self._first, Universe):
            return self._first
        return World(self._first, self._rule, self._topology, generation=self.generation)


class RunTracker:
    """A record of the run that each session is in. Moving along the timeline does not end a run."""

    def __init__(self) -> None:
        self._known: dict[Session, tuple[int, Move | None, UneditedRun]] = {}

    def of(self, session: Session) -> UneditedRun:
        """The same object for as long as the run lasts. Ask at every frame."""
        world, known = session.world, self._known.get(session)
        if known and known[0] == session.edits:
            return known[2]
        move = session.last_move
        if known and known[1] is move and known[2].generation <= world.generation:
            run = known[2]
        else:
            run = UneditedRun(world)
        self._known[session] = (session.edits, move, run)
        return run
