"""The rule objects. Each is a string, its canonical spelling, that also knows what it means."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, NoReturn, Self

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Cell
from game.common.language import pgettext, tr
from game.life.rules import hensel
from game.life.rules.hensel import Arrangement
from game.life.rules.names import NAMED_1D, NAMED_2D
from game.life.steppers.decision_tree import DecisionTree
from game.life.steppers.line_stepper import LineStepper
from game.life.steppers.stepper import Stepper
from game.life.steppers.table_stepper import TableStepper

CellShape = Literal["square", "hexagon"]

MAX_STATES = 256
FED_BIRTH, FED_SURVIVAL = range(3, 9), range(1, 5)  # the counts that Feed adds
_NAMES = {spelling: name for name, spelling in (NAMED_2D | NAMED_1D).items()}


class RuleError(InputError):
    """A rule that is mistyped, or is asked for something that its family cannot do."""


class UnsupportedRuleError(RuleError):
    """A real rule, of a family that Gliderbox does not run."""


class Reason(NamedTuple):
    """Why a cell takes its next state, with the rows and columns, from it, of the neighbours that decide."""

    words: str
    deciding: list[Cell]


class WideCounts(NamedTuple):
    """What a rule counts over a wide neighbourhood, and the counts that it wants."""

    half_widths: list[int]  # of each row, from the top
    counts_itself: bool
    birth: range
    survival: range


def check_toggle(kind: str, count: int) -> None:
    """Raise RuleError unless these are "B" or "S", and a number of neighbours."""
    if kind not in ("B", "S"):
        raise RuleError(f"{kind!r}: expected B for birth or S for survival")
    if count not in range(9):
        raise RuleError(f"{count}: a cell has from 0 to 8 neighbours")


class Rule(str):
    """An immutable rule, equal to its canonical spelling. `parse_rule` makes one."""

    dimensions = 2
    rows_are_time = False  # whether its board is a diagram, with a row for each generation
    can_feed = False
    states = 2
    # A hexagon has no neighbour to the north-east or south-west, as if each row lay half a cell further left.
    cell_shape: CellShape = "square"
    # The rows and columns, from a cell, of the other cells that decide its next state.
    neighbourhood: tuple[Cell, ...] = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
    birth: frozenset[int] = frozenset()  # the counts at which every arrangement of neighbours gives birth
    survival: frozenset[int] = frozenset()
    totalistic: bool = False  # whether only the number of live neighbours matters
    number: int  # 1D only
    tree: DecisionTree | None = None  # the compiled form of a rule table
    wide_counts: WideCounts | None = None  # where it counts further than the 3 × 3 square
    source = ""  # the text of its rule file, where the spelling is only a name
    state_colours: Mapping[int, tuple[int, int, int]] = MappingProxyType({})  # those that the rule chooses

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a rule cannot be changed")

    @property
    def name(self) -> str:
        """The preset's name, such as "Conway's Life", or else the spelling."""
        return _NAMES.get(self, str(self))

    @property
    def golly_spelling(self) -> str:
        """The spelling for files, which every version of Golly reads."""
        return str(self)

    @cached_property
    def reach(self) -> int:
        """How many rows or columns away a cell's furthest neighbour is."""
        return max(max(abs(row), abs(column)) for row, column in self.neighbourhood)

    @property
    def has_table(self) -> bool:
        """Whether `table` tells all about it. Otherwise asking for that raises RuleError."""
        return True

    @cached_property
    def table(self) -> np.ndarray:
        """Whether the centre is next alive, for each 3 × 3 neighbourhood; bit 3 * row + column is a cell."""
        table = np.zeros(512, np.uint8)
        table[self._living_neighbourhoods()] = 1
        table.flags.writeable = False
        return table

    @cached_property
    def stepper(self) -> Stepper:
        """The code that runs boards under this rule."""
        return TableStepper(self.table, self.states)

    @property
    def two_state(self) -> bool:
        """Whether a cell is only ever dead or alive, and so fits in a bit."""
        return self.states == 2

    @property
    def dying_states(self) -> range:
        """The states that a cell goes through, in order, when it does not survive."""
        return range(2, self.states)

    @property
    def drawable_states(self) -> range:
        """The states that a drawing tool can give a cell."""
        return range(self.states)

    @property
    def state_shades(self) -> tuple[float, ...] | None:
        """The colour of each non-dead state, from 0 for new to 1 for faded; None to shade cells by age."""
        return None if self.two_state else tuple(np.linspace(0, 1, self.states - 1).tolist())

    @property
    def keeps_space_empty(self) -> bool:
        """Whether a dead cell among dead cells stays dead."""
        return not self.table[0]

    @property
    def runs_on_plane(self) -> bool:
        """Whether the endless plane can run it."""
        return not (self.rows_are_time or self.wide_counts) and self.keeps_space_empty

    @property
    def has_objects(self) -> bool:
        """Whether its still lifes, oscillators and spaceships can be found and followed on a board."""
        return False

    @property
    def has_census(self) -> bool:
        """Whether its objects can be counted, though perhaps not followed about the board."""
        return False

    def has_state(self, state: int) -> bool:
        """Whether a cell can be in this state."""
        return 0 <= state < self.states

    def state_name(self, state: int) -> str:
        """A word for a state."""
        if state in self.dying_states:
            return pgettext("cell state", "dying")
        return pgettext("cell state", "alive") if state else pgettext("cell state", "dead")

    def reason(self, square: np.ndarray, later: int) -> Reason | None:
        """Why the middle of a 3 × 3 square becomes `later`, where a count of live neighbours does not say."""
        return None

    def stored(self) -> bytes:
        """All that is needed to run it, as saved with a board. `restore_rule` reads it."""
        return self.encode()

    def living_rows(self, generation: int, height: int) -> slice:
        """The rows of a board that edits and stats concern."""
        return slice(0, height)

    def fed(self) -> "Rule":
        """The rule for a fed generation."""
        if self.rows_are_time:
            raise RuleError(tr("{rule} is a 1D rule, and only 2D rules can be fed", rule=self))
        raise RuleError(
            tr("{rule} cannot be fed: feeding adds to the counts of a rule such as B3/S23", rule=self)
        )

    def toggled(self, kind: str, count: int) -> "Rule":
        """This rule with birth ("B") or survival ("S") at `count` neighbours switched on or off."""
        if self.rows_are_time:
            raise RuleError(tr("{rule} is a 1D rule, which has no birth and survival counts", rule=self))
        raise RuleError(tr("{rule} has no birth and survival counts from 0 to 8 to switch", rule=self))

    def flipped(self, case: int) -> "Rule":
        """This 1D rule with the opposite outcome for one case: 4 * left + 2 * centre + right."""
        raise RuleError(tr("{rule} is a 2D rule, and only 1D rules have eight cases", rule=self))

    def _living_neighbourhoods(self) -> list[int]:
        raise RuleError(
            tr("{rule} depends on more than which of a cell's eight neighbours are alive", rule=self)
        )


