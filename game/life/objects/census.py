"""The census, which splits a board into its objects and counts them."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.common.progress import Report
from game.life.arguments import as_cells, as_count, as_wrap
from game.life.objects.cell_list import (
    CellList,
    by_label,
    in_one_piece,
    live_cells,
    members,
    pack,
    picture,
    unpack,
)
from game.life.objects.dense import DenseCensus
from game.life.objects.effort import EffortMeter
from game.life.objects.identity import Identity
from game.life.objects.islands import islands
from game.life.objects.search import BYTES_A_CELL, search
from game.life.objects.search_kernel import Claims
from game.life.objects.sparse import SparseStepper, require_two_states
from game.life.objects.split import Cache, Part, split
from game.life.objects.unsettled import unsettled_regions
from game.life.rules import LIFE, Rule, parse_rule
from game.life.universe import Universe

UNSETTLED = "unsettled"
MAX_PERIOD = 1024
# Efforts, in cell updates for each stage: for a count that is asked for, and for labels on a running board.
THOROUGH, QUICK = 40_000_000, 500_000
BRIEF = 15_000  # in place of QUICK until the kernels are ready: about a second of plain Python
MOST_ON_A_PLANE = 20_000_000  # live cells
_ISLAND_MARGIN = 32
_SETS_A_CHUNK = 1 << 15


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


class _Copies(NamedTuple):
    """The objects of one shape that come from sets of one shape."""

    part: Part
    origins: np.ndarray  # the first cell of each one's set
    firsts: np.ndarray  # the index of each one's own first cell


def require_objects(rule: Rule) -> None:
    """Raise ValueError, saying why, unless `rule.has_census`."""
    if rule.has_census:
        return
    require_two_states(rule, tr("a census"))
    if not rule.keeps_space_empty:
        raise InputError(f"a census needs a rule in which empty space stays empty, but {rule} has B0")
    raise InputError(f"a census does not apply to MAP rules or rule tables, such as {rule}")


def census(
    cells: Any, rule: Rule | str = LIFE, wrap: bool = False, *, progress: Report | None = None
) -> Counter[str]:
    """Count a board's objects by apgcode, and its regions in turmoil as "unsettled".

    `progress` gets fractions and may raise to cancel. Raises ValueError unless `rule.has_census`, and for
    a board that would take too much memory.
    """
    return count_objects(cells, rule, wrap, THOROUGH, progress)


def census_of(world: Universe, effort: int = THOROUGH, progress: Report | None = None) -> Counter[str]:
    """The `census` of a board or a plane. A plane is counted island by island, however far apart they lie."""
    if world.extent:
        return count_objects(world.window(*world.extent), world.rule, world.wrap, effort, progress)
    require_objects(world.rule)
    if world.population > MOST_ON_A_PLANE:
        raise InputError(tr("a census of the plane takes at most {most:,} live cells", most=MOST_ON_A_PLANE))
    counts, done = Counter[str](), 0
    known: dict[tuple[int, bytes], Counter[str]] = {}

    def report(_share: float) -> None:
        if progress:
            progress(done / world.population)

    for cells in islands(world, _ISLAND_MARGIN, report):
        shape = cells.shape[1], (np.packbits(cells) if world.rule.two_state else cells).tobytes()
        if shape not in known:
            known[shape] = count_objects(cells, world.rule, False, effort, report)
        counts += known[shape]
        done += int(np.count_nonzero(cells))
    return counts


def count_objects(
    cells: Any, rule: Rule | str, wrap: bool, effort: int, progress: Report | None
) -> Counter[str]:
    """`census`, with that effort."""
    rule = parse_rule(rule)
    if rule.has_census and not rule.has_objects:
        return Counter(each.apgcode for each in _find_dense(cells, rule, wrap, effort, progress))
    _, objects, regions = _survey(cells, rule, wrap, MAX_PERIOD, effort, {}, progress)
    counts = Counter[str]()
    for part, origins in objects:
        counts[str(part.identity.apgcode)] += len(origins)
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
    rule = parse_rule(rule)
    if rule.has_census and not rule.has_objects:
        return _find_dense(cells, rule, wrap, effort, progress)
    listed, objects, regions = _survey(cells, rule, wrap, *limits, {} if cache is None else cache, progress)
    found = [_found(listed, part, origin) for part, origins in objects for origin in origins.tolist()]
    return found + [_region(listed, listed.cells[indices]) for indices in members(regions)]


def _find_dense(
    cells: Any, rule: Rule, wrap: bool, effort: int, progress: Report | None
) -> list[FoundObject]:
    board, found = as_cells(cells, rule), []
    finder = DenseCensus(rule, effort, EffortMeter(progress, effort))
    for identity, (drawn, top, left) in finder.find(board, as_wrap(wrap)):
        what, place = identity or Identity(UNSETTLED), (top % board.shape[0], left % board.shape[1])
        code = what.apgcode or UNSETTLED
        found.append(FoundObject(code, None, what.kind, what.period or 0, what.dx, what.dy, *place, drawn))
    return found


def _survey(
    cells: Any,
    rule: Rule | str,
    wrap: bool,
    max_period: int,
    effort: int,
    cache: Cache,
    progress: Report | None,
) -> tuple[CellList, list[tuple[Part, np.ndarray]], np.ndarray]:
    """The board, each shape of object with its sets' first cells, and every cell's region of turmoil."""
    rule = parse_rule(rule)
    require_objects(rule)
    board, wrap = as_cells(cells, rule), as_wrap(wrap)
    height, width, population = *board.shape, int(np.count_nonzero(board))
    refusal = tr(
        "a census of {population:,} live cells on a {width:,} × {height:,} board would take too much "
        "memory; let the board thin out, or count a smaller one"
    ).format(population=population, width=width, height=height)
    meter = EffortMeter(progress, effort + 20 * population, refusal)
    with meter.holding(BYTES_A_CELL * population):
        listed = CellList(live_cells(board), height, width, wrap)
        if not population:
            return listed, [], np.zeros(0, np.int32)
        stepper = SparseStepper(rule, meter)
        objects, numbers, moving = _split_claims(search(listed, stepper, max_period, effort), stepper, cache)
        regions = unsettled_regions(listed, stepper, numbers, moving, max_period, effort)
    settled = [(each.part, each.origins[regions[each.firsts] == 0]) for each in objects]
    return listed, [(part, origins) for part, origins in settled if len(origins)], regions


def _split_claims(
    claims: Claims, stepper: SparseStepper, cache: Cache
) -> tuple[list[_Copies], np.ndarray, np.ndarray]:
    """The objects in the claimed sets; and for each cell, its object's number or 0, and whether it moves."""
    numbers = np.zeros(len(claims.cells), np.int32)
    objects, count = [], 0
    for indices in _sets_by_shape(claims, stepper.meter):
        origins = claims.unwrapped[indices[:, 0]]
        for part in split(claims.unwrapped[indices[0]], stepper, cache):
            own = indices[:, part.indices]
            numbers[own] = count + 1 + np.arange(len(own))[:, None]
            count += len(own)
            objects.append(_Copies(part, origins, own[:, 0].copy()))
        stepper.meter.spend(indices.size)
    return objects, numbers, claims.moving


