"""The move for a rule that is typed with its board, as in `B3/S23:K40*,20`."""

from dataclasses import dataclass

from game.common.language import pgettext
from game.life.board.evolve import checked_edges
from game.life.limits import check_size
from game.life.pattern import Board
from game.life.rules import Rule
from game.life.universe import Edges, Universe
from game.life.world import World
from game.play.session.moves.base import Move


@dataclass(frozen=True)
class SetStatedBoard(Move):
    """A move that changes the rule, the size and the edges at once, with the live cells centred."""

    rule: Rule
    board: Board
    label: str = pgettext("move", "Change rule and board")

    def __post_init__(self) -> None:
        check_size(self.board.height, self.board.width)
        checked_edges(self.board.topology, self.rule, (self.board.height, self.board.width))

    def apply(self, world: Universe) -> Universe:
        """Move the cells, with their ages, to the new board."""
        if world.surface:  # or else a sphere would refuse the new size
            world = world.with_edges(Edges.DEAD)
        resized = world.resize(self.board.width, self.board.height)
        assert isinstance(resized, World)
        return resized.replace(rule=self.rule, wrap=self.board.topology)

    @property
    def work(self) -> int:
        """The new board's area."""
        return self.board.width * self.board.height
