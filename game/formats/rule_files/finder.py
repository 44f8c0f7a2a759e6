"""The search for a rule by its name."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from platformdirs import user_data_path

from game.common.language import joined, tr
from game.formats.rule_files.embedded import EmbeddedRule, split_embedded
from game.formats.rule_files.golly import golly_folders
from game.formats.rule_files.reader import RULE_SUFFIXES, compile_rule, read_rule_bytes, rule_text_of
from game.formats.streams.unpack import zipped_file
from game.formats.text.decoding import Bytes, decode_narrow, excerpt, printable
from game.life.rules import Rule, RuleError, UnsupportedRuleError, parse_rule
from game.life.rules.names import named_spelling
from game.life.rules.parser import UnknownRuleError
from game.life.rules.tables.built_in import is_built_in_family
from game.life.rules.tables.tree_rule import RULE_NAME

USER_FOLDER_NAME = "rules"


class _Found(NamedTuple):
    text: str
    first_line: int
    place: str


@dataclass(frozen=True)
class RuleFinder:
    """The places where a rule is looked for, in order. Built-in rules come just before Golly's."""

    embedded: EmbeddedRule | None = field(default=None, repr=False)
    archive: Bytes = field(default=b"", repr=False)
    folders: tuple[Path, ...] = ()
    golly: tuple[Path, ...] = ()
    in_pattern: bool = False  # whether a pattern file was looked through

    @classmethod
    def for_user(cls, data_folder: Path | None = None) -> "RuleFinder":
        """The user's rules folder, which is inside the folder for their data, and an installed Golly's."""
        data_folder = data_folder or user_data_path("gliderbox", appauthor=False)
        return cls(folders=(data_folder / USER_FOLDER_NAME,), golly=golly_folders())

    def beside(self, path: str | os.PathLike[str]) -> "RuleFinder":
        """These places, after the folder of a pattern file."""
        return replace(self, folders=(Path(os.path.abspath(os.fsdecode(path))).parent, *self.folders))

    def with_zip(self, data: Bytes) -> "RuleFinder":
        """These places, after the members of a file, if it is a zip."""
        return replace(self, archive=data) if data.startswith(b"PK\x03\x04") else self

    def take_embedded(self, data: Bytes) -> tuple[Bytes, "RuleFinder"]:
        """A narrowed pattern file without any rule that it carries, and these places after that rule."""
        data, embedded = split_embedded(data)
        return data, replace(self, embedded=embedded, in_pattern=True)

    def find(self, spelling: str) -> Rule:
        """The rule of a spelling or a name. RuleError gives the places searched, or a fault's line."""
        name = spelling.strip()
        try:
            known = parse_rule(spelling)
        except RuleError as error:
            if rule := self.from_file(name):
                return rule
            if isinstance(error, UnknownRuleError):
                raise UnsupportedRuleError(self._missing(name)) from error
            raise
        if not (known.source or named_spelling(name)) or name == "Life":
            return known
        own = replace(self, golly=()).from_file(name)
        return known if own is None or own == known else own

    def may_compile(self, spelling: str) -> bool:
        """Whether finding a rule may mean compiling a table, which can take a second or two."""
        name = spelling.strip()
        folders = (*self.folders, *self.golly) if RULE_NAME.fullmatch(name) and name != "Life" else ()
        return is_built_in_family(name) or any(any(_rule_files(folder, name)) for folder in folders)

    def from_file(self, name: str) -> Rule | None:
        """The rule in the first place that has a table or a tree of this name."""
        if RULE_NAME.fullmatch(name):
            for found in self._candidates(name):
                # A file with neither only gives colours or icons to a rule that is elsewhere.
                if "\n@TABLE" in found.text or "\n@TREE" in found.text:
                    return compile_rule(*found)
        return None

    def _candidates(self, name: str) -> Iterable[_Found]:
        if self.embedded:
            text = decode_narrow(self.embedded.text)
            if text.split(maxsplit=2)[1:2] == [name]:
                yield _Found(text, self.embedded.line, tr("in the pattern file"))
        for file_name in (name + suffix for suffix in RULE_SUFFIXES):
            if (data := zipped_file(self.archive, file_name)) is not None:
                yield _Found(*rule_text_of(PurePath(file_name), bytes(data)), file_name)
        for folder in (*self.folders, *self.golly):
            for path in _rule_files(folder, name):
                yield _Found(*rule_text_of(path, read_rule_bytes(path)), printable(str(path)))

    def _missing(self, name: str) -> str:
        places: list[str] = [tr("the pattern file")] if self.in_pattern else []
        places += [tr("its zip")] if self.archive else []
        places += [printable(str(folder)) for folder in dict.fromkeys((*self.folders, *self.golly))]
        return tr(
            "{rule}: no rule of this name is built in, and {file} was not found in: {places}",
            rule=excerpt(name),
            file=f"{excerpt(name)}.rule",
            places=joined(", ", places),
        )


def _rule_files(folder: Path, name: str) -> Iterator[Path]:
    return filter(os.path.isfile, (folder / (name + suffix) for suffix in RULE_SUFFIXES))
