"""A made-up language, 40% longer than English, and a watch for text that escapes it or does not fit."""

import re
import string
from contextlib import contextmanager
from gettext import NullTranslations
from unittest import mock

from game.common.language import Language
from game.ui.toolkit import text

_ACCENTED = str.maketrans(string.ascii_letters, "áƀçđéƒğĥíĵķĺɱñóƥɋŕšţúʋŵẋýžÁƁÇĐÉḞĞĤÍĴĶĹṀÑÓƤǪŔŠŢÚṼŴẊÝŽ")
# Fields and mnemonics must survive translation.
_KEPT = re.compile(r"(\{[^{}]*\}|&.)")
_ENGLISH_WORD = re.compile("[A-Za-z]{2,}")


def lengthened(message):
    """`message` with accented letters, and two more for every five characters, spread over its words."""
    pieces, owed = _KEPT.split(message), 0.0

    def longer(match):
        nonlocal owed
        owed += 0.4 * len(match[0])
        extra = round(owed) if match[0].isalpha() else 0
        owed -= extra
        return (match[0] + ("ne" * extra)[:extra]).translate(_ACCENTED)

    pieces[::2] = [re.sub("[A-Za-z]+|.", longer, piece) for piece in pieces[::2]]
    return "".join(pieces)


class _PseudoCatalogue(NullTranslations):
    def gettext(self, message):
        return lengthened(message)

    def pgettext(self, context, message):
        return lengthened(message)

    def ngettext(self, singular, plural, count):
        return lengthened(singular if count == 1 else plural)


PSEUDO = Language("xx", _PseudoCatalogue())


@contextmanager
def sound_text(*own_words):
    """Fail if any text drawn inside the block is cut short, or is English other than these patterns.

    `own_words` are regular expressions for what is never translated: the user's text, rules, people.
    """
    unmarked, clipped, drawn, shorten = set(), set(), [], text.shorten
    allowed = re.compile("|".join(("Gliderbox", *own_words)))

    def watched(words, face, width):
        line = shorten(words, face, width)
        drawn.append(words)
        if _ENGLISH_WORD.search(allowed.sub("", words)):
            unmarked.add(words)
        if line != text.plain(words):
            clipped.add(words)
        return line

    text.render.cache_clear()
    with mock.patch.object(text, "shorten", watched):
        yield
    assert drawn, "nothing was written"
    assert not (unmarked or clipped), f"unmarked: {sorted(unmarked)}\nclipped: {sorted(clipped)}"
