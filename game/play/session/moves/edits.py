"""Moves that change cells. They clip to the living rows, and give age 0 to the cells that they change."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.life.world import World
from game.play.session.moves.base import Move, assign
from game.play.session.moves.placing import Area, pieces
from game.play.session.snapshot import OBJECT_BYTES, PackedCells

_RANDOM_BAND_CELLS = 1 << 20


def _restarted(world: World, cells: NDArray[np.uint8]) -> World:
    ages = np.zeros(np.count_nonzero(cells), np.uint32)
    return world.replace(cells=cells, ages=ages, generation=0, births=0, deaths=0)


def _allowed(state: int, world: World) -> int:
    return state if 0 <= state < world.rule.states else 1


@dataclass(frozen=True, eq=False)
class Paint(Move):
    """Give a state to the cells at these indices."""

    rows: ArrayLike
    columns: ArrayLike
    state: int
    label: str = "Draw"
    by_hand = True

    def __post_init__(self) -> None:
        rows, columns = np.broadcast_arrays(np.array(self.rows, np.int32), np.array(self.columns, np.int32))
        assign(self, rows=rows.flatten(), columns=columns.flatten())

    def apply(self, world: World) -> World:
        """Paint the cells that are on the board."""
        rows, columns = np.asarray(self.rows), np.asarray(self.columns)
        living = world.living_range
        inside = (rows >= living.start) & (rows < living.stop) & (columns >= 0) & (columns < world.width)
        cells = world.cells.copy()
        cells[rows[inside], columns[inside]] = _allowed(self.state, world)
        return world.replace(cells=cells)

    @property
    def nbytes(self) -> int:
        """The move with its two arrays."""
        return 2 * (OBJECT_BYTES + np.asarray(self.rows).nbytes)


@dataclass(frozen=True, init=False)
class Stamp(Move):
    """Set a pattern's non-dead cells, or with `erase` clear its bounding box. It wraps round a torus."""

    pattern: PackedCells
    top: int
    left: int
    erase: bool
    label: str
    by_hand = True

    def __init__(
        self, cells: ArrayLike, top: int, left: int, erase: bool = False, label: str = "Place"
    ) -> None:
        states = np.asarray(cells, np.uint8)
        pattern = PackedCells.of(states, bits=bool(states.max(initial=0) <= 1))
        assign(self, pattern=pattern, top=int(top), left=int(left), erase=erase, label=label)

    def apply(self, world: World) -> World:
        """Place or erase the pattern."""
        pattern, cells = self.pattern.unpack(), world.cells.copy()
        for on_board, in_pattern in pieces(world, (self.top, self.left, *self.pattern.shape), world.wrap):
            if self.erase:
                cells[on_board] = 0
            else:
                piece = pattern[in_pattern]
                np.copyto(cells[on_board], np.where(piece >= world.rule.states, 1, piece), where=piece != 0)
        return world.replace(cells=cells)

    @property
    def nbytes(self) -> int:
        """The move with its packed pattern."""
        return 2 * OBJECT_BYTES + len(self.pattern.data)

    @property
    def extent(self) -> int:
        """The pattern's area."""
        return self.pattern.shape[0] * self.pattern.shape[1]


@dataclass(frozen=True)
class Fill(Move):
    """Give a state to an area (top, left, height, width), or with no area start a game with it everywhere."""

    state: int
    area: Area | None = None
    label: str = ""

    def __post_init__(self) -> None:
        assign(self, label=self.label or ("Set" if self.state else "Clear"))

    def apply(self, world: World) -> World:
        """Fill the area or the board."""
        if self.area is None:
            cells = np.zeros_like(world.cells)
            cells[world.rule.living_rows(0, world.height)] = _allowed(self.state, world)
            return _restarted(world, cells)
        cells = world.cells.copy()
        for on_board, _ in pieces(world, self.area, wrap=False):
            cells[on_board] = _allowed(self.state, world)
        return world.replace(cells=cells)

    @property
    def starts_game(self) -> bool:
        """True for the whole board."""
        return self.area is None

    @property
    def by_hand(self) -> bool:
        """True for an area."""
        return self.area is not None


@dataclass(frozen=True)
class Randomise(Move):
    """Start a game in which each cell is alive with the chance `density`."""

    seed: int
    density: float = 0.5
    label: str = "Random"
    starts_game = True

    def apply(self, world: World) -> World:
        """Deal the cells, a band at a time so that the random numbers take little memory."""
        random, cells = np.random.default_rng(self.seed), np.zeros_like(world.cells)
        living = cells[world.rule.living_rows(0, world.height)]
        for band in np.array_split(living, 1 + living.size // _RANDOM_BAND_CELLS):
            band[:] = random.random(band.shape, np.float32) < self.density
        return _restarted(world, cells)
