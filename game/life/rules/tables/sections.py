"""The sections of a rule file, and the two that only concern looks: `@COLORS` and `@NAMES`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.common.language import tr
from game.life.rules.families import RuleError

_HEADING = re.compile(r"@[A-Z]+")
_LONGEST_STATE_NAME = 60
_SHOWN = 40


class RuleFileError(RuleError):
    """A fault in the text of a rule, with the number of its line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else tr("line {line}: {message}", line=line, message=cause))


class Section(NamedTuple):
    """A section's lines, of which the first is its heading, and the number of that line."""

    start: int
    lines: list[str]

    def content(self) -> Iterator[tuple[int, str]]:
        """The lines after the heading, with their numbers, and without comments or blank ones."""
        for number, line in enumerate(self.lines[1:], self.start + 1):
            if text := line.partition("#")[0].strip():
                yield number, text


def split_sections(text: str, first_line: int = 1) -> dict[str, Section]:
    """The sections in order, by headings such as "@TABLE". Of two alike, the first counts."""
    sections: dict[str, Section] = {}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), first_line):
        if heading := _HEADING.match(line):
            lines = []
            sections.setdefault(heading[0], Section(number, lines))
        lines.append(line)
    return sections


def quoted(text: str) -> str:
    """Some of a rule's text, short and printable enough for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: _SHOWN + 1])
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"


def read_colours(section: Section, states: int) -> dict[int, tuple[int, int, int]]:
    """The colours that a section gives to states. As in Golly, lines of no use are passed over."""
    colours = {}
    for _, text in section.content():
        leading = re.match(r"(?:[0-9]{1,9}(?:[\s,]+|$)){0,6}", text)
        numbers = [int(number) for number in re.findall("[0-9]+", leading[0] if leading else "")]
        if len(numbers) == 6 and max(numbers) < 256:
            for state in range(1, states):
                share = (state - 1) / max(states - 2, 1)
                red, green, blue = (
                    round(a + (b - a) * share) for a, b in zip(numbers[:3], numbers[3:], strict=True)
                )
                colours[state] = red, green, blue
        elif len(numbers) >= 4 and numbers[0] < states and max(numbers[1:4]) < 256:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colours


def read_names(section: Section) -> dict[int, str]:
    """The names that a section gives to states."""
    named = (re.fullmatch(r"([0-9]{1,3})\s+(.+)", text) for _, text in section.content())
    return {
        int(found[1]): "".join(filter(str.isprintable, " ".join(found[2][:_LONGEST_STATE_NAME].split())))
        for found in named
        if found
    }
