"""A survey of the objects in one part of a board, at a cost that does not depend on the board's size."""

import math
from dataclasses import dataclass

import numpy as np

from game.common.geometry import Area, Cell
from game.common.language import tr
from game.common.progress import Report
from game.life.objects.census import BRIEF, QUICK, UNSETTLED, find_objects
from game.life.objects.kernels import KERNELS
from game.life.rules import LIFE
from game.life.universe import Universe
from game.play.spotting.phases import loop_of
from game.play.spotting.sighting import GUN, Sighting
from game.play.spotting.template_match import match_templates

MOST_CELLS = 640_000
MOST_ALIVE = 30_000
# Until the kernels are ready, a survey takes on only what plain Python does in about a second.
_BRIEF_ALIVE, _BRIEF_MARGIN = 800, 8
_MARGIN = 32  # taken in as well, so that an object at the rim is seen whole
_TRUSTED = 6  # what lies nearer than this to a cut may be a mere piece of something
_GUN_SPARKS = 2
_LONG_AGO = 1 << 60  # generations, by when every ship has left


@dataclass(eq=False)
class Survey:
    """The objects found in `area`. `constellations` are named groups of them, such as a traffic light.

    A `brief` one was made before the kernels were ready, and may have missed something.
    """

    area: Area
    generation: int
    objects: list[Sighting]
    constellations: list[Sighting]
    brief: bool

    def __post_init__(self) -> None:
        # Counted from the area's corner, so that floats will do however far out it is.
        top, left = self.area.corner
        boxes = [
            each.loop.box_at(self.generation - each.generation, each.top - top, each.left - left)
            for each in self.objects
        ]
        self._boxes = np.array(boxes).reshape(-1, 4)
        speeds = [(each.loop.dy / each.period, each.loop.dx / each.period) for each in self.objects]
        self._speeds = np.array(speeds).reshape(-1, 2)

    def near(self, cell: Cell, generation: int, reach: float) -> list[Sighting]:
        """The objects whose room is within `reach` of a cell: the nearest, and then the smallest, first."""
        corners, sizes = self._boxes[:, :2], self._boxes[:, 2:]
        middle = np.array([cell[0] - self.area.top, cell[1] - self.area.left], float) + 0.5
        elapsed = max(-_LONG_AGO, min(generation - self.generation, _LONG_AGO))
        offsets = middle - corners - self._speeds * elapsed
        gaps = np.maximum(*np.maximum(np.maximum(-offsets, offsets - sizes), 0).T)
        close = np.flatnonzero(gaps <= reach)
        return [self.objects[index] for index in close[np.lexsort((sizes[close].prod(axis=1), gaps[close]))]]


def survey(world: Universe, area: Area, cache: dict[object, object], report: Report) -> Survey:
    """The objects in an area, or in its middle if it holds more than MOST_CELLS or MOST_ALIVE."""
    brief = KERNELS.choose() is None
    most_alive, effort = (_BRIEF_ALIVE, BRIEF) if brief else (MOST_ALIVE, QUICK)
    whole = area = _middle(area, MOST_CELLS)
    while (alive := np.count_nonzero(world.window(*area, tiled=True))) > most_alive:
        area = _middle(area, int(0.9 * most_alive / alive * area.cell_count))
    crowded = brief and area != whole
    cut = area.grown(_BRIEF_MARGIN if crowded else _MARGIN)
    trusted = cut.grown(-_TRUSTED)
    if world.extent and not world.wrap:
        cut &= world.extent  # A dead edge is a real wall, so what lies against it is trusted.
    cells = world.window(*cut, tiled=True).copy()
    matches = (
        list(match_templates(cells, world.generation, *cut.corner)) if alive and world.rule == LIFE else []
    )
    guns = [each for each in matches if each.kind == GUN]
    # Without its gun, a stream of gliders is seen for what it is, even where it feeds an eater.
    for gun in guns:
        cells[Area(*map(int, gun.box_at(world.generation))).grown(_GUN_SPARKS).slices_in(cut)] = 0
    objects = [
        Sighting(
            each.name and tr(each.name),
            each.kind,
            each.apgcode,
            loop_of(each.cells, world.rule, each.period),
            world.generation,
            *place.corner,
        )
        for each in find_objects(cells, world.rule, effort=effort, cache=cache, progress=report)
        if each.kind != UNSETTLED
        and (place := Area(each.top, each.left, *each.cells.shape).moved(*cut.corner)) & trusted == place
    ]
    if guns:
        objects = [each for each in objects if each.is_in(world)]
    return Survey(
        area, world.generation, objects + guns, [each for each in matches if each.kind != GUN], brief
    )


def _middle(area: Area, cells: int) -> Area:
    """The middle part of an area, with at most that many cells, and as square as can be."""
    top, left, height, width = area
    if cells >= area.cell_count:
        return area
    rows = max(1, min(height, max(math.isqrt(cells), cells // width)))
    columns = max(1, min(width, cells // rows))
    return Area(top + (height - rows) // 2, left + (width - columns) // 2, rows, columns)
