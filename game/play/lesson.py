"""The lesson: six small experiments, each a cell to add and a board to run."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from game.life.world import World

WIDTH, HEIGHT = 21, 11
CYCLE_SECONDS = 0.4

Cell = tuple[int, int]


@dataclass(frozen=True)
class Experiment:
    """In `picture`, `o` is a live cell and `+` the one to add. `watch` is the cell to explain, if any."""

    title: str
    picture: str
    task: str
    forecast: str
    moral: str
    watch: Cell | None = None

    def cells(self, mark: str) -> list[Cell]:
        """Where the cells with that mark are, once the picture is in the middle of the board."""
        lines = enumerate(self.picture.split())
        return [
            _placed((row, column)) for row, line in lines for column, sign in enumerate(line) if sign == mark
        ]


def _placed(cell: Cell) -> Cell:
    return cell[0] + HEIGHT // 2 - 1, cell[1] + WIDTH // 2 - 1


EXPERIMENTS = (
    Experiment(
        "Loneliness",
        "... o+. ...",
        "Every cell is alive or dead, and has eight neighbours. Click the marked cell to bring it to life.",
        "Each of the two has just one live neighbour. Press Step to run one generation.",
        "Both died. A cell with fewer than 2 live neighbours dies of loneliness.",
        (1, 1),
    ),
    Experiment(
        "Overcrowding",
        ".o. o+o .o.",
        "Too much company is no better. Click the marked cell, in the middle of the crowd.",
        "It has 4 live neighbours, while the others have 3. Press Step.",
        "It died: more than 3 neighbours is overcrowding, and 2 or 3 is just right. But four cells are new…",
        (1, 1),
    ),
    Experiment(
        "Birth",
        "o.o ... .+.",
        "Where do new cells come from? Click the marked cell, so that three surround the middle one.",
        "The middle cell is dead, and has exactly 3 live neighbours. Press Step.",
        "A dead cell with exactly 3 live neighbours is born. Its parents were lonely. That is every rule.",
        (1, 1),
    ),
    Experiment(
        "A still life",
        "oo. o+. ...",
        "Some shapes last for ever. Click the marked cell to finish the square.",
        "Each of the four has 3 neighbours, and no dead cell has. Press Start.",
        "Generations pass and nothing changes. This is the block, the commonest still life.",
    ),
    Experiment(
        "A blinker",
        "... oo+ ...",
        "Others go round in circles. Click the marked cell to make a row of three.",
        "The red ends will die, and the dotted cells will be born. Press Start.",
        "It is back every 2 generations. This is the blinker, the smallest oscillator.",
    ),
    Experiment(
        "A glider",
        ".+. ..o ooo",
        "And some travel. Click the marked cell to finish this one.",
        "No rule says anything about moving. Press Start.",
        "Every 4 generations the glider rebuilds itself, one cell further on. Back on your own board, the "
        "Why? tool explains any cell, and the field guide has more to find.",
    ),
)


class LessonStep(Enum):
    """How far an experiment has got."""

    TASK = auto()
    FORECAST = auto()
    MORAL = auto()


class Lesson:
    """An experiment with a cell to watch takes one step; any other runs on until the next begins."""

    def __init__(self) -> None:
        self.begin(0)

    def begin(self, number: int) -> None:
        """Set out an experiment afresh."""
        self.number, self.experiment, self.stage = number, EXPERIMENTS[number], LessonStep.TASK
        self.world = self._board("o")
        self._stepped = 0.0

    @property
    def words(self) -> str:
        """What the learner is told now."""
        experiment = self.experiment
        return {LessonStep.TASK: experiment.task, LessonStep.FORECAST: experiment.forecast}.get(
            self.stage, experiment.moral
        )

    @property
    def marked(self) -> Cell | None:
        """The cell to click."""
        return self.experiment.cells("+")[0] if self.stage is LessonStep.TASK else None

    @property
    def watched(self) -> Cell | None:
        """The cell whose fate is being foretold."""
        watch = self.experiment.watch
        return _placed(watch) if watch and self.stage is LessonStep.FORECAST else None

    @property
    def running(self) -> bool:
        """Whether generations pass by themselves."""
        return self.stage is LessonStep.MORAL and self.experiment.watch is None

    @property
    def finished(self) -> bool:
        """Whether the last experiment has been run."""
        return self.stage is LessonStep.MORAL and self.number == len(EXPERIMENTS) - 1

    def go_on(self, now: float) -> None:
        """Add the marked cell, run the board, or begin the next experiment, whichever is due."""
        if self.stage is LessonStep.TASK:
            self.world, self.stage = self._board("o+"), LessonStep.FORECAST
        elif self.stage is LessonStep.FORECAST:
            self.world, self.stage, self._stepped = self.world.advance(1), LessonStep.MORAL, now
        elif not self.finished:
            self.begin(self.number + 1)

    def tick(self, now: float) -> None:
        """Run a generation if one is due."""
        if self.running and now - self._stepped >= CYCLE_SECONDS:
            self.world, self._stepped = self.world.advance(1), now

    def _board(self, marks: str) -> World:
        cells = np.zeros((HEIGHT, WIDTH), np.uint8)
        for mark in marks:
            for cell in self.experiment.cells(mark):
                cells[cell] = 1
        return World(cells, wrap=True)
