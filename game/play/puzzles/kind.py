"""What every kind of puzzle gives to the rest of the program: its levels, their file and their check."""

import hashlib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from game.common.language import tr
from game.common.progress import Report
from game.play.storage.tomlfile import Fields, read_toml


class PuzzleLevel(Protocol):
    """A level of any kind. It is immutable and hashable."""

    # The key of its PuzzleKind.
    kind: ClassVar[str]

    @property
    def key(self) -> str:
        """The stem of its file, which names it in commands."""

    @property
    def name(self) -> str:
        """What it is called."""

    @property
    def brief(self) -> str:
        """What it asks, in a line."""

    @property
    def fingerprint(self) -> str:
        """A hash of what is played, under which its scores are kept."""


class LevelAudit(Protocol):
    """The findings from checking a level: a dataclass, whose fields are the keys of `levels --json`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def key(self) -> str:
        """The level's key."""

    @property
    def faults(self) -> tuple[str, ...]:
        """Why the level is unsound, if it is."""

    def columns(self) -> Mapping[str, str]:
        """Its row in the table that `levels` prints, by heading."""


L = TypeVar("L", bound=PuzzleLevel)


@dataclass(frozen=True)
class PuzzleKind(Generic[L]):
    """A kind of puzzle, as far as it needs no window. `key` is its spelling in level files and `--kind`."""

    key: str
    # The level in a file's top table, given the file's stem. It checks the version and every key but `kind`.
    read: Callable[[Fields, str], L]
    # The levels that come with the game, easiest first.
    bundled: Callable[[], Sequence[L]]
    audit: Callable[[L, Report], LevelAudit]


def fingerprint_of(layout: bytes) -> str:
    """The hash under which the scores of a level with this layout are kept."""
    return hashlib.sha256(layout).hexdigest()[:16]


def read_bundled(folder: Path, read: Callable[[Fields, str], L], *texts: str) -> tuple[L, ...]:
    """A folder's levels in the order of their files, with their names, briefs and `texts` translatable."""
    levels = []
    for path in sorted(folder.glob("*.toml")):
        fields = read_toml(path)
        fields.text("kind", "")
        level: Any = read(fields, path.stem)
        levels.append(
            replace(level, **{each: tr(getattr(level, each)) for each in ("name", "brief", *texts)})
        )
    return tuple(levels)


def read_line(fields: Fields, key: str, required: bool = True) -> str:
    """A text that must be one line, such as a level's name; blank if it may be left out, and is."""
    if not (required or fields.has(key)):
        return ""
    text = fields.text(key).strip()
    if not text or any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in text):
        fields.fail(key, tr("must be one line of text"))
    return text
