"""Hints for Detective: which clue to use next, and why it decides a cell."""

from dataclasses import dataclass

import numpy as np

from game.common.geometry import Cell
from game.common.language import joined, tr
from game.life.explain import explain
from game.life.world import World
from game.play.puzzles.detective.clues import Clues, Known


@dataclass(frozen=True)
class Deduction:
    """A clue, and a hidden cell that it decides."""

    clue: Cell
    cell: Cell
    alive: bool


def easiest_deduction(clues: Clues, known: Known) -> Deduction | None:
    """The step whose clue has the fewest hidden cells around it, if any clue decides a cell."""
    steps = [
        Deduction(clue, *next(iter(settled.items())))
        for clue in clues.after
        if (settled := clues.settled_by(clue, known))
    ]
    # A cell that is alive next is the easier clue to read.
    return min(
        steps,
        key=lambda step: (len(clues.around(step.clue, known)[1]), not clues.after[step.clue]),
        default=None,
    )


def best_case(clues: Clues, clue: Cell, known: Known) -> str:
    """What Why? says of a clue's cell, with its hidden cells chosen to come nearest to giving life."""
    alive, hidden = clues.around(clue, known)
    count = min(max(3, alive), alive + len(hidden))
    square = np.insert(np.arange(8) < count, 4, known.get(clue, True)).reshape(3, 3)
    # Well inside a board, so that the sentence has no note about edges.
    return explain(World(np.pad(square, 1)), 2, 2).text


def contradiction(clues: Clues, clue: Cell, known: Known) -> str:
    """Why a clue can no longer come true."""
    why = best_case(clues, clue, known)
    if not clues.after[clue]:
        return tr("The outlined cell is dead next, but the rule would say “{why}”.", why=why)
    if clue in known and not clues.around(clue, known)[1]:
        return tr("The outlined cell is alive next, but the rule would say “{why}”.", why=why)
    return tr("The outlined cell is alive next, but at best the rule would say “{why}”.", why=why)


def reasoning(clues: Clues, step: Deduction, known: Known) -> str:
    """Why a cell is as a deduction says: the opposite would break the clue."""
    supposed = {**known, step.cell: not step.alive}
    suppose = (
        tr("Suppose the ringed cell were dead.") if step.alive else tr("Suppose the ringed cell were alive.")
    )
    so = tr("So the ringed cell is alive.") if step.alive else tr("So the ringed cell is dead.")
    return joined(" ", (suppose, contradiction(clues, step.clue, supposed), so))
