"""A pattern's name, author and comments, on their way into or out of a file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

MOST_COMMENTS = 10_000

_LONGEST_LINE = 4000  # Golly reads the rest of a line of 20,000 bytes as cells
_TAGGED = re.compile(r"#([CcDNO])(?:\s|$)(.*)|#[CD](?![a-zA-Z]{2})(.*)|#+\s?(.*)", re.DOTALL)
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass
class Notes:
    """The name, author and comments that a file gives its pattern."""

    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    dropped: int = 0  # comments past the most that are kept

    @classmethod
    def for_writing(cls, name: str, author: str, comments: str | Iterable[str]) -> "Notes":
        """Notes in which no text can break out of its line and be read as something else."""
        notes = cls()
        for kind, text in ("name", name), ("author", author):
            for part in _parts(" ".join(text.splitlines()).strip()):
                notes.add(kind, part)
        for comment in comments.splitlines() if isinstance(comments, str) else comments:
            for line in comment.splitlines() or [""]:
                notes.comments += [_tidy(part) for part in _parts(line) or [""]]
        return notes

    def __bool__(self) -> bool:
        return bool(self.name or self.author or self.comments)

    def add(self, kind: str, text: str) -> None:
        """Take the first "name" and the first "author" as such, and anything else as a comment."""
        if kind in ("name", "author") and not getattr(self, kind):
            setattr(self, kind, _tidy(text).strip())
        else:
            self.add_comment(text)

    def add_comment(self, text: str) -> None:
        """Keep a line of comment, unless there are absurdly many."""
        if len(self.comments) < MOST_COMMENTS:
            self.comments.append(_tidy(text))
        else:
            self.dropped += 1

    def add_line(self, line: str) -> None:
        """Take in a line of `#N`, `#O`, `#C`, `#D`, `!Name:`, `!Author:` or any other remark."""
        if line.startswith("!"):
            label, _, rest = line[1:].partition(":")
            if label.lower() in ("name", "author"):
                self.add(label.lower(), rest)
            else:
                self.add_comment(line[1:].removeprefix(" "))
        elif tagged := _TAGGED.match(line):
            self.add(
                {"N": "name", "O": "author"}.get(tagged[1], ""), tagged[2] or tagged[3] or tagged[4] or ""
            )
        else:
            self.add_comment(line)

    def lines(self, name_tag: str, author_tag: str, comment_tag: str) -> Iterator[str]:
        """The notes as a format spells them, with line ends."""
        if self.name:
            yield f"{name_tag} {self.name}\n"
        if self.author:
            yield f"{author_tag} {self.author}\n"
        for comment in self.comments:
            yield f"{comment_tag} {comment}".rstrip() + "\n"


def _tidy(text: str) -> str:
    return _CONTROLS.sub(" ", text).rstrip()


def _parts(text: str) -> list[str]:
    return [text[start : start + _LONGEST_LINE] for start in range(0, len(text), _LONGEST_LINE)]