class IsotropicRule(Rule):
    """A 2D rule: Life-like or isotropic, and of the Generations family if it has over two states."""

    can_feed = True
    _born: frozenset[Arrangement]
    _kept: frozenset[Arrangement]

    def __new__(cls, born: frozenset[Arrangement], kept: frozenset[Arrangement], states: int = 2) -> Self:
        """Make the rule from the arrangements of neighbours that give birth and survival."""
        spelling = f"B{hensel.spell(born)}/S{hensel.spell(kept)}" + (f"/C{states}" if states > 2 else "")
        rule = super().__new__(cls, spelling)
        birth, survival = hensel.whole_counts(born), hensel.whole_counts(kept)
        totalistic = born == hensel.every_arrangement(birth) and kept == hensel.every_arrangement(survival)
        vars(rule).update(
            _born=born, _kept=kept, states=states, birth=birth, survival=survival, totalistic=totalistic
        )
        return rule

    def __reduce__(self) -> tuple[Any, ...]:
        return IsotropicRule, (self._born, self._kept, self.states)

    @property
    def golly_spelling(self) -> str:
        """With dying states, survival comes first and nothing is labelled."""
        if self.two_state:
            return str(self)
        return f"{hensel.spell(self._kept)}/{hensel.spell(self._born)}/{self.states}"

    @property
    def has_objects(self) -> bool:
        """True with two states and without B0."""
        return self.two_state and self.keeps_space_empty

    @property
    def has_census(self) -> bool:
        """True without B0."""
        return self.keeps_space_empty

    def fed(self) -> Rule:
        """This rule, with birth also at 3 or more neighbours and survival also at 1 to 4."""
        return self._fed

    @cached_property
    def _fed(self) -> Rule:
        born = self._born | hensel.every_arrangement(FED_BIRTH)
        return IsotropicRule(born, self._kept | hensel.every_arrangement(FED_SURVIVAL), self.states)

    def toggled(self, kind: str, count: int) -> Rule:
        """This rule with a count switched off if it is wholly on, and otherwise wholly on."""
        check_toggle(kind, count)
        parts = {"B": self._born, "S": self._kept}
        whole = hensel.every_arrangement([count])
        parts[kind] = parts[kind] - whole if whole <= parts[kind] else parts[kind] | whole
        return IsotropicRule(parts["B"], parts["S"], self.states)

    def _living_neighbourhoods(self) -> list[int]:
        return [
            bits | centre
            for centre, arrangements in ((0, self._born), (hensel.CENTRE, self._kept))
            for arrangement in arrangements
            for bits in hensel.NEIGHBOURHOODS[arrangement]
        ]


class LineRule(Rule):
    """One of the 256 elementary 1D rules. Its board is a diagram with a row for each generation."""

    dimensions = 1
    rows_are_time = True
    neighbourhood = ((0, -1), (0, 1))

    def __new__(cls, number: int) -> Self:
        """Make the rule from Wolfram's number for it."""
        if number not in range(256):
            raise RuleError(tr("W{number}: 1D rules run from W0 to W255", number=number))
        rule = super().__new__(cls, f"W{number}")
        vars(rule).update(number=int(number))
        return rule

    def __reduce__(self) -> tuple[Any, ...]:
        return LineRule, (self.number,)

    @cached_property
    def stepper(self) -> Stepper:
        """The stepper that grows a diagram."""
        return LineStepper(self.number, self.table)

    def living_rows(self, generation: int, height: int) -> slice:
        """The newest row alone, which stays at the bottom once the board is full."""
        newest = min(generation, height - 1)
        return slice(newest, newest + 1)

    def flipped(self, case: int) -> Rule:
        """This rule with the opposite outcome for one case: 4 * left + 2 * centre + right."""
        if case not in range(8):
            raise RuleError(f"{case}: a 1D rule has cases 0 to 7")
        return LineRule(self.number ^ 1 << case)

    def _living_neighbourhoods(self) -> list[int]:
        # Only the middle row counts, and its left cell is the case's high bit.
        return [
            bits for bits in range(512) if self.number >> (bits >> 1 & 4 | bits >> 3 & 2 | bits >> 5 & 1) & 1
        ]
