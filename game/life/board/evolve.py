"""Running a bare array of cells, without ages or totals."""

from typing import Any

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.life.arguments import as_cells, as_count, as_wrap
from game.life.board.repeats import RepeatFinder
from game.life.rules import LIFE, Rule, parse_rule
from game.life.steppers.stepper import Stepper
from game.life.steppers.surface_steppers import EndlessStepper, JoinedStepper
from game.life.surface import Surface, Topology


def evolve(cells: Any, n: int, rule: Rule | str = LIFE, wrap: Topology = False) -> np.ndarray:
    """A new array of the cells `n` generations on. A 1D rule grows a diagram from row 0."""
    rule, n = parse_rule(rule), as_count(n, "the number of generations")
    cells = as_cells(cells, rule)
    wrap, surface = checked_edges(wrap, rule, cells.shape)
    if not (n and cells.size):
        return cells.copy()
    stepper = stepper_on(surface, rule)
    if rule.rows_are_time:
        if n > len(cells):  # The rows that scroll off need no diagram.
            cells = np.repeat(_skipping(cells[:1], n - len(cells), rule, stepper, wrap), len(cells), axis=0)
        return stepper.evolve(cells, min(n, len(cells)), wrap)
    return _skipping(cells, n, rule, stepper, wrap)


def checked_edges(wrap: Topology, rule: Rule, shape: tuple[int, ...]) -> tuple[bool, Surface | None]:
    """Whether a board is a plain torus, and any other surface. InputError if it cannot have these edges."""
    if not isinstance(wrap, Surface):
        return as_wrap(wrap), None
    if rule.rows_are_time:
        raise InputError(tr("{rule} is a 1D rule, whose edges are either dead or wrapping", rule=rule))
    if wrap.endless and not rule.keeps_space_empty:
        raise InputError(tr("{rule} brings empty space to life, so its board cannot be endless", rule=rule))
    return False, wrap.fitted(shape)


def stepper_on(surface: Surface | None, rule: Rule) -> Stepper:
    """The stepper that runs a rule on a surface, or with None between dead or wrapping edges."""
    if surface is None:
        return rule.stepper
    return (EndlessStepper if surface.endless else JoinedStepper)(rule.stepper, surface, rule.reach)


def _skipping(cells: np.ndarray, n: int, rule: Rule, stepper: Stepper, wrap: bool) -> np.ndarray:
    """Run for one generation or more, leaving out whole periods once the board repeats."""
    finder, generation = RepeatFinder(), 0
    while n:
        count = finder.stretch(generation, n)
        cells, generation, n = stepper.evolve(cells, count, wrap), generation + count, n - count
        finder.see(cells, rule, generation, 0, n)
        if repeat := finder.repeat_at(generation):
            n %= repeat.period
    return cells
