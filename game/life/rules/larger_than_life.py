"""Larger than Life, Kellie Evans's and David Griffeath's family of rules with wide neighbourhoods."""

import re
from functools import cached_property
from math import isqrt
from typing import Any, Self

from game.common.geometry import Cell
from game.common.language import tr
from game.life.rules.families import MAX_STATES, Rule, RuleError, WideCounts
from game.life.steppers.range_stepper import RangeStepper
from game.life.steppers.stepper import Stepper

MAX_RANGE = 500

_NUMBER = r"([0-9]{1,9})"
_LIMITS = rf"{_NUMBER}\.\.{_NUMBER}"
_MCELL = re.compile(rf"r{_NUMBER},c{_NUMBER},m([01]),s{_LIMITS},b{_LIMITS},n([mnc])")
_EVANS = re.compile(",".join([_NUMBER] * 5))


class LargerThanLifeRule(Rule):
    """A rule of birth and survival between limits, counted over a square (M), diamond (N) or disc (C)."""

    totalistic = True
    wide_counts: WideCounts
    _arguments: tuple[int, int, bool, range, range, str]

    def __new__(
        cls, reach: int, states: int, middle: bool, survival: range, birth: range, shape: str
    ) -> Self:
        """Make the rule. `middle` says whether a live cell counts itself."""
        if not 1 <= reach <= MAX_RANGE:
            raise RuleError(tr("R{reach}: the range is from 1 to {most}", reach=reach, most=MAX_RANGE))
        if states > MAX_STATES:
            raise RuleError(tr("C{part}: a rule has from 2 to {most} states", part=states, most=MAX_STATES))
        half_widths = [_half_width(shape, reach, abs(row)) for row in range(-reach, reach + 1)]
        size = sum(2 * half_width + 1 for half_width in half_widths)
        limits = [f"{kind}{each.start}..{each.stop - 1}" for kind, each in (("S", survival), ("B", birth))]
        for part, counts in zip(limits, (survival, birth), strict=True):
            if not counts:
                raise RuleError(tr("{part}: the lower limit comes first", part=part))
            if counts[-1] > size:
                raise RuleError(
                    tr("{part}: this neighbourhood has only {size:,} cells", part=part, size=size)
                )
        spelling = f"R{reach},C{states if states > 2 else 0},M{middle:d},{','.join(limits)},N{shape}"
        rule = super().__new__(cls, spelling)
        arguments = reach, states, middle, survival, birth, shape
        vars(rule).update(reach=reach, states=max(states, 2), _arguments=arguments)
        vars(rule).update(wide_counts=WideCounts(half_widths, middle, birth, survival))
        return rule

    def __reduce__(self) -> tuple[Any, ...]:
        return LargerThanLifeRule, self._arguments

    @cached_property
    def neighbourhood(self) -> tuple[Cell, ...]:  # type: ignore[override]
        """The rows and columns of the other cells that count, of which there may be a million."""
        return tuple(
            (row, column)
            for row, half_width in enumerate(self.wide_counts.half_widths, -self.reach)
            for column in range(-half_width, half_width + 1)
            if row or column
        )

    @cached_property
    def stepper(self) -> Stepper:
        """The stepper that counts over wide shapes."""
        half_widths, middle, birth, survival = self.wide_counts
        with_itself = survival if middle else range(survival.start + 1, survival.stop + 1)
        return RangeStepper(half_widths, birth, with_itself, self.states)

    @property
    def has_table(self) -> bool:
        """False, as it may look further."""
        return False

    @property
    def keeps_space_empty(self) -> bool:
        """Whether birth needs a live neighbour."""
        return 0 not in self.wide_counts.birth


def larger_than_life(compact: str) -> Rule | None:
    """The rule, if this text in lower case is in MCell's spelling, which Golly shares, or in Evans's."""
    if found := _MCELL.fullmatch(compact):
        reach, states, middle, *limits = map(int, found.groups()[:-1])
        return LargerThanLifeRule(
            reach, states, bool(middle), _between(*limits[:2]), _between(*limits[2:]), found[8].upper()
        )
    if found := _EVANS.fullmatch(compact):
        reach, *limits = map(int, found.groups())
        return LargerThanLifeRule(reach, 2, True, _between(*limits[2:]), _between(*limits[:2]), "M")
    return None


def _between(least: int, most: int) -> range:
    return range(least, most + 1)


def _half_width(shape: str, reach: int, row: int) -> int:
    if shape == "C":  # the cells nearer than reach + ½
        return isqrt(reach * (reach + 1) - row * row)
    return reach - row if shape == "N" else reach
