"""The demo, without a display."""

import xml.etree.ElementTree as ElementTree

import pygame
import pytest

from game.cli import main
from game.cli.parser import parse_arguments
from game.play.library import find
from game.play.show.pattern_layouts import Solo
from game.play.show.playlist import Playlist
from game.play.show.scene import Scene
from game.play.storage.profile import Profile
from game.resources import ASSETS
from game.ui.show.shell import ScreensaverShell, ShowOptions, WindowedDemoShell
from tests.support.player import Player, fake_services

INPUTS = {
    "key": lambda player: player.press("N"),
    "click": lambda player: player.send(pygame.MOUSEBUTTONDOWN, pos=(300, 300), button=1),
    "wheel": lambda player: player.wheel(1),
    "touch": lambda player: player.send(pygame.FINGERDOWN, touch_id=1, finger_id=0, x=0.4, y=0.4),
}


@pytest.mark.parametrize("user_input", INPUTS)
def test_any_input_returns_to_the_untouched_board_and_window(player, user_input):
    player.click_cells((5, 5), (5, 6))
    before = player.world, player.camera.state, player.app.window.size
    player.press("F5")
    assert isinstance(player.app.shell, ScreensaverShell) and player.app.window.fullscreen
    assert not pygame.mouse.get_visible() and pygame.display.get_allow_screensaver()
    INPUTS[user_input](player)
    player.frames(2)
    assert (
        player.app.shell is player.desktop and not player.app.window.fullscreen and pygame.mouse.get_visible()
    )
    assert (player.world, player.camera.state, player.app.window.size) == before


def test_the_rest_of_a_flurry_of_input_does_not_reach_the_board(player):
    spot = player.at(5, 5)
    player.press("F5")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        pygame.event.post(pygame.Event(kind, pos=spot, button=1))
    player.frames(2)
    assert player.app.shell is player.desktop and not player.alive()


def test_the_windowed_demo_plays_on_through_input_and_a_seed_repeats_it(tmp_path):
    def picture(seed, chance):
        options, services = ShowOptions(seed=seed), fake_services(tmp_path, chance)
        player = Player.with_shell(
            lambda app: WindowedDemoShell(app, Profile(), options), services, (600, 480)
        )
        for user_input in INPUTS.values():
            user_input(player)
        player.wait(3, 1)
        pixels = player.screen().tobytes()
        assert player.app.running
        player.press("Ctrl+Q")
        assert not player.app.running
        player.leave()
        return pixels

    assert picture(7, 1) == picture(7, 2) != picture(8, 1)


def test_captions_and_labels_can_each_be_left_out(tmp_path):
    playlist = Playlist((Scene("A pulsar", Solo(find("pulsar")), span=40),))

    def picture(**choices):
        options, services = ShowOptions(playlist, seed=1, **choices), fake_services(tmp_path)
        player = Player.with_shell(
            lambda app: WindowedDemoShell(app, Profile(), options), services, (400, 300)
        )
        player.wait(4, 10)
        pixels = player.screen().tobytes()
        player.leave()
        return pixels

    assert len({picture(), picture(captions=False), picture(captions=False, labels=False)}) == 3


def test_the_settings_page_offers_only_options_that_exist():
    page = ElementTree.parse(ASSETS / "gliderbox-screensaver.xml").getroot()
    options = [
        each.get("arg") or each.get("arg-set") or each.get("arg-unset")
        for each in page
        if not each.tag.startswith("_")
    ]
    arguments = parse_arguments(["demo", *" ".join(options).replace("%", "20").split()])
    assert (arguments.root, arguments.fps, arguments.reduced_motion) == (True, 20, True)
    assert arguments.no_captions and arguments.no_labels


@pytest.mark.parametrize(
    ("arguments", "window", "message"),
    [
        (["--windowed", "--root"], "", "cannot go with --root"),
        (["--playlist", "gone.toml"], "", "gone.toml: cannot be read"),
        ([], "left", "XSCREENSAVER_WINDOW is 'left', not a window id"),
    ],
)
def test_a_mistake_is_reported_before_a_window_opens(arguments, window, message, monkeypatch, capsys):
    monkeypatch.setenv("XSCREENSAVER_WINDOW", window)
    assert main(["demo", *arguments]) == 2
    assert message in capsys.readouterr().err
