"""The base class of moves, and moves made of others."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from game.life.universe import Universe
from game.play.session.snapshot import OBJECT_BYTES


class Move(ABC):
    """One undoable change."""

    label: str
    """What follows "Undo" in the menu."""

    @abstractmethod
    def apply(self, world: Universe) -> Universe:
        """The world after this move. The same world always gives the same result."""

    @property
    def nbytes(self) -> int:
        """The memory that this move takes."""
        return OBJECT_BYTES

    @property
    def generations_run(self) -> int:
        """How many generations it runs."""
        return 0

    @property
    def starts_game(self) -> bool:
        """Whether a fresh timeline begins with it."""
        return False

    @property
    def sets_board(self) -> bool:
        """Whether Reset comes back to the board that it leaves."""
        return True

    @property
    def by_hand(self) -> bool:
        """Whether a person chose its cells. Only such a move makes a drawing."""
        return False

    @property
    def work(self) -> int:
        """How many cells it handles besides those of the board that it is given."""
        return 0

    def source_after(self, source: Any) -> Any:
        """Where the board came from, given where it came from before this move."""
        return None if self.starts_game else source

    def packed(self) -> "Move":
        """The same move in the form to keep. This may be slow."""
        return self


def assign(move: Move, **values: object) -> None:
    """Set the fields of a frozen move while it is being made."""
    for name, value in values.items():
        object.__setattr__(move, name, value)


@dataclass(frozen=True, init=False)
class Compound(Move):
    """A move made of several edits, which are done and undone together."""

    moves: tuple[Move, ...]
    label: str

    def __init__(self, moves: Iterable[Move], label: str) -> None:
        assign(self, moves=tuple(moves), label=label)
        if any(move.generations_run for move in self.moves):
            raise ValueError("A compound move cannot run generations.")

    def apply(self, world: Universe) -> Universe:
        """Apply each in turn."""
        for move in self.moves:
            world = move.apply(world)
        return world

    @property
    def nbytes(self) -> int:
        """All of the parts."""
        return OBJECT_BYTES + sum(move.nbytes for move in self.moves)

    @property
    def starts_game(self) -> bool:
        """Whether any part does."""
        return any(move.starts_game for move in self.moves)

    @property
    def sets_board(self) -> bool:
        """Whether any part does."""
        return any(move.sets_board for move in self.moves)

    @property
    def by_hand(self) -> bool:
        """Whether any part is."""
        return any(move.by_hand for move in self.moves)

    @property
    def work(self) -> int:
        """That of the largest part."""
        return max((move.work for move in self.moves), default=0)

    def source_after(self, source: Any) -> Any:
        """That of the last Load among the parts, if there is one."""
        for move in self.moves:
            source = move.source_after(source)
        return None if self.starts_game else source

    def packed(self) -> "Compound":
        """Every part packed."""
        return Compound((move.packed() for move in self.moves), self.label)
