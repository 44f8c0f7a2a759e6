"""The screensaver's saved options, and the arguments with which Windows starts it."""

import shutil
import sys
from pathlib import Path

import pygame
import pytest

from game.cli import main
from game.cli.commands import no_console
from game.play.show.playlist import load_playlist
from game.play.storage.folders import Folders
from game.play.storage.profile import Profile
from game.play.storage.screensaver_settings import ScreensaverSettings, ScreensaverStore
from game.ui.app import App
from game.ui.show import shell
from game.ui.show.settings_shell import SETTINGS_SIZE, ScreensaverSettingsShell
from tests.support.player import Player, fake_services

SAMPLE = Path(__file__).parents[2] / "samples/screensaver-v1.toml"


def open_settings(home):
    return Player.with_shell(
        lambda app: ScreensaverSettingsShell(app, Profile()), fake_services(home), SETTINGS_SIZE
    )


def saved(folders):
    return ScreensaverStore(folders, pytest.fail).read()


def test_ok_saves_and_cancel_does_not(tmp_path):
    (tmp_path / "row.cells").write_text("OOO\n")
    player = open_settings(tmp_path)
    player.click("60")
    player.press("Alt+C")
    player.enter("Playlist or folder of patterns", "nowhere")
    assert player.app.running and any("nowhere" in text for text in player.texts())
    player.drop(tmp_path)
    player.click("OK")
    wanted = ScreensaverSettings(fps=60, captions=False, playlist=str(tmp_path))
    assert not player.app.running and saved(Folders.under(tmp_path)) == wanted
    player.leave()

    player = open_settings(tmp_path)
    assert player.control("60").checked and not player.control("Show captions").checked
    player.click("15", "Cancel")
    assert not player.app.running and saved(Folders.under(tmp_path)) == wanted
    player.leave()


def test_the_show_starts_from_the_sample_though_its_playlist_is_gone(monkeypatch, capsys):
    folders, shown = Folders.for_user(), []
    folders.config.mkdir(parents=True)
    shutil.copy(SAMPLE, folders.config / "screensaver.toml")
    assert saved(folders) == ScreensaverSettings(15, True, False, True, r"C:\Patterns\Ships")

    class Watched(shell.WindowedDemoShell):
        def __init__(self, app, profile, options):
            super().__init__(app, profile, options)
            shown.append((options.frame_rate, profile.reduced_motion, options.captions, options.labels))
            assert len(options.playlist.scenes) == len(load_playlist().scenes)

    monkeypatch.setattr(shell, "WindowedDemoShell", Watched)
    monkeypatch.setattr(App, "run", lambda app: app.close() or 0)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    for options in [], ["--as-configured"], ["--as-configured", "--fps", "20", "--no-labels"]:
        assert main(["demo", "--windowed", *options]) == 0
    assert shown == [(30, False, True, True), (15, True, False, True), (20, True, False, False)]
    assert "Ships" in capsys.readouterr().err


@pytest.fixture
def boxes(monkeypatch):
    messages = []
    monkeypatch.setattr(
        pygame.display, "message_box", lambda _title, message, _kind: messages.append(message)
    )
    return messages


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("/s", "--as-configured"),
        ("-S", "--as-configured"),
        ("/p 66", "--as-configured --no-captions --no-labels --window-id 66"),
        ("/P:66", "--as-configured --no-captions --no-labels --window-id 66"),
        ("", "--configure"),
        ("/c", "--configure"),
        ("/c:66", "--configure --window-id 66"),
        ("/C 66", "--configure --window-id 66"),
        ("/p", None),
        ("/a 66", None),
    ],
)
def test_each_spelling_of_a_mode(monkeypatch, boxes, given, meant):
    calls = []
    monkeypatch.setattr(no_console, "main", lambda arguments: calls.append(" ".join(arguments)) or 0)
    monkeypatch.setattr(sys, "argv", ["Gliderbox.scr", *given.split()])
    outcome = no_console.screensaver(), calls, len(boxes)
    assert outcome == ((0, [f"demo {meant}"], 0) if meant else (2, [], 1))


def test_with_no_console_a_complaint_comes_in_a_box(monkeypatch, boxes, tmp_path):
    monkeypatch.setattr(sys, "argv", ["gliderbox-window", str(tmp_path / "gone.rle")])
    assert no_console.window() == 2
    assert len(boxes) == 1 and "gone.rle" in boxes[0]
