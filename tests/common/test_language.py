"""Translatable text."""

import copy
import pickle

from game.common.errors import InputError, cause_of
from game.common.language import joined, ngettext, tr, transformed
from tests.support.pseudo_language import PSEUDO, lengthened


def test_a_text_is_english_until_a_language_says_it():
    text = tr("Saved {name}", name="a{b}.rle")
    assert text == "Saved a{b}.rle"
    assert PSEUDO(text) == lengthened("Saved ") + "a{b}.rle"
    assert PSEUDO("a user's words") == "a user's words"


def test_texts_inside_texts_are_translated_too():
    cells = ngettext("{count:,} cell", "{count:,} cells", 1200)
    text = transformed(joined(" · ", [tr("Has {cells}").format(cells=cells), "B3/S23"]), str.upper)
    assert text == "HAS 1,200 CELLS · B3/S23"
    assert PSEUDO(text) == (lengthened("Has ") + "1,200" + lengthened(" cells") + " · B3/S23").upper()


def test_an_error_keeps_its_text_for_the_window_and_can_be_copied():
    error = InputError(tr("no cells"))
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == "no cells"
    assert PSEUDO(cause_of(error)) == PSEUDO(copy.deepcopy(cause_of(error))) == lengthened("no cells")


def test_the_pseudo_language_is_two_fifths_longer():
    english = "Drag to an earlier generation, edit, and run on from there"
    assert abs(len(lengthened(english)) - 1.4 * len(english)) <= 1
