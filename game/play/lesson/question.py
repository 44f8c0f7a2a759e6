"""Questions about the next generation, which are answered by tapping cells. They need no lesson or window."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from game.common.geometry import Cell
from game.common.language import joined, ngettext, tr
from game.life.explain import explain
from game.life.world import World


class Asked(Enum):
    """The cells that a question asks for, as pairs of a cell's state now and its state next."""

    SURVIVORS = frozenset({(1, 1)})
    DEATHS = frozenset({(1, 0)})
    BIRTHS = frozenset({(0, 1)})
    ALIVE_NEXT = frozenset({(1, 1), (0, 1)})


@dataclass(frozen=True)
class Question:
    """A picture, in which `o` is a live cell, and what is asked about it. `rule` is told after the answer."""

    picture: str
    asked: Asked
    words: str
    rule: str

    def board(self, height: int, width: int) -> World:
        """A wrapped board with the picture in its middle."""
        picture = np.array([[sign == "o" for sign in line] for line in self.picture.split()], np.uint8)
        top, left = (height - picture.shape[0]) // 2, (width - picture.shape[1]) // 2
        cells = np.zeros((height, width), np.uint8)
        cells[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
        return World(cells, wrap=True)


class Quiz:
    """One question being answered on a board of the given size. The right answer comes from running it."""

    def __init__(self, question: Question, height: int, width: int) -> None:
        self.question, self.world = question, question.board(height, width)
        now, later = self.world.cells, self.world.advance(1).cells
        self.answer = frozenset(
            (row, column)
            for row, column in np.ndindex(height, width)
            if (now[row, column], later[row, column]) in question.asked.value
        )
        self.picked: frozenset[Cell] = frozenset()
        # The cell that is being explained, since it was wrong at the last check.
        self.mistake: Cell | None = None
        self.solved = self.has_erred = self.revealed = False
        self._remark: str | None = None

    @property
    def words(self) -> str:
        """The question, after any remark on a tap; the explanation of a mistake; or the rule."""
        if self.solved:
            return self.question.rule
        if self._remark and not self.mistake:
            return joined(" ", (self._remark, self.question.words))
        return self._remark or self.question.words

    def tap(self, cell: Cell) -> None:
        """Pick a cell, or put it back. A cell of the wrong sort is refused, with a remark."""
        if self.solved or not self.world.extent.holds(cell):
            return
        alive, self.mistake, self._remark = self.world.cells[cell], None, None
        if any(now == alive for now, _ in self.question.asked.value):
            self.picked ^= {cell}
        elif alive:
            self._remark = tr("That cell is alive already. Tap an empty cell that will be born.")
        else:
            self._remark = tr("That cell is empty. This question is about the live cells.")

    def check(self) -> bool:
        """Say whether the picked cells are the answer. If not, explain one that is wrong."""
        self.solved = self.picked == self.answer
        if not self.picked:
            self._remark = tr("Tap at least one cell first. A guess will do.")
        elif not self.solved:
            extra = self.picked - self.answer
            self.mistake, self.has_erred = min(extra or self.answer - self.picked), True
            if extra:
                verdict = tr("Not quite. {reason} Tap it again to take it back.")
            elif len(self.answer - self.picked) == 1:
                verdict = tr("One is missing. {reason} Tap it too.")
            else:
                verdict = tr("Some are missing. {reason} Tap it too.")
            self._remark = verdict.format(reason=self._reason(self.mistake))
        return self.solved

    def reveal(self) -> None:
        """Give the answer."""
        self.picked, self.mistake = self.answer, None
        self.solved = self.revealed = True

    def _reason(self, cell: Cell) -> str:
        fate = explain(self.world, *cell)
        count = fate.live_neighbours
        if not self.world.cells[cell]:
            words = (
                tr("The ringed cell has {neighbours}, and with exactly 3 a cell is born.")
                if fate.next_state
                else tr("The ringed cell has {neighbours}, but a birth takes exactly 3.")
            )
        elif fate.next_state:
            words = tr("The ringed cell has {neighbours}, and with 2 or 3 a cell survives.")
        elif count < 2:
            words = tr("The ringed cell has {neighbours}, and with fewer than 2 a cell dies.")
        else:
            words = tr("The ringed cell has {neighbours}, and with more than 3 a cell dies.")
        return words.format(neighbours=ngettext("{count} live neighbour", "{count} live neighbours", count))


LONELINESS = Question(
    "o..... .o...o ..o...",
    Asked.SURVIVORS,
    tr(
        "A cell has eight neighbours, corners included, and it needs company. "
        "Tap the cells that you think will survive."
    ),
    tr("Only the middle one has 2 live neighbours. A cell with fewer dies of loneliness."),
)
OVERCROWDING = Question(
    ".o. ooo .o.",
    Asked.DEATHS,
    tr("Too much company is no better. Tap the one cell that you think will die."),
    tr("It has 4 live neighbours, and more than 3 is overcrowding. The others have 3, and survive."),
)
BIRTH = Question(
    "o.o ... .o.",
    Asked.BIRTHS,
    tr("An empty cell comes to life if it has the right company. Tap the one that you think will be born."),
    tr("An empty cell with exactly 3 live neighbours is born."),
)
RULE_QUESTIONS = (LONELINESS, OVERCROWDING, BIRTH)
"""The three that teach every rule of Life."""
