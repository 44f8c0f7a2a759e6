"""A survey of the objects in one part of a board, at a cost that does not depend on the board's size."""

import math

import numpy as np

from game.common.language import tr
from game.common.progress import Report
from game.life.objects.census import BRIEF, QUICK, UNSETTLED, find_objects
from game.life.objects.kernels import KERNELS
from game.life.rules import LIFE
from game.life.world import World
from game.play.spotting.phases import loop_of, patch
from game.play.spotting.sighting import GUN, Sighting
from game.play.spotting.template_match import match_templates

Area = tuple[int, int, int, int]
"""Top, left, height and width, in cells."""

MOST_CELLS = 640_000
MOST_ALIVE = 30_000
# Until the kernels are ready, a survey takes on only what plain Python does in about a second.
_BRIEF_ALIVE, _BRIEF_MARGIN = 800, 8
_MARGIN = 32  # taken in as well, so that an object at the rim is seen whole
_TRUSTED = 6  # what lies nearer than this to a cut may be a mere piece of something
_GUN_SPARKS = 2


class Survey:
    """The objects found in `area`. `constellations` are named groups of them, such as a traffic light.

    A `brief` one was made before the kernels were ready, and may have missed something.
    """

    def __init__(
        self,
        area: Area,
        generation: int,
        objects: list[Sighting],
        constellations: list[Sighting],
        brief: bool = False,
    ) -> None:
        self.area, self.generation, self.objects, self.constellations = (
            area,
            generation,
            objects,
            constellations,
        )
        self.brief = brief
        self._boxes = np.array([each.box_at(generation) for each in objects]).reshape(-1, 4)
        speeds = [(each.loop.dy / each.period, each.loop.dx / each.period) for each in objects]
        self._speeds = np.array(speeds).reshape(-1, 2)

    def covers(self, cell: tuple[int, int]) -> bool:
        """Whether a cell is in its area."""
        top, left, height, width = self.area
        return top <= cell[0] < top + height and left <= cell[1] < left + width

    def near(self, cell: tuple[int, int], generation: int, reach: float) -> list[Sighting]:
        """The objects whose room is within `reach` of a cell: the nearest, and then the smallest, first."""
        corners, sizes = self._boxes[:, :2], self._boxes[:, 2:]
        offsets = np.array(cell) + 0.5 - corners - self._speeds * (generation - self.generation)
        gaps = np.maximum(*np.maximum(np.maximum(-offsets, offsets - sizes), 0).T)
        close = np.flatnonzero(gaps <= reach)
        return [self.objects[index] for index in close[np.lexsort((sizes[close].prod(axis=1), gaps[close]))]]


def survey(world: World, area: Area, cache: dict[object, object], report: Report) -> Survey:
    """The objects in an area, or in its middle if it holds more than MOST_CELLS or MOST_ALIVE."""
    brief = KERNELS.choose() is None
    most_alive, effort = (_BRIEF_ALIVE, BRIEF) if brief else (MOST_ALIVE, QUICK)
    area = _middle(area, MOST_CELLS / (area[2] * area[3]))
    whole = area
    while (alive := np.count_nonzero(patch(world.cells, area, world.wrap))) > most_alive:
        area = _middle(area, 0.9 * most_alive / alive)
    crowded = brief and area != whole
    top, left, height, width = cut = _with_margin(area, world, _BRIEF_MARGIN if crowded else _MARGIN)
    cells = patch(world.cells, cut, world.wrap).copy()
    matches = (
        list(match_templates(cells, world.generation, top, left)) if alive and world.rule == LIFE else []
    )
    guns = [each for each in matches if each.kind == GUN]
    # Without its gun, a stream of gliders is seen for what it is, even where it feeds an eater.
    for gun in guns:
        row, column, rows, columns = map(int, gun.box_at(world.generation))
        row, column = row - top - _GUN_SPARKS, column - left - _GUN_SPARKS
        cells[
            max(row, 0) : row + rows + 2 * _GUN_SPARKS, max(column, 0) : column + columns + 2 * _GUN_SPARKS
        ] = 0
    # A dead edge is a real wall, and not a cut.
    first_row, first_column = (0 if start == 0 and not world.wrap else _TRUSTED for start in (top, left))
    last_row = height - (0 if top + height == world.height and not world.wrap else _TRUSTED)
    last_column = width - (0 if left + width == world.width and not world.wrap else _TRUSTED)
    objects = [
        Sighting(
            each.name and tr(each.name),
            each.kind,
            each.apgcode,
            loop_of(each.cells, world.rule, each.period),
            world.generation,
            top + each.top,
            left + each.left,
        )
        for each in find_objects(cells, world.rule, effort=effort, cache=cache, progress=report)
        if each.kind != UNSETTLED
        and first_row <= each.top <= last_row - each.cells.shape[0]
        and first_column <= each.left <= last_column - each.cells.shape[1]
    ]
    if guns:
        objects = [each for each in objects if each.is_in(world)]
    return Survey(
        area, world.generation, objects + guns, [each for each in matches if each.kind != GUN], brief
    )


def _middle(area: Area, share: float) -> Area:
    """The middle part of an area, with at most that share of its cells, and as square as can be."""
    top, left, height, width = area
    if share >= 1:
        return area
    cells = share * height * width
    rows = max(1, min(height, max(math.isqrt(int(cells)), int(cells / width))))
    columns = max(1, min(width, int(cells / rows)))
    return top + (height - rows) // 2, left + (width - columns) // 2, rows, columns


def _with_margin(area: Area, world: World, margin: int) -> Area:
    top, left, height, width = area
    top, left, bottom, right = top - margin, left - margin, top + height + margin, left + width + margin
    if not world.wrap:
        top, left, bottom, right = (
            max(top, 0),
            max(left, 0),
            min(bottom, world.height),
            min(right, world.width),
        )
    return top, left, bottom - top, right - left
