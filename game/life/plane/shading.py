"""Zoomed-out views of a quadtree: a value for each square of cells, worked out once for equal nodes."""

import math

import numpy as np

from game.common.geometry import Area
from game.life.plane.leaves import SHIFT, SIDE, covering, cut_out, unpack_leaves
from game.life.plane.tree import Quadtree, side_by_side

_MOST_SQUARES = 1 << 23  # that are read to make a view whose squares are not nodes


def shaded(tree: Quadtree, area: Area, block: int, by_density: bool) -> np.ndarray:
    """For each square of an area: its highest state, or else 255 times the root of its non-dead share.

    Squares that are not nodes are added up from smaller ones that are. In a vast area those may straddle two
    squares, and then count towards one of them.
    """
    if not area.cell_count:
        return np.zeros([-(-side // block) for side in area.shape], np.uint8)
    common = math.gcd(block, *area)
    shift = (common & -common).bit_length() - 1
    if 1 << shift == block:
        return _squares(tree, covering(area, shift), shift, by_density)
    while 2 << shift <= block and covering(area, shift).cell_count > _MOST_SQUARES:
        shift += 1
    fine = covering(area, shift)
    values = _squares(tree, fine, shift, by_density)
    if by_density:
        values = (values / np.float32(255)) ** 2
    for axis, (start, length, first) in enumerate(zip(area.corner, area.shape, fine.corner, strict=True)):
        starts = [(edge >> shift) - first for edge in range(start, start + length, block)]
        values = (np.add if by_density else np.maximum).reduceat(values, starts, axis)
    return _shade(values * ((1 << 2 * shift) / block**2)) if by_density else values


def _squares(tree: Quadtree, squares: Area, shift: int, by_density: bool) -> np.ndarray:
    """The values of squares of side 2 ** shift. A node of height `shift` holds 16 × 16 of them."""
    area = Area(*(value << shift for value in squares))
    if shift >= tree.height:
        tree = tree.grown(shift + 1)
    return cut_out(side_by_side(_pictures(tree, tree.grid(area, shift), shift, SIDE, by_density)), squares)


def _pictures(tree: Quadtree, nodes: np.ndarray, height: int, side: int, by_density: bool) -> np.ndarray:
    """A picture of side × side values for each of these nodes."""
    if side == 1:
        return _node_values(tree, height, by_density).take(nodes)[..., None, None]
    used = np.zeros(len(tree.levels[height - 1] if height else tree.leaves), bool)
    used[nodes] = True
    if height:
        quarters = tree.levels[height - 1][used].reshape(-1, 2, 2)
        pictures = side_by_side(_pictures(tree, quarters, height - 1, side // 2, by_density))
    else:
        pictures = _leaf_pictures(tree.leaves[used], side, by_density)
    return pictures.take((np.cumsum(used) - 1).take(nodes), axis=0)


def _node_values(tree: Quadtree, height: int, by_density: bool) -> np.ndarray:
    if by_density or tree.leaves.shape[1] == 1:
        filled = (np.arange(len(tree.shares[height])) > 0).view(np.uint8)
        return np.maximum(_shade(tree.shares[height]), filled) if by_density else filled
    highest = unpack_leaves(tree.leaves).max(axis=(1, 2))
    for level in tree.levels[:height]:
        highest = highest[level].max(axis=1)
    return highest


def _leaf_pictures(leaves: np.ndarray, side: int, by_density: bool) -> np.ndarray:
    cells = unpack_leaves(leaves)
    values, combine = ((cells != 0).view(np.uint8), np.add) if by_density else (cells, np.maximum)
    for _ in range(SHIFT + 1 - side.bit_length()):
        values = combine(values[:, ::2], values[:, 1::2])
        flat = values.reshape(-1)
        values = combine(flat[::2], flat[1::2]).reshape(len(values), values.shape[1], -1)
    count = (SIDE // side) ** 2
    return _shade(np.arange(count + 1) / count).take(values) if by_density else values


def _shade(shares: np.ndarray) -> np.ndarray:
    return np.ceil(255 * np.sqrt(shares)).clip(0, 255).astype(np.uint8)
