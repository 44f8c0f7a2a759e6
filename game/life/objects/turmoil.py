"""Decide which of the objects found are really pieces of something unsettled, and outline those regions."""

import numpy as np

from game.life.objects.cells import Area
from game.life.objects.lineage import Lineage
from game.life.objects.plane import Plane

_GRACE = 16  # an object that turmoil reaches within this many generations is part of it
_REGION_REACH = 4


def unsettled_regions(
    area: Area, plane: Plane, objects: np.ndarray, moving: np.ndarray, max_period: int, effort: int
) -> np.ndarray:
    """Each cell's region of turmoil, or 0. `objects` numbers each cell's object, with 0 for none."""
    regions = np.zeros(len(objects), np.int32)
    loose = objects == 0
    if loose.any() or moving.any():
        causes = _causes(area, plane, objects, loose | moving, max_period, effort)
        unsettled = causes.any(axis=0)
        if unsettled.any():
            lineage = Lineage(area.only(unsettled), plane)
            for labels in causes:
                lineage.join_alike(labels[unsettled])
            lineage.link(_REGION_REACH)
            regions[unsettled] = lineage.groups()
    return regions


def _causes(
    area: Area, plane: Plane, objects: np.ndarray, restless: np.ndarray, max_period: int, effort: int
) -> np.ndarray:
    """Run the real board, walls and all. Returns two labels for each cell: its turmoil and its machine."""
    lineage = Lineage(area, plane)
    lineage.join_alike(objects)
    turmoil, machines = causes = np.zeros((2, len(objects)), np.int32)
    lineage.watch(_GRACE, restless, machines)
    groups = lineage.groups()
    turmoil[:] = groups * (np.bincount(groups, objects == 0) > 0)[groups]
    if not lineage.quiet:
        lineage.watch(max_period, restless, machines, effort)
    # A gun is not an object, yet all of it comes back, blocks included. So does a lone ship on a torus.
    several = np.bincount(machines, objects != objects[machines - 1]) > 0
    machines *= several[machines]
    return causes
