"""Messages and progress bars on standard error, which keeps standard output for results."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from game.common.progress import Report

_MOST_WARNINGS = 100
_BAR_DELAY_SECONDS = 1.0


def say(message: str) -> None:
    """Print a message, showing any control character from a file or its name as text."""
    shown = "".join(
        character if character.isprintable() or character == "\n" else ascii(character)[1:-1]
        for character in message
    )
    print(f"gliderbox: {shown}", file=sys.stderr)


def warn(message: str) -> None:
    """Print a warning."""
    say(f"warning: {message}")


def warn_of_all(subject: str, warnings: Sequence[str]) -> None:
    """Print a file's warnings, or the first of them and a count when they would flood the terminal."""
    for warning in warnings[:_MOST_WARNINGS]:
        warn(f"{subject}: {warning}")
    if len(warnings) > _MOST_WARNINGS:
        warn(f"{subject}: and {len(warnings) - _MOST_WARNINGS:,} more, {len(warnings):,} in all")


class TerminalBar:
    """A tqdm bar with these options. Unless it is `lasting`, it shows only on a terminal, after a second."""

    def __init__(self, lasting: bool = False, **options: Any) -> None:
        self._lasting, self._options = lasting, options
        self._due = time.monotonic() + _BAR_DELAY_SECONDS
        self._bar: Any = None

    def show(self, done: float) -> None:
        """Move the bar to how much is done in all."""
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif sys.stderr and (self._lasting or (time.monotonic() > self._due and sys.stderr.isatty())):
            from tqdm import tqdm  # slow to import, and most commands end before they need it

            self._bar = tqdm(initial=done, miniters=0, leave=self._lasting, **self._options)

    def close(self) -> None:
        """End the bar's line. A later `show` starts another."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None


@contextmanager
def progress_bar(label: str, lasting: bool = False) -> Iterator[Report]:
    """The `Report` that draws a `TerminalBar`."""
    layout = "{l_bar}{bar}|" + " {elapsed}<{remaining}" * lasting
    with closing(TerminalBar(lasting, desc=label, total=1, bar_format=layout)) as bar:
        yield bar.show
