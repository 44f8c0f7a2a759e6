"""Moves that concern the board as a whole: its rule, edges, size and generation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.life.limits import check_size
from game.life.rules import parse_rule
from game.life.world import World
from game.play.session.moves.base import Move, assign
from game.play.session.moves.placing import centring, overlap
from game.play.session.snapshot import OBJECT_BYTES, Snapshot, Unpacked


@dataclass(frozen=True)
class SetRule(Move):
    """Change the rule. Cells in states that the new rule lacks die."""

    rule: str
    label: str = "Change rule"
    sets_board = False

    def __post_init__(self) -> None:
        assign(self, rule=parse_rule(self.rule))

    def apply(self, world: World) -> World:
        """Switch to a rule of the same number of dimensions."""
        rule = parse_rule(self.rule)
        if rule.dimensions != world.rule.dimensions:
            raise InputError(
                f"{rule} is a {rule.dimensions}D rule, but this game is {world.rule.dimensions}D."
            )
        return world.replace(rule=rule)


@dataclass(frozen=True)
class SetWrap(Move):
    """Make the edges wrap, or make them dead."""

    wrap: bool
    label: str = "Change edges"
    sets_board = False

    def apply(self, world: World) -> World:
        """Switch the edges."""
        return world.replace(wrap=self.wrap)


@dataclass(frozen=True)
class Resize(Move):
    """Change the board's size, with the live cells centred. In 1D the newest row stays the living row."""

    width: int
    height: int
    label: str = "Resize"

    def __post_init__(self) -> None:
        check_size(self.height, self.width)

    def apply(self, world: World) -> World:
        """Move the cells, with their ages, to a board of the new size."""
        down, right = centring(world, self.width, self.height)
        new_rows, rows = overlap(down, world.height, 0, self.height)
        new_columns, columns = overlap(right, world.width, 0, self.width)
        cells = np.zeros((self.height, self.width), np.uint8)
        cells[new_rows, new_columns] = world.cells[rows, columns]
        within = np.zeros(world.width, bool)
        within[columns] = True
        occupied = world.cells[rows] != 0
        kept = np.broadcast_to(within, occupied.shape)[occupied]
        return world.replace(cells=cells, ages=world.age_store.living(rows)[kept])

    @property
    def extent(self) -> int:
        """The new board's area."""
        return self.width * self.height


def cells_cut_off(world: World, width: int, height: int) -> int:
    """How many live cells `Resize(width, height)` would lose."""
    down, right = centring(world, width, height)
    first, end, _ = world.rule.living_rows(world.generation, height).indices(height)
    kept = world.cells[overlap(down, world.height, first, end)[1], overlap(right, world.width, 0, width)[1]]
    return world.population - int(np.count_nonzero(kept))


@dataclass(frozen=True, init=False)
class Load(Move):
    """Start a game from another world. `source` is anything small that says where it came from."""

    content: Snapshot | Unpacked
    label: str
    source: Any
    starts_game = True

    def __init__(self, world: World | Snapshot, label: str = "Open", source: Any = None) -> None:
        content = world if isinstance(world, Snapshot) else Unpacked(world)
        assign(self, content=content, label=label, source=source)

    def apply(self, world: World) -> World:
        """The loaded world, whatever was there."""
        return self.content.restore()

    @property
    def nbytes(self) -> int:
        """The move with its world, and room for the source."""
        return 4 * OBJECT_BYTES + self.content.nbytes

    @property
    def extent(self) -> int:
        """The loaded board's area."""
        height, width = self.content.shape
        return height * width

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
    """Run some generations."""

    generations: int = 1
    label: str = "Step"
    sets_board = False

    def __post_init__(self) -> None:
        if self.generations < 0:
            raise InputError("The number of generations cannot be negative.")

    def apply(self, world: World) -> World:
        """Run them all in one call."""
        return world.advance(self.generations)

    @property
    def generations_run(self) -> int:
        """All of them."""
        return self.generations


@dataclass(frozen=True)
class Feed(Move):
    """Run one fed generation."""

    label: str = "Feed"
    generations_run = 1
    sets_board = False

    def apply(self, world: World) -> World:
        """Feed the board."""
        return world.feed()
