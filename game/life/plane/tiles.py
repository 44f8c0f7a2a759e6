"""The tiled form of a plane's cells: a list of non-empty leaves with their places, which also keeps ages."""

from functools import cached_property

import numpy as np

from game.common.geometry import Area
from game.life.plane.leaves import (
    SIDE,
    PlacedLeaves,
    as_flags,
    covering,
    cut_out,
    grid_states,
    leaves_of_array,
    occupied,
    populations,
    ragged,
    within_states,
)
from game.life.plane.tree import Quadtree, with_empty
from game.life.plane.tree_edits import filling_leaves, patch_leaves
from game.life.steppers.ages import MAX_AGE

MOST_TILES = 1 << 18  # enough for the largest board
ROW = 1 << 32  # from a tile's key to that of the tile below
NEAR = Area(-1 << 30, -1 << 30, 1 << 31, 1 << 31)  # the places, counted in tiles, where tiles may be put


class Tiles:
    """Immutable tiles, in reading order. A tile is a non-empty leaf at a place.

    Its key is row * ROW + column. `ages` has one for each non-dead cell, tile by tile.
    """

    def __init__(self, keys: np.ndarray, leaves: np.ndarray, ages: np.ndarray | None = None) -> None:
        self.keys, self.leaves = keys, leaves
        self.ages = np.zeros(populations(leaves).sum(), np.uint32) if ages is None else ages

    @classmethod
    def of(cls, placed: PlacedLeaves) -> "Tiles":
        """Newborn cells, from non-empty leaves that `fit`."""
        return cls(_keys_of(placed), placed.leaves)

    @classmethod
    def of_array(
        cls, cells: np.ndarray, ages: np.ndarray | None, top: int, left: int, digits: int
    ) -> "Tiles":
        """An array's cells and their ages, with its corner at a cell."""
        placed = leaves_of_array(cells, top, left, digits)
        if ages is not None:
            ages = ages.ravel().take(_flat_places(placed, top, left, ages.shape[1]))
        return cls(_keys_of(placed), placed.leaves, ages)

    @property
    def tile_count(self) -> int:
        """The number of tiles."""
        return len(self.keys)

    @property
    def population(self) -> int:
        """The number of non-dead cells."""
        return len(self.ages)

    @property
    def nbytes(self) -> int:
        """The memory of its arrays."""
        return self.keys.nbytes + self.leaves.nbytes + self.ages.nbytes

    @cached_property
    def tree(self) -> Quadtree:
        """The same cells as a quadtree."""
        return Quadtree.of(self.placed())

    @cached_property
    def bounds(self) -> Area | None:
        """The smallest area that holds every non-dead cell."""
        if not self.tile_count:
            return None
        edges = []
        for pick, end in ((np.min, 0), (np.max, -1)):
            for places, axis in zip(places_of(self.keys), (1, 0), strict=True):
                words = np.bitwise_or.reduce(occupied(self.leaves[places == (place := pick(places))]))
                lines = np.flatnonzero(as_flags(words).reshape(SIDE, SIDE).any(axis=axis))
                edges.append(int(place * SIDE + lines[end] - end))
        return Area.between(*edges)

    def placed(self) -> PlacedLeaves:
        """Every leaf with its place."""
        return PlacedLeaves(*places_of(self.keys), self.leaves)

    def window(self, area: Area) -> np.ndarray:
        """The states of an area."""
        chosen, places = self._meeting(area), covering(area)
        grid = np.zeros(places.shape, np.intp)
        if len(chosen):
            rows, columns = places_of(self.keys[chosen])
            grid[rows - places.top, columns - places.left] = np.arange(1, len(chosen) + 1)
        return cut_out(grid_states(with_empty(self.leaves[chosen]), grid), area)

    def age_window(self, area: Area) -> np.ndarray:
        """The ages of an area."""
        chosen, whole = self._meeting(area), Area(*(value * SIDE for value in covering(area)))
        window, ages = np.zeros(whole.shape, np.uint32), self.ages
        if len(chosen) and ages.any():
            if len(chosen) < self.tile_count:
                counts = populations(self.leaves)
                tile, nth = ragged(counts[chosen])
                ages = ages[(np.cumsum(counts) - counts)[chosen][tile] + nth]
            placed = PlacedLeaves(*places_of(self.keys[chosen]), self.leaves[chosen])
            window.ravel()[_flat_places(placed, *whole.corner, whole.width)] = ages
        return cut_out(window, area)

    def patched(self, patch: PlacedLeaves) -> "Tiles":
        """The tiles with a patch's leaves, which `fit`, laid over them."""
        patch_keys = _keys_of(patch)
        keys = np.union1d(self.keys, patch_keys)
        before = self.leaves_at(keys)
        after, at = before.copy(), np.searchsorted(keys, patch_keys)
        after[at] = patch_leaves(before[at], patch.leaves)
        return self.changed(keys, before, after, occupied(before) & ~occupied(before ^ after), 0)

    def filled(self, area: Area, state: int) -> "Tiles | None":
        """The tiles with one state in an area, or None if that takes a quadtree."""
        if state:
            places = covering(area)
            if places & NEAR != places or places.cell_count + self.tile_count > MOST_TILES:
                return None
            rows, columns = np.indices(places.shape).reshape(2, -1) + np.array(places.corner)[:, None]
        elif self.bounds is None or not (area := area & self.bounds).cell_count:
            return self
        else:
            rows, columns = places_of(self.keys[self._meeting(area)])
        edges = np.array([[area.top], [area.left], [area.bottom], [area.right]])
        edges = edges - SIDE * np.array([rows, columns, rows, columns])
        return self.patched(PlacedLeaves(rows, columns, filling_leaves(edges, state, self.leaves.shape[1])))

    def within_states(self, states: int) -> "Tiles":
        """The tiles for a rule of so many states. Cells in any other die."""
        after = within_states(self.leaves, states)
        return self.changed(self.keys, self.leaves, after, occupied(after), 0)

    def leaves_at(self, keys: np.ndarray) -> np.ndarray:
        """The leaves at sorted keys, among which all its own are."""
        leaves = np.zeros((len(keys), *self.leaves.shape[1:]), self.leaves.dtype)
        leaves[np.searchsorted(keys, self.keys)] = self.leaves
        return leaves

    def changed(
        self, keys: np.ndarray, before: np.ndarray, after: np.ndarray, lasting: np.ndarray, older: int
    ) -> "Tiles":
        """New tiles, given `leaves_at` some keys and what they become. Only `lasting` cells keep an age."""
        was, now, lasts = as_flags(occupied(before)), as_flags(occupied(after)), as_flags(lasting)
        kept, has_age = self.ages[lasts[was]], lasts[now]
        ages = np.zeros(len(has_age), np.uint32)
        ages[has_age] = np.minimum(kept, MAX_AGE - older) + older
        filled = after.any(axis=(1, 2))
        return Tiles(keys[filled], after[filled], ages)

    def _meeting(self, area: Area) -> np.ndarray:
        """The indices of the tiles that an area meets."""
        places, (rows, columns) = covering(area), places_of(self.keys)
        return np.flatnonzero(
            (rows >= places.top)
            & (rows < places.bottom)
            & (columns >= places.left)
            & (columns < places.right)
        )


def fit(placed: PlacedLeaves) -> bool:
    """Whether leaves are few enough to be tiles, and near enough to the origin."""
    return len(placed.leaves) <= MOST_TILES and all(
        NEAR.top <= places.min(initial=0) and places.max(initial=0) < NEAR.bottom for places in placed[:2]
    )


def places_of(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns, counted in tiles, that keys stand for."""
    rows = keys + ROW // 2 >> 32
    return rows, keys - rows * ROW


def _keys_of(placed: PlacedLeaves) -> np.ndarray:
    return placed.rows.astype(np.int64) * ROW + placed.columns.astype(np.int64)


def _flat_places(placed: PlacedLeaves, top: int, left: int, width: int) -> np.ndarray:
    """Where the non-dead cells are, tile by tile, in a flattened array of that width and corner."""
    corners = (placed.rows * SIDE - top) * width + placed.columns * SIDE - left
    within = (np.arange(SIDE)[:, None] * width + np.arange(SIDE)).ravel()
    cells = np.flatnonzero(as_flags(occupied(placed.leaves)))
    return corners.take(cells >> 8) + within.take(cells & 255)
