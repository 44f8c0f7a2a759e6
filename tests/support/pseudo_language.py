"""A made-up language, 40% longer than English, and a watch for text that escapes it or does not fit."""

import re
import string
from contextlib import contextmanager
from gettext import NullTranslations
from unittest import mock

import pytest

from game.common.catalogues import bundled_language
from game.common.language import Language
from game.ui.toolkit import text
from game.ui.toolkit.commands import mnemonic
from game.ui.toolkit.layer import Layer

# The languages whose catalogues are complete. The tests hold these to that, and sweep the screens in each.
FINISHED = ("de", "es", "fr")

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


def sweeps(*sizes):
    """Parameters of (language, window size): the made-up one at `sizes`, each finished one at 800 × 600."""
    pairs = [
        *((PSEUDO, size) for size in sizes),
        *((bundled_language(code), (800, 600)) for code in FINISHED),
    ]
    return [pytest.param(pair, id="{}-{}x{}".format(pair[0].code, *pair[1])) for pair in pairs]


@contextmanager
def checking_text(*own_words, language=PSEUDO):
    """Fail if any text drawn inside the block is cut short, or is English other than these patterns.

    `own_words` are regular expressions for what is never translated: the user's text, rules, people.
    Only the made-up language can be told from English. In any, the mnemonics of a layer must differ.
    """
    unmarked, clipped, drawn, shorten = set(), set(), [], text.shorten
    allowed = re.compile("|".join(("Gliderbox", *own_words)))

    def watched(words, face, width):
        line = shorten(words, face, width)
        drawn.append(words)
        if language is PSEUDO and _ENGLISH_WORD.search(allowed.sub("", words)):
            unmarked.add(words)
        if line != text.plain(words):
            clipped.add(words)
        return line

    def rebuilt(layer):
        rebuild(layer)
        marked = [language(each.label) for each in layer.controls if mnemonic(language(each.label))]
        if len({str(mnemonic(each)) for each in marked}) < len(marked):
            clashes.append(marked)

    clashes, rebuild = [], Layer.rebuild
    text.render.cache_clear()
    with mock.patch.object(text, "shorten", watched), mock.patch.object(Layer, "rebuild", rebuilt):
        yield
    assert not clashes, f"mnemonics clash: {clashes}"
    assert drawn, "nothing was written"
    assert not (unmarked or clipped), f"unmarked: {sorted(unmarked)}\nclipped: {sorted(clipped)}"
