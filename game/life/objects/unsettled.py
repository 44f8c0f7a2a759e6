"""The regions in turmoil, which take in any objects that are really pieces of something unsettled."""

import numpy as np

from game.life.objects.cell_list import CellList, any_alike
from game.life.objects.grouping import GroupedBoard
from game.life.objects.sparse import SparseStepper

_GRACE = 16  # an object that turmoil reaches within this many generations is part of it
_REGION_REACH = 5
_MACHINE_EFFORT = 4_000_000  # for seeing a gun come back whole
_CROWD = 10_000  # so many cells, all in turmoil, are not followed just to outline their regions better


def unsettled_regions(
    board: CellList,
    stepper: SparseStepper,
    objects: np.ndarray,
    moving: np.ndarray,
    max_period: int,
    effort: int,
) -> np.ndarray:
    """Each cell's region of turmoil, or 0. `objects` numbers each cell's object, with 0 for none."""
    regions = np.zeros(len(objects), np.int32)
    if not objects.all() or moving.any():
        causes = _causes(board, stepper, objects, moving, max_period, effort)
        unsettled = causes.max(axis=0) > 0
        if unsettled.any():
            grouped = GroupedBoard(board.only(unsettled), stepper)
            for labels in causes:
                grouped.join_alike(labels[unsettled])
            grouped.link(_REGION_REACH)
            regions[unsettled] = grouped.groups()
    return regions


def _causes(
    board: CellList,
    stepper: SparseStepper,
    objects: np.ndarray,
    moving: np.ndarray,
    max_period: int,
    effort: int,
) -> np.ndarray:
    """Run the real board, walls and all. Returns two labels for each cell: its turmoil and its machine."""
    grouped = GroupedBoard(board, stepper)
    grouped.join_alike(objects)
    restless = moving | (objects == 0)
    turmoil, machines = causes = np.zeros((2, len(objects)), np.int32)
    for generation in (_GRACE // 4, _GRACE // 2, _GRACE):
        grouped.watch(generation, restless, machines)
        groups = grouped.groups()
        turmoil[:] = groups * any_alike(groups, objects == 0)
        if generation < _GRACE and turmoil.all() and len(objects) > _CROWD:
            return causes
    restless &= machines == 0
    if restless.any() and not grouped.quiet:
        grouped.watch(max_period, restless, machines, min(effort, _MACHINE_EFFORT))
    # A gun is no object, yet all of it comes back, blocks included. So does its stream, which is still ships.
    machines[moving] = 0
    return causes
