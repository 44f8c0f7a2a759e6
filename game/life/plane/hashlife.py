"""HashLife: advancing a quadtree by any number of generations, in slices that can be cancelled.

The process has one node table, so that one budget holds and each leap gains from those before it.
"""

import math
import threading
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import ModuleType
from typing import NamedTuple

import numpy as np

from game.common.progress import Report, no_report
from game.life.compiling.loading import KernelSet
from game.life.plane import node_layout as layout
from game.life.plane.budget import LEAST_BUDGET, memory_budget
from game.life.plane.leaves import SIDE, WORD, digits_for, leaves_of_array
from game.life.plane.node_table import NodeTable
from game.life.plane.tree import Quadtree
from game.life.plane.tree_nodes import nodes_of_tree, pruned, tree_of_nodes
from game.life.rules import LIFE, Rule, parse_rule
from game.life.steppers.table_stepper import TableStepper

_TURNS, _SLOW_TURNS = 1 << 14, 1 << 11  # of the main loop between reports; a whole 3 × 3 table is slow
_POLL_SECONDS = 0.05
_MOST_STAMPS = 1 << 18
_BYTE_SIDE = 4  # of a leaf that has a byte for each cell
# The bit of `Rule.table` for each neighbour, in a decision tree's order.
_MOORE_BITS = (0, 2, 6, 8, 1, 3, 5, 7)


class LeafRule(NamedTuple):
    """A rule as the kernel takes it: `next_alive`'s terms for two states, or else a decision tree."""

    totals: np.ndarray | None
    terms: np.ndarray | None
    decisions: np.ndarray | None
    root: int = 0
    corners: bool = True


@dataclass
class _Memory:
    rule: Rule
    budget: int
    table: NodeTable
    stamps: dict[tuple[int, int], int] = field(default_factory=dict)


_lock = threading.Lock()
_kept: list[_Memory] = []  # that of the latest leap, if any


def advance(tree: Quadtree, rule: Rule, n: int, report: Report) -> Quadtree:
    """The tree `n` generations on. Leaps on different threads take turns."""
    kernels = kernels_for(rule).choose(math.inf, report) or kernels_for(rule).load()
    while not _lock.acquire(timeout=_POLL_SECONDS):
        report(0.0)
    try:
        if not (_kept and _serves(_kept[0], rule)):
            _kept.clear()
            _kept.append(_Memory(rule, memory_budget(), NodeTable(kernels, memory_budget())))
        return _leap(kernels, _kept[0], tree, n, report)
    finally:
        if _kept and not _kept[0].table.intact:
            _kept.clear()
        _lock.release()


def forget() -> None:
    """Give back the node table's memory, once any leap has ended."""
    with _lock:
        _kept.clear()


def kernels_for(rule: Rule) -> KernelSet:
    """The kernels that leap under a rule."""
    totals, terms, decisions, *_ = _leaf_rule(rule)
    if decisions is not None:
        return _STATE_KERNELS
    return _TABLE_KERNELS if terms is not None else _LIFE_KERNELS if totals is None else _TOTAL_KERNELS


def _serves(memory: _Memory, rule: Rule) -> bool:
    same_rule = memory.rule is rule or memory.rule.stored() == rule.stored()
    return same_rule and memory.budget == memory_budget() and len(memory.stamps) < _MOST_STAMPS


def _leap(kernels: ModuleType, memory: _Memory, tree: Quadtree, n: int, report: Report) -> Quadtree:
    table, rule = memory.table, _leaf_rule(memory.rule)
    on_bits = rule.decisions is None
    # The result is the root's central half. It holds all that can grow from the central quarter in this time.
    tree = tree.grown(max(tree.height + 2, n.bit_length() - 1))
    if on_bits:
        rows, levels = np.ascontiguousarray(tree.leaves).reshape(-1, SIDE).view(np.uint32), list(tree.levels)
    else:
        squares, levels = nodes_of_tree(tree, _BYTE_SIDE)
        rows = np.pad(
            np.ascontiguousarray(squares).reshape(len(squares), -1).view(np.uint32), ((0, 0), (0, 4))
        )
    top, leaf_time = len(levels), (SIDE if on_bits else _BYTE_SIDE) // 2
    plan = _plan(n, top, leaf_time, memory.stamps)
    stack = np.zeros((top + 2, layout.FRAME), np.int64)
    stack[top, layout.SUBJECT], stack[top, layout.WANTED] = table.add(rows, levels, report), plan[top + 1, 1]
    table.arrays.counters[layout.HEIGHT] = top
    share, turns = 0.0, _TURNS if rule.terms is None else _SLOW_TURNS
    while (height := int(table.arrays.counters[layout.HEIGHT])) <= top:
        report(share := max(share, _share_done(stack, plan, height)))
        if table.count >= table.limit:
            stack[:height] = 0
            names = stack[:, : layout.SUBJECT + 1]
            names[:] = table.make_room(names, partial(_report_share, report, share))
        kernels.run(
            table.arrays, stack.ravel(), plan, top, leaf_time, n % leaf_time, *rule, table.limit, turns
        )
    rows, levels = table.take(int(stack[top + 1, 0]), top - 1, partial(_report_share, report, share))
    if on_bits:
        return Quadtree(*pruned(rows.view(WORD).reshape(-1, 1, SIDE), levels))
    squares = rows[:, :4].copy().view(np.uint8).reshape(-1, _BYTE_SIDE, _BYTE_SIDE)
    return tree_of_nodes(squares, levels, tree.leaves.shape[1])


