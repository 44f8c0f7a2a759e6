"""Tidying a quadtree, and converting it from and to nodes over leaves of other sizes, as files have them."""

from collections.abc import Sequence

import numpy as np

from game.life.plane.leaves import SIDE, pack_leaves, unpack_leaves
from game.life.plane.tree import Quadtree, side_by_side, with_empty

Nodes = tuple[np.ndarray, list[np.ndarray]]
"""Leaves and levels, laid out as a `Quadtree`'s are, but with leaves of any kind."""

_INNER = np.eye(4, dtype=bool)[::-1]  # for each quarter of a node, its own quarter that touches the centre


def pruned(leaves: np.ndarray, levels: Sequence[np.ndarray]) -> Nodes:
    """The nodes that the root reaches, under the lowest root that holds them. Empty ones become index 0."""
    filled, emptied = np.asarray(leaves.any(axis=(1, 2))), []
    for level in levels:
        emptied.append(level * filled[level])
        filled = emptied[-1].any(axis=1)
    root = emptied.pop()[-1]
    while emptied and not (quarters := emptied[-1][root])[~_INNER].any():
        root = quarters[_INNER]
        emptied.pop()
    level, kept = with_empty(root[None])[: 1 + root.any()], []
    for below in (*reversed(emptied), leaves):
        used = np.zeros(len(below), bool)
        used[level] = True
        kept.append((np.cumsum(used, dtype=np.int32) - np.int32(1))[level])
        level = below[used]
    return level, kept[::-1]


def merged(leaves: np.ndarray, levels: Sequence[np.ndarray]) -> Nodes:
    """Pruned nodes with no two alike, in an order that depends on the cells alone."""
    leaves, index = distinct_rows(leaves)
    distinct = []
    for level in levels:
        nodes, index = distinct_rows(index[level])
        distinct.append(nodes)
    return leaves, distinct


def distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct items of an array, with one of zeros first, and the index there of each one given."""
    words = np.ascontiguousarray(rows).reshape(len(rows), -1).view(np.uint8)
    words = words.view(f"<u{min(8, words.shape[1])}")
    order = np.lexsort(words.T)
    words = words[order]
    first = np.concatenate([[True], (words[1:] != words[:-1]).any(axis=1)])
    index = np.empty(len(rows), np.int32)
    index[order] = np.cumsum(first) - 1
    return rows[order[first]], index


def tree_of_nodes(squares: np.ndarray, levels: Sequence[np.ndarray], digits: int) -> Quadtree:
    """The tree whose leaves are given as squares of states, with a side of 1, 2, 4, 8 or 16."""
    if not levels:  # the root is the last square
        squares = with_empty(_quarters(np.pad(squares[-1:], ((0, 0), *[(squares.shape[1] % 2, 0)] * 2))))
        levels = [np.array([[0, 0, 0, 0], [1, 2, 3, 4]], np.int32)]
    low = (SIDE // squares.shape[1]).bit_length() - 1  # the levels that lie within a leaf
    levels = list(Quadtree(squares, levels).grown(low + 1).levels)
    for level in levels[:low]:
        squares = side_by_side(squares[level].reshape(-1, 2, 2, *squares.shape[1:]))
    return Quadtree(*pruned(pack_leaves(squares, digits), levels[low:]))


def nodes_of_tree(tree: Quadtree, side: int) -> Nodes:
    """A tree's levels, over distinct squares of states with a side of 1, 2, 4, 8 or 16."""
    squares, levels = unpack_leaves(tree.leaves), list(tree.levels)
    while squares.shape[1] > side:
        squares, index = distinct_rows(_quarters(squares))
        levels.insert(0, index.reshape(-1, 4))
    return squares, levels


def _quarters(squares: np.ndarray) -> np.ndarray:
    half = squares.shape[1] // 2
    return squares.reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, half, half)
