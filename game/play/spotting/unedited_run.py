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

    It leaves out the ages, which take four times the memory of the cells.
    """

    def __init__(self, world: Universe) -> None:
        self._area = world.extent or world.bounds or Area(0, 0, 1, 1)
        self._cells, self._rule, self._wrap = world.window(*self._area), world.rule, world.wrap
        self._topology = world.topology
        self.generation = world.generation

    def window(self, top: int, left: int, height: int, width: int, tiled: bool = False) -> np.ndarray:
        """The first board's states in an area, as `Universe.window` gives them."""
        area = Area(top - self._area.top, left - self._area.left, height, width)
        return read_window(self._cells.__getitem__, Area(0, 0, *self._area.shape), area, tiled and self._wrap)

    def world(self) -> World:
        """The first board as a World, which takes a copy."""
        return World(self._cells, self._rule, self._topology, generation=self.generation)


class RunTracker:
    """A record of the run that each session is in. Moving along the timeline does not end a run."""

    def __init__(self) -> None:
        self._known: dict[Session, tuple[int, Move | None, UneditedRun]] = {}

    def of(self, session: Session) -> UneditedRun:
        """The same object for as long as the run lasts. Ask at every frame."""
        world, known = session.world, self._known.get(session)
        if known and known[0] == session.edits:
            return known[2]
        change = session.last_change
        if known and known[1] is change and known[2].generation <= world.generation:
            run = known[2]
        else:
            run = UneditedRun(world)
        self._known[session] = (session.edits, change, run)
        return run
