"""Moves that concern the board as a whole: its rule, edges, size and generation."""

from dataclasses import dataclass
from typing import Any

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import pgettext, tr
from game.life.limits import check_size
from game.life.plane.edges import with_edges
from game.life.plane.plane import Plane
from game.life.rules import Rule, parse_rule
from game.life.universe import Edges, Universe
from game.play.session.moves.base import Move, assign
from game.play.session.snapshot import OBJECT_BYTES, Snapshot, Unpacked


@dataclass(frozen=True)
class SetRule(Move):
    """A move that changes the rule. Cells in states that the new rule lacks die."""

    rule: Rule
    label: str = pgettext("move", "Change rule")
    sets_board = False

    def __post_init__(self) -> None:
        assign(self, rule=parse_rule(self.rule))

    def apply(self, world: Universe) -> Universe:
        """Switch to a rule of the same game."""
        if self.rule.rows_are_time == world.rule.rows_are_time:
            return world.with_rule(self.rule)
        if self.rule.rows_are_time:
            raise InputError(tr("{rule} is a 1D rule, but this game is 2D.", rule=self.rule))
        raise InputError(tr("{rule} is a 2D rule, but this game is 1D.", rule=self.rule))


@dataclass(frozen=True)
class SetEdges(Move):
    """A move that changes the kind of edge."""

    edges: Edges
    label: str = pgettext("move", "Change edges")
    sets_board = False

    def apply(self, world: Universe) -> Universe:
        """Switch the edges."""
        return with_edges(world, self.edges)


@dataclass(frozen=True)
class Resize(Move):
    """A move that changes the board's size, with the live cells centred."""

    width: int
    height: int
    label: str = pgettext("move", "Resize")

    def __post_init__(self) -> None:
        check_size(self.height, self.width)

    def apply(self, world: Universe) -> Universe:
        """Move the cells, with their ages, to a board of the new size."""
        return world.resize(self.width, self.height)

    @property
    def work(self) -> int:
        """The new board's area."""
        return self.width * self.height


@dataclass(frozen=True)
class Enclose(Move):
    """A move that makes an area of the plane a board."""

    area: Area
    wrap: bool
    label: str = pgettext("move", "Change edges")

    def apply(self, world: Universe) -> Universe:
        """Keep the area's cells, unless an earlier move has left the plane."""
        return world.on_board(self.area, self.wrap) if isinstance(world, Plane) else world

    @property
    def work(self) -> int:
        """The new board's area."""
        return self.area.cell_count


@dataclass(frozen=True, init=False)
class Load(Move):
    """A move that starts a game from another world. `source` says, in few bytes, where it came from."""

    content: Snapshot | Unpacked
    label: str
    source: Any
    starts_game = True

    def __init__(
        self, world: Universe | Snapshot, label: str = pgettext("move", "Open"), source: Any = None
    ) -> None:
        content = world if isinstance(world, Snapshot) else Unpacked(world)
        assign(self, content=content, label=label, source=source)

    def apply(self, world: Universe) -> Universe:
        """The loaded world, whatever was there."""
        return self.content.restore()

    @property
    def nbytes(self) -> int:
        """The move with its world, and room for the source."""
        return 4 * OBJECT_BYTES + self.content.nbytes

    @property
    def work(self) -> int:
        """The loaded world's."""
        return self.content.work

    def source_after(self, source: Any) -> Any:
        """This move's own source."""
        return self.source

    def packed(self) -> "Load":
        """The move with its world as a snapshot."""
        if isinstance(self.content, Snapshot):
            return self
        return Load(Snapshot.of(self.content.world), self.label, self.source)


@dataclass(frozen=True)
class Advance(Move):
    """A move that runs some generations."""

    generations: int = 1
    label: str = pgettext("move", "Step")
    sets_board = False

    def __post_init__(self) -> None:
        if self.generations < 0:
            raise InputError(tr("The number of generations cannot be negative."))

    def apply(self, world: Universe) -> Universe:
        """Run them all in one call."""
        return world.advance(self.generations)

    @property
    def generations_run(self) -> int:
        """All of them."""
        return self.generations


@dataclass(frozen=True)
class Feed(Move):
    """A move that runs one fed generation."""

    label: str = pgettext("move", "Feed")
    generations_run = 1
    sets_board = False

    def apply(self, world: Universe) -> Universe:
        """Feed the board."""
        return world.feed()
