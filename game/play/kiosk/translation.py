"""The texts of a kiosk's settings file, as a gettext catalogue that is laid over the language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from gettext import NullTranslations
from string import Formatter

from game.common.errors import InputError
from game.resources import ASSETS

MessageId = tuple[str, str]
"""A gettext context, which is usually blank, and an English message."""

# For the keys whose English another key has too.
_CONTEXTS = {
    ("texts", "pause"): "kiosk",
    ("texts", "step"): "kiosk",
    ("texts", "clear"): "kiosk",
    ("puzzle_texts", "add_tip"): "tip",
}
# The counts that have a key of their own, by the plural message.
_SPECIAL_COUNTS = {
    ("{count} neighbours", 0): "0 neighbours",
    ("{count} neighbours", 1): "1 neighbour",
    ("With {gliders} gliders", 1): "With one glider",
    ("{gliders} gliders · gen. {generation}", 1): "1 glider · gen. {generation}",
}


@cache
def text_tables() -> Mapping[str, Mapping[str, str]]:
    """The English message for each key, in each table of a settings file that holds texts."""
    return tomllib.loads((ASSETS / "kiosk-texts.toml").read_text("utf-8"))


def message_id(table: str, key: str) -> MessageId:
    """The message that a key replaces."""
    return _CONTEXTS.get((table, key), ""), text_tables()[table][key]


def check_fields(text: str, english: str) -> None:
    """Raise InputError, naming the cause, unless `text` has only the `{fields}` that `english` has."""
    allowed = _fields(english)
    try:
        unknown = _fields(text) - allowed
    except ValueError:
        raise InputError("a brace has no partner; write {{ or }} for a brace itself") from None
    if unknown:
        offer = f"only {', '.join(sorted(allowed))}" if allowed else "no fields"
        raise InputError(f"{min(unknown)} is unknown; this text can use {offer}")


def _fields(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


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
