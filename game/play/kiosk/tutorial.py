"""The kiosk's "What is this?": the three rules, each guessed with one touch, and then a glider."""

from collections.abc import Callable
from dataclasses import replace

from game.common.geometry import Cell
from game.common.language import pgettext
from game.life.world import World
from game.play.lesson.question import BIRTH, LONELINESS, OVERCROWDING, Asked, Question, Quiz

HEIGHT, WIDTH = 7, 11
_LOOK_SECONDS, _FLIGHT_SECONDS = 1.5, 0.25
_GLIDER_ROUND = 4 * HEIGHT * WIDTH  # generations until it is back
PAGES = (
    replace(
        LONELINESS,
        words=pgettext("kiosk", "These cells are alive, and need company. Touch the one that will survive."),
        rule=pgettext("kiosk", "A cell needs 2 or 3 neighbours. With fewer, it dies."),
    ),
    replace(
        OVERCROWDING,
        words=pgettext("kiosk", "One of these is too crowded. Touch it."),
        rule=pgettext("kiosk", "With more than 3 neighbours, a cell dies."),
    ),
    replace(
        BIRTH,
        words=pgettext("kiosk", "A new cell is about to be born. Touch the place."),
        rule=pgettext("kiosk", "An empty place with exactly 3 neighbours comes to life."),
    ),
    Question(
        ".o. ..o ooo",
        Asked.ALIVE_NEXT,
        pgettext("kiosk", "Those are all the rules. Touch these five cells to let them go."),
        pgettext("kiosk", "No rule says “walk”, and yet it does. Everything here comes from those three."),
    ),
)
_RIGHT = pgettext("kiosk", "Yes!")
_WRONG = pgettext("kiosk", "It is this one.")


class Tutorial:
    """A visitor's way through the pages. Any touch answers one, so that nobody is stuck."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.number = 0
        self._begin()

    def _begin(self) -> None:
        self._quiz = Quiz(PAGES[self.number], HEIGHT, WIDTH)
        self._answered_at = 0.0
        self.world: World = self._quiz.world

    @property
    def is_last(self) -> bool:
        """Whether the glider's page is on."""
        return self.number == len(PAGES) - 1

    @property
    def answered(self) -> bool:
        """Whether this page has had its touch."""
        return self._quiz.solved

    @property
    def words(self) -> tuple[str, str]:
        """The verdict on the guess, if there is one, and the question or the rule."""
        judged = self.answered and not self.is_last
        return ("" if not judged else _WRONG if self._quiz.revealed else _RIGHT), self._quiz.words

    @property
    def explained(self) -> Cell | None:
        """The cell whose neighbours are to be counted, while the board is as it was asked about."""
        waiting = self.answered and not self.is_last and not self.world.generation
        return min(self._quiz.answer) if waiting else None

    def touch(self, cell: Cell) -> None:
        """Answer with a cell, or go on once the answer has been seen."""
        if not self.answered:
            self._quiz.tap(cell)
            if not self._quiz.check():
                self._quiz.reveal()
            self._answered_at = self._clock()
        elif self._clock() - self._answered_at > _LOOK_SECONDS and not self.is_last:
            self.go_on()

    def go_on(self) -> None:
        """Turn the page."""
        self.number += 1
        self._begin()

    def update(self) -> None:
        """Show an answered board before and after in turn, or let the glider fly."""
        if self.answered:
            pace, length = (_FLIGHT_SECONDS, _GLIDER_ROUND) if self.is_last else (_LOOK_SECONDS, 2)
            generation = int((self._clock() - self._answered_at) / pace) % length
            if generation != self.world.generation:
                start = self.world if generation > self.world.generation else self._quiz.world
                self.world = start.advance(generation - start.generation)