def _sets_by_shape(claims: Claims, meter: EffortMeter) -> Iterator[np.ndarray]:
    """For each shape, the indices of its sets' cells, a set to a row. Ash has many sets but few shapes."""
    order, starts = by_label(claims.owners)
    alike: dict[bytes, array[int]] = defaultdict(lambda: array("q"))
    for chunk in meter.chunks(len(starts) - 1, _SETS_A_CHUNK):
        base = int(starts[chunk.start])
        bounds = starts[chunk.start : chunk.stop + 1] - base
        indices = order[base : base + bounds[-1]]
        if claims.height:
            indices[:] = indices[np.lexsort((claims.unwrapped[indices], claims.owners[indices]))]
        places = claims.unwrapped[indices]
        shapes = (places - np.repeat(places[bounds[:-1]], np.diff(bounds))).tobytes()
        for start, stop in pairwise(bounds.tolist()):
            alike[shapes[start * places.itemsize : stop * places.itemsize]].append(base + start)
    for shape, firsts in alike.items():
        yield order[np.add.outer(firsts, np.arange(len(shape) // claims.unwrapped.itemsize))]


def _found(listed: CellList, part: Part, origin: int) -> FoundObject:
    what = part.identity
    top, left = unpack(origin + part.corner)
    place = top % listed.height, left % listed.width
    return FoundObject(
        str(what.apgcode), what.name, what.kind, what.period or 0, what.dx, what.dy, *place, part.picture
    )


def _region(listed: CellList, cells: np.ndarray) -> FoundObject:
    if listed.wrap:
        rows, columns = unpack(cells)
        cells = pack(in_one_piece(rows, listed.height), in_one_piece(columns, listed.width))
    drawn, top, left = picture(cells)
    return FoundObject(UNSETTLED, None, UNSETTLED, 0, 0, 0, top, left, drawn)
