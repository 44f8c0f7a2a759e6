"""Choosing a language, and what follows it: numbers, mnemonics, scripts and input methods."""

from dataclasses import replace
from gettext import NullTranslations

import pygame
import pytest

from game.common.catalogues import bundled_language
from game.common.errors import InputError
from game.common.language import Language, tr
from game.play import parse_input
from game.play.storage.profile import load_profile
from game.ui.system.locales import launch_language
from game.ui.toolkit import text
from game.ui.toolkit.commands import mnemonic
from game.ui.toolkit.field import Field
from tests.support.player import DesktopPlayer, fake_services

WHITE = (255, 255, 255)


@pytest.fixture
def player(tmp_path):
    player = DesktopPlayer(tmp_path, (800, 600))
    yield player
    player.leave()


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LC_MESSAGES": "es_MX", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "br:fr_FR:en"}, "fr"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_language_follows_the_system_unless_one_is_asked_for(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert launch_language(None).code == code
    assert launch_language("fr_CA").code == "fr"
    with pytest.raises(InputError, match="no language 'tlh'; try en, de, es, fr"):
        launch_language("tlh")


def test_the_menu_changes_the_language_at_once_and_the_profile_keeps_it(tmp_path):
    player = DesktopPlayer(tmp_path, (800, 600))
    for key in ("Alt+C", "N", "D"):
        player.press(key)
    player.frames()
    assert player.gui.style.language.code == player.context.services.language.code == "de"
    player.leave()
    assert load_profile(player.context.services.folders).language == "de"


@pytest.mark.parametrize(("code", "shown"), [("en", "12,345.5"), ("de", "12.345,5"), ("fr", "12\u202f345,5")])
def test_numbers_are_shown_and_typed_in_the_way_of_the_language(code, shown):
    language = bundled_language(code)
    assert language(tr("{size:,}", size=12345.5)) == shown
    assert parse_input.count(shown[:-2], "It", 0, 10**6, language=language) == 12345
    assert parse_input.number("0.25", "It", 0, 9, language=language) == 0.25
    assert parse_input.number("1,500", "It", 0, 2000, language=language) == (1500 if code == "en" else 1.5)


def test_mnemonics_are_chosen_for_a_translation_that_marks_none(tmp_path):
    class Unmarked(NullTranslations):
        def gettext(self, message):
            return "Z" + message.replace("&", "")

    language = Language("xx", Unmarked())
    player = DesktopPlayer(tmp_path, (800, 600), services=replace(fake_services(tmp_path), language=language))
    player.press("Alt+Z")
    letters = [language(mnemonic(row.label)) for row in player.gui.top.rows]
    player.leave()
    assert all(letters) and len(set(letters)) == len(letters) > 4


def ink(words):
    picture = text.render(words, 24, WHITE)
    return picture.subsurface(picture.get_bounding_rect())


@pytest.mark.parametrize(("line", "latin"), [("في عام 1970", "1970"), ("משחק Life", "Life")])
def test_latin_inside_right_to_left_text_reads_forwards_at_its_left(line, latin):
    wanted = ink(latin)
    start = ink(line).subsurface((0, 0, wanted.width, ink(line).height))
    shown = start.subsurface(start.get_bounding_rect())
    assert pygame.surfarray.array_alpha(shown).tolist() == pygame.surfarray.array_alpha(wanted).tolist()


def test_arabic_letters_join_and_odd_characters_do_no_harm():
    assert ink("للل").width < ink("ل\u200cل\u200cل").width
    assert ink("\u2067א\u0378\u2069 日本 한").width


def test_an_input_method_needs_no_key_first_and_shows_what_it_composes(player):
    field = next(each for each in player.gui.top.controls if isinstance(each, Field))
    player.gui.top.focus(field)
    field.show_text("")
    pictures = []
    for kind, words in ((pygame.TEXTEDITING, "に"), (pygame.TEXTEDITING, "ほ"), (pygame.TEXTINPUT, "日本")):
        assert field.text == ""
        pygame.event.post(pygame.Event(kind, text=words, start=1, length=0))
        player.frames()
        pictures.append(pygame.image.tobytes(field.image, "RGB"))
    assert (field.text, field.composing, len(set(pictures))) == ("日本", "", 3)
    field.show_text("")
    player.press("Esc")
