"""The reader of `.rule` files, and of the older `.table` and `.tree`."""

import os
from pathlib import Path, PurePath

from game.common.errors import cause_of
from game.common.language import joined
from game.formats.text.decoding import decode_narrow, narrowed, printable
from game.life.rules import Rule, RuleError
from game.life.rules.tables.tree_rule import MAX_SOURCE_BYTES, read_rule

RULE_SUFFIXES = (".rule", ".table", ".tree")  # in the order that they are tried


def is_rule_file(path: PurePath) -> bool:
    """Whether a file's name says that it holds a rule."""
    return path.suffix.lower() in RULE_SUFFIXES


def read_rule_bytes(path: Path) -> bytes:
    """A rule file's bytes, or enough to show that it is over the limit. RuleError if it is unreadable."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise RuleError(joined(": ", (printable(os.fspath(path)), cause_of(error)))) from error


def rule_text_of(path: PurePath, data: bytes) -> tuple[str, int]:
    """A file as the text of a `.rule`, and the number that its first line has: older formats gain two."""
    text, suffix = decode_narrow(narrowed(data)), path.suffix.lower()
    if suffix == ".rule":
        return text, 1
    return f"@RULE {path.stem}\n@{suffix[1:].upper()}\n{text}", -1


def compile_rule(text: str, first_line: int, place: str) -> Rule:
    """The rule in a text. RuleError gives the place, the line and the cause of a fault."""
    try:
        return read_rule(text, first_line)
    except RuleError as error:
        raise RuleError(joined(": ", (place, cause_of(error)))) from error


def load_rule(path: Path) -> Rule:
    """The rule in a file."""
    return compile_rule(*rule_text_of(path, read_rule_bytes(path)), printable(os.fspath(path)))
