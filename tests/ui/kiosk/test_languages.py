"""Every screen of the kiosk and every caption of the show, in a longer language."""

from dataclasses import replace

import pygame
import pytest

from game.play.show.playlist import load_playlist
from game.play.storage.themes import DEFAULT_THEME, themes
from game.ui.show.captions import Caption
from game.ui.toolkit.style import Style
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text, lengthened, sweeps
from tests.support.visitor import Visitor
from tests.ui.kiosk.test_reach import LEVELS, tour

SIZES = [(1280, 720), (800, 600)]


@pytest.mark.parametrize("sweep", sweeps(*SIZES))
def test_the_kiosk(tmp_path, sweep):
    language, size = sweep
    services = replace(fake_services(tmp_path / "home"), language=language)
    with checking_text("Beat", "It beats", "John Conway", language=language):
        visitor = Visitor(tmp_path, 'pin = "1"', size, services=services)
        visitor.wait(4, 2)
        visitor.arrive()
        visitor.wait(1.5, 4)
        visitor.swipe(visitor.at(28, visitor.world.width // 2))
        assert visitor.visitor_screen.story
        for command in visitor.kiosk.commands.under("tool.") + visitor.kiosk.commands.under("board.run"):
            command.invoke()
            visitor.swipe(visitor.at(9, 9))
        assert visitor.visitor_screen.lens
        visitor.frames(2, 31)
        assert visitor.gui.covered
        visitor.press("Ctrl+Shift+Q", "2", "Enter")
    visitor.leave()


@pytest.mark.parametrize(("size", "low"), [((1280, 720), "true"), ((600, 1060), "false")])
def test_the_worlds_the_tutorial_and_the_puzzles(tmp_path, size, low):
    services = replace(fake_services(tmp_path / "home"), language=PSEUDO)
    with checking_text("Beat", "It beats", "John Conway"):
        visitor = Visitor(tmp_path, f"low_reach = {low}\n{LEVELS}", size, services=services)
        assert len(list(tour(visitor))) > 10
    visitor.leave()


@pytest.mark.parametrize("size", SIZES)
def test_the_captions_of_the_bundled_playlist(size):
    playlist, surface, style = (
        load_playlist(),
        pygame.Surface(size),
        Style(themes()[DEFAULT_THEME], 1, PSEUDO),
    )
    texts = [(scene.title, scene.caption) for scene in playlist.scenes] + [("", playlist.feeding)]
    assert all(PSEUDO(words) == lengthened(words) for pair in texts for words in pair)
    with checking_text(r"\{\w+\}"):
        for title, sentence in texts:
            place = Caption(title, sentence, 0, 9, (1, 1)).draw(surface, surface.get_rect(), style, 4, False)
            assert place is None or surface.get_rect().inflate(-2, -2).contains(place)


def test_labels_follow_the_visitors_language(visit):
    visitor = visit('languages = ["en", "de"]')
    visitor.arrive()
    visitor.tap("Clear", "Pause")
    for cell in (20, 21), (20, 22), (21, 20), (21, 23), (22, 21), (22, 22):
        visitor.swipe(visitor.at(*cell))
    for button, name in ("English", "Beehive"), ("Deutsch", "Bienenstock"):
        visitor.tap(button)
        visitor.wait(3, 8)
        assert [label.words for label in visitor.visitor_screen.labels.showing] == [name]


@pytest.mark.parametrize("settings", ["", "low_reach = true", 'languages = ["de", "es"]\nlow_reach = true'])
@pytest.mark.parametrize("size", [(800, 600), (600, 1060)])
def test_a_long_hint_keeps_clear_of_the_buttons(tmp_path, size, settings):
    visitor = Visitor(tmp_path, settings, size, services=replace(fake_services(tmp_path), language=PSEUDO))
    visitor.arrive()
    buttons = [each.rect for each in visitor.gui.top.controls]
    for command in visitor.kiosk.commands.under("tool."):
        command.invoke()
        assert visitor.visitor_screen.hint_card()[1].collidelist(buttons) < 0
    visitor.leave()
