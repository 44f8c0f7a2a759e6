"""The reader of the command line's FILE: a path, standard input or a bundled pattern."""

import os
import sys
from argparse import Namespace
from difflib import get_close_matches
from typing import Any

from game.cli.messages import warn_of_all
from game.common.errors import cause_of
from game.common.language import joined, tr
from game.formats import load_any, read_stream
from game.formats.readers.load import UnreadablePathError
from game.formats.rule_files.finder import RuleFinder
from game.life.pattern import Pattern, PatternError
from game.life.rules import Rule
from game.play import library


def read_pattern(name: str, **options: Any) -> Pattern:
    """The pattern, of any size, in the file `name`, on standard input for `-`, or bundled under that name.

    The options are those of `load`. A PatternError names the file.
    """
    if name != "-" and not os.path.isfile(name) and (bundled := library.find_for_file(name)):
        return bundled.pattern
    try:
        if name != "-":
            return load_any(name, **options)
        if sys.stdin is None:
            raise PatternError("it is closed")
        return read_stream(sys.stdin.buffer, any_size=True, **options)
    except PatternError as error:
        if isinstance(error.__cause__, FileNotFoundError):
            raise PatternError(_not_found(name)) from error
        if not isinstance(error, UnreadablePathError):
            error.args = (joined(": ", (subject(name), cause_of(error))),)
        raise


def reading_choices(arguments: Namespace) -> dict[str, Any]:
    """What the flags say about reading FILE, as keywords of `load`."""
    return {"shift": arguments.shift, "member": arguments.member}


def read_and_warn(arguments: Namespace, board: tuple[int, int] | None = None) -> Pattern:
    """`read_pattern` for commands with no window: warnings are printed, and no valid pair is an error."""
    name = arguments.file
    pattern = read_pattern(name, board=board, **reading_choices(arguments))
    warn_of_all(subject(name), pattern.warnings)
    if pattern.invalid and pattern.cells.size == 0:
        raise PatternError(f"{subject(name)}: none of its lines is a valid row and column pair")
    return pattern


def find_rule(spelling: str, name: str | None) -> Rule:
    """The rule that `--rule` gives. A table is also looked for beside FILE, or else in the working folder."""
    return RuleFinder.for_user().beside(name or "-").find(spelling)


def subject(name: str) -> str:
    """What to call FILE in a message."""
    return tr("standard input") if name == "-" else name


def _not_found(name: str) -> str:
    close = get_close_matches(name.lower(), [entry.key for entry in library.catalogue()], n=1, cutoff=0.75)
    if close:
        return tr(
            "{name}: no such file or bundled pattern; did you mean {similar}?", name=name, similar=close[0]
        )
    return tr("{name}: no such file or bundled pattern", name=name)
