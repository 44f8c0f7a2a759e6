"""A quest: what is to be drawn, and where. Rows and columns count from 0 on the board."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from game.common.geometry import Area
from game.play.puzzles.kind import fingerprint_of
from game.play.puzzles.shapes import CellSet, Heading

BOARD = Area(0, 0, 15, 24)
"""The part of the plane on which a quest is drawn."""


class QuestGoal(StrEnum):
    """What the board must do when it is run."""

    STILL = "still"
    OSCILLATE = "oscillate"
    TRAVEL = "travel"
    BECOME = "become"
    VANISH = "vanish"
    GROW = "grow"
    LAST = "last"
    STOP = "stop"
    EAT = "eat"


@dataclass(frozen=True)
class Quest:
    """One quest. `key` names it in commands."""

    kind: ClassVar[str] = "quest"

    key: str
    name: str
    brief: str
    hint: str
    # What a win has shown.
    moral: str
    goal: QuestGoal
    # The cells that are there already, and cannot be changed.
    given: CellSet
    # One winning drawing.
    answer: CellSet
    # Where the player may draw.
    zone: Area = BOARD
    least_cells: int = 1
    most_cells: int | None = None
    # The goal's figure: a period, a population or a number of generations.
    number: int = 0
    heading: Heading | None = None
    # Whether all that is in the zone must be a still life, when it is run alone.
    steady: bool = False

    @cached_property
    def fingerprint(self) -> str:
        """A hash of what is asked, so that a win survives new words."""
        sizes = (
            self.least_cells,
            self.most_cells,
            self.number,
            self.steady,
            self.heading and self.heading.label,
        )
        wanted = sorted(self.answer) if self.goal is QuestGoal.BECOME else []
        rules = self.kind, self.goal.value, sorted(self.given), tuple(self.zone), sizes, wanted
        return fingerprint_of(repr(rules).encode())
