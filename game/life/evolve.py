"""Run a board for some generations, by the fastest kernel that suits its rule."""

from typing import Any, NamedTuple

import numpy as np

from game.life.arguments import as_cells, as_count, as_wrap
from game.life.rules import LIFE, Rule, parse_rule

__all__ = ["Outcome", "as_cells", "evolve", "evolve_with_stats", "warm_up"]


class Outcome(NamedTuple):
    """A board after a run, and how many cells were born on the way."""

    cells: np.ndarray
    ages: np.ndarray
    births: int


def _step(cells: np.ndarray, rule: Rule, wrap: bool) -> np.ndarray:
    from game.life.kernels.simple import step

    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2), np.uint8)
    padded[1:-1, 1:-1] = cells
    if wrap:
        padded[0], padded[-1] = padded[-2], padded[1]
        padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    out = np.empty_like(cells)
    step(padded, rule.table, rule.states, out)
    return out


def evolve(cells: Any, n: int, rule: Rule | str = LIFE, wrap: bool = False) -> np.ndarray:
    """A new array of the cells `n` generations on. Under a 1D rule it is the diagram that grows from row 0."""
    rule, n, wrap = parse_rule(rule), as_count(n, "the number of generations"), as_wrap(wrap)
    board = as_cells(cells, rule)
    if n == 0 or board.size == 0:
        return board.copy()
    if rule.dimensions == 1:
        return evolve_with_stats(board, np.zeros(board.shape, np.uint32), n, rule, wrap, 0).cells
    for _ in range(n):
        board = _step(board, rule, wrap)
    return board


def evolve_with_stats(
    cells: np.ndarray, ages: np.ndarray, n: int, rule: Rule, wrap: bool, generation: int
) -> Outcome:
    """Run checked arrays for one generation or more, keeping ages and counting births."""
    cells, ages, births = cells.copy(), ages.copy(), 0
    for now in range(generation, generation + n):
        rows, next_rows = rule.living_rows(now, len(cells)), rule.living_rows(now + 1, len(cells))
        new = _step(cells[rows], rule, wrap)
        was, stays = cells[rows] != 0, new != 0
        births += int(np.count_nonzero(stays & ~was))
        new_ages = (ages[rows] + 1) * (was & stays)
        if rule.dimensions == 1 and rows == next_rows:
            cells[:-1], ages[:-1] = cells[1:], ages[1:]
        cells[next_rows], ages[next_rows] = new, new_ages
    cells[next_rows.stop :] = ages[next_rows.stop :] = 0
    return Outcome(cells, ages, births)


def warm_up(rule: Rule | str = LIFE) -> None:
    """Load or compile the kernels that `World.advance` needs for this rule."""
    evolve(np.zeros((4, 4), np.uint8), 1, rule)
