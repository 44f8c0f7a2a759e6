"""Reading, updating, checking and writing the catalogues in assets/languages."""

import io
import re

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from game.common.catalogues import FOLDER, check_fields, compiled, fields_in, forms
from game.common.errors import InputError

TEMPLATE = FOLDER / "gliderbox.pot"


def read(code):
    """The catalogue of a language; an empty one if the language is new."""
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code)
    with path.open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def updated(old, template):
    """The messages of `template`, with the translations that `old` has for them."""
    new = Catalog(old.locale, header_comment=template.header_comment, fuzzy=False)
    headers = dict(template.mime_headers) | {"Language": str(old.locale), "Plural-Forms": old.plural_forms}
    new.mime_headers = list(headers.items())
    for message in list(template)[1:]:
        copy, known = message.clone(), old.get(message.id, message.context)
        copy.string = ("",) * new.num_plurals if message.pluralizable else ""
        if known is not None and known.pluralizable == message.pluralizable:
            copy.string, copy.user_comments = known.string, known.user_comments
            if known.fuzzy or forms(known)[0] != forms(message)[0]:
                copy.flags.add("fuzzy")
        new[copy.id] = copy
    return new


def po_file(catalogue):
    """The bytes of a catalogue's `.po` file."""
    for message in catalogue:
        # Babel takes "35% of" for a format.
        message.flags.discard("python-format")
    file = io.BytesIO()
    write_po(file, catalogue, width=110, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def write(code, catalogue):
    """Write a language's `.po` file, and the `.mo` file that the game reads."""
    (FOLDER / f"{code}.po").write_bytes(po_file(catalogue))
    (FOLDER / f"{code}.mo").write_bytes(compiled(read(code)))


def fault(message, plurals):
    """What is wrong with a message's translation, else nothing. The language has so many `plurals`."""
    english, translated = forms(message)
    if not all(translated):
        return "not translated"
    if message.fuzzy:
        return "fuzzy"
    if len(translated) != (wanted := plurals if message.pluralizable else 1):
        return f"needs {wanted} forms, not {len(translated)}"
    for number, text in enumerate(translated):
        try:
            check_fields(text, *english)
        except InputError as error:
            return str(error)
        if missing := fields_in(english[min(number, len(english) - 1)]) - fields_in(text):
            return f"lacks {min(missing)}"
        if re.sub(r"\S(.*\S)?", "x", text, flags=re.S) != re.sub(r"\S(.*\S)?", "x", english[0], flags=re.S):
            return "must begin and end with the same spaces as the English"
    return ""


def faults(catalogue):
    """What is wrong with each faulty message of a catalogue, with its English."""
    found = ((forms(each)[0][0], fault(each, catalogue.num_plurals)) for each in list(catalogue)[1:])
    return [(english, cause) for english, cause in found if cause]
