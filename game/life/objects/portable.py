"""Marks for kernels that run as plain Python until `compiled` has made machine code of the same source.

This module does not import numba.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

# Examples of arguments, from which a kernel's signature is taken.
CELLS, LABELS, TABLES = np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros((1, 512), np.uint8)


class Recipe(NamedTuple):
    """How a marked function is compiled."""

    source: Any
    examples: tuple[Any, ...] = ()
    is_helper: bool = False


RECIPES: dict[Callable[..., Any], Recipe] = {}
"""By plain function, in the order of definition, so that each comes after those that it calls."""


def kernel(*examples: Any) -> Callable[[F], F]:
    """Mark a kernel. One that Python calls needs an example of each argument."""

    def mark(function: F) -> F:
        RECIPES[function] = Recipe(function, examples)
        return function

    return mark


def helper(function: F) -> F:
    """Mark a function that only kernels call, and that neither allocates nor returns an array."""
    RECIPES[function] = Recipe(function, is_helper=True)
    return function


def in_python(substitute: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Have plain Python call a quicker `substitute`, with the same results, in place of a marked function."""

    def replace(function: Callable[..., Any]) -> Any:
        RECIPES[substitute] = RECIPES.pop(function)
        return substitute

    return replace


@in_python(memoryview)
@kernel()
def elements(array: np.ndarray) -> np.ndarray:
    """An array for use one element at a time. Python gets its own integers: quick, and never wrapping."""
    return array


@in_python(int)
@helper
def unsigned(index: int) -> np.uint64:
    """An index that is not negative, which spares machine code a test."""
    return np.uint64(index)


@in_python(operator.index)
@helper
def signed(number: int) -> np.int64:
    """An element of an unsigned array, for use in sums."""
    return np.int64(number)
