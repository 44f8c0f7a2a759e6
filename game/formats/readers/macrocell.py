"""The reader of Golly's macrocell format: a quadtree, one node a line, each made of earlier ones."""

from typing import NamedTuple

import numpy as np

from game.common.geometry import Area
from game.common.progress import Report, portion
from game.formats.canvas import check_area, check_budget
from game.formats.readers.any_size import AnySizeDraft
from game.formats.readers.draft import DraftMaker
from game.formats.readers.macrocell_nodes import LEAF_LEVEL, LEAF_SIDE, NodeList, read_nodes
from game.formats.text.decoding import Bytes
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.pattern import Pattern
from game.life.plane.plane import Plane
from game.life.rules import Rule

DEEPEST = 4000  # a population of 2 ** 8000 has about as many digits as Python will print
_DEEPEST_EXPANDED = 200
_MOST_EXPANDED = 1_500_000  # nodes; a random 8192 × 8192 board has 1,398,101
_BYTES_A_NODE = 160  # while it is read and checked
_DEEPEST_IN_64_BITS = 60


class _Tree(NamedTuple):
    """A quadtree by levels. Index 0 of each is empty space, and the root is the last node of the last."""

    leaves: np.ndarray  # [node, row, column]
    levels: list[np.ndarray]  # [node, quarter], giving indices in the level below
    lines: list[np.ndarray]  # where in the file each node of those levels is

    def side(self, height: int) -> int:
        """The side of a node that is so many levels above the leaves."""
        return int(self.leaves.shape[1]) << height


def read_macrocell(data: Bytes, report: Report, new_draft: DraftMaker) -> Pattern:
    """The pattern whose root is the last node of the file. It is expanded only if it has to go on a board."""
    draft = new_draft("macrocell")
    limits = _MOST_EXPANDED, _DEEPEST_EXPANDED
    if isinstance(draft, AnySizeDraft):
        check_budget(_BYTES_A_NODE * (data.count(b"\n") - data.count(b"\n#")), None)
        limits = len(data), DEEPEST
    table = read_nodes(data, draft, portion(report, 0, 0.8), *limits)
    tree = _tree_of(table)

    def build(states: np.ndarray, rule: Rule, generation: int) -> Plane:
        return Plane.from_nodes(states[tree.leaves], tree.levels, rule, generation=generation)

    if isinstance(draft, AnySizeDraft) and (pattern := draft.finish_on_plane(build, tree.leaves)):
        return pattern
    boxes = _boxes(tree)
    top, left, bottom, right = boxes[-1][-1].tolist()
    if top < bottom:
        box = Area.between(top, left, bottom, right)
        cells = draft.canvas.claim(box, int(table.lines[-1]))
        _expand(tree, boxes, cells, portion(report, 0.8, 1))
        half = tree.side(len(tree.levels)) // 2
        draft.position = 1 - half, -half  # Golly's tree is centred one row low
    return draft.finish()


def _tree_of(table: NodeList) -> _Tree:
    top = max(int(table.levels[-1]), 1)
    order = np.argsort(table.levels, kind="stable")
    starts = np.searchsorted(table.levels[order], np.arange(top + 2))
    leaf_level = min(LEAF_LEVEL if table.drawings.any() else 1, top)
    index = np.zeros(len(order), np.int64)
    leaves, levels, lines = np.zeros((1, 2, 2), np.uint8), [], []
    for level in range(1, top + 1):
        nodes = np.append(0, order[starts[level] : starts[level + 1]])
        index[nodes] = np.arange(len(nodes))
        if level == 1:
            leaves = table.quarters[nodes].astype(np.uint8).reshape(-1, 2, 2)
        elif level <= leaf_level:
            side = leaves.shape[1]
            quarters = leaves[index[table.quarters[nodes]]].reshape(-1, 2, 2, side, side)
            leaves = quarters.transpose(0, 1, 3, 2, 4).reshape(-1, 2 * side, 2 * side)
            if level == LEAF_LEVEL:
                leaves |= np.unpackbits(table.drawings[nodes]).reshape(-1, LEAF_SIDE, LEAF_SIDE)
        else:
            levels.append(index[table.quarters[nodes]])
            lines.append(table.lines[nodes])
    return _Tree(leaves, levels, lines)


def _boxes(tree: _Tree) -> list[np.ndarray]:
    """For each height, the top, left, bottom and right of each node's cells; all 0 if it has none.

    Raises PatternError, before anything is expanded, if one is too large for a board.
    """
    side = tree.side(0)
    rows, columns = tree.leaves.max(axis=2) > 0, tree.leaves.max(axis=1) > 0
    edges = [each.argmax(axis=1) for each in (rows, columns)]
    edges += [side - each[:, ::-1].argmax(axis=1) for each in (rows, columns)]
    boxes = [np.column_stack(edges) * rows.any(axis=1)[:, None]]
    for height, (quarters, lines) in enumerate(zip(tree.levels, tree.lines, strict=True)):
        side = tree.side(height)
        kind = object if side >> _DEEPEST_IN_64_BITS else np.int64
        parts = boxes[-1][quarters]
        alive = parts[..., 2:3] > 0
        parts = parts + np.array([[0, 0] * 2, [0, side] * 2, [side, 0] * 2, [side, side] * 2], kind)
        starts = np.where(alive, parts[..., :2], np.array(2 * side, kind)).min(axis=1)
        ends = np.where(alive, parts[..., 2:], 0).max(axis=1)
        boxes.append(np.where(alive.any(axis=1), np.hstack((starts, ends)), 0))
        sides = boxes[-1][:, 2:] - boxes[-1][:, :2]
        for node in np.flatnonzero((sides.max(axis=1) > MAX_SIDE) | (sides.prod(axis=1) > MAX_CELLS))[:1]:
            check_area(Area.between(*boxes[-1][node].tolist()), int(lines[node]))
    return boxes


def _expand(tree: _Tree, boxes: list[np.ndarray], cells: np.ndarray, report: Report) -> None:
    """Draw the root's cells in an array of their size. A node that was drawn before is copied from there."""
    painted: dict[tuple[int, int], Area] = {}
    count = sum(map(len, tree.levels))
    top, left = boxes[-1][-1, :2].tolist()
    waiting = [(len(tree.levels), len(boxes[-1]) - 1, -top, -left)]
    # Depth first, so that a node is complete before its next copy comes up.
    while waiting:
        height, node, top, left = waiting.pop()
        box = Area.between(*boxes[height][node].tolist())
        if not box.height:
            continue
        here = box.moved(top, left)
        if height == 0:
            cells[here.slices] = tree.leaves[node][box.slices]
        elif (height, node) in painted:
            cells[here.slices] = cells[painted[height, node].slices]
        else:
            report(len(painted) / count)
            painted[height, node], side = here, tree.side(height - 1)
            waiting += [
                (height - 1, quarter, top + place // 2 * side, left + place % 2 * side)
                for place, quarter in enumerate(tree.levels[height - 1][node].tolist())
                if quarter
            ]
