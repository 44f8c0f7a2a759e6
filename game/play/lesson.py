"""The lesson: six small experiments, each a cell to add and a board to run."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.common.geometry import Cell
from game.common.language import tr
from game.life.universe import Universe
from game.life.world import World
from game.play.jobs import InlineExecutor
from game.play.session import Session
from game.play.session.moves import Load, Paint

WIDTH, HEIGHT = 21, 11
CYCLE_SECONDS = 0.4


@dataclass(frozen=True)
class Experiment:
    """One page of the lesson.

    In `picture`, `o` is a live cell and `+` the one to add. `watch` is the cell to explain, if any.
    """

    title: str
    picture: str
    task: str
    forecast: str
    conclusion: str
    watch: Cell | None = None

    def cells(self, mark: str) -> list[Cell]:
        """Where the cells with that mark are, once the picture is in the middle of the board."""
        lines = enumerate(self.picture.split())
        return [
            _placed((row, column)) for row, line in lines for column, sign in enumerate(line) if sign == mark
        ]

    def board(self) -> World:
        """The board on which it begins."""
        cells = np.zeros((HEIGHT, WIDTH), np.uint8)
        cells[tuple(np.transpose(self.cells("o")))] = 1
        return World(cells, wrap=True)

    @property
    def texts(self) -> tuple[str, str, str]:
        """What the learner is told at each step."""
        return self.task, self.forecast, self.conclusion


def _placed(cell: Cell) -> Cell:
    return cell[0] + HEIGHT // 2 - 1, cell[1] + WIDTH // 2 - 1


EXPERIMENTS = (
    Experiment(
        tr("Loneliness"),
        "... o+. ...",
        tr(
            "Every cell is alive or dead, and has eight neighbours. "
            "Click the marked cell to bring it to life."
        ),
        tr("Each of the two has just one live neighbour. Press Step to run one generation."),
        tr("Both died. A cell with fewer than 2 live neighbours dies of loneliness."),
        (1, 1),
    ),
    Experiment(
        tr("Overcrowding"),
        ".o. o+o .o.",
        tr("Too much company is no better. Click the marked cell, in the middle of the crowd."),
        tr("It has 4 live neighbours, while the others have 3. Press Step."),
        tr(
            "It died: more than 3 neighbours is overcrowding, and 2 or 3 is just right. "
            "But four cells are new…"
        ),
        (1, 1),
    ),
    Experiment(
        tr("Birth"),
        "o.o ... .+.",
        tr("Where do new cells come from? Click the marked cell, so that three surround the middle one."),
        tr("The middle cell is dead, and has exactly 3 live neighbours. Press Step."),
        tr(
            "A dead cell with exactly 3 live neighbours is born. Its parents were lonely. That is every rule."
        ),
        (1, 1),
    ),
    Experiment(
        tr("A still life"),
        "oo. o+. ...",
        tr("Some shapes last for ever. Click the marked cell to finish the square."),
        tr("Each of the four has 3 neighbours, and no dead cell has. Press Start."),
        tr("Generations pass and nothing changes. This is the block, the commonest still life."),
    ),
    Experiment(
        tr("A blinker"),
        "... oo+ ...",
        tr("Others go round in circles. Click the marked cell to make a row of three."),
        tr("The red ends will die, and the dotted cells will be born. Press Start."),
        tr("It is back every 2 generations. This is the blinker, the smallest oscillator."),
    ),
    Experiment(
        tr("A glider"),
        ".+. ..o ooo",
        tr("And some travel. Click the marked cell to finish this one."),
        tr("No rule says anything about moving. Press Start."),
        tr(
            "Every 4 generations the glider rebuilds itself, one cell further on. Back on your own board, "
            "the Why? tool explains any cell, and the field guide has more to find."
        ),
    ),
)


class LessonStep(IntEnum):
    """A step that says how far an experiment has got."""

    TASK, FORECAST, CONCLUSION = range(3)


class Lesson:
    """A learner's way through the experiments, on a board that changes by moves.

    An experiment with a cell to watch takes one step; any other runs on until the next begins.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        # The board is so small that it needs no worker.
        self.session = Session(EXPERIMENTS[0].board(), InlineExecutor(), clock)
        self.session.cycle_seconds = CYCLE_SECONDS
        self.number, self.step = 0, LessonStep.TASK

    def begin(self, number: int) -> None:
        """Set out an experiment afresh."""
        self.number, self.step = number, LessonStep.TASK
        self.session.stop()
        self.session.apply(Load(self.experiment.board()))

    @property
    def world(self) -> Universe:
        """The board."""
        return self.session.world

    @property
    def experiment(self) -> Experiment:
        """The experiment that is on."""
        return EXPERIMENTS[self.number]

    @property
    def words(self) -> str:
        """What the learner is told now."""
        return self.experiment.texts[self.step]

    @property
    def marked(self) -> Cell | None:
        """The cell to click."""
        return self.experiment.cells("+")[0] if self.step is LessonStep.TASK else None

    @property
    def watched(self) -> Cell | None:
        """The cell whose fate is being foretold."""
        watch = self.experiment.watch
        return _placed(watch) if watch and self.step is LessonStep.FORECAST else None

    @property
    def finished(self) -> bool:
        """Whether the last experiment has been run."""
        return self.step is LessonStep.CONCLUSION and self.number == len(EXPERIMENTS) - 1

    def go_on(self) -> None:
        """Add the marked cell, run the board, or begin the next experiment, whichever is due."""
        if self.marked:
            self.session.apply(Paint(*self.marked, 1))
            self.step = LessonStep.FORECAST
        elif self.step is LessonStep.FORECAST:
            self.step = LessonStep.CONCLUSION
            self.session.step()
            if not self.experiment.watch:
                self.session.start()
        elif not self.finished:
            self.begin(self.number + 1)
