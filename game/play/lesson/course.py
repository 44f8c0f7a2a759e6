"""The lesson: six small experiments, each a question to answer and a board to run."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from game.common.geometry import Cell
from game.common.language import tr
from game.life.universe import Universe
from game.play.jobs import InlineExecutor
from game.play.lesson.question import BIRTH, LONELINESS, OVERCROWDING, RULE_QUESTIONS, Asked, Question, Quiz
from game.play.session import Session
from game.play.session.moves import Load

WIDTH, HEIGHT = 19, 9
CYCLE_SECONDS = 0.4


@dataclass(frozen=True)
class Experiment:
    """One page of the lesson: a question, and what running its board shows."""

    title: str
    question: Question
    conclusion: str


EXPERIMENTS = (
    Experiment(
        tr("Loneliness"),
        LONELINESS,
        tr("That was one generation: every cell changes at the same moment. The survivor is now alone."),
    ),
    Experiment(tr("Overcrowding"), OVERCROWDING, tr("The middle cell died. But four cells are new…")),
    Experiment(
        tr("Birth"),
        BIRTH,
        tr("Its parents were lonely. That is every rule: survive with 2 or 3 neighbours, be born with 3."),
    ),
    Experiment(
        tr("A still life"),
        Question(
            "oo. o.. ...",
            Asked.ALIVE_NEXT,
            tr(
                "Now use all the rules. Tap every cell that will be alive in the next generation, old or new."
            ),
            tr("All three survive, and a fourth is born. What will happen after that?"),
        ),
        tr(
            "Nothing: each has 3 neighbours, and no empty cell has. "
            "This is the block, the commonest still life."
        ),
    ),
    Experiment(
        tr("A blinker"),
        Question(
            "... ooo ...",
            Asked.ALIVE_NEXT,
            tr("Here is a row of three. Tap every cell that will be alive in the next generation."),
            tr("The red ends will die, and the dotted cells will be born. And then?"),
        ),
        tr("It is back every 2 generations. This is the blinker, the smallest oscillator."),
    ),
    Experiment(
        tr("A glider"),
        Question(
            ".o. ..o ooo",
            Asked.BIRTHS,
            tr("This one is lopsided. Tap the two cells that will be born."),
            tr("Two are born and two die. No rule says anything about moving, but watch."),
        ),
        tr(
            "Every 4 generations the glider rebuilds itself, one cell further on. "
            "Now it is your turn: in the quests you draw such things yourself."
        ),
    ),
)


class LessonStep(IntEnum):
    """A step that says how far an experiment has got."""

    QUESTION, ANSWER, CONCLUSION = range(3)


class Lesson:
    """A learner's way through the experiments, on a board that changes by moves.

    An experiment about one rule takes one step; any other runs on until the next begins.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.number, self._has_run = 0, False
        self.quiz = Quiz(self.experiment.question, HEIGHT, WIDTH)
        # The board is so small that it needs no worker.
        self.session = Session(self.quiz.world, InlineExecutor(), clock)
        self.session.cycle_seconds = CYCLE_SECONDS

    def begin(self, number: int) -> None:
        """Set out an experiment afresh."""
        self.number, self._has_run = number, False
        self.quiz = Quiz(self.experiment.question, HEIGHT, WIDTH)
        self.session.stop()
        self.session.apply(Load(self.quiz.world))

    @property
    def world(self) -> Universe:
        """The board."""
        return self.session.world

    @property
    def experiment(self) -> Experiment:
        """The experiment that is on."""
        return EXPERIMENTS[self.number]

    @property
    def step(self) -> LessonStep:
        """How far it has got."""
        return LessonStep(self.quiz.solved + self._has_run)

    @property
    def words(self) -> str:
        """What the learner is told now."""
        return self.experiment.conclusion if self._has_run else self.quiz.words

    @property
    def runs_on(self) -> bool:
        """Whether the experiment runs for more than one step."""
        return self.experiment.question not in RULE_QUESTIONS

    @property
    def watched(self) -> Cell | None:
        """The cell whose fate is being explained: a mistake, or the answer about one rule."""
        if self.step is LessonStep.ANSWER and not self.runs_on:
            return min(self.quiz.answer)
        return self.quiz.mistake

    @property
    def finished(self) -> bool:
        """Whether the last experiment has been run."""
        return self._has_run and self.number == len(EXPERIMENTS) - 1

    def go_on(self) -> None:
        """Check the answer, run the board, or begin the next experiment, whichever is due."""
        if self.step is LessonStep.QUESTION:
            self.quiz.check()
        elif self.step is LessonStep.ANSWER:
            self._has_run = True
            self.session.step()
            if self.runs_on:
                self.session.start()
        elif not self.finished:
            self.begin(self.number + 1)
