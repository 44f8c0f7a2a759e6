"""A rule's text inside a pattern file, placed where Golly passes over it."""

import re
from typing import NamedTuple

from game.formats.text.decoding import Bytes
from game.life.rules import Rule

_REMARK = b"#@ "
_REMARKS = re.compile(rb"(?:#@(?: .*)?(?:\n|$))+")
_IN_GOLLY = {"WireWorld", "Langtons-Ant", "LangtonsAnt_LLRR", "Langtons-Loops"}


class EmbeddedRule(NamedTuple):
    """The text of a rule in a pattern file, and the number of its first line there."""

    text: bytes
    line: int


def after_rle(rule: Rule) -> bytes:
    """What follows the line with RLE's closing `!`: the rule's text, unless every reader knows the rule."""
    known = str(rule) in _IN_GOLLY and rule.stored() == rule.encode()
    return b"" if known or not rule.source else b"\n" + rule.source.encode()


def as_remarks(rule: Rule) -> bytes:
    """The same text as remarks, for a format in which nothing may follow the cells."""
    return b"".join((_REMARK + line).rstrip() + b"\n" for line in after_rle(rule).splitlines()[1:])


def split_embedded(data: Bytes) -> tuple[Bytes, EmbeddedRule | None]:
    """A narrowed file without the rule that it carries in either way, and that rule."""
    if (at := data.find(b"@RULE")) < 0:
        return data, None
    if (start := data.find(b"\n" + _REMARK + b"@RULE", max(0, at - 4)) + 1) and (
        found := _REMARKS.match(data, start)
    ):
        text, end = re.sub(rb"(?m)^#@ ?", b"", found[0]), found.end()
        # Blank remarks would be read as comments, so the lines go, and later ones are miscounted.
        return data[:start] + data[end:], EmbeddedRule(text, data.count(b"\n", 0, start) + 1)
    if start := data.find(b"\n@RULE", max(0, at - 1)) + 1:
        return data[:start], EmbeddedRule(bytes(data[start:]), data.count(b"\n", 0, start) + 1)
    return data, None
