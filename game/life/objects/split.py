"""The splitting of a repeating set of cells into the objects in it that do not affect each other."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from game.life.objects.canonical import identity_of
from game.life.objects.cell_list import ROW, CellList, members, picture, unpack
from game.life.objects.grouping import GroupedBoard
from game.life.objects.identity import Identity
from game.life.objects.sparse import Cycle, SparseStepper

# Shapes already worked out. What it holds is private; a caller only has to keep it.
Cache = dict[Any, Any]

_CACHE_BYTES = 8 << 20
_PART_BYTES = 1000  # roughly, for the Python objects around the arrays
_LONGEST_PERIOD = 1 << 20  # only a bound: what is split is known to repeat
_MOST_PARTITIONS = 2000
_BITS = 1 << np.arange(9)


@dataclass(frozen=True, eq=False)
class Part:
    """One object of a set."""

    identity: Identity
    indices: np.ndarray  # of its cells within the set
    picture: np.ndarray
    corner: int  # the picture's top left, relative to the set's first cell


def split(cells: np.ndarray, stepper: SparseStepper, cache: Cache) -> tuple[Part, ...]:
    """The objects that make up cells which are known to repeat."""
    shape = cells - cells[0]
    key = (stepper.rule, shape.tobytes())
    parts = cache.get(key)
    if parts is None:
        choices = [
            _parts(shape, groups, stepper, cache) for groups in _finest_partitions(_cycle(shape, stepper))
        ]
        # Equally fine splits are ranked by apgcode, so that phase and orientation do not matter.
        parts = min(choices, key=lambda parts: sorted(str(part.identity.apgcode) for part in parts))
        if cache.get("bytes", 0) > _CACHE_BYTES:
            cache.clear()
        size = sum(_PART_BYTES + part.picture.nbytes + 2 * part.indices.nbytes for part in parts)
        cache[key], cache["bytes"] = parts, cache.get("bytes", 0) + size
    return parts


def _cycle(cells: np.ndarray, stepper: SparseStepper) -> Cycle:
    cycle = stepper.cycle(cells, _LONGEST_PERIOD)
    assert cycle is not None
    return cycle


def _parts(shape: np.ndarray, groups: np.ndarray, stepper: SparseStepper, cache: Cache) -> tuple[Part, ...]:
    parts = []
    for indices in members(groups):
        cells = shape[indices]
        known = cache.get((stepper.rule, (cells - cells[0]).tobytes()), ())
        identity = known[0].identity if len(known) == 1 else identity_of(_cycle(cells, stepper))
        array, top, left = picture(cells)
        array.flags.writeable = False  # every object of this shape shares it
        parts.append(Part(identity, indices, array, top * ROW + left))
    return tuple(parts)


def _finest_partitions(cycle: Cycle) -> list[np.ndarray]:
    """Each way, as a group for every cell, of having the most groups that run alone as they do together."""
    # By custom, still things that touch are one object (the ship-tie); ships whose sparks brush are not.
    grouped = GroupedBoard(_room(cycle), cycle.stepper, touching_joins=not cycle.shift)
    grouped.follow(cycle.period)
    grouped.close_cycle(cycle.shift)
    groups = grouped.groups(most=2)
    if not len(grouped.contacts()):
        return [groups]
    names = np.union1d(groups, [0])
    contacts = np.searchsorted(names, np.unique(grouped.contacts(), axis=0))
    merges = _fewest_merges(contacts, len(names), cycle.stepper.tables[0])
    return [merge[np.searchsorted(names, groups)] for merge in merges] or [grouped.groups()]


def _room(cycle: Cycle) -> CellList:
    """The cycle's cells on a board large enough for one whole period."""
    rows, columns = [], []
    for phase in chain(cycle.phases(), [cycle.cells + cycle.shift]):
        phase_rows, phase_columns = unpack(phase)
        rows += [int(phase_rows[0]), int(phase_rows[-1])]
        columns += [int(phase_columns.min()), int(phase_columns.max())]
    top, left = min(rows) - 1, min(columns) - 1
    return CellList(cycle.cells - (top * ROW + left), max(rows) - top + 2, max(columns) - left + 2)


def _fewest_merges(contacts: np.ndarray, count: int, table: np.ndarray) -> list[np.ndarray]:
    """Search, breadth first, for renamings of the groups under which no contact's centre comes alive.

    A group that would give birth there needs a neighbour to crowd it, but any one of them may do.
    Gives none when there are too many ways to try.
    """
    level, tried = [np.arange(count)], 0
    while (tried := tried + len(level)) * (1 + len(contacts) // 100) <= _MOST_PARTITIONS:
        valid, next_level = [], {}
        for merge in level:
            squares = merge[contacts]
            lives = table[(squares[:, :, None] == squares[:, None, :]) @ _BITS] * (squares != 0)
            if not lives.any():
                valid.append(merge)
                continue
            contact, place = np.argwhere(lives)[0]
            needy = squares[contact, place]
            for helper in set(squares[contact].tolist()) - {0, needy}:
                merged = np.where(merge == max(needy, helper), min(needy, helper), merge)
                next_level[merged.tobytes()] = merged
        if valid:
            return valid
        level = list(next_level.values())
    return []
