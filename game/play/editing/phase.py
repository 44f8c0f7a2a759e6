"""A pattern by itself on the plane: its next phase, its last one, and the lines along which it fires."""

from dataclasses import dataclass, replace

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area, Cell
from game.common.language import tr
from game.common.progress import Report, no_report
from game.life.plane.plane import Plane
from game.life.rules import Rule
from game.play.editing.flood import flooded, with_neighbours
from game.play.held_pattern import HeldPattern, heading_of

_LONGEST_PERIOD = 256
LARGEST_GUN = 256 * 256  # cells of area
_GENERATIONS_TO_LEAVE = 90
_MOST_SHIPS = 48
_LANE_WIDTH = 4


@dataclass(frozen=True)
class LineOfFire:
    """The path of a gun's ships: a row and column on it, from the gun's corner, and the way as (dx, dy)."""

    start: tuple[float, float]
    heading: tuple[int, int]


def phased(shape: HeldPattern, rule: Rule, step: int, report: Report = no_report) -> tuple[HeldPattern, Cell]:
    """A pattern one generation on, or with -1 back, cropped, and its corner as seen from the old one."""
    if rule.rows_are_time:
        raise InputError(tr("Under {rule} a pattern cannot run by itself.", rule=rule.name))
    now = _alone(shape.cells, rule)
    if not now.population:
        raise InputError(tr("There are no live cells in it."))
    origin: np.ndarray | None
    if step > 0:
        then, (dy, dx) = now.advance(1, report), (0, 0)
        origin, phase = (shape.cells, 1) if shape.origin is None else (shape.origin, shape.phase + 1)
    else:
        then, (dy, dx), origin, phase = _earlier(shape, now, report)
    if (area := then.bounds) is None:
        raise InputError(tr("It would have no cells left."))
    cells = then.window(*area)
    return replace(shape, cells=cells, origin=origin, phase=phase), (area.top + dy, area.left + dx)


def lines_of_fire(cells: np.ndarray, rule: Rule, report: Report = no_report) -> list[LineOfFire]:
    """A line for each stream of ships that a small gun sends out. Anything else has none."""
    if not (0 < cells.size <= LARGEST_GUN and rule.has_objects and rule.keeps_space_empty and cells.any()):
        return []
    gun = _alone(cells, rule)
    period, before = _period(gun, report) or (0, gun)
    if not period or before.advance().population == gun.population:
        return []
    later = gun.advance(period * (1 + _GENERATIONS_TO_LEAVE // period), report)
    area = _bounds(later) | _bounds(gun)
    fired = (later.window(*area) != 0) & (gun.window(*area) == 0)
    halos, lines = with_neighbours(fired), list[LineOfFire]()
    for _ in range(_MOST_SHIPS):
        if not fired.any():
            break
        report(1.0)
        ship = flooded(halos, tuple(np.argwhere(fired)[0])) & fired
        fired &= ~ship
        places = np.argwhere(ship)
        box = Area.around((row, column) for row, column in places.tolist())
        dx, dy = heading_of(ship[box.slices].astype(np.uint8), rule)
        if dx or dy:
            # Back along its path, to where that passes the middle of the gun.
            way, middle = np.array([dy, dx]) / np.hypot(dx, dy), np.array(cells.shape) / 2
            place = places.mean(axis=0) + 0.5 + area.corner
            start = place - way * ((place - middle) @ way)
            if all(
                each.heading != (dx, dy) or np.hypot(*(start - each.start)) > _LANE_WIDTH for each in lines
            ):
                lines.append(LineOfFire((float(start[0]), float(start[1])), (dx, dy)))
    return lines


def _alone(cells: np.ndarray, rule: Rule, corner: Cell = (0, 0)) -> Plane:
    return Plane(np.where(cells >= rule.states, 1, cells), rule, top=corner[0], left=corner[1])


def _bounds(plane: Plane) -> Area:
    return plane.bounds or Area(0, 0, 0, 0)


def _offset(plane: Plane, target: Plane) -> Cell | None:
    """How far to move one pattern to make it the other, if that can be done."""
    area, wanted = _bounds(plane), _bounds(target)
    if plane.population != target.population or area.shape != wanted.shape:
        return None
    same = np.array_equal(plane.window(*area), target.window(*wanted))
    return (wanted.top - area.top, wanted.left - area.left) if same else None


def _period(start: Plane, report: Report) -> tuple[int, Plane] | None:
    """When a pattern is back, moved or else with other cells clear of it, and the generation before that."""
    area, before = _bounds(start).grown(1), start
    cells = start.window(*area)
    near = with_neighbours(cells != 0)
    for period in range(1, _LONGEST_PERIOD + 1):
        report(period / _LONGEST_PERIOD)
        now = before.step()
        if not now.population:
            break
        if _offset(now, start) is not None or np.array_equal(now.window(*area) * near, cells):
            return period, before
        before = now
    return None


def _earlier(shape: HeldPattern, now: Plane, report: Report) -> tuple[Plane, Cell, np.ndarray | None, int]:
    """The phase before `now` and how far to move it, with the origin and phase that it then has."""
    if shape.origin is not None:
        then = _alone(shape.origin, now.rule).advance(shape.phase - 1, report)
        if (offset := _offset(then.advance(), now)) is not None:
            return then, offset, shape.origin if shape.phase > 1 else None, shape.phase - 1
    if (found := _period(now, report)) is None:
        cause = tr("It does not repeat within {count} generations, so its earlier phase is not known.")
        raise InputError(cause.format(count=_LONGEST_PERIOD))
    then = found[1]
    again = then.advance()
    if (offset := _offset(again, now)) is not None:
        return then, offset, None, 0
    # A gun has fired in that period. Its shot is left out, if the gun does not need it.
    area = _bounds(again) | _bounds(then)
    shot = with_neighbours((again.window(*area) != 0) & (now.window(*area) == 0))
    bare = _alone(then.window(*area) * ~shot, now.rule, area.corner)
    return bare if _offset(bare.advance(), now) == (0, 0) else then, (0, 0), None, 0
