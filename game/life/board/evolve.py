"""Running a bare array of cells, without ages or totals."""

from typing import Any

import numpy as np

from game.life.arguments import as_cells, as_count, as_wrap
from game.life.rules import LIFE, Rule, parse_rule


def evolve(cells: Any, n: int, rule: Rule | str = LIFE, wrap: bool = False) -> np.ndarray:
    """A new array of the cells `n` generations on. A 1D rule grows a diagram from row 0."""
    rule, n, wrap = parse_rule(rule), as_count(n, "the number of generations"), as_wrap(wrap)
    cells = as_cells(cells, rule)
    return rule.stepper.evolve(cells, n, wrap) if n and cells.size else cells.copy()
