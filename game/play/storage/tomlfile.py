"""The reader and writer of TOML files, with checks whose messages name the file, the key and the cause."""

import math
import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import tomli_w

from game.common.errors import InputError, cause_of, quoted_path
from game.common.language import Text, joined, ngettext, pgettext, tr
from game.formats.streams.atomic import write_atomically
from game.formats.streams.cancellable import refuse_folder

D = TypeVar("D")

REQUIRED: Any = object()
MAX_BYTES = 16 << 20
_LIST_COMPLAINTS = {
    str: (
        tr("must be a list of texts in quotes, not {value}"),
        tr("must hold only texts in quotes, not {value}"),
    ),
    int: (
        tr("must be a list of whole numbers, not {value}"),
        tr("must hold only whole numbers, not {value}"),
    ),
    dict: (tr("must be a list of tables, not {value}"), tr("must hold only tables, not {value}")),
}


class SettingsError(InputError):
    """A TOML file that cannot be used."""


class NewerVersionError(SettingsError):
    """A file that comes from a later Gliderbox."""


class UnreadableError(SettingsError):
    """A file that the system would not open, though it may well be sound."""


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return tr("a table")
    try:
        text = repr(value) if isinstance(value, str) else str(value)
    except ValueError:  # Python will not spell a number of thousands of digits, which hexadecimal can give.
        return tr("an enormous number")
    return text if len(text) <= 40 else text[:39] + "…"


class Fields:
    """One table of a file. Each getter returns `default` for an absent key, and fails if there is none."""

    def __init__(self, values: Mapping[str, Any], source: str, prefix: str = "") -> None:
        self._values = values
        self._source = source
        self._prefix = prefix
        self._asked: set[str] = set()
        self._children: dict[str, Fields] = {}

    def keys(self) -> list[str]:
        """The keys that are present, in the file's order."""
        return list(self._values)

    def has(self, key: str) -> bool:
        """Whether the key is present."""
        self._asked.add(key)
        return key in self._values

    def is_list(self, key: str) -> bool:
        """Whether the key holds a list."""
        return isinstance(self._values.get(key), list)

    def fail(self, key: str, cause: str) -> NoReturn:
        """Refuse the file because of this key."""
        raise SettingsError(joined(": ", (self._source, self._prefix + key, cause)))

    def finish(self) -> None:
        """Refuse any key that nobody asked for, here or in the tables read from here."""
        for key in self._values:
            if key not in self._asked:
                if similar := get_close_matches(key, self._asked - self._values.keys(), 1):
                    self.fail(key, tr("unknown key; did you mean {similar}?", similar=repr(similar[0])))
                self.fail(key, tr("unknown key"))
        for child in self._children.values():
            child.finish()

    def version(self, newest: int, required: bool = False) -> int:
        """The format's version, 1 if unstated. Ask first, since a newer file may differ in any way."""
        version = self.integer("version", REQUIRED if required else 1, minimum=1)
        if version > newest:
            raise NewerVersionError(
                tr(
                    "{source}: version: {version} is from a newer Gliderbox; this "
                    "one reads up to version {newest}",
                    source=self._source,
                    version=_shown(version),
                    newest=newest,
                )
            )
        return version

    def _absent(self, key: str, default: object) -> bool:
        if self.has(key):
            return False
        if default is REQUIRED:
            if similar := get_close_matches(key, self._values.keys() - self._asked, 1, 0.75):
                self.fail(key, tr("missing; is {similar} a misspelling of it?", similar=repr(similar[0])))
            self.fail(key, pgettext("of a key in a file", "missing"))
        return True

    def _typed(self, key: str, complaint: Text, *kinds: type) -> Any:
        if type(value := self._values[key]) not in kinds:
            self.fail(key, complaint.format(value=_shown(value)))
        return value

    def _within(self, key: str, value: Any, minimum: float | None, maximum: float | None) -> Any:
        if minimum is not None and value < minimum:
            self.fail(
                key, tr("must be at least {minimum}, not {value}", minimum=minimum, value=_shown(value))
            )
        if maximum is not None and value > maximum:
            self.fail(key, tr("must be at most {maximum}, not {value}", maximum=maximum, value=_shown(value)))
        return value

    def _list(self, key: str, kind: type) -> list[Any]:
        not_a_list, wrong_item = _LIST_COMPLAINTS[kind]
        items = self._typed(key, not_a_list, list)
        for item in items:
            if type(item) is not kind:
                self.fail(key, wrong_item.format(value=_shown(item)))
        return list(items)

    def text(self, key: str, default: D = REQUIRED) -> str | D:
        """A string."""
        if self._absent(key, default):
            return default
        return self._typed(key, tr("must be text in quotes, not {value}"), str)

    def integer(
        self, key: str, default: D = REQUIRED, minimum: int | None = None, maximum: int | None = None
    ) -> int | D:
        """A whole number within the limits."""
        if self._absent(key, default):
            return default
        return self._within(
            key, self._typed(key, tr("must be a whole number, not {value}"), int), minimum, maximum
        )

    def number(
        self, key: str, default: D = REQUIRED, minimum: float | None = None, maximum: float | None = None
    ) -> float | D:
        """A finite number within the limits."""
        if self._absent(key, default):
            return default
        value = self._typed(key, tr("must be a number, not {value}"), int, float)
        if abs(value) > 1e300 or math.isnan(value):
            self.fail(key, tr("must be a finite number, not {value}", value=_shown(value)))
        return float(self._within(key, value, minimum, maximum))

    def flag(self, key: str, default: bool = REQUIRED) -> bool:
        """True or false."""
        if self._absent(key, default):
            return default
        return bool(self._typed(key, tr("must be true or false, not {value}"), bool))

    def choice(self, key: str, choices: Collection[str], default: D = REQUIRED) -> str | D:
        """One of the given strings."""
        if self._absent(key, default):
            return default
        value = self.text(key)
        if value not in choices:
            self.fail(
                key,
                tr("must be one of {choices}, not {value}", choices=", ".join(choices), value=_shown(value)),
            )
        return value

    def texts(self, key: str, default: D = REQUIRED) -> list[str] | D:
        """A list of strings."""
        return default if self._absent(key, default) else self._list(key, str)

    def integers(
        self,
        key: str,
        default: Any = REQUIRED,
        minimum: int | None = None,
        maximum: int | None = None,
        length: int | None = None,
    ) -> Any:
        """A list of whole numbers, each within the limits, and exactly `length` of them if that is given."""
        if self._absent(key, default):
            return default
        values = self._list(key, int)
        if length is not None and len(values) != length:
            self.fail(
                key,
                ngettext(
                    "must hold {count} whole number, not {found}",
                    "must hold {count} whole numbers, not {found}",
                    length,
                    found=len(values),
                ),
            )
        return [self._within(key, value, minimum, maximum) for value in values]

    def _child(self, name: str, values: Mapping[str, Any]) -> "Fields":
        return self._children.setdefault(name, Fields(values, self._source, f"{self._prefix}{name}."))

    def table(self, key: str, required: bool = False) -> "Fields":
        """A nested table; an empty one if it is absent and not required."""
        absent = self._absent(key, REQUIRED if required else None)
        return self._child(key, {} if absent else self._typed(key, tr("must be a table, not {value}"), dict))

    def tables(self, key: str, required: bool = False) -> list["Fields"]:
        """An array of tables, which messages number from 1; none if it is absent and not required."""
        if self._absent(key, REQUIRED if required else None):
            return []
        items = self._list(key, dict)
        return [self._child(f"{key}[{number}]", item) for number, item in enumerate(items, 1)]


