"""The `identify` and `census` of `import game`, which take a Pattern, a World or a Plane as well as cells."""

from collections import Counter
from typing import Any

import numpy as np

from game.common.progress import Report, no_report
from game.formats.opening import open_universe
from game.life.arguments import as_wrap
from game.life.objects import census as counting
from game.life.objects import identify as identifying
from game.life.objects.islands import cropped_cells
from game.life.pattern import Pattern
from game.life.plane.edges import with_edges
from game.life.rules import LIFE, Rule, parse_rule
from game.life.universe import Edges, Universe


def identify(
    cells: Any,
    rule: Rule | str | None = None,
    *,
    max_generations: int = identifying.MAX_GENERATIONS,
    progress: Report | None = None,
) -> identifying.Identity:
    """What the cells are, or do, on an unbounded plane. `progress` gets fractions and may raise to cancel.

    A Pattern, a World or a Plane brings its own rule, and an array's is Life. Raises ValueError for a rule
    that it does not apply to, or a pattern that would take too much memory.
    """
    rule = _rule_of(cells, rule)
    if isinstance(cells, Pattern):
        cells = open_universe(cells) if cells.board or cells.plane else cells.cells
    if isinstance(cells, Universe):
        window = cropped_cells(cells, report=progress or no_report)
        cells = _unwrapped(window) if cells.wrap else window
    return identifying.identify(cells, rule, max_generations=max_generations, progress=progress)


def census(
    cells: Any, rule: Rule | str | None = None, wrap: bool | None = None, *, progress: Report | None = None
) -> Counter[str]:
    """Count the objects by apgcode, and the regions in turmoil as "unsettled".

    A Pattern, a World or a Plane brings its own rule and edges; an array has Life and dead edges. `progress`
    gets fractions and may raise to cancel. Raises ValueError for a rule that has no objects to count.
    """
    rule = _rule_of(cells, rule)
    if not isinstance(cells, Pattern | Universe):
        return counting.census(cells, rule, False if wrap is None else wrap, progress=progress)
    counting.require_objects(rule)
    world = open_universe(cells, rule=rule) if isinstance(cells, Pattern) else cells.with_rule(rule)
    if wrap is not None:
        world = with_edges(world, Edges.WRAP if as_wrap(wrap) else Edges.DEAD)
    return counting.census_of(world, progress=progress)


def _rule_of(cells: Any, rule: Rule | str | None) -> Rule:
    own = cells.rule if isinstance(cells, Pattern | Universe) else LIFE
    return own if rule is None else parse_rule(rule)


def _unwrapped(cells: np.ndarray) -> np.ndarray:
    """The cells of a torus, rolled so that its seams lie in the widest empty bands and cut no object."""
    for axis in 0, 1:
        if (used := np.flatnonzero(cells.any(axis=1 - axis))).size:
            gaps = np.diff(used, prepend=used[-1] - cells.shape[axis])
            cells = np.roll(cells, -used[gaps.argmax()], axis)
    return cells
