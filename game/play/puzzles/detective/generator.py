"""Making Detective levels to order. The same order always gives the same level."""

import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from enum import Enum
from itertools import product

from game.common.errors import InputError
from game.common.geometry import Cell
from game.common.language import tr
from game.common.progress import Report, no_report
from game.play.puzzles.detective.clues import Clues, Known, lives
from game.play.puzzles.detective.level import SIDES, DetectiveLevel, rows_of

# Clues say most where about a third of the cells are alive.
_DENSITY = 0.36
_TRIES = 12
_DAILY_SIDE = 8


class Difficulty(Enum):
    """The share of a board's cells that is hidden, if that many can be."""

    EASY = 0.25
    MEDIUM = 0.5
    HARD = 0.75


def clues_from(before: Known) -> Clues:
    """The generation after a whole board."""
    board = Clues(before)
    return Clues({cell: lives(alive, board.around(cell, before)[0]) for cell, alive in before.items()})


def hide(before: Known, clues: Clues, order: Iterable[Cell], most: int) -> Known:
    """The cells that stay on show, after hiding each in turn that can still be worked out."""
    shown = dict(before)
    for cell in order:
        if len(before) - len(shown) < most:
            del shown[cell]
            # Once this cell is found again, the rest follow as they did without it.
            if not any(cell in step for step in clues.deductions(shown, [cell, *clues.neighbours[cell]])):
                shown[cell] = before[cell]
    return shown


def make_level(
    seed: int, side: int, difficulty: Difficulty = Difficulty.HARD, report: Report = no_report
) -> DetectiveLevel:
    """A square level with random cells."""
    if side not in SIDES:
        raise InputError(f"a Detective level is from {SIDES[0]} to {SIDES[-1]} cells wide, not {side}")
    # Only `random()` is promised to give the same numbers in every Python.
    chance = random.Random(f"{seed} {side}").random
    wanted, made = round(side * side * difficulty.value), list[tuple[Known, Clues]]()
    while len(made) < _TRIES and not (made and side * side - len(made[-1][0]) == wanted):
        report(len(made) / _TRIES)
        before = {(y, x): chance() < _DENSITY for y, x in product(range(side), repeat=2)}
        clues = clues_from(before)
        if any(clues.after.values()):
            made.append((hide(before, clues, sorted(before, key=lambda _cell: chance()), wanted), clues))
    shown, clues = min(made, key=lambda each: len(each[0]))
    name, brief = tr("Case {number}", number=seed), tr("Work out the hidden cells. No guess is needed.")
    return DetectiveLevel(
        f"case-{seed}", name, brief, rows_of(shown, clues.area), rows_of(clues.after, clues.area)
    )


def daily_level(day: date, report: Report = no_report) -> DetectiveLevel:
    """The level that everybody gets on that day: easy on Monday, and hard from Friday on."""
    difficulty = (Difficulty.EASY, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 3)[day.weekday()]
    level = make_level(int(day.strftime("%Y%m%d")), _DAILY_SIDE, difficulty, report)
    return replace(level, name=tr("The case of {date}", date=day.isoformat()))
