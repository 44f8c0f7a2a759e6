"""Identify and the census for rules with dying states, or with six or four neighbours.

These run small arrays, where the rest of the package runs lists of live cells on the square grid.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from game.common.errors import InputError
from game.common.geometry import live_bounds
from game.common.language import tr
from game.life.objects.apgcode import spell_states
from game.life.objects.cell_list import in_one_piece, members
from game.life.objects.effort import EffortMeter
from game.life.objects.identity import (
    DIES,
    EMPTY,
    NO_REPEAT,
    SETTLES,
    Identity,
    kind_and_prefix,
    speed_text,
)
from game.life.rules import Rule

MOST_COUNTED = 1_000_000  # live cells
_LARGEST_RUN = 1 << 24  # cells in an array
_STEP_COST = 2000  # what any step costs, in cell updates
_LEAST_EFFORT = 4_000_000
_FIRST_LOOK, _LONGEST_PERIOD = 16, 1024
_ROOM_TO_SWELL = 16  # cells by which an object's phase may be larger than the one seen
_TOUCHING, _INTERACTING, _ONE_REGION = 1, 2, 5
# How clusters are made, and how long each is run. Most objects are small and quick, so those come first.
_PASSES = ((_INTERACTING, _FIRST_LOOK), (_ONE_REGION, _LONGEST_PERIOD), (_INTERACTING, _LONGEST_PERIOD))

_MIRROR = np.array([[0, 1], [1, 0]])
# Every way to turn or flip a row and a column.
_ORIENTATIONS = {
    shape: [
        np.linalg.matrix_power(np.array(turn), n) @ flip
        for n in range(turns)
        for flip in (_MIRROR, _MIRROR @ _MIRROR)
    ]
    for shape, turn, turns in (("square", [[0, 1], [-1, 0]], 4), ("hexagon", [[0, 1], [-1, 1]], 6))
}


@dataclass(frozen=True)
class HexagonalIdentity(Identity):
    """An identity on the hexagonal grid, where a step to any of six neighbours is one cell."""

    @property
    def speed(self) -> str | None:
        """A spaceship's speed. It is orthogonal along a line of cells, and diagonal midway between two."""
        least, middle, steps = sorted((abs(self.dx), abs(self.dy), abs(self.dx - self.dy)))
        return speed_text(steps, steps if least == middle else least, self.period)


class PlacedCells(NamedTuple):
    """Cropped cells, and where they lie."""

    cells: np.ndarray
    top: int = 0
    left: int = 0

    @property
    def shape_key(self) -> tuple[int, bytes]:
        """What is the same for equal cells, wherever they lie."""
        return self.cells.shape[1], blake2b(self.cells.tobytes(), digest_size=16).digest()

    def listed(self) -> list[tuple[int, int, int]]:
        """The row, column and state of each cell that is not dead."""
        rows, columns = np.nonzero(self.cells)
        states = self.cells[rows, columns].tolist()
        return list(zip((rows + self.top).tolist(), (columns + self.left).tolist(), states, strict=True))


def _cropped(cells: np.ndarray, top: int = 0, left: int = 0) -> PlacedCells | None:
    live = live_bounds(cells)
    return live and PlacedCells(cells[live.slices], top + live.top, left + live.left)


def _phases(start: PlacedCells | None, rule: Rule, meter: EffortMeter) -> Iterator[PlacedCells]:
    """A pattern on the open plane, generation by generation until it has died."""
    phase = start
    while phase:
        yield phase
        padded = np.zeros(np.add(phase.cells.shape, 2), np.uint8)
        padded[1:-1, 1:-1] = phase.cells
        meter.spend(_STEP_COST + padded.size)
        phase = _cropped(rule.stepper.evolve(padded, 1, False), phase.top - 1, phase.left - 1)


def _identity(start: PlacedCells, period: int, rule: Rule, meter: EffortMeter) -> Identity:
    """The identity of cells that are known to come back."""
    best, population = "", int(np.count_nonzero(start.cells))
    phases = _phases(start, rule, meter)
    for phase in islice(phases, period):
        places = np.nonzero(phase.cells)
        for orientation in _ORIENTATIONS[rule.cell_shape]:
            meter.report()
            rows, columns = orientation @ places
            text = spell_states(rows - rows.min(), columns - columns.min(), phase.cells[places])
            best = min(best or text, text, key=lambda code: (len(code), code))
    again = next(phases)
    dx, dy = again.left - start.left, again.top - start.top
    kind, prefix = kind_and_prefix(bool(dx or dy), period, population)
    make = HexagonalIdentity if rule.cell_shape == "hexagon" else Identity
    return make(kind, period, dx, dy, f"{prefix}_{best}", population=population)


def identify_dense(cells: np.ndarray, rule: Rule, limit: int, effort: int, meter: EffortMeter) -> Identity:
    """What the cells are, or do, within `limit` generations and an effort."""
    if not (start := _cropped(cells)):
        return Identity(EMPTY)
    seen: dict[tuple[int, bytes], int] = {}
    for generation, phase in enumerate(_phases(start, rule, meter)):
        first, population = seen.setdefault(phase.shape_key, generation), int(np.count_nonzero(phase.cells))
        if first < generation:
            what = _identity(phase, generation - first, rule, meter)
            return Identity(SETTLES, generation=first, population=population, becomes=what) if first else what
        if (
            generation == limit
            or meter.spent > effort
            or phase.cells.size > max(_LARGEST_RUN, 2 * cells.size)
        ):
            return Identity(NO_REPEAT, generation=generation, population=population)
    return Identity(DIES, generation=len(seen))


