"""The compiler from a table's transitions to a decision tree.

A diagram of the neighbours is made for each kind of centre cell, from its own transitions alone, and the
diagrams are then walked side by side. States that no transition tells apart are handled once, as a kind.
Where that walk would take too long, the diagrams stay apart, which costs each cell one more look-up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np

from game.common.geometry import Cell
from game.common.language import tr
from game.common.progress import Report, no_report
from game.life.rules.tables.sections import RuleFileError
from game.life.steppers.decision_tree import CROSS, ROOT_BY_STATE, SQUARE, DecisionTree

MAX_STEPS = 2_500_000  # each is about one look-up in Python, so this is about a second

_UNCHANGED = -1
_BITS_PER_STEP, _ENTRIES_PER_STEP, _STEPS_PER_NODE = 2000, 24, 8
_STEPS_PER_REPORT = 50_000
# Not an argument, because compiled rules are cached by their arguments.
_REPORT: ContextVar[Report] = ContextVar("report", default=no_report)


@contextmanager
def reporting_to(report: Report) -> Iterator[None]:
    """Have any table that this thread compiles meanwhile call `report`, which may raise to cancel."""
    token = _REPORT.set(report)
    try:
        yield
    finally:
        _REPORT.reset(token)


class Transitions(NamedTuple):
    """A table with its symmetries and bound variables written out. The first row that matches applies."""

    cells: tuple[Cell, ...]  # the neighbour that each column of `neighbours` concerns
    members: np.ndarray  # [set, state]: whether a numbered set holds a state
    centres: np.ndarray  # the set that each row wants the cell itself to be in
    neighbours: np.ndarray
    results: np.ndarray
    unordered: bool  # whether the order of the neighbours never matters


class _Level(NamedTuple):
    """One of the cells that the tree asks about."""

    sets: np.ndarray  # the set that each row wants it to be in
    accepts: np.ndarray  # [kind, set]
    kinds: np.ndarray  # of each state


def build_tree(transitions: Transitions) -> DecisionTree:
    """The tree that gives the table's results, or RuleFileError if making it would take too long."""
    return _TreeBuilder(transitions).build()


