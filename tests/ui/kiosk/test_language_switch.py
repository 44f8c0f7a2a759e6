"""A kiosk in several languages."""

import pygame
import pytest

from game.common.catalogues import bundled_language
from game.common.language import tr
from game.play.kiosk.example_settings import example_text
from game.play.storage.tomlfile import SettingsError
from tests.support.visitor import Visitor, settings_from

SETTINGS = """
languages = ["de", "es", "it"]
title = "Leben"
[texts]
draw = "Malen"
[language.es]
title = "Vida"
texts.draw = "Pintar"
objects.glider.name = "Avioncito"
[language.it]
po = "it.po"
"""
ITALIAN = 'msgid "Draw"\nmsgstr "Disegna"\n\nmsgid "Found in {year}"\nmsgstr "Del {year}"\n'


@pytest.fixture
def visitor(tmp_path):
    (tmp_path / "it.po").write_text(ITALIAN, "utf-8")
    visitor = Visitor(tmp_path, SETTINGS)
    yield visitor
    visitor.leave()


def buttons(visitor):
    return {each.words: each for each in visitor.gui.top.controls if hasattr(each, "words")}


def test_a_visitor_switches_and_the_first_language_returns(visitor):
    visitor.arrive()
    assert {"Malen", "Deutsch", "Español", "Italiano"} <= buttons(visitor).keys()
    for name, words in (("Español", {"Pintar", "Avioncito"}), ("Italiano", {"Disegna", "Glider"})):
        visitor.swipe(buttons(visitor)[name].rect.center)
        assert words <= buttons(visitor).keys() and buttons(visitor)[name].checked
    visitor.frames(3, 40)
    assert visitor.visitor_screen is None
    visitor.arrive()
    assert "Malen" in buttons(visitor)


def test_the_invitation_takes_turns(visitor):
    cards = [pygame.image.tobytes(visitor.kiosk.invitation.card(6 * turn), "RGBA") for turn in range(4)]
    assert len(set(cards)) == 3 and cards[0] == cards[3]


def test_low_reach_brings_the_switch_down(tmp_path):
    visitor = Visitor(tmp_path, 'languages = ["en", "es"]\nlow_reach = true')
    visitor.arrive()
    others = buttons(visitor)
    area = others.pop("Español").area
    assert (
        visitor.gui.low_area.contains(area) and area.collidelist([each.area for each in others.values()]) < 0
    )
    visitor.leave()


def test_the_english_of_the_example_does_not_hide_a_translation(tmp_path):
    settings = settings_from(tmp_path, f'languages = ["de"]\n{example_text()}', show=None)
    offered, german = settings.languages[0].language, bundled_language("de")
    assert offered(settings.title) == german(tr("Game of Life"))
    assert [offered(tr(each)) for each in ("Draw", "Glider")] == [
        german(tr(each)) for each in ("Draw", "Glider")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("languages = []", "languages: must list"),
        ('languages = ["klingon"]', "not the code of a language"),
        ('languages = ["it"]', "name a `po` file"),
        ('languages = ["de"]\n[language.es]\ntitle = "Vida"', "language.es: unknown key"),
        ('languages = ["it"]\nlanguage.it.po = "none.po"', "language.it.po: cannot read"),
        ('languages = ["it"]\nlanguage.it.po = "kiosk.toml"', "language.it.po: cannot read"),
        ('languages = ["it"]\nlanguage.it.po = "it.po"', "it.po, line 4: {anno} is unknown"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    (tmp_path / "it.po").write_text(ITALIAN.replace("Del {year}", "Del {anno}"), "utf-8")
    with pytest.raises(SettingsError, match=cause):
        settings_from(tmp_path, text)
