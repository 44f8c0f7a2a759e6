"""Translatable text, and the languages that it is shown in.

Mark each text that a person reads in a window with `tr`, `ngettext` or `pgettext`, as a whole sentence
with named fields. The result is an English string, which is what commands, files and logic see. A window
translates it only as it draws, so no module needs to know the language.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from gettext import NullTranslations
from numbers import Real
from typing import Any, Self


class Unescaped(str):
    """A translation with no fields, in which `{{` has become one brace. It can still be filled in."""

    template: str

    def __new__(cls, template: str) -> Self:
        """Make it from the text as it was written."""
        text = super().__new__(cls, template.format())
        text.template = template
        return text


@dataclass(frozen=True)
class _LocalNumber:
    """A number that formats itself with a language's marks."""

    value: Real
    language: "Language"

    def __format__(self, spec: str) -> str:
        return self.language.local_number(format(self.value, spec))


@dataclass(frozen=True)
class Language:
    """A gettext catalogue with the code of its language. Calling it translates a text."""

    code: str = "en"
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    thousands_mark: str = ","
    decimal_mark: str = "."

    def __call__(self, words: str) -> str:
        """`words` in this language. A plain string, such as a file's name, stays as it is."""
        return words.translated(self) if isinstance(words, Text) else words

    def fill(self, template: str, fields: dict[str, Any]) -> str:
        """A translated template with its `{fields}` filled in, and translated too."""
        template = template.template if isinstance(template, Unescaped) else template
        return str.format(template, **{name: self._field(value) for name, value in fields.items()})

    def _field(self, value: Any) -> Any:
        if self.decimal_mark + self.thousands_mark != ".," and isinstance(value, Real):
            return _LocalNumber(value, self)
        return self(value)

    def local_number(self, english: str) -> str:
        """A number that is written in English, with this language's marks."""
        return english.translate({ord(","): self.thousands_mark, ord("."): self.decimal_mark})

    def english_numbers(self, typed: str) -> str:
        """What a user typed, with each number that is written in this language's way rewritten in English."""
        if self.decimal_mark == ".":
            return typed
        mark = r"\s" if self.thousands_mark.isspace() else re.escape(self.thousands_mark)
        grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}({mark}\d{{3}})+(?!\d)"
        whole = re.sub(grouped, lambda number: re.sub(mark, "", number[0]), typed)
        return whole.replace(self.decimal_mark, ".")


ENGLISH = Language()


class Text(str):
    """An English string that can also say itself in another language.

    Only its own methods keep that ability: `+`, an f-string or `str.join` gives plain English.
    """

    translated: Callable[[Language], str]

    def __new__(cls, translated: Callable[[Language], str]) -> Self:
        """Make it from the function that words it in a language."""
        text = super().__new__(cls, translated(ENGLISH))
        text.translated = translated
        return text

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def format(self, **fields: Any) -> "Text":  # type: ignore[override]
        """This text with its `{fields}` filled in."""
        return Text(lambda language: language.fill(language(self), fields))


def tr(message: str, /, **fields: Any) -> Text:
    """A translatable text. With no fields its braces stay, for `format` to fill in later."""
    text = Text(lambda language: language.catalogue.gettext(message) if message else "")
    return text.format(**fields) if fields else text


def pgettext(context: str, message: str, /, **fields: Any) -> Text:
    """A translatable text whose English has another meaning elsewhere; `context` tells them apart."""
    text = Text(lambda language: language.catalogue.pgettext(context, message))
    return text.format(**fields) if fields else text


def ngettext(singular: str, plural: str, count: int, /, **fields: Any) -> Text:
    """A translatable text in the plural form that suits `count`, which is also its field `{count}`."""
    text = Text(lambda language: language.catalogue.ngettext(singular, plural, count))
    return text.format(count=count, **fields)


def numeral(value: float, spec: str = ",") -> Text:
    """A number on its own, formatted by `spec` with each language's marks for thousands and decimals."""
    return Text(lambda language: language.fill(f"{{value:{spec}}}", {"value": value}))


def joined(separator: str, parts: Iterable[str]) -> Text:
    """Whole texts one after another, such as sentences or the items of a list."""
    parts = tuple(parts)
    return Text(lambda language: language(separator).join(map(language, parts)))


def transformed(words: str, change: Callable[[str], str]) -> Text:
    """A text that is changed after it is translated: cut short, say, or stripped of its mnemonic."""
    return Text(lambda language: change(language(words)))
