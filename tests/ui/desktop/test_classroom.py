"""The desktop on a projector, and in French."""

from dataclasses import replace

import pygame
import pytest

from game.common.catalogues import bundled_language
from game.ui.desktop.explain.why import Why
from game.ui.toolkit import text
from game.ui.toolkit.fonts import font
from tests.support.player import fake_services

FRENCH = bundled_language("fr")


@pytest.fixture
def teacher(launch, home):
    return launch(size=(1024, 768), services=replace(fake_services(home), language=FRENCH))


def feature(player, kind):
    return next(each for each in player.desktop.features if isinstance(each, kind))


def test_a_presentation_has_a_wider_board_and_larger_words_until_esc(teacher):
    teacher.click_cells((9, 8), (9, 9), (9, 10))
    teacher.press("W")

    def sizes():
        teacher.move(teacher.at(9, 9))
        return teacher.camera.viewport.width, feature(teacher, Why).lens.rect.height

    width, height = sizes()
    teacher.press("Shift+F11", "N")
    assert teacher.app.window.fullscreen and "Rule" not in teacher.texts()
    assert sizes()[0] > width + 250 and sizes()[1] > 1.8 * height
    assert "Génération 1 · 3 cellules vivantes" in map(FRENCH, teacher.texts())
    teacher.press("D", "Esc")
    teacher.frames()
    teacher.press("W")
    assert not teacher.app.window.fullscreen and "Rule" in teacher.texts()
    assert sizes() == (width, height)


@pytest.mark.parametrize(("key", "button"), [("Ctrl+2", "Load"), ("Ctrl+3", "Count")])
def test_a_tab_comes_and_goes_during_a_presentation(teacher, key, button):
    teacher.press("Shift+F11", key)
    assert button in teacher.texts()
    teacher.press(key)
    assert button not in teacher.texts()
    teacher.press("Shift+F11", "Ctrl+1")
    assert "Rule" in teacher.texts() and not teacher.app.window.fullscreen


def test_a_scale_that_does_not_fit_is_explained(teacher):
    teacher.click("Réglages", "Taille de l’interface", "100%")
    assert not teacher.context.notice
    teacher.click("Réglages", "Taille de l’interface", "150%")
    assert "109 %" in " ".join(FRENCH(teacher.context.notice).split())


@pytest.mark.parametrize(
    ("name", "rule"), [("jour et nuit", "B3678/S34678"), ("Regle 110", "W110"), ("Seeds", "B2/S")]
)
def test_a_rule_is_typed_by_the_name_that_the_menu_shows(teacher, name, rule):
    teacher.press("Ctrl+L")
    teacher.type(name)
    teacher.press("Enter")
    assert teacher.world.rule == rule


def test_a_card_does_not_end_in_a_stub_of_a_line(teacher):
    words = "Bleibt tot: sie hat 0 Nachbarn, und eine Geburt braucht 3"
    width = font(20, False, words).size(words)[0] - 4
    assert text.wrap(words, 20, width)[-1] == "3"
    first, second = text.wrap_evenly(words, 20, width)
    assert f"{first} {second}" == words and len(second) > len(first) / 2


def test_a_small_board_grows_both_ways_for_the_gun(teacher):
    teacher.enter("Board size", "15 x 15")
    teacher.click("Glider gun")
    assert teacher.world.extent.shape == (44, 44)


@pytest.mark.parametrize(
    ("mod", "typed"), [(pygame.KMOD_LCTRL, ""), (pygame.KMOD_LCTRL | pygame.KMOD_RALT, "é"), (0, "é")]
)
def test_a_shortcut_on_an_accented_key_types_nothing(teacher, mod, typed):
    teacher.press("Ctrl+Shift+S")
    teacher.send(pygame.KEYDOWN, key=pygame.K_2, mod=mod, unicode="é", scancode=pygame.KSCAN_2)
    teacher.send(pygame.TEXTINPUT, text="é")
    assert teacher.gui.top.focused.get_text() == typed
