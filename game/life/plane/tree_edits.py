"""Editing a quadtree with a patch: a tree whose leaves have a mask of what changes, then the states."""

from collections.abc import Callable

import numpy as np

from game.common.geometry import Area
from game.life.plane.leaves import SIDE, WORD
from game.life.plane.tree import Quadtree
from game.life.plane.tree_nodes import pruned

_QUARTERS = ((0, 0), (0, 1), (1, 0), (1, 1))
_NOTHING = Area(0, 0, 0, 0)


def patch_leaves(leaves: np.ndarray, patch: np.ndarray) -> np.ndarray:
    """Leaves with a patch's leaves laid over them."""
    return leaves & ~patch[:, :1] | patch[:, 1:]


def filling_leaves(edges: np.ndarray, state: int, digits: int) -> np.ndarray:
    """A patch's leaves that put a state within edges [top, left, bottom, right][leaf] of their own."""
    top, left, bottom, right = edges.clip(0, SIDE)[:, :, None]
    lines = np.arange(SIDE)
    masks = ((1 << right) - (1 << left)) * ((lines >= top) & (lines < bottom))
    return (masks[:, None] * ((2 * state + 1) >> np.arange(digits + 1) & 1)[:, None]).astype(WORD)


def filling(area: Area, state: int, digits: int) -> Quadtree:
    """The patch that puts a state in an area of any size. It has at most nine nodes at each height."""
    reach = max(-area.top, -area.left, area.bottom, area.right)
    height = max(1, ((reach - 1) // SIDE).bit_length() + 1)
    side = SIDE << height
    parts, levels = [_NOTHING, area.moved(side // 2, side // 2)], []
    for _ in range(height):
        side //= 2
        below, level = {_NOTHING: 0}, []
        for part in parts:
            for down, across in _QUARTERS:
                quarter = part.moved(-down * side, -across * side) & Area(0, 0, side, side)
                level.append(below.setdefault(quarter if quarter.cell_count else _NOTHING, len(below)))
        levels.append(np.array(level, np.int32).reshape(-1, 4))
        parts = list(below)
    edges = np.array([(part.top, part.left, part.bottom, part.right) for part in parts]).T
    return Quadtree(filling_leaves(edges, state, digits), levels[::-1])


def patched(tree: Quadtree, patch: Quadtree) -> Quadtree:
    """The tree with a patch laid over it."""
    return _combined(tree, patch, patch_leaves, keep_rest=True)


def cropped(tree: Quadtree, area: Area) -> Quadtree:
    """The tree with only the cells of an area."""
    return _combined(tree, filling(area, 0, 0), np.bitwise_and, keep_rest=False)


def _combined(
    tree: Quadtree, patch: Quadtree, combine: Callable[[np.ndarray, np.ndarray], np.ndarray], keep_rest: bool
) -> Quadtree:
    """Walk down both trees, adding a node for each distinct pair that meets where the patch is not empty."""
    tree, patch = tree.grown(patch.height), patch.grown(tree.height)
    ours, theirs = (np.array([len(each.levels[-1]) - 1]) for each in (tree, patch))
    levels = []
    for height in reversed(range(tree.height)):
        quarters, over = tree.levels[height][ours], patch.levels[height][theirs]
        touched = over != 0
        pairs, index = np.unique(
            quarters[touched].astype(np.int64) << 32 | over[touched], return_inverse=True
        )
        quarters *= keep_rest
        quarters[touched] = index + len(tree.levels[height - 1] if height else tree.leaves)
        levels.append(np.concatenate([tree.levels[height], quarters]))
        ours, theirs = pairs >> 32, pairs & 0xFFFFFFFF
    leaves = np.concatenate([tree.leaves, combine(tree.leaves[ours], patch.leaves[theirs])])
    return Quadtree(*pruned(leaves, levels[::-1]))
