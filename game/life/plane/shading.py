"""Zoomed-out views of a quadtree: a value for each square of cells, worked out once for equal nodes."""

import math

import numpy as np

from game.common.geometry import Area
from game.life.plane.leaves import SIDE, covering, cut_out, occupied, unpack_leaves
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
    pictures, grid = _pictures(tree, tree.grid(area, shift), shift, SIDE, by_density)
    # One `take` of the pictures' lines is twice as quick as taking them whole and then laying them out.
    lines = (grid * SIDE)[:, None, :] + np.arange(SIDE)[:, None]
    return cut_out(pictures.reshape(-1, SIDE).take(lines, axis=0).reshape(len(grid) * SIDE, -1), squares)


def _pictures(
    tree: Quadtree, nodes: np.ndarray, height: int, side: int, by_density: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Pictures of side × side values, and the index among them of each of these nodes."""
    if side == 1:
        return _node_values(tree, height, by_density)[:, None, None], nodes
    used = np.zeros(len(tree.levels[height - 1] if height else tree.leaves), bool)
    used[nodes] = True
    if height:
        quarters = tree.levels[height - 1][used].reshape(-1, 2, 2)
        smaller, quarters = _pictures(tree, quarters, height - 1, side // 2, by_density)
        pictures = side_by_side(smaller.take(quarters, axis=0))
    else:
        pictures = (_leaf_densities if by_density else _leaf_highest_states)(tree.leaves[used], side)
    return pictures, (np.cumsum(used) - 1).take(nodes)


def _node_values(tree: Quadtree, height: int, by_density: bool) -> np.ndarray:
    if by_density or tree.leaves.shape[1] == 1:
        filled = (np.arange(len(tree.shares[height])) > 0).view(np.uint8)
        return np.maximum(_shade(tree.shares[height]), filled) if by_density else filled
    highest = unpack_leaves(tree.leaves).max(axis=(1, 2))
    for level in tree.levels[:height]:
        highest = highest[level].max(axis=1)
    return highest


def _leaf_densities(leaves: np.ndarray, side: int) -> np.ndarray:
    """Count the bits of each square, taking up to four of its rows as one number."""
    block = SIDE // side
    together = min(block, 4)
    numbers = np.ascontiguousarray(occupied(leaves)).view(f"<u{2 * together}")
    square = sum((1 << block) - 1 << SIDE * row for row in range(together))
    counts = np.stack([np.bitwise_count(numbers & square << left) for left in range(0, SIDE, block)], -1)
    if block > together:
        counts = counts[:, ::2] + counts[:, 1::2]
    return _shade(np.arange(block**2 + 1) / block**2).take(counts)


def _leaf_highest_states(leaves: np.ndarray, side: int) -> np.ndarray:
    states = unpack_leaves(leaves)
    while states.shape[1] > side:
        states = np.maximum(states[:, ::2], states[:, 1::2])
        states = np.maximum(states[..., ::2], states[..., 1::2])
    return states


def _shade(shares: np.ndarray) -> np.ndarray:
    return np.ceil(255 * np.sqrt(shares)).clip(0, 255).astype(np.uint8)