class _Cells(NamedTuple):
    """Cells that are not dead, in reading order if they are to be grouped."""

    rows: np.ndarray
    columns: np.ndarray
    states: np.ndarray

    def only(self, chosen: np.ndarray) -> "_Cells":
        return _Cells(self.rows[chosen], self.columns[chosen], self.states[chosen])

    def drawn(self) -> PlacedCells:
        top, left = int(self.rows.min()), int(self.columns.min())
        cells = np.zeros((self.rows.max() - top + 1, self.columns.max() - left + 1), np.uint8)
        cells[self.rows - top, self.columns - left] = self.states
        return PlacedCells(cells, top, left)


def _cells_of(board: np.ndarray) -> _Cells:
    rows, columns = np.nonzero(board)
    return _Cells(rows, columns, board[rows, columns])


class DenseCensus:
    """A search for the clusters of a board that repeat when they are alone. It remembers the shapes seen."""

    def __init__(self, rule: Rule, effort: int, meter: EffortMeter) -> None:
        self._rule, self._effort, self._meter = rule, max(2 * effort, _LEAST_EFFORT), meter
        self._known: dict[object, list[tuple[Identity, PlacedCells]]] = {}

    def find(self, board: np.ndarray, wrap: bool) -> list[tuple[Identity | None, PlacedCells]]:
        """Each object with its cells, then each region in turmoil, which has no identity."""
        if np.count_nonzero(board) > MOST_COUNTED:
            words = tr("under {rule} a census takes at most {most:,} live cells")
            raise InputError(words.format(rule=self._rule, most=MOST_COUNTED))
        found: list[tuple[Identity | None, PlacedCells]] = []
        loose = _cells_of(board)

        def cluster_of(group: np.ndarray) -> PlacedCells:
            self._meter.report()
            rows, columns, states = loose.only(group)
            if wrap:
                rows, columns = in_one_piece(rows, board.shape[0]), in_one_piece(columns, board.shape[1])
            return _Cells(rows, columns, states).drawn()

        for reach, period in _PASSES:
            unclaimed = np.ones(len(loose.rows), bool)
            for group in sorted(self._groups(loose, reach, board.shape, wrap), key=len):
                cluster = cluster_of(group)
                for what, (cells, top, left) in self._objects(cluster, period):
                    found.append((what, PlacedCells(cells, cluster.top + top, cluster.left + left)))
                    unclaimed[group] = False
            loose = loose.only(unclaimed)
        return found + [
            (None, cluster_of(each)) for each in self._groups(loose, _ONE_REGION, board.shape, wrap)
        ]

    def _objects(self, cluster: PlacedCells, longest: int) -> list[tuple[Identity, PlacedCells]]:
        """A cluster's objects, placed within it; none if it does not repeat."""
        key = longest, cluster.shape_key
        if key not in self._known:
            cluster = PlacedCells(cluster.cells)
            period = self._period(cluster, longest) if self._meter.spent < self._effort else 0
            self._known[key] = [
                (_identity(part, self._period(part, period), self._rule, self._meter), part)
                for part in (self._parts(cluster, period) if period else [])
            ]
        return self._known[key]

    def _period(self, start: PlacedCells, longest: int) -> int:
        """The generations after which the cells come back, or 0."""
        seen: dict[tuple[int, bytes], int] = {}
        widest = max(start.cells.shape) + _ROOM_TO_SWELL
        for generation, phase in enumerate(islice(_phases(start, self._rule, self._meter), longest + 1)):
            if (first := seen.setdefault(phase.shape_key, generation)) < generation:
                return 0 if first else generation
            if max(phase.cells.shape) > widest:
                break
        return 0

    def _parts(self, whole: PlacedCells, period: int) -> list[PlacedCells]:
        """A repeating cluster's pieces, if each repeats and they run apart as they do together."""
        cells = _cells_of(whole.cells)
        for reach in (_TOUCHING, _INTERACTING):
            parts = [
                cells.only(group).drawn() for group in self._groups(cells, reach, whole.cells.shape, False)
            ]
            if len(parts) > 1 and all(self._period(part, period) for part in parts):
                runs = zip(
                    *(_phases(each, self._rule, self._meter) for each in (whole, *parts)), strict=False
                )
                if all(
                    together.listed() == sorted(cell for part in apart for cell in part.listed())
                    for together, *apart in islice(runs, period + 1)
                ):
                    return parts
        return [whole]

    def _groups(self, cells: _Cells, reach: int, shape: tuple[int, ...], wrap: bool) -> list[np.ndarray]:
        """The indices of each group of cells that are linked by gaps of at most `reach` cells."""
        height, width = shape if wrap else (shape[0] + reach, shape[1] + reach)
        places, leaders = cells.rows * width + cells.columns, np.arange(len(cells.rows))
        for down, across in product(range(reach + 1), range(-reach, reach + 1)):
            if (down, across) <= (0, 0) or (self._rule.cell_shape == "hexagon" and down - across > reach):
                continue
            self._meter.report()
            wanted = (cells.rows + down) % height * width + (cells.columns + across) % width
            found = np.minimum(places.searchsorted(wanted), len(places) - 1)
            first = np.flatnonzero(places[found] == wanted)
            second = found[first]
            while (apart := leaders[first] != leaders[second]).any():
                ones, others = leaders[first[apart]], leaders[second[apart]]
                leaders[np.maximum(ones, others)] = np.minimum(ones, others)
                while not np.array_equal(leaders, above := leaders[leaders]):
                    leaders = above
        return members(leaders + 1)