def _bits(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The different rows, and which of them each row is. Sorting digests is far quicker than sorting rows."""
    weights = np.random.default_rng(0).integers(1 << 62, size=rows.shape[1])
    _, firsts, which = np.unique(rows @ weights, return_index=True, return_inverse=True)
    distinct = rows[firsts]
    if not np.array_equal(distinct[which], rows):
        distinct, which = np.unique(rows, axis=0, return_inverse=True)
    return distinct, which.astype(np.int32)


class _TreeBuilder:
    """The compiling of one table, with a count of the steps that it has taken."""

    def __init__(self, transitions: Transitions) -> None:
        self._transitions, self._steps = transitions, 0
        self._states = transitions.members.shape[1]
        self._corners = not set(transitions.cells) <= set(CROSS)
        self._members = np.vstack([transitions.members, np.ones(self._states, bool)])
        columns = dict(zip(transitions.cells, transitions.neighbours.T, strict=True))
        anything = np.full(len(transitions.results), len(transitions.members))
        order = (SQUARE if self._corners else CROSS)[:-1]
        self._levels = [self._level(columns.get(cell, anything)) for cell in order]
        self._centre = self._level(transitions.centres)
        # For each level, the nodes of the diagrams: their children, and the number that each has.
        self._branches: list[dict[tuple[int, ...], int]] = [{} for _ in order]

    def build(self) -> DecisionTree:
        centre = self._centre
        # A node of the tree is a row, with the node that it has reached in each diagram.
        tops = np.array([self._diagram(np.flatnonzero(accepts[centre.sets])) for accepts in centre.accepts])
        layer, blocks, count = tops[None], [], 0
        for level, numbered in zip(self._levels, self._branches, strict=True):
            steps = (layer.size * len(level.accepts) + len(layer) * self._states) // _ENTRIES_PER_STEP
            if self._steps + steps > MAX_STEPS:
                return self._kept_apart(tops)
            self._spend(steps)
            reached = np.array(list(numbered), np.int32)[layer].transpose(0, 2, 1)
            count += len(layer)
            layer, children = _distinct_rows(reached.reshape(-1, layer.shape[1]))
            blocks.append((children.reshape(len(reached), -1)[:, level.kinds] + count) * self._states)
        self._spend(len(layer) * self._states // _ENTRIES_PER_STEP)
        results = layer[:, centre.kinds]
        blocks.append(np.where(results == _UNCHANGED, np.arange(self._states, dtype=np.int32), results))
        return DecisionTree(np.vstack(blocks).ravel(), 0, self._states, self._corners)

    def _kept_apart(self, tops: np.ndarray) -> DecisionTree:
        """The tree that asks about the cell itself first, and then follows that state's diagram alone."""
        states, count = self._states, 1
        blocks = [(tops[None, self._centre.kinds] + count) * states]
        for level, numbered in zip(self._levels, self._branches, strict=True):
            self._spend(len(numbered) * states // _ENTRIES_PER_STEP)
            count += len(numbered)
            children = np.array(list(numbered), np.int32)[:, level.kinds]
            if level is self._levels[-1]:
                children = np.where(children == _UNCHANGED, states, children)
            blocks.append((children + count) * states)
        # A last node for each result, and one that leaves the cell as it is.
        blocks += [np.arange(states).repeat(states).reshape(states, states), np.arange(states)[None]]
        return DecisionTree(np.vstack(blocks).astype(np.int32).ravel(), ROOT_BY_STATE, states, self._corners)

    def _level(self, sets: np.ndarray) -> _Level:
        used = np.flatnonzero(np.bincount(sets, minlength=1))
        numbers: dict[bytes, int] = {}
        kinds = [numbers.setdefault(state.tobytes(), len(numbers)) for state in self._members[used].T]
        examples = [kinds.index(kind) for kind in range(len(numbers))]
        return _Level(sets, np.ascontiguousarray(self._members[:, examples].T), np.array(kinds))

    def _diagram(self, rows: np.ndarray) -> int:
        """The top node of the diagram for some rows. A set of rows is an integer with a bit for each."""
        levels, results, unordered = (
            self._levels,
            self._transitions.results[rows],
            self._transitions.unordered,
        )
        self._spend(sum(len(level.accepts) for level in levels) * (8 + len(rows) // 100))
        accepting = [[_bits(flags) for flags in level.accepts[:, level.sets[rows]]] for level in levels]
        # The rows that match whatever the cells from each level on may be. None after such a row can apply.
        certain = [(1 << len(rows)) - 1] * (len(levels) + 1)
        for depth in reversed(range(len(levels))):
            certain[depth] = certain[depth + 1]
            for rows_of_kind in accepting[depth]:
                certain[depth] &= rows_of_kind
        known: list[dict[object, int]] = [{} for _ in levels]

        def node(depth: int, matching: int, kinds: tuple[int, ...]) -> int:
            if sure := matching & certain[depth]:
                matching &= sure ^ (sure - 1)
            if depth == len(levels):
                return int(results[matching.bit_length() - 1]) if matching else _UNCHANGED
            key = kinds if unordered and matching else matching
            if (number := known[depth].get(key)) is None:
                choices = accepting[depth]
                self._spend(_STEPS_PER_NODE + len(choices) * (2 + matching.bit_length() // _BITS_PER_STEP))
                noted = unordered and len(choices) > 1
                children = tuple(
                    node(depth + 1, matching & choice, tuple(sorted((*kinds, kind))) if noted else kinds)
                    for kind, choice in enumerate(choices)
                )
                branches = self._branches[depth]
                number = known[depth][key] = branches.setdefault(children, len(branches))
            return number

        return node(0, certain[-1], ())

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps % _STEPS_PER_REPORT < steps:
            _REPORT.get()(min(self._steps / MAX_STEPS, 1))
        if self._steps > MAX_STEPS:
            raise RuleFileError(
                tr(
                    "the table is too intricate: compiling it takes over {limit:,} steps, which is the limit",
                    limit=MAX_STEPS,
                )
            )
