"""The catalogues: complete, up to date and compiled, and the checks that say so."""

import io
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog, Message

from game.common.catalogues import FOLDER, bundled_codes, compiled
from tests.support.pseudo_language import FINISHED
from tests.translations import catalogue_files
from tests.translations.template import template

ADVICE = "run `make translations`"


@pytest.fixture(scope="module")
def messages():
    return template()


def test_texts_are_found_in_the_source_and_in_the_data(messages):
    for english in ("&File", "Gosper glider gun", "Midnight", "First contact", "{count} neighbour"):
        assert messages.get(english), english
    assert messages.get("Crossfire", "scene")


@pytest.mark.parametrize("code", FINISHED)
def test_a_finished_language_is_complete_and_up_to_date(code, messages):
    catalogue = catalogue_files.read(code)
    assert {(each.context, each.id) for each in catalogue} == {
        (each.context, each.id) for each in messages
    }, ADVICE
    assert catalogue_files.faults(catalogue) == []


@pytest.mark.parametrize("code", bundled_codes()[1:])
def test_the_compiled_catalogue_says_what_its_source_does(code):
    files = (FOLDER / f"{code}.mo").read_bytes(), compiled(catalogue_files.read(code))
    shipped, fresh = (GNUTranslations(io.BytesIO(each))._catalog | {"": ""} for each in files)
    assert shipped == fresh, ADVICE


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (Message("Saved {name}", ""), "not translated"),
        (Message("Saved {name}", "Da: {name}", flags=["fuzzy"]), "fuzzy"),
        (Message("Saved {name}", "Da: {Name}"), "{Name} is unknown"),
        (Message("Saved {name}", "Da"), "lacks {name}"),
        (Message(("A cell", "{count:,} cells"), ("Eine", "{count} Zellen")), "{count} is unknown"),
        (Message(("A cell", "{count} cells"), ("Eine",)), "needs 2 forms"),
    ],
)
def test_a_faulty_translation_is_named(message, cause):
    assert cause in catalogue_files.fault(message, 2)


def test_what_is_unfinished_stays_english():
    catalogue = Catalog("de")
    catalogue.add("Open", "Öffnen")
    catalogue.add("Close", "Nah", flags=["fuzzy"])
    catalogue.add(("cell", "cells"), ("Zelle", ""))
    german = GNUTranslations(io.BytesIO(compiled(catalogue)))
    assert [german.gettext("Open"), german.gettext("Close"), german.ngettext("cell", "cells", 2)] == [
        "Öffnen",
        "Close",
        "cells",
    ]
