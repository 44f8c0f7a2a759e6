"""Messages on standard error, which keeps standard output for results."""

import sys
from collections.abc import Sequence

_MOST_WARNINGS = 100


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
