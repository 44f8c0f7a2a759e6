"""The encoders of a plane as runs, coordinates or macrocell nodes. None of them expands it."""

from collections.abc import Iterator

import numpy as np

from game.common.geometry import Area, Cell
from game.common.progress import Report
from game.formats.readers.macrocell_nodes import LEAF_LEVEL, LEAF_SIDE
from game.formats.writers.encode import ROW_END, byte_table, decimals, joined_rows, run_lines
from game.life.plane.plane import Plane

_AT_A_TIME = 1 << 16  # runs, cells or nodes
_LEAF_ROWS = byte_table(
    [f"{bits:08b}".replace("0", ".").replace("1", "*").rstrip(".").encode() + b"$" for bits in range(256)]
)


def plane_as_runs(plane: Plane, report: Report) -> Iterator[bytes]:
    """The body of an RLE file for the plane's bounds, whose sides must fit 64 bits."""

    def with_gaps() -> Iterator[tuple[np.ndarray, np.ndarray]]:
        row = end = 0
        for rows, columns, lengths, states in _runs(plane, report):
            skipped = np.diff(rows, prepend=row)
            gaps = columns - np.where(skipped, 0, np.append(end, (columns + lengths)[:-1]))
            row, end = rows[-1], columns[-1] + lengths[-1]
            counts = np.column_stack((skipped, gaps, lengths))
            values = np.column_stack((np.full(len(rows), ROW_END), np.zeros(len(rows), int), states))
            yield counts[counts > 0], values[counts > 0]

    return run_lines(with_gaps(), plane.rule.states)


def plane_as_coordinates(plane: Plane, corner: Cell, report: Report) -> Iterator[bytes]:
    """A line of `x y` for each non-dead cell, with the top left of the plane's bounds at `corner`."""
    for rows, columns, lengths, _ in _runs(plane, report):
        ends = np.cumsum(lengths)
        for first in range(0, int(ends[-1]), _AT_A_TIME):
            report(int(rows[0]) / _bounds(plane).height)
            cells = np.arange(first, min(first + _AT_A_TIME, int(ends[-1])))
            runs = np.searchsorted(ends, cells, side="right")
            across = columns[runs] + cells - (ends - lengths)[runs]
            yield _number_lines(np.column_stack((across + corner[1], rows[runs] + corner[0])))


def plane_as_nodes(plane: Plane, drawn: bool, report: Report) -> Iterator[bytes]:
    """The lines of a macrocell tree. Its leaves are `drawn` as 8 × 8 cells, or else list four states."""
    if not plane.population:
        return
    leaves, levels = plane.nodes(LEAF_SIDE if drawn else 2)
    tables = [leaves, *levels]
    total, before, below = sum(map(len, tables)), 0, 0  # nodes in all, and before this level and the last
    for height, table in enumerate(tables):
        for first in range(1, len(table), _AT_A_TIME):
            report((before + first) / total)
            nodes = table[first : first + _AT_A_TIME]
            if height == 0 and drawn:
                yield _leaf_lines(nodes)
            else:
                numbers = np.where(nodes, nodes.astype(np.int64) + below, 0).reshape(-1, 4)
                yield _number_lines(np.insert(numbers, 0, height + (LEAF_LEVEL if drawn else 1), axis=1))
        below, before = before, before + len(table) - 1


def _bounds(plane: Plane) -> Area:
    return plane.bounds or Area(0, 0, 1, 1)


def _runs(plane: Plane, report: Report) -> Iterator[tuple[np.ndarray, ...]]:
    """Rows, columns, lengths and states, a few at a time, counted from the corner of the bounds."""
    top, left, height, _ = _bounds(plane)
    for chunk in plane.runs():
        for first in range(0, len(chunk[0]), _AT_A_TIME):
            rows, columns, lengths, states = (each[first : first + _AT_A_TIME] for each in chunk)
            report((int(rows[0]) - top) / height)
            yield *(each.astype(np.int64) for each in (rows - top, columns - left, lengths)), states


def _number_lines(numbers: np.ndarray) -> bytes:
    """A line for each row of numbers, with spaces between them."""
    texts = np.pad(decimals(np.abs(numbers).ravel()), ((0, 0), (1, 1))).reshape(*numbers.shape, -1)
    texts[numbers < 0, 0] = ord("-")
    texts[:, :-1, -1], texts[:, -1, -1] = ord(" "), ord("\n")
    return joined_rows(texts)


def _leaf_lines(leaves: np.ndarray) -> bytes:
    rows = np.packbits(leaves).reshape(-1, LEAF_SIDE)
    texts = _LEAF_ROWS[rows]
    texts[np.maximum.accumulate(rows[:, ::-1], axis=1)[:, ::-1] == 0] = 0  # the empty rows at the end
    return joined_rows(np.pad(texts.reshape(len(rows), -1), ((0, 0), (0, 1)), constant_values=ord("\n")))
