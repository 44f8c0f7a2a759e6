"""The stretch of plain running that a session is in."""

from dataclasses import dataclass

import numpy as np

from game.life.rules import Rule
from game.life.world import World
from game.play.session import Session
from game.play.session.moves import Move


@dataclass(frozen=True, eq=False)
class UneditedRun:
    """The earliest board seen since the latest edit, load or feed. The rule alone has made all that follows.

    It leaves out the ages, which take four times the memory of the cells.
    """

    cells: np.ndarray
    rule: Rule
    wrap: bool
    generation: int

    def world(self) -> World:
        """The board as a World, which takes a copy."""
        return World(self.cells, self.rule, self.wrap, generation=self.generation)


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
            run = UneditedRun(world.cells, world.rule, world.wrap, world.generation)
        self._known[session] = (session.edits, change, run)
        return run
