"""Rules of the hexagonal and von Neumann neighbourhoods, and MAP rules, which list every case."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from game.common.geometry import Cell
from game.common.language import tr
from game.life.rules.families import FED_BIRTH, FED_SURVIVAL, CellShape, Rule, RuleError, check_toggle

_SQUARES = np.arange(512)  # every 3 × 3 square, numbered as in `Rule.table`
_CENTRES = _SQUARES >> 4 & 1


class Neighbourhood(NamedTuple):
    """Some cells of the 3 × 3 square, the centre among them, as bits of `Rule.table` in reading order."""

    letter: str  # that ends a rule's spelling
    bits: tuple[int, ...]
    cell_shape: CellShape = "square"

    @property
    def offsets(self) -> tuple[Cell, ...]:
        """The neighbours' rows and columns from the centre."""
        return tuple((bit // 3 - 1, bit % 3 - 1) for bit in self.bits if bit != 4)

    @property
    def counts(self) -> np.ndarray:
        """The live neighbours in each square."""
        return np.bitwise_count(_SQUARES & sum(1 << bit for bit in self.bits if bit != 4))

    @property
    def cases(self) -> np.ndarray:
        """Each square's place in a MAP rule's list, for which the first cell is the highest bit."""
        return np.sum([(_SQUARES >> bit & 1) << place for place, bit in enumerate(self.bits[::-1])], axis=0)

    @property
    def map_length(self) -> int:
        """The characters that a MAP rule's list takes, at six cases each."""
        return -(-(1 << len(self.bits)) // 6)

    def squares(self, birth: Iterable[int], survival: Iterable[int]) -> np.ndarray:
        """Whether each square's count is in `birth`, or with a live centre in `survival`."""
        return np.where(_CENTRES, np.isin(self.counts, list(survival)), np.isin(self.counts, list(birth)))

    def check_count(self, count: int) -> None:
        """Raise RuleError if a cell cannot have so many neighbours."""
        if count > len(self.offsets):
            raise RuleError(
                tr(
                    "{count}: a cell of this rule has only {most} neighbours",
                    count=count,
                    most=len(self.offsets),
                )
            )


MOORE = Neighbourhood("", tuple(range(9)))
HEXAGONAL = Neighbourhood("H", (0, 1, 3, 4, 5, 7, 8), "hexagon")
VON_NEUMANN = Neighbourhood("V", (1, 3, 4, 5, 7))


class NeighbourhoodRule(Rule):
    """A 2D rule given by its neighbourhood and its `table`; with over two states, a Generations rule."""

    can_feed = True
    _around: Neighbourhood
    _lives: np.ndarray

    def __new__(cls, around: Neighbourhood, lives: np.ndarray, states: int = 2) -> Self:
        """Make the rule from whether the centre of each square is next alive."""
        birth, survival = (
            frozenset(
                count
                for count in range(len(around.bits))
                if lives[(around.counts == count) & (centre == _CENTRES)].all()
            )
            for centre in (0, 1)
        )
        rule = super().__new__(cls, cls._spell(around, lives, birth, survival, states))
        vars(rule).update(
            _around=around,
            _lives=lives,
            states=states,
            birth=birth,
            survival=survival,
            totalistic=np.array_equal(lives, around.squares(birth, survival)),
            neighbourhood=around.offsets,
            cell_shape=around.cell_shape,
        )
        return rule

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._around, self._lives, self.states)

    def fed(self) -> Rule:
        """This rule, with birth also at 3 or more neighbours and survival also at 1 to 4."""
        return self._fed

    @cached_property
    def _fed(self) -> Rule:
        return type(self)(
            self._around, self._lives | self._around.squares(FED_BIRTH, FED_SURVIVAL), self.states
        )

    def toggled(self, kind: str, count: int) -> Rule:
        """This rule with a count switched off if it is wholly on, and otherwise wholly on."""
        check_toggle(kind, count)
        self._around.check_count(count)
        whole = self._around.squares([count], []) if kind == "B" else self._around.squares([], [count])
        lives = self._lives & ~whole if self._lives[whole].all() else self._lives | whole
        return type(self)(self._around, lives, self.states)

    def _living_neighbourhoods(self) -> list[int]:
        return np.flatnonzero(self._lives).tolist()

    @staticmethod
    def _spell(
        around: Neighbourhood, lives: np.ndarray, birth: frozenset[int], survival: frozenset[int], states: int
    ) -> str:
        raise NotImplementedError


class CountRule(NeighbourhoodRule):
    """A rule that counts six or four neighbours, such as B2/S34H or B13/S012/C4V."""

    @property
    def has_census(self) -> bool:
        """True without B0."""
        return self.keeps_space_empty

    @property
    def golly_spelling(self) -> str:
        """With dying states, survival comes first and nothing is labelled."""
        if self.two_state:
            return str(self)
        return f"{_digits(self.survival)}/{_digits(self.birth)}/{self.states}{self._around.letter}"

    @staticmethod
    def _spell(
        around: Neighbourhood, lives: np.ndarray, birth: frozenset[int], survival: frozenset[int], states: int
    ) -> str:
        return f"B{_digits(birth)}/S{_digits(survival)}{f'/C{states}' if states > 2 else ''}{around.letter}"


class MapRule(NeighbourhoodRule):
    """A rule spelt as MAP and the outcome of every case in base 64. It need have no symmetry."""

    @classmethod
    def decoded(cls, around: Neighbourhood, text: str, states: int) -> Self:
        """The rule from the `around.map_length` characters after MAP."""
        outcomes = np.unpackbits(np.frombuffer(b64decode(text + "=="), np.uint8))
        return cls(around, outcomes[around.cases] == 1, states)

    @staticmethod
    def _spell(
        around: Neighbourhood, lives: np.ndarray, birth: frozenset[int], survival: frozenset[int], states: int
    ) -> str:
        outcomes = np.zeros(1 << len(around.bits), bool)
        outcomes[around.cases] = lives
        text = b64encode(np.packbits(outcomes).tobytes()).decode().rstrip("=")
        return f"MAP{text}/{states}" if states > 2 else f"MAP{text}"


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))
