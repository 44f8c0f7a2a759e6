"""A sequence whose items are made when asked for, as a pairs file can have millions of invalid lines."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_MADE_AT_ONCE = 1000


def lazy_list(length: int, make: Callable[[int], T]) -> Sequence[T]:
    """`make(0)`, `make(1)` and so on: a tuple if they are few, and otherwise made one by one on demand."""
    return tuple(map(make, range(length))) if length <= _MOST_MADE_AT_ONCE else _Listing(length, make)


class _Listing(Sequence[T]):
    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indices = range(length)
        self._make = make

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(map(self._make, self._indices[index]))
        return self._make(self._indices[index])

    def __reduce__(self) -> tuple[type, tuple[tuple[T, ...]]]:
        return tuple, (self[:],)

    def __repr__(self) -> str:
        return f"({self[0]!r}, and {len(self) - 1:,} more)"
