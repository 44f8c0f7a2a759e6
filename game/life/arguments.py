"""Check and normalise what callers hand to the engine."""

import operator
import os
import reprlib
from typing import Any

import numpy as np

from game.common.errors import InputError
from game.common.showable import Showable
from game.life.limits import check_size
from game.life.rules import Rule, parse_rule


def as_cells(array: Any, rule: Rule | str) -> np.ndarray:
    """Any 2-D array of the rule's states as C-ordered uint8: perhaps the caller's own, so only read it."""
    rule = parse_rule(rule)
    if isinstance(array, str | os.PathLike):
        raise InputError(
            "cells must be a 2-D array, not a text or a path; game.load reads a file or a pattern's name, "
            "and game.parse reads a text"
        )
    if isinstance(array, Showable):
        raise InputError(
            "cells must be a 2-D array; from_pattern takes a Pattern, a Pattern and a World have .cells, "
            "and a Plane has .window(*plane.bounds)"
        )
    try:
        cells = np.asarray(array)
    except ValueError:
        raise InputError("cells must be a 2-D array, with rows of equal length") from None
    if cells.ndim != 2:
        raise InputError(f"cells must be a 2-D array, [row, column], not {cells.ndim}-D")
    if cells.dtype.kind in "US":
        raise InputError("cells must be whole numbers or booleans, not text; turn each into an int first")
    if cells.dtype.kind not in "buif":
        raise InputError(f"cells must be whole numbers or booleans, not {cells.dtype}")
    if cells.size:
        check_size(*cells.shape)
        _check_states(cells, rule)
    return np.ascontiguousarray(cells, dtype=np.uint8)


def _check_states(cells: np.ndarray, rule: Rule) -> None:
    kind = cells.dtype.kind
    if kind == "b" or (kind != "f" and cells.max() < rule.states and (kind == "u" or cells.min() >= 0)):
        return
    valid = (cells >= 0) & (cells <= rule.states - 1) & (cells == np.floor(cells))
    if not valid.all():
        row, column = np.unravel_index(valid.argmin(), cells.shape)
        allowed = "0 and 1" if rule.states == 2 else f"0 to {rule.states - 1}"
        value = cells[row, column]
        advice = "; numpy.nan_to_num(cells) makes blanks 0" if np.isnan(value) else ""
        raise InputError(f"cells[{row}, {column}] is {value}, but {rule} has only states {allowed}{advice}")


def within_states(cells: np.ndarray, rule: Rule) -> np.ndarray:
    """The cells, with those in states that the rule lacks made dead."""
    if cells.max(initial=0) < rule.states:
        return cells
    return cells * (cells < rule.states)


def as_count(value: Any, what: str) -> int:
    """A whole number from 0 up, as a Python int; `what` names it in the error."""
    try:
        count = operator.index(value)
    except TypeError:
        is_round = isinstance(value, float) and value.is_integer()
        advice = "; write it as an int, such as 10**6 for 1e6" if is_round else ""
        raise TypeError(f"{what} must be a whole number, not {reprlib.repr(value)}{advice}") from None
    if count < 0:
        raise InputError(f"{what} must be 0 or more, not {count}")
    return count


def as_wrap(value: Any) -> bool:
    """The kind of edge as a bool. Text is refused, because "dead" would count as true."""
    if isinstance(value, str) or value not in (True, False):
        raise TypeError(f"wrap must be True or False, not {value!r}")
    return bool(value)
