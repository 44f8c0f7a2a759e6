"""Moves that change cells. A state that the rule lacks is drawn as 1."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from game.common.errors import InputError
from game.common.geometry import Area, whole_numbers
from game.common.language import pgettext, tr
from game.life.board.packed_world import PackedCells
from game.life.universe import Universe
from game.play.session.moves.base import Move, assign
from game.play.session.snapshot import OBJECT_BYTES

_RANDOM_BAND_CELLS = _MOST_LISTED_CELLS = 1 << 20
_FARTHEST_LISTED = 1 << 60


class PasteMode(Enum):
    """The ways in which a pattern can meet the cells under it."""

    ADD = auto()
    REPLACE = auto()
    FLIP = auto()
    COMMON = auto()


def allowed_state(state: int, world: Universe) -> int:
    """The state, or 1 if the rule lacks it."""
    return state if world.rule.has_state(state) else 1


def rewritten(world: Universe, area: Area, before: np.ndarray, after: np.ndarray) -> Universe:
    """The world with an area's cells changed from `before` to `after`. It goes round a torus."""
    killed = (before != 0) & (after == 0)
    count = np.count_nonzero(killed)
    if count > _MOST_LISTED_CELLS or max(map(abs, area.corner)) > _FARTHEST_LISTED:
        return world.fill(area, 0, tiled=True).write(after, *area.corner)
    if count:
        # Cell by cell, so that the others keep their ages.
        rows, columns = (np.argwhere(killed) + area.corner).T
        if world.wrap and world.extent:
            rows, columns = rows % world.extent.height, columns % world.extent.width
        world = world.paint(rows, columns, 0)
    return world.write(after * (after != before), *area.corner)


def _whole_area(world: Universe) -> Area:
    if (area := world.living_area) is None:
        raise InputError(tr("There are no edges to fill up to, so select an area first."))
    return area


def _random_cells(area: Area, seed: int, density: float) -> np.ndarray:
    """Cells chosen a band at a time, so that the random numbers take little memory."""
    random, cells = np.random.default_rng(seed), np.empty(area.shape, np.uint8)
    for band in np.array_split(cells, 1 + cells.size // _RANDOM_BAND_CELLS):
        band[:] = random.random(band.shape, np.float32) < density
    return cells


@dataclass(frozen=True, eq=False, init=False)
class Paint(Move):
    """A move that gives a state to the cells at these rows and columns."""

    rows: np.ndarray
    columns: np.ndarray
    state: int
    label: str
    by_hand = True

    def __init__(
        self, rows: ArrayLike, columns: ArrayLike, state: int, label: str = pgettext("move", "Draw")
    ) -> None:
        rows, columns = np.broadcast_arrays(whole_numbers(rows), whole_numbers(columns))
        assign(self, rows=rows.flatten(), columns=columns.flatten(), state=state, label=label)

    def apply(self, world: Universe) -> Universe:
        """Paint the cells that are on the board."""
        return world.paint(self.rows, self.columns, allowed_state(self.state, world))

    @property
    def nbytes(self) -> int:
        """The move with its two arrays."""
        return 2 * (OBJECT_BYTES + self.rows.nbytes)


@dataclass(frozen=True, init=False)
class Stamp(Move):
    """A move that sets a pattern's non-dead cells, or with `erase` clears its area. It goes round a torus."""

    pattern: PackedCells
    top: int
    left: int
    erase: bool
    label: str
    mode: PasteMode
    by_hand = True

    def __init__(
        self,
        cells: ArrayLike,
        top: int,
        left: int,
        erase: bool = False,
        label: str = pgettext("move", "Place"),
        mode: PasteMode = PasteMode.ADD,
    ) -> None:
        states = np.asarray(cells, np.uint8)
        pattern = PackedCells.of(states, bits=bool(states.max(initial=0) <= 1))
        assign(self, pattern=pattern, top=int(top), left=int(left), erase=erase, label=label, mode=mode)

    def apply(self, world: Universe) -> Universe:
        """Place or erase the pattern."""
        area = Area(self.top, self.left, *self.pattern.shape)
        if self.erase:
            return world.fill(area, 0, tiled=True)
        cells = self.pattern.unpack()
        if not self.pattern.bits:
            cells = np.where(cells >= world.rule.states, 1, cells)
        if self.mode is PasteMode.ADD:
            return world.write(cells, self.top, self.left)
        under = world.window(*area, tiled=world.wrap)
        if self.mode is PasteMode.FLIP:
            cells = np.where(cells == 0, under, cells * (under == 0))
        elif self.mode is PasteMode.COMMON:
            cells = under * (cells != 0)
        return rewritten(world, area, under, cells)

    @property
    def nbytes(self) -> int:
        """The move with its packed pattern."""
        return 2 * OBJECT_BYTES + len(self.pattern.data)

    @property
    def work(self) -> int:
        """The pattern's area."""
        return self.pattern.size


@dataclass(frozen=True)
class Fill(Move):
    """A move that gives a state to an area, or with no area starts a game with that state everywhere."""

    state: int
    area: Area | None = None
    label: str = ""

    def __post_init__(self) -> None:
        assign(
            self, label=self.label or (pgettext("move", "Set") if self.state else pgettext("move", "Clear"))
        )

    def apply(self, world: Universe) -> Universe:
        """Fill the area or the board."""
        state = allowed_state(self.state, world)
        if self.area is not None:
            return world.fill(Area(*self.area), state)
        blank = world.restart()
        if not state:
            return blank
        area = _whole_area(blank)
        return blank.restart(np.full(area.shape, state, np.uint8), *area.corner)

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
    """A move that starts a game in which each cell is alive with the chance `density`."""

    seed: int
    density: float = 0.5
    label: str = pgettext("move", "Random")
    starts_game = True

    def apply(self, world: Universe) -> Universe:
        """Choose the cells."""
        area = _whole_area(world.restart())
        return world.restart(_random_cells(area, self.seed, self.density), *area.corner)


@dataclass(frozen=True)
class Refill(Move):
    """A move that starts a game by giving each cell of an area the chance `density`. The rest are kept."""

    area: Area
    seed: int
    density: float
    label: str
    starts_game = True

    def apply(self, world: Universe) -> Universe:
        """Replace the area's cells."""
        cells = _random_cells(self.area, self.seed, self.density)
        return world.fill(self.area, 0).write(cells, *self.area.corner)

    @property
    def work(self) -> int:
        """The size of the area."""
        return self.area.cell_count
