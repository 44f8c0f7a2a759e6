"""A setting with a few values, as the commands of a menu."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from game.ui.desktop.context import DesktopContext
from game.ui.toolkit.commands import Command

T = TypeVar("T")


class Choice(Generic[T]):
    """One of some values, at first the first. Each has a label, and a help line that also announces it."""

    def __init__(
        self,
        context: DesktopContext,
        name: str,
        options: Sequence[tuple[T, str, str]],
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        self._context, self._name, self._options, self._changed = context, name, options, changed
        self._index = 0

    @property
    def value(self) -> T:
        """The value that is chosen."""
        return self._options[self._index][0]

    def commands(self, label: str, help_line: str, key: str) -> Iterator[Command]:
        """A command for each value, and one with this label and key that goes on to the next."""
        for index, (_, name, says) in enumerate(self._options):
            checked = partial(lambda index: index == self._index, index)
            yield Command(f"{self._name}.{index}", name, says, partial(self._choose, index), checked=checked)
        yield Command(f"{self._name}.next", label, help_line, lambda: self._choose(self._index + 1), (key,))

    def _choose(self, index: int) -> None:
        self._index = index % len(self._options)
        self._changed()
        self._context.show_notice(self._options[self._index][2])
