"""The quadtree form of a plane's cells, in which equal squares are kept once."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from game.common.geometry import Area
from game.life.plane.budget import check_fits
from game.life.plane.leaves import (
    SHIFT,
    SIDE,
    PlacedLeaves,
    as_coordinates,
    as_flags,
    covering,
    cut_out,
    distinct_places,
    grid_states,
    occupied,
    populations,
)

_DEEPEST_COUNTED = 27  # the height of the largest node whose population fits in an int64
_LEAVES_AT_ONCE = 1 << 12


class Quadtree:
    """An immutable square of cells, centred on the corner of cell (0, 0). It owns its arrays.

    A leaf has height 0. `levels[h]` lists the nodes of height h + 1, each as the indices of its quarters:
    north west, north east, south west, south east. At every height index 0 is empty, and no other is. The
    root is the last node of the last level.
    """

    def __init__(self, leaves: np.ndarray, levels: Sequence[np.ndarray]) -> None:
        self.leaves, self.levels = leaves, tuple(levels)

    @classmethod
    def of(cls, placed: PlacedLeaves) -> "Quadtree":
        """The tree of non-empty leaves. Equal squares are not merged."""
        rows, columns, leaves = placed
        levels = []
        while len(rows) and (min(rows.min(), columns.min()) < -1 or max(rows.max(), columns.max()) > 0):
            quarters = ((rows & 1) * 2 + (columns & 1)).astype(np.intp)
            rows, columns, parents = distinct_places(rows >> 1, columns >> 1)
            level = np.zeros((len(rows) + 1, 4), np.int32)
            level[parents + 1, quarters] = np.arange(1, len(parents) + 1)
            levels.append(level)
        root = np.zeros((2 if len(rows) else 1, 4), np.int32)
        root[-1, (rows * 2 + columns + 3).astype(np.intp)] = np.arange(1, len(rows) + 1)
        return cls(with_empty(leaves), [*levels, root])

    @property
    def height(self) -> int:
        """The height of the root."""
        return len(self.levels)

    @cached_property
    def node_count(self) -> int:
        """The number of nodes and leaves."""
        return len(self.leaves) + sum(map(len, self.levels))

    @property
    def nbytes(self) -> int:
        """The memory of its arrays."""
        return self.leaves.nbytes + sum(level.nbytes for level in self.levels)

    @cached_property
    def population(self) -> int:
        """The number of non-dead cells."""
        return self._total(populations(self.leaves))

    @cached_property
    def tile_count(self) -> int:
        """The number of places that hold a non-empty leaf."""
        return self._total(np.arange(len(self.leaves)).clip(0, 1))

    @cached_property
    def bounds(self) -> Area | None:
        """The smallest area that holds every non-dead cell."""
        if not self.levels[-1][-1].any():
            return None
        half = SIDE << self.height - 1
        top, left, bottom, right = (
            self._gap(across, far) for far in (False, True) for across in (False, True)
        )
        return Area.between(top - half, left - half, half - bottom, half - right)

    @cached_property
    def shares(self) -> list[np.ndarray]:
        """For each height, the share of each node's cells that are non-dead."""
        shares = [populations(self.leaves) / SIDE**2]
        for level in self.levels:
            shares.append(_sum_of_quarters(shares[-1], level) / 4)
        return shares

    def grown(self, height: int) -> "Quadtree":
        """The same cells under a root of at least that height."""
        if height <= self.height:
            return self
        quarters = self.levels[-1][-1]
        if not quarters.any():
            return Quadtree(self.leaves, [np.zeros((1, 4), np.int32)] * height)
        levels = list(self.levels[:-1])
        corners = np.flatnonzero(quarters)
        for _ in range(height - self.height):
            level, nodes = np.zeros((len(corners) + 1, 4), np.int32), np.arange(1, len(corners) + 1)
            level[nodes, 3 - corners] = quarters[corners]
            levels.append(level)
            quarters = np.zeros(4, np.int32)
            quarters[corners] = nodes
        return Quadtree(self.leaves, [*levels, with_empty(quarters[None])])

    def window(self, area: Area) -> np.ndarray:
        """The states of an area."""
        return cut_out(grid_states(self.leaves, self.grid(area, 0)), area)

    def grid(self, area: Area, height: int) -> np.ndarray:
        """The indices of the nodes of some height, below the root's, that an area of cells meets."""
        nodes, held = self.levels[-1][-1].reshape(2, 2), Area(-1, -1, 2, 2)
        wanted = covering(area, SHIFT + height)
        grid = np.zeros(wanted.shape, np.int32)
        for above in range(self.height - 1, height, -1):
            part = held & covering(area, SHIFT + above)
            if not part.cell_count:
                return grid
            nodes = side_by_side(
                self.levels[above - 1][nodes[part.slices_in(held)]].reshape(*part.shape, 2, 2)
            )
            held = Area(*(2 * value for value in part))
        if (held & wanted).cell_count:
            grid[held.slices_in(wanted)] = nodes[wanted.slices_in(held)]
        return grid

    def strips(self) -> Iterator[PlacedLeaves]:
        """Every non-empty leaf with its place, a few whole rows of leaves at a time, from the top down."""
        kind = np.int64 if self.height < 56 else object
        quarters = self.levels[-1][-1]
        at = np.flatnonzero(quarters)
        waiting = [(self.height - 1, (at // 2 - 1).astype(kind), (at % 2 - 1).astype(kind), quarters[at])]
        while waiting:
            height, rows, columns, nodes = waiting.pop()
            if len(nodes) > _LEAVES_AT_ONCE and rows.min() < rows.max():
                upper = rows <= (rows.min() + rows.max()) // 2
                waiting += [(height, rows[half], columns[half], nodes[half]) for half in (~upper, upper)]
            elif height:
                check_fits(len(nodes) - _LEAVES_AT_ONCE)
                quarters = self.levels[height - 1][nodes]
                node, at = np.nonzero(quarters)
                places = rows[node] * 2 + at // 2, columns[node] * 2 + at % 2
                waiting.append((height - 1, *places, quarters[node, at]))
            else:
                order = np.argsort(distinct_places(rows, columns)[2])
                yield PlacedLeaves(
                    as_coordinates(rows[order]), as_coordinates(columns[order]), self.leaves[nodes[order]]
                )

    def placed(self) -> PlacedLeaves:
        """Every non-empty leaf with its place."""
        return PlacedLeaves(*map(np.concatenate, zip(*self.strips(), strict=True)))

    def _total(self, counts: np.ndarray) -> int:
        for height, level in enumerate(self.levels):
            counts = _sum_of_quarters(counts.astype(object) if height == _DEEPEST_COUNTED else counts, level)
        return int(counts[-1])

    def _gap(self, across: bool, far: bool) -> int:
        """The number of empty rows, or columns if `across`, at the root's near or far side."""
        halves = ([0, 2], [1, 3]) if across else ([0, 1], [2, 3])
        outer, inner = halves[::-1] if far else halves
        gap, nodes = 0, np.array([len(self.levels[-1]) - 1])
        for level in reversed(self.levels):
            quarters = level[nodes]
            is_empty = not quarters[:, outer].any()
            nodes = np.unique(quarters[:, inner if is_empty else outer])
            gap = 2 * gap + is_empty
        words = np.bitwise_or.reduce(occupied(self.leaves[nodes]))
        lines = np.flatnonzero(as_flags(words).reshape(SIDE, SIDE).any(axis=0 if across else 1))
        return gap * SIDE + int(SIDE - 1 - lines[-1] if far else lines[0])


def with_empty(rows: np.ndarray) -> np.ndarray:
    """Leaves or nodes, with the empty one put before them."""
    return np.concatenate([np.zeros((1, *rows.shape[1:]), rows.dtype), rows])


def side_by_side(squares: np.ndarray) -> np.ndarray:
    """Grids of squares [..., grid row, grid column, row, column] as plain arrays [..., row, column]."""
    *stack, down, across, height, width = squares.shape
    # numpy moves a whole row of a square as one item far faster than as several.
    lines = np.ascontiguousarray(squares).view(f"V{width * squares.itemsize}")
    joined = np.ascontiguousarray(lines.swapaxes(-3, -2)).view(squares.dtype)
    return joined.reshape(*stack, down * height, across * width)


def _sum_of_quarters(values: np.ndarray, level: np.ndarray) -> np.ndarray:
    quarters = values.take(level)
    return quarters[:, 0] + quarters[:, 1] + quarters[:, 2] + quarters[:, 3]
