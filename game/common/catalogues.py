"""The gettext catalogues: those that come with the game, and a `.po` file of someone's own.

Babel is slow to load and a launch in English has no use for it, so each function imports what it needs.
"""

import io
from codecs import BOM_UTF8
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from game.common.errors import InputError
from game.common.language import ENGLISH, Language
from game.resources import ASSETS

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

FOLDER = ASSETS / "languages"


@cache
def bundled_codes() -> tuple[str, ...]:
    """The codes of the languages that come with the game, English first."""
    return (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.mo")))


@cache
def bundled_language(code: str) -> Language:
    """The language with one of the `bundled_codes`."""
    if code == ENGLISH.code:
        return ENGLISH
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return language_with(code, GNUTranslations(file))


def language_with(code: str, catalogue: NullTranslations) -> Language:
    """A language that writes numbers as is usual for its code. Raises InputError for an unknown code."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = _locale(code)
    return Language(code, catalogue, get_group_symbol(locale), get_decimal_symbol(locale))


def own_name(code: str) -> str:
    """What a language calls itself, such as "Deutsch"."""
    name = _locale(code).get_display_name() or code
    return name[0].title() + name[1:]


def _locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r} is not the code of a language, such as de or pt_BR") from None


def read_catalogue(path: Path, code: str) -> GNUTranslations:
    """The catalogue in a `.po` file. Raises InputError, naming the cause, if it is unreadable or faulty."""
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(
            io.BytesIO(path.read_bytes().removeprefix(BOM_UTF8)), _locale(code), abort_invalid=True
        )
        translations = GNUTranslations(io.BytesIO(compiled(catalogue)))
    except (OSError, ValueError, LookupError, PoFileError) as error:
        raise InputError(f"cannot read {path.name!r}: {getattr(error, 'strerror', None) or error}") from None
    for message in catalogue:
        english, translated = forms(message)
        try:
            for text in translated if message.id and not message.fuzzy else ():
                # A plural's count is always a field.
                check_fields(text, *english, "{count}" * message.pluralizable)
        except InputError as error:
            raise InputError(f"{path.name}, line {message.lineno}: {error}") from None
    return translations


def fields_in(text: str) -> set[str]:
    """The `{fields}` of a text, each as it is written. Raises InputError for a lone brace."""
    try:
        return {
            "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
            for _, name, spec, conversion in Formatter().parse(text)
            if name is not None
        }
    except ValueError:
        raise InputError("a brace has no partner; write {{ or }} for a brace itself") from None


def check_fields(text: str, *english: str) -> None:
    """Raise InputError, naming the cause, unless `text` has only `{fields}` that the `english` texts have."""
    allowed = set().union(*map(fields_in, english))
    if unknown := fields_in(text) - allowed:
        offer = f"only {', '.join(sorted(allowed))}" if allowed else "no fields"
        raise InputError(f"{min(unknown)} is unknown; this text can use {offer}")


def forms(message: "Message") -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A message's English forms and its translated ones: one of each, unless it has a plural."""
    english, translated = message.id, message.string or ""
    return (
        (english,) if isinstance(english, str) else tuple(english),
        (translated,) if isinstance(translated, str) else tuple(translated),
    )


def compiled(catalogue: "Catalog") -> bytes:
    """The `.mo` file of a catalogue. It leaves out what is fuzzy or lacks a form, which so stays English."""
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo

    finished = Catalog()
    finished.mime_headers = catalogue.mime_headers
    finished.charset = "utf-8"
    for message in catalogue:
        translated = forms(message)[1]
        whole = len(translated) == (catalogue.num_plurals if message.pluralizable else 1)
        if message.id and whole and all(translated) and not message.fuzzy:
            finished.add(message.id, message.string, context=message.context)
    file = io.BytesIO()
    write_mo(file, finished)
    return file.getvalue()
