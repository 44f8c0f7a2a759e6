"""One Detective level being played: the marks, their history, and the hint on show."""

from contextlib import suppress
from dataclasses import dataclass

from game.common.geometry import Cell
from game.common.language import tr
from game.play.puzzles.detective.clues import Known
from game.play.puzzles.detective.hints import Deduction, easiest_deduction, reasoning
from game.play.puzzles.detective.level import DetectiveLevel
from game.play.puzzles.scores import Scores, Win
from game.play.puzzles.unfinished import LevelWork

_MARKS = ("dead", "alive")


@dataclass(frozen=True)
class DetectiveHint:
    """A hint as it is shown: its words, the clue that it outlines and the cell that it rings."""

    words: str
    clue: Cell | None = None
    cell: Cell | None = None


class DetectiveRound:
    """One level being solved. Its win is kept as soon as the last cell is marked right."""

    def __init__(self, level: DetectiveLevel, scores: Scores) -> None:
        self.level, self._scores = level, scores
        self.hint: DetectiveHint | None = None
        self._history: list[Known] = [{}]
        self._step: Deduction | None = None
        self._assisted = False
        self._review()

    @property
    def marks(self) -> Known:
        """The player's marks, oldest first."""
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back."""
        return len(self._history) > 1

    @property
    def work(self) -> LevelWork:
        """Each mark with its row and column, counted from 1. A solved level leaves none."""
        marks = (f"{row + 1} {column + 1} {_MARKS[alive]}" for (row, column), alive in self.marks.items())
        return LevelWork() if self.solved else LevelWork("; ".join(marks), self._assisted)

    def resume(self, work: LevelWork) -> None:
        """Take up the marks that were left."""
        with suppress(ValueError):
            marks = {
                (int(row) - 1, int(column) - 1): bool(_MARKS.index(mark))
                for row, column, mark in work.words()
            }
            if marks.keys() <= self.level.clues.after.keys() - self.level.given.keys():
                self._history, self._assisted = [marks], work.assisted
                self._review()

    def leave(self) -> None:
        """Do nothing, since nothing runs in the background."""

    def mark(self, cell: Cell, alive: bool | None) -> None:
        """Mark a hidden cell. Giving it the mark that it has, or None, hides it again."""
        if cell not in self.level.given and not self.solved:
            marks = {each: state for each, state in self.marks.items() if each != cell}
            self._change(marks if alive in (None, self.marks.get(cell)) else marks | {cell: bool(alive)})

    def restart(self) -> None:
        """Remove every mark, as one change that can be undone. After a win, this is a new go."""
        if self.solved:
            self._history, self._assisted = [{}], False
            self._review()
        else:
            self._change({})

    def undo(self) -> None:
        """Take back the latest change."""
        if self.can_undo:
            self._history.pop()
            self._review()

    def ask_for_hint(self) -> None:
        """Point at a clue; asked again, explain it; and a third time, make the mark."""
        clues, step = self.level.clues, self._step
        wrong = [cell for cell, alive in self.marks.items() if self.level.answer.get(cell, alive) != alive]
        if wrong:
            self._assisted = True
            self.hint = DetectiveHint(
                tr("The mark on the ringed cell is wrong. Take it back."), cell=wrong[0]
            )
        elif step is None:
            self._step = step = easiest_deduction(clues, self.known)
            if step:
                words = tr("Look at the outlined cell and its neighbours. Press Hint again for the reason.")
                self.hint = DetectiveHint(words, step.clue)
            else:
                self.hint = DetectiveHint(tr("No single clue decides another cell of this level."))
        elif self.hint and self.hint.cell is None:
            self._assisted = True
            self.hint = DetectiveHint(reasoning(clues, step, self.known), step.clue, step.cell)
        else:
            self.mark(step.cell, step.alive)

    def _change(self, marks: Known) -> None:
        if marks != self.marks:
            self._history.append(marks)
            self._review()

    def _review(self) -> None:
        clues = self.level.clues
        self.known: Known = {**self.level.given, **self.marks}
        self.broken = clues.broken(self.known)
        self.hidden = clues.area.cell_count - len(self.known)
        self.solved = not self.hidden and not self.broken
        self.hint = self._step = None
        if self.solved and self.marks:
            self._scores.keep_win(self.level, Win(self._assisted))
