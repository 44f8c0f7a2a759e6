"""The rules of the game, written plainly and slowly, for the engine to be held to."""

from dataclasses import dataclass

import numpy as np

from game.life.rules import parse_rule


@dataclass
class Result:
    cells: np.ndarray
    ages: np.ndarray
    births: int = 0
    deaths: int = 0


def step(cells, rule, wrap):
    """One generation of a 2D rule."""
    height, width = cells.shape
    alive = np.pad((cells == 1).astype(int), 1, mode="wrap" if wrap else "constant")
    square = [alive[row : row + height, column : column + width] for row in range(3) for column in range(3)]
    if rule.totalistic:
        neighbours = sum(square[3 * down + across + 4] for down, across in rule.neighbourhood)
        lives = np.where(
            cells == 1, np.isin(neighbours, [*rule.survival]), np.isin(neighbours, [*rule.birth])
        )
    else:
        lives = rule.table[sum(plane << bit for bit, plane in enumerate(square))] == 1
    decayed = np.where(cells == 0, 0, (cells.astype(int) + 1) % rule.states)
    return np.where(lives & (cells <= 1), 1, decayed).astype(np.uint8)


def step_row(row, rule, wrap):
    """One generation of a 1D rule."""
    padded = np.pad(row.astype(int), 1, mode="wrap" if wrap else "constant")
    return (rule.number >> (4 * padded[:-2] + 2 * padded[1:-1] + padded[2:]) & 1).astype(np.uint8)


def run(cells, generations, rule="B3/S23", wrap=False):
    """Cells, ages, births and deaths after some generations from a newly drawn board."""
    rule = parse_rule(rule)
    start = np.array(cells, np.uint8)
    now = Result(
        start if rule.dimensions == 2 else start[0], np.zeros(start.shape, int)[(0,) * (2 - rule.dimensions)]
    )
    rows = [now]
    for _ in range(generations):
        new = (step if rule.dimensions == 2 else step_row)(now.cells, rule, wrap)
        before, after = now.cells != 0, new != 0
        births, deaths = int((after & ~before).sum()), int((before & ~after).sum())
        now = Result(new, np.where(before & after, now.ages + 1, 0), now.births + births, now.deaths + deaths)
        if rule.dimensions == 1:
            rows = [*rows, now][-len(start) :]
    if rule.dimensions == 2:
        return now
    blank = ((0, len(start) - len(rows)), (0, 0))
    diagram, ages = np.pad([row.cells for row in rows], blank), np.pad([row.ages for row in rows], blank)
    return Result(diagram if generations else start, ages, now.births, now.deaths)
