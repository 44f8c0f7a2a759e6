"""The records of what happens to a session's board, for whatever reacts to it."""

from dataclasses import dataclass

from game.life.universe import Universe
from game.play.session.moves import Move
from game.play.session.snapshot import Snapshot, Unpacked


@dataclass(frozen=True)
class BoardState:
    """A board, with its place in history."""

    world: Universe
    point: int
    drawn: bool
    """Whether it is as a hand left it, with no generation run since."""


@dataclass(frozen=True)
class Change:
    """One change of the board on show."""

    before: BoardState
    after: BoardState


@dataclass(frozen=True)
class Edited(Change):
    """A change by a move that runs no generations."""

    move: Move


class Ran(Change):
    """A change by running generations, fed or plain."""


class Travelled(Change):
    """A change to another point of history, by Undo, Redo, Step back, the timeline or Reset."""


@dataclass(frozen=True)
class DeferredBoard:
    """A board that is yet to be worked out, from an earlier one and the moves made since."""

    start: Snapshot | Unpacked
    moves: tuple[Move, ...] = ()

    def restore(self) -> Universe:
        """The board. This may be slow."""
        world = self.start.restore()
        for move in self.moves:
            world = move.apply(world)
        return world

    def packed(self) -> Snapshot:
        """The board as a snapshot. This may be slow."""
        if isinstance(self.start, Snapshot) and not self.moves:
            return self.start
        return Snapshot.of(self.restore())
