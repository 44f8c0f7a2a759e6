"""The cells that a part uses, which are found by running a glider through its design."""

from functools import cache, cached_property, lru_cache
from itertools import product

import numpy as np

from game.common.geometry import Area, Cell
from game.play import library
from game.play.puzzles.machine.bit_grid import BitGrid
from game.play.puzzles.machine.designs import DESIGNS, GUN_CLEAR, Outlet, PartDesign, PartType, Piece
from game.play.puzzles.machine.lattice import CLOCKWISE, Spot, cell_of, facing, glider, track, turned
from game.play.puzzles.shapes import CellSet, Heading, grown, shifted

Hop = tuple[Spot, Heading]
"""The stretch of a lane from a spot to the next."""

_SOUTH_EAST = CLOCKWISE[0]
_TRIAL_GRID = BitGrid(Area(-85, -85, 170, 170))
# In a trial, a glider sets out this long before it reaches the spot, and is followed this long after.
_RUN_UP, _RUN_OUT = 180, 100
# Cells that are further apart than this have no neighbour in common.
_REACH = 2
# No part comes near a spot that is further than this from its own.
_WIDEST = 5
_NEARBY = range(-_WIDEST, _WIDEST + 1)


def _piece_cells(piece: Piece) -> CellSet:
    entry = library.find(piece.pattern)
    assert entry
    cells = entry.cells.copy()
    if place := entry.facts.get("glider at"):
        column, row = map(int, place.split(","))
        cells[row : row + 3, column : column + 3] = 0
    live = [(row, column) for row, column in np.argwhere(cells.T if piece.flipped else cells).tolist()]
    return shifted(facing(live, CLOCKWISE[piece.turns]), *piece.place)


class _Trial:
    """One glider's passage through a design, or out of a gun."""

    def __init__(self, design: PartDesign, part_type: PartType) -> None:
        is_gun = part_type is PartType.GUN
        board = _TRIAL_GRID.pack(cell for piece in design.pieces for cell in _piece_cells(piece))
        # The time of the first of `idle`.
        self.time = GUN_CLEAR if is_gun else -_RUN_UP
        board = _TRIAL_GRID.step(board, (self.time - design.time) % design.period)
        passing = 0 if part_type is PartType.POND else _TRIAL_GRID.pack(glider(_SOUTH_EAST, self.time))
        self.idle = [board & ~passing]
        while len(self.idle) < design.period:
            self.idle.append(_TRIAL_GRID.step(self.idle[-1]))
        lanes = set() if is_gun else set(track(_SOUTH_EAST, -_RUN_UP, 0))
        for spot, turns, _ in design.outlets:
            lanes |= shifted(track(turned(_SOUTH_EAST, turns), 0, 2 * _RUN_OUT), *cell_of(spot))
        end = max((outlet.time for outlet in design.outlets), default=0) + _RUN_OUT
        used = kept = board = board | passing
        for _ in range(design.period if is_gun else end - self.time):
            board = _TRIAL_GRID.step(board)
            used, kept = used | board, kept & board
        used &= ~_TRIAL_GRID.pack(lanes)
        for board in self.idle:
            used, kept = used | board, kept & board
        self.body, self.core = _TRIAL_GRID.cells(used), _TRIAL_GRID.cells(kept)


_trial = cache(_Trial)


class PartShape:
    """A design that faces a heading, measured from its spot."""

    def __init__(self, design: PartDesign, part_type: PartType, heading: Heading) -> None:
        self._trial, self._heading = _trial(design, part_type), heading
        # All that it uses beside its lanes, and the cells that are alive for as long as it is whole.
        self.body, self.core = facing(self._trial.body, heading), facing(self._trial.core, heading)
        self.box = Area.around(self.body)
        self.outlets = tuple(
            Outlet(min(facing([spot], heading)), turns, time) for spot, turns, time in design.outlets
        )

    @cached_property
    def halo(self) -> CellSet:
        """The cells in which anything else would disturb it."""
        return grown(self.body, _REACH)

    @cached_property
    def blocked(self) -> dict[Hop, Cell]:
        """The hops that run into it, each with the cell at which it does."""
        hops, near = {}, self.box.grown(18)
        for spot in product(_NEARBY, _NEARBY):
            if sum(spot) % 2 == 0 and near.holds(cell_of(spot)):
                for heading in CLOCKWISE:
                    if touched := self.halo & shifted(track(heading), *cell_of(spot)):
                        down, right = heading.value
                        hops[spot, heading] = min((r * down + c * right, (r, c)) for r, c in touched)[1]
        return hops

    def cells(self, time: int) -> CellSet:
        """Its cells at generation 0, if the first glider is at its spot at `time`."""
        idle = self._trial.idle
        return facing(_TRIAL_GRID.cells(idle[(-time - self._trial.time) % len(idle)]), self._heading)


@cache
def shape_of(period: int, part_type: PartType, heading: Heading, mirrored: bool) -> PartShape:
    """The shape of a part in a machine of that period."""
    return PartShape(DESIGNS[period][part_type][mirrored], part_type, heading)


@lru_cache(maxsize=1 << 15)
def crowds(shape: PartShape, other: PartShape, apart: Spot) -> bool:
    """Whether a part would disturb another, whose spot is so far from its own."""
    down, right = cell_of(apart)
    if max(map(abs, apart)) > 2 * _WIDEST:
        return False
    near, halo = shape.box.grown(_REACH), shape.halo
    top, left, height, width = other.box
    if not (near.top - height < top + down < near.bottom and near.left - width < left + right < near.right):
        return False
    return any((row + down, column + right) in halo for row, column in other.body)
