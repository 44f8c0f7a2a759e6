"""Split a board into its objects, and count them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from game.life.arguments import as_cells, as_count, as_wrap
from game.life.errors import InputError
from game.life.objects.cells import Area, by_label, live_cells, members, pack, picture, unpack
from game.life.objects.meter import Meter
from game.life.objects.plane import Plane, require_two_states
from game.life.objects.search import Claims, search
from game.life.objects.split import Cache, Part, split
from game.life.objects.turmoil import unsettled_regions
from game.life.progress import Report
from game.life.rules import LIFE, Rule, parse_rule

UNSETTLED = "unsettled"
MAX_PERIOD = 1024
# Efforts, in cell updates for each stage: for a count that is asked for, and for labels on a running board.
THOROUGH, QUICK = 40_000_000, 500_000


@dataclass(frozen=True, eq=False)
class FoundObject:
    """An object on a board, or a region of turmoil, whose apgcode and kind are "unsettled" and period 0."""

    apgcode: str
    name: str | None
    kind: str
    period: int
    dx: int
    dy: int
    top: int  # always on the board; across a wrapped edge, `cells` runs on past the bottom or right
    left: int
    cells: np.ndarray


def has_objects(rule: Rule | str) -> bool:
    """Whether boards of this rule can be split into objects: it is two-state, 2D and without B0."""
    rule = parse_rule(rule)
    return rule.dimensions == 2 and rule.states == 2 and not rule.table[0]


def require_objects(rule: Rule) -> None:
    """Raise ValueError, saying why, unless `has_objects(rule)`."""
    require_two_states(rule, "a census")
    if not has_objects(rule):
        raise InputError(f"a census needs a rule in which empty space stays empty, but {rule} has B0")


def census(
    cells: Any, rule: Rule | str = LIFE, wrap: bool = False, *, progress: Report | None = None
) -> Counter[str]:
    """Count a board's objects by apgcode, and its regions in turmoil as "unsettled".

    `progress` gets fractions and may raise to cancel. Raises ValueError unless `has_objects(rule)`.
    """
    _, objects, regions = _survey(cells, rule, wrap, MAX_PERIOD, THOROUGH, {}, progress)
    counts = Counter(str(part.identity.apgcode) for part, _ in objects)
    if regions.any():
        counts[UNSETTLED] = int(np.count_nonzero(np.bincount(regions)[1:]))
    return counts


def find_objects(
    cells: Any,
    rule: Rule | str = LIFE,
    wrap: bool = False,
    *,
    max_period: int = MAX_PERIOD,
    effort: int = THOROUGH,
    cache: Cache | None = None,
    progress: Report | None = None,
) -> list[FoundObject]:
    """What `census` counts, with places and cells; every live cell is in exactly one item.

    For repeated calls pass `effort=QUICK` and the same dictionary, at first empty, as `cache`; it limits its
    own size. The board is followed for `max_period` generations, or less when it is too busy for the effort.
    """
    limits = as_count(max_period, "max_period"), as_count(effort, "effort")
    area, objects, regions = _survey(cells, rule, wrap, *limits, {} if cache is None else cache, progress)
    found = [_found(area, part, origin) for part, origin in objects]
    return found + [_region(area, area.cells[indices]) for indices in members(regions)]


def _survey(
    cells: Any,
    rule: Rule | str,
    wrap: bool,
    max_period: int,
    effort: int,
    cache: Cache,
    progress: Report | None,
) -> tuple[Area, list[tuple[Part, int]], np.ndarray]:
    """The board, its objects with the first cell of each one's set, and every cell's region of turmoil."""
    rule = parse_rule(rule)
    require_objects(rule)
    board = as_cells(cells, rule)
    area = Area(live_cells(board), board.shape[0], board.shape[1], as_wrap(wrap))
    numbers = np.zeros(len(area.cells), np.int32)
    if not len(area.cells):
        return area, [], numbers
    plane = Plane(rule, Meter(progress, effort + 20 * len(area.cells)))
    claims = search(area, plane, max_period, effort)
    objects: list[tuple[Part, int]] = []
    first_cells = []
    for indices in _sets_by_shape(claims):
        for part in split(claims.unwrapped[indices[0]], plane, cache):
            own = indices[:, part.indices]
            numbers[own] = len(objects) + 1 + np.arange(len(own))[:, None]
            first_cells += own[:, 0].tolist()
            objects += [(part, origin) for origin in claims.unwrapped[indices[:, 0]].tolist()]
        plane.meter.spend(indices.size)
    regions = unsettled_regions(area, plane, numbers, claims.moving, max_period, effort)
    settled = (regions[first_cells] == 0).tolist()
    return area, [item for item, keep in zip(objects, settled, strict=True) if keep], regions


def _sets_by_shape(claims: Claims) -> list[np.ndarray]:
    """For each shape, the indices of its sets' cells, a set to a row. Ash has many sets but few shapes."""
    order, starts = by_label(claims.owners)
    if claims.height:
        order = order[np.lexsort((claims.unwrapped[order], claims.owners[order]))]
    places = claims.unwrapped[order]
    shapes, size = (places - np.repeat(places[starts[:-1]], np.diff(starts))).tobytes(), places.itemsize
    alike = defaultdict(list)
    for start, stop in pairwise(starts.tolist()):
        alike[shapes[start * size : stop * size]].append(start)
    return [order[np.add.outer(firsts, np.arange(len(shape) // size))] for shape, firsts in alike.items()]


def _found(area: Area, part: Part, origin: int) -> FoundObject:
    what = part.identity
    top, left = unpack(origin + part.corner)
    place = top % area.height, left % area.width
    return FoundObject(
        str(what.apgcode), what.name, what.kind, what.period or 0, what.dx, what.dy, *place, part.picture
    )


def _region(area: Area, cells: np.ndarray) -> FoundObject:
    if area.wrap:
        rows, columns = unpack(cells)
        cells = pack(_in_one_piece(rows, area.height), _in_one_piece(columns, area.width))
    array, top, left = picture(cells)
    return FoundObject(UNSETTLED, None, UNSETTLED, 0, 0, 0, top, left, array)


def _in_one_piece(lines: np.ndarray, size: int) -> np.ndarray:
    """Rows or columns of a wrapped board, renumbered to begin after their widest gap."""
    used = np.flatnonzero(np.bincount(lines))
    first = used[np.diff(used, prepend=used[-1] - size).argmax()]
    return lines + size * (lines < first)
