"""One quest being played: drawing, watching the run, then the verdict."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial

from game.common.geometry import Cell
from game.common.language import tr
from game.play.jobs import Job
from game.play.puzzles.quest.judge import QuestVerdict, judge, objection
from game.play.puzzles.quest.level import BOARD, Quest
from game.play.puzzles.scores import Scores, Win, score_when_judged
from game.play.puzzles.shapes import CellSet
from game.play.puzzles.unfinished import LevelWork

_MAX_UNDO = 1000
# A run starts slowly enough to be followed, and gains this many generations a second, each second.
_FIRST_SPEED, _ACCELERATION = 2.5, 3.0


class QuestRound:
    """One quest in play. Any edit ends a run, and the drawing is then as it was."""

    def __init__(self, quest: Quest, scores: Scores, worker: Executor, clock: Callable[[], float]) -> None:
        self.quest, self._scores, self._worker, self._clock = quest, scores, worker, clock
        self.drawing: CellSet = frozenset()
        self.verdict: QuestVerdict | None = None
        self.generation = 0
        # Why the last edit or run was refused.
        self.refusal: str | None = None
        self.hint_shown = self.answer_shown = False
        self._past: deque[CellSet] = deque(maxlen=_MAX_UNDO)
        self._judging: Job[QuestVerdict] | None = None
        # When the run began, while it plays by itself.
        self._began: float | None = None
        self._steps_wanted = 0

    @property
    def started(self) -> bool:
        """Whether the drawing is being run, or has been."""
        return self._judging is not None

    @property
    def busy(self) -> bool:
        """Whether the picture is about to change of its own accord."""
        return self.started and (self.verdict is None or self._began is not None)

    @property
    def decided(self) -> bool:
        """Whether the run has been shown to its end."""
        return self.verdict is not None and self.generation == self.verdict.last

    @property
    def cells(self) -> CellSet:
        """The live cells on show."""
        return (
            self.verdict.evolution.cells(self.generation) if self.verdict else self.quest.given | self.drawing
        )

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to undo."""
        return bool(self._past)

    @property
    def work(self) -> LevelWork:
        """The row and column of each drawn cell, counted from 1."""
        moves = "; ".join(f"{row + 1} {column + 1}" for row, column in sorted(self.drawing))
        return LevelWork(moves, self.answer_shown)

    def resume(self, work: LevelWork) -> None:
        """Take up a drawing that was left."""
        with suppress(ValueError):
            cells = [(int(row) - 1, int(column) - 1) for row, column in work.words()]
            self.drawing = frozenset(filter(self.quest.zone.holds, cells)) - self.quest.given
            self.hint_shown = self.answer_shown = work.assisted

    def paint(self, cells: Iterable[Cell], alive: bool, same_stroke: bool = False) -> bool:
        """Set or clear those of the cells that may be changed, and say whether any did."""
        self.stop()
        cells = frozenset(cells)
        allowed = frozenset(filter(self.quest.zone.holds, cells)) - self.quest.given
        if not allowed and not same_stroke:
            if cells & self.quest.given:
                self.refusal = tr("The blue cells are given, and stay.")
            elif self.quest.zone != BOARD:
                self.refusal = tr("Draw inside the frame.")
        return self._change(self.drawing | allowed if alive else self.drawing - allowed, same_stroke)

    def clear(self) -> None:
        """Erase the whole drawing."""
        self.stop()
        self._change(frozenset(), False)

    def undo(self) -> None:
        """Undo the last stroke."""
        self.stop()
        self.drawing = self._past.pop() if self._past else self.drawing

    def hint(self) -> None:
        """Show the hint in words, and the next time an answer."""
        self.stop()
        self.hint_shown, self.answer_shown = True, self.hint_shown

    def run(self) -> None:
        """Run the drawing, or if it is running, go to the end."""
        if self.verdict:
            self.generation, self._began = self.verdict.last, None
        else:
            self._start(0)

    def step(self) -> None:
        """Go on by one generation, and stop there."""
        if self.verdict:
            self.generation, self._began = min(self.generation + 1, self.verdict.last), None
        else:
            self._start(1)

    def leave(self) -> None:
        """Stop. A win whose verdict is on its way still counts."""
        if self._judging and not self.verdict:
            score_when_judged(self._judging, self._worker, partial(self._score, self.answer_shown))
            self._judging = None
        self.stop()

    def stop(self) -> None:
        """Go back to drawing. A win counts if its verdict has come, even if its run was not watched."""
        self.update()
        if self._judging:
            self._judging.cancel()
        self._judging = self.verdict = self.refusal = self._began = None
        self.generation = 0

    def update(self) -> None:
        """Collect the verdict, and move the run on. A win is kept at once, so leaving cannot lose it."""
        if self._judging and self._judging.done and not self.verdict:
            self.verdict = self._judging.result()
            self.generation = min(self._steps_wanted, self.verdict.last)
            self._began = None if self._steps_wanted else self._clock()
            self._score(self.answer_shown, self.verdict)
        if self.verdict and self._began is not None:
            seconds = self._clock() - self._began
            self.generation = min(
                int(seconds * (_FIRST_SPEED + _ACCELERATION * seconds / 2)), self.verdict.last
            )
            if self.decided:
                self._began = None

    def _score(self, assisted: bool, verdict: QuestVerdict) -> None:
        if verdict.won:
            self._scores.keep_win(self.quest, Win(assisted))

    def _start(self, steps: int) -> None:
        self.refusal = objection(self.quest, self.drawing)
        if not self.refusal and not self.started:
            self._steps_wanted = steps
            self._judging = Job(self._worker, partial(judge, self.quest, self.drawing))

    def _change(self, drawing: CellSet, same_stroke: bool) -> bool:
        changed = drawing != self.drawing
        if changed and not same_stroke:
            self._past.append(self.drawing)
        self.drawing = drawing
        return changed
