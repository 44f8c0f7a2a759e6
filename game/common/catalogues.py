"""The gettext catalogues: those that come with the game, and a `.po` file of someone's own."""

import io
from functools import cache
from gettext import GNUTranslations
from string import Formatter
from typing import TYPE_CHECKING

from game.common.errors import InputError
from game.common.language import ENGLISH, Language
from game.resources import ASSETS

if TYPE_CHECKING:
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
        return Language(code, GNUTranslations(file))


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
    from babel.messages import Catalog  # Babel is slow to load, and a launch seldom needs it.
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
