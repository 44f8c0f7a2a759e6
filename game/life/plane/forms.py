"""Choosing between the two forms of a plane's cells, and what works on either."""

from collections.abc import Iterator

import numpy as np

from game.common.geometry import Area
from game.life.plane import tree_edits
from game.life.plane.leaves import PlacedLeaves, cells_of, covering, within_states
from game.life.plane.tiles import MOST_TILES, NEAR, Tiles, fit
from game.life.plane.tree import Quadtree
from game.life.plane.tree_nodes import merged, pruned

Form = Tiles | Quadtree
Runs = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
"""The rows, first columns, lengths and states of runs of like cells."""


def form_of(placed: PlacedLeaves) -> Form:
    """Newborn cells, as tiles if they can be."""
    return Tiles.of(placed) if fit(placed) else canonical(Quadtree.of(placed))


def as_tree(cells: Form) -> Quadtree:
    """The cells as a quadtree, which keeps no ages."""
    return cells.tree if isinstance(cells, Tiles) else cells


def as_tiles(cells: Form, most: int) -> Tiles | None:
    """The cells as tiles, unless there would be more than `most`, or they lie too far out."""
    if cells.tile_count > most:
        return None
    if isinstance(cells, Tiles):
        return cells
    if cells.bounds is not None and (places := covering(cells.bounds)) & NEAR != places:
        return None
    return Tiles.of(cells.placed())


def canonical(cells: Form) -> Quadtree:
    """The smallest quadtree of the cells. Equal cells give equal arrays."""
    tree = as_tree(cells)
    return Quadtree(*merged(*pruned(tree.leaves, tree.levels)))


def same_cells(first: Form, second: Form) -> bool:
    """Whether two forms hold the same states and ages."""
    if first is second:
        return True
    if isinstance(first, Tiles) and isinstance(second, Tiles):
        ours, theirs = ([each.keys, each.leaves, each.ages] for each in (first, second))
    elif any(isinstance(each, Tiles) and each.ages.any() for each in (first, second)):
        return False
    else:
        ours, theirs = ([tree.leaves, *tree.levels] for tree in map(canonical, (first, second)))
    return len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs))


def patched(cells: Form, patch: PlacedLeaves) -> Form:
    """The cells with a patch's leaves laid over them."""
    if isinstance(cells, Tiles) and fit(patch) and cells.tile_count <= MOST_TILES:
        return cells.patched(patch)
    return tree_edits.patched(as_tree(cells), Quadtree.of(patch))


def filled(cells: Form, area: Area, state: int) -> Form:
    """The cells with one state in an area of any size."""
    if not area.cell_count:
        return cells
    if isinstance(cells, Tiles) and (tiles := cells.filled(area, state)) is not None:
        return tiles
    return tree_edits.patched(as_tree(cells), tree_edits.filling(area, state, cells.leaves.shape[1]))


def for_states(cells: Form, states: int) -> Form:
    """The cells under a rule of so many states. Those in any other die."""
    if isinstance(cells, Tiles):
        return cells.within_states(states)
    return Quadtree(*pruned(within_states(cells.leaves, states), cells.levels))


def runs_of(cells: Form) -> Iterator[Runs]:
    """The runs of non-dead cells in reading order, some whole rows at a time."""
    for strip in as_tree(cells).strips():
        rows, columns, states = cells_of(strip)
        if len(rows):
            follows = (
                (rows[1:] == rows[:-1]) & (columns[1:] == columns[:-1] + 1) & (states[1:] == states[:-1])
            )
            starts = np.flatnonzero(np.concatenate([[True], ~follows]))
            yield rows[starts], columns[starts], np.diff(starts, append=len(rows)), states[starts]