def _report_share(report: Report, share: float, _: float) -> None:
    report(share)


def _plan(n: int, top: int, leaf_time: int, stamps: dict[tuple[int, int], int]) -> np.ndarray:
    """For each height, the stamps of the two halves of its partial result.

    The first half is a full result or takes no time, by one binary digit of `n`. The second is the partial
    result of the height below, for the lower digits. So one pass makes any number of generations.
    """
    plan = np.zeros((top + 2, 2), np.int64)
    low = n % leaf_time
    stamp = stamps.setdefault((0, low), len(stamps) + 2) if low else layout.NO_TIME
    for height, digit in enumerate(f"{n // leaf_time:0{top}b}"[::-1], 2):
        plan[height] = layout.FULL_TIME if digit == "1" else layout.NO_TIME, stamp
        if digit == "1":
            stamp = stamps.setdefault((height, stamp), len(stamps) + 2)
    return plan


def _share_done(stack: np.ndarray, plan: np.ndarray, height: int) -> float:
    """A rough share, from how far the highest frames that take time have come."""
    share, weight = 0.0, 1.0
    for above in range(len(stack) - 2, max(height, len(stack) - 12) - 1, -1):
        frame = stack[above]
        halves = (1, 1) if frame[layout.WANTED] == layout.FULL_TIME else plan[above]
        first, last = 0 if halves[0] else layout.NINE, layout.PARTS if halves[1] else layout.NINE
        weight /= max(1, last - first)
        share += weight * max(0, min(int(frame[layout.NEXT_PART]), last - 1) - first)
    return share


def _leaf_rule(rule: Rule) -> LeafRule:
    if (tree := rule.tree) is not None:
        return LeafRule(None, None, tree.nodes, int(tree.root), bool(tree.corners))
    if rule.two_state:
        assert isinstance(rule.stepper, TableStepper)
        return LeafRule(*rule.stepper.logic, None)
    return LeafRule(None, None, _dying_decisions(rule), rule.states)


@lru_cache(maxsize=8)
def _dying_decisions(rule: Rule) -> np.ndarray:
    """The decision tree of a Generations rule. Node k leads to 2k, or to 2k + 1 past a live neighbour."""
    states = np.arange(rule.states)
    nodes = (2 * np.arange(512)[:, None] + (states == 1)) * rule.states
    around = sum((np.arange(256) >> 7 - place & 1) << bit for place, bit in enumerate(_MOORE_BITS))
    nodes[256:] = (states + 1) % rule.states
    nodes[256:, 0] = rule.table[around]
    nodes[256:, 1] -= rule.table[around | 16]
    decisions = nodes.astype(np.int32).ravel()
    decisions.flags.writeable = False  # as a rule table's are, so that one compile serves both
    return decisions


def _exercise(spelling: str) -> None:
    rule = parse_rule(spelling)
    kernels = kernels_for(rule).load()
    tree = Quadtree.of(leaves_of_array(np.ones((1, 1), np.uint8), 0, 0, digits_for(rule.states)))
    _leap(kernels, _Memory(rule, LEAST_BUDGET, NodeTable(kernels, LEAST_BUDGET)), tree, 1, no_report)


# Life's own gates, a rule of totals, any other table and a rule of more states are compiled apart.
_LIFE_KERNELS, _TOTAL_KERNELS, _TABLE_KERNELS, _STATE_KERNELS = (
    KernelSet("game.life.plane.kernels.leaping", partial(_exercise, spelling))
    for spelling in (str(LIFE), "B36/S23", "B2a/S", "B2/S/C3")
)
