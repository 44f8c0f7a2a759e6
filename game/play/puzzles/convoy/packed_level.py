"""A level as the arrays that the referee and the kernels read.

The board is the field and its hidden margin, one bit a cell, row after row in one flat array of
64-bit words. A *place* is a cell's bit number in that array.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple

import numpy as np

from game.common.geometry import Area, Cell
from game.play.puzzles.convoy.level import Goal, Level, Shot
from game.play.puzzles.shapes import (
    DIAGONALS,
    SHIP_KINDS,
    STRAIGHTS,
    CellSet,
    glider_phases,
    grown,
    shifted,
    ship_phases,
)

MARGIN = 60
"""How far debris may run beyond the field. Further out it would soon feel the wall, so the game is lost."""

PAD = 64
"""The margin, and dead cells beyond it that spare the kernels all bounds checks."""

# A stencil is a few rows of 16 bits, laid on the board with this row and bit over a place.
STENCIL_ROWS = 11
STENCIL_ROW = 2
STENCIL_BIT = 8
# A sprite is a glider in flight, with two cells of room around it, centred likewise.
SPRITE_REACH = 4
NEAR_SPRITE = ((2 << 2 * SPRITE_REACH) - 1) << (STENCIL_BIT - SPRITE_REACH)

OVERSHOOT = 12
"""How far beyond the field a glider is followed, since debris just outside can still be hit."""

_LARGEST_SHIP = 7


class Ending(IntEnum):
    """The way in which a game ended."""

    WON = 0
    ESCAPED = 1
    DAMAGED = 2
    TIMEOUT = 3
    DEBRIS = 4
    HIDDEN_DEBRIS = 5
    FIRING = 6
    SPILLED = 7
    BLOCKED = 8


OUTCOME = np.dtype(
    [(name, np.int64) for name in ("ending", "generation", "place", "faults", "first_fault", "population")]
)
"""One game's result. A fault is an escaped ship, or damage to what is protected."""


class Stencils(NamedTuple):
    """Every glider and ship, positioned by the first live cell of its top row."""

    live: np.ndarray  # [shape, row]
    clear: np.ndarray  # [shape, row]: the cells that must match, which include a border of dead ones
    live_keys: np.ndarray  # [shape]: four rows of each in one word, for a quick first test
    clear_keys: np.ndarray
    facts: np.ndarray  # [shape]: heading down, heading right, left, bottom, right


class PackedLevel(NamedTuple):
    """A level as arrays of bits."""

    height: int
    width: int
    words: int  # in a row
    must_be_empty: bool
    start: np.ndarray
    margin: np.ndarray  # everything outside the field
    rim: np.ndarray  # where the first cell of a ship that touches the margin can be
    wall: np.ndarray  # everything outside the margin
    guarded: np.ndarray  # the protected cells
    expected: np.ndarray  # [phase, word]: what they should hold
    sprites: np.ndarray  # [heading, phase, row]
    stencils: Stencils


def _rows(cells: Iterable[Cell], count: int, first: int) -> list[int]:
    rows = [0] * count
    for row, column in cells:
        rows[row + first] |= 1 << (column + STENCIL_BIT)
    return rows


@cache
def _stencils() -> Stencils:
    shapes = [(heading, cells) for heading in DIAGONALS for cells in glider_phases(heading)]
    for kind, heading in product(SHIP_KINDS, STRAIGHTS):
        shapes += [(heading, cells) for cells in ship_phases(kind, heading)]
    live, clear, facts = [], [], []
    for heading, cells in shapes:
        row, column = min(cells)
        cells = shifted(cells, -row, -column)
        box = Area.around(cells)
        # A glider is only taken away when quite alone, but a ship has escaped even with debris at its heels.
        border = grown(
            product(range(box.bottom), range(box.left, box.right)), 2 if heading in DIAGONALS else 1
        )
        live.append(_rows(cells, STENCIL_ROWS, STENCIL_ROW))
        clear.append(_rows(border, STENCIL_ROWS, STENCIL_ROW))
        facts.append((*heading.value, box.left, box.bottom - 1, box.right - 1))
    tables = [np.array(rows, np.uint64) for rows in (live, clear)]
    keys = [table[:, STENCIL_ROW : STENCIL_ROW + 4].astype("<u2").view("<u8").ravel() for table in tables]
    return Stencils(tables[0], tables[1], keys[0], keys[1], np.array(facts, np.int64))


@cache
def _sprites() -> np.ndarray:
    count = 2 * SPRITE_REACH + 1
    rows = [[_rows(cells, count, SPRITE_REACH) for cells in glider_phases(heading)] for heading in DIAGONALS]
    return np.array(rows, np.uint64)


@lru_cache(maxsize=16)
def pack_level(level: Level) -> PackedLevel:
    """The level's arrays, which nothing may change."""
    words = -(-(level.width + 2 * PAD) // 64)
    shape = (level.height + 2 * PAD + STENCIL_ROWS, words * 64)

    def pack(grid: np.ndarray) -> np.ndarray:
        return np.packbits(grid, bitorder="little").view("<u8")

    def board(cells: CellSet) -> np.ndarray:
        grid = np.zeros(shape, bool)
        for row, column in cells:
            grid[PAD + row, PAD + column] = True
        return pack(grid)

    def beyond(distance: int) -> np.ndarray:
        grid = np.ones(shape, bool)
        first = PAD - distance
        grid[first : PAD + level.height + distance, first : PAD + level.width + distance] = False
        return pack(grid)

    guarded = [structure.phases for structure in level.structures if structure.protected]
    expected = [
        board(frozenset().union(*(phases[generation % len(phases)] for phases in guarded)))
        for generation in range(lcm(*map(len, guarded)))
    ]
    return PackedLevel(
        height=level.height,
        width=level.width,
        words=words,
        must_be_empty=level.goal is Goal.EMPTY,
        start=board(frozenset((row, column) for row, column in np.argwhere(level.cells).tolist())),
        margin=beyond(0),
        rim=beyond(-_LARGEST_SHIP),
        wall=beyond(MARGIN),
        guarded=board(level.protected),
        expected=np.array(expected),
        sprites=_sprites(),
        stencils=_stencils(),
    )


def unpack(packed: PackedLevel, boards: np.ndarray) -> np.ndarray:
    """The field's cells, [..., row, column], from packed boards [..., word]."""
    rows = boards.reshape(*boards.shape[:-1], boards.shape[-1] // packed.words, packed.words)[
        ..., PAD : PAD + packed.height, :
    ]
    bits = np.unpackbits(np.ascontiguousarray(rows).view(np.uint8), axis=-1, bitorder="little")
    return np.ascontiguousarray(bits[..., PAD : PAD + packed.width])


def cell_at(packed: PackedLevel, place: int) -> Cell:
    """The cell of the field that is at a place, or nearest to it."""
    row, column = divmod(int(place), packed.words * 64)
    return Area(0, 0, packed.height, packed.width).nearest((row - PAD, column - PAD))


def shot_array(shots: Sequence[Shot]) -> np.ndarray:
    """Shots as rows of delay, row, column and the heading's index in DIAGONALS."""
    rows = [(shot.delay, shot.row, shot.column, DIAGONALS.index(shot.heading)) for shot in shots]
    return np.array(rows, np.int64).reshape(-1, 4)


def shots_from(array: np.ndarray) -> tuple[Shot, ...]:
    """The reverse of `shot_array`."""
    return tuple(
        Shot(row, column, DIAGONALS[heading], delay) for delay, row, column, heading in array.tolist()
    )