# What a line that cannot be read may look like, and the advice for it.
_USUAL_MISTAKES = (
    (
        r"^[^=]*=\s*(?!true|false)(?i:true|false|yes|no|on|off)\s*$",
        tr("Write true or false, in small letters"),
    ),
    (r'^[^=]*=\s*"[^"]*\\', tr("In a path, write / for each backslash")),
    (r"""^[^="]*=[\s\[]*(?!true|false)([^\W\d]|[“”„«‘’])""", tr('Put text in straight quotes, as in "text"')),
)


def parse_toml(text: str, source: str) -> Fields:
    """The top table of TOML text; `source` names it in messages."""
    try:
        return Fields(tomllib.loads(text), source)
    except ValueError as error:
        # Quoting the line names its key, and shows up a no-break space or a stray carriage return.
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        message = tr(
            "{source}: not valid TOML: {cause}: {line}",
            source=source,
            cause=cause_of(error),
            line=repr(line.strip(" ")[:80]),
        )
        advice = [words for sign, words in _USUAL_MISTAKES if re.search(sign, line)][:1]
        raise SettingsError(joined(". ", (message, *advice))) from None
    except RecursionError:
        raise SettingsError(tr("{source}: not valid TOML: nested too deeply", source=source)) from None


def read_toml(path: Path | str) -> Fields:
    """The top table of a TOML file. Every failure is a SettingsError."""
    try:
        refuse_folder(path)
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableError(
            tr("{path}: cannot be read: {cause}", path=path, cause=cause_of(error))
        ) from error
    except ValueError:
        raise SettingsError(
            tr("{path} has a character that no file's name can have", path=quoted_path(path))
        ) from None
    if len(data) > MAX_BYTES:
        raise SettingsError(tr("{path}: larger than {limit} MiB", path=path, limit=MAX_BYTES >> 20))
    try:
        return parse_toml(data.decode("utf-8-sig"), str(path))
    except UnicodeDecodeError:
        raise SettingsError(tr("{path}: not UTF-8 text", path=path)) from None


def write_toml(path: Path | str, data: Mapping[str, Any]) -> None:
    """Write a TOML file atomically, making its folder if need be."""
    content = tomli_w.dumps(data).encode("utf-8", "replace")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    write_atomically(Path(path), content)
