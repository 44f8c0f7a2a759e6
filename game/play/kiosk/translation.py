"""The texts of a kiosk's settings file, as a gettext catalogue that is laid over the language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from gettext import NullTranslations

from game.common.catalogues import check_fields, fields_in
from game.common.language import Unescaped
from game.resources import ASSETS

MessageId = tuple[str, str]
"""A gettext context, which is usually blank, and an English message."""

# For the keys whose English another key has too.
_CONTEXTS = {
    ("texts", "pause"): "kiosk",
    ("texts", "step"): "kiosk",
    ("texts", "clear"): "kiosk",
    ("puzzle_texts", "add_tip"): "tip",
    ("staff_texts", "done"): "staff",
    ("staff_texts", "today"): "staff",
    ("staff_texts", "version"): "staff",
}
_KIOSK_TABLES = ("play_texts", "tutorial_texts")  # all of whose messages have the context "kiosk"
# Tables that a file may be too old to have, and whose buttons can be told by their pictures.
_BLANKED_TABLES = ("play_texts", "more_puzzle_texts")
_FIRST_BUTTONS = ("invitation", "draw", "why", "play", "clear")
# The counts that have a key of their own, by the plural message.
_SPECIAL_COUNTS = {
    ("{count} neighbours", 0): "0 neighbours",
    ("{count} neighbours", 1): "1 neighbour",
    ("Before: {count} cells are hidden", 1): "Before: {count} cell is hidden",
    ("With {gliders} gliders", 1): "With one glider",
    ("{gliders} gliders · gen. {generation}", 1): "1 glider · gen. {generation}",
}


@cache
def text_tables() -> Mapping[str, Mapping[str, str]]:
    """The English message for each key, in each table of a settings file that holds texts."""
    return tomllib.loads((ASSETS / "kiosk-texts.toml").read_text("utf-8"))


def message_id(table: str, key: str) -> MessageId:
    """The message that a key replaces."""
    context = "kiosk" if table in _KIOSK_TABLES else _CONTEXTS.get((table, key), "")
    return context, text_tables()[table][key]


def has_words(texts: Mapping[MessageId, str], table: str) -> bool:
    """Whether a table's texts may be shown: the museum has given some, or has left its buttons in English."""

    def reworded(table: str, key: str) -> bool:
        message = message_id(table, key)
        return texts.get(message, message[1]) != message[1]

    translated = sum(reworded("texts", key) for key in _FIRST_BUTTONS) > len(_FIRST_BUTTONS) / 2
    return not translated or any(reworded(table, key) for key in text_tables()[table])


def without_english_labels(texts: Mapping[MessageId, str]) -> dict[MessageId, str]:
    """The texts, with which a translated exhibit leaves out the words of the later tables that it lacks."""
    lacking = (table for table in _BLANKED_TABLES if not has_words(texts, table))
    return {message_id(table, key): "" for table in lacking for key in text_tables()[table]} | dict(texts)


def checked_translation(text: str, english: str) -> str:
    """A text for the catalogue. Raise InputError unless it has only the `{fields}` that `english` has."""
    check_fields(text, english)
    return text if fields_in(english) else Unescaped(text)


class KioskCatalogue(NullTranslations):
    """A catalogue of a museum's own `texts`, which leaves all others to the catalogue `under` it.

    `stand_ins` names the message to show for one that has no text, such as a kind for an object's name.
    """

    def __init__(self, texts: Mapping[MessageId, str], stand_ins: Mapping[str, str], under: NullTranslations):
        super().__init__()
        self._texts, self._stand_ins, self._under = texts, stand_ins, under

    def gettext(self, message: str) -> str:
        """The text for a message."""
        if ("", message) not in self._texts:
            message = self._stand_ins.get(message, message)
        return self._texts.get(("", message), self._under.gettext(message))

    def pgettext(self, context: str, message: str) -> str:
        """The text for a message in a context."""
        return self._texts.get((context, message), self._under.pgettext(context, message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        """The text for a count."""
        message = _SPECIAL_COUNTS.get((msgid2, n), msgid2)
        return self._texts.get(("", message), self._under.ngettext(msgid1, msgid2, n))
