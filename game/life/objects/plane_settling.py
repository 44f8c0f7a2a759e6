"""The generation at which a pattern on the plane settles, although ships may be leaving it."""

from game.common.errors import InputError
from game.common.progress import Report
from game.life.objects.board_settling import Settling
from game.life.objects.census import QUICK, census_of
from game.life.objects.identify import identify
from game.life.objects.identity import DIES, EMPTY, NO_REPEAT
from game.life.objects.islands import cropped_cells
from game.life.rules import LIFE
from game.life.universe import Universe

MOST_ALIVE = 50_000
_GLIDER = "xq4_153"
_TIME_TO_GET_CLEAR = 64


def plane_settling(start: Universe, report: Report) -> Settling | None:
    """How a run from `start` ends, or None if that is beyond the limits of `identify`."""
    if not start.rule.has_objects or start.population > MOST_ALIVE:
        return None
    try:
        what = identify(cropped_cells(start, None, report), start.rule, progress=report)
        if what.kind == NO_REPEAT:
            return None
        generation = start.generation + what.generation
        if what.kind in (DIES, EMPTY):
            return Settling(generation, 1, True, (0, 0), 1)
        whole = what.becomes or what
        if whole.period:
            shift = whole.dx, whole.dy
            return Settling(generation, whole.period, False, shift, 0 if any(shift) else whole.period)
        counts = census_of(start.advance(what.generation + _TIME_TO_GET_CLEAR), QUICK, report)
    except InputError:  # It is too large, and the status line says nothing.
        return None
    gliders = start.rule == LIFE and counts[_GLIDER] == what.escaping
    return Settling(generation, 0, False, (0, 0), 0, what.escaping, gliders)
