"""The last save: what Exit, a signal and a crash say when it fails."""

import signal
import subprocess

import pygame
import pytest

from game.formats import load
from game.play.autosave.writer import AutosaveWriter
from game.play.storage.folders import Folders
from tests.support.desktop_session import eventually
from tests.support.storage import fill_disk


@pytest.fixture
def unsaved(launch, tmp_path):
    """A player with a drawing, in a home that cannot take it."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "data").write_text("a file where the folder should be")
    player = launch()
    player.click_cells((4, 4))
    return player


@pytest.mark.parametrize(
    "leave",
    [
        lambda player: player.press("Ctrl+Q"),
        lambda player: player.press("Alt+F", "X"),
        lambda player: player.send(pygame.QUIT),
        lambda player: player.press("F2", "Ctrl+Q"),
    ],
)
def test_when_the_last_save_fails_exit_offers_save_as(unsaved, tmp_path, leave):
    leave(unsaved)
    assert (unsaved.app.running, unsaved.dialog.title) == (True, "Your board is not saved")
    unsaved.click("Save as")
    unsaved.type(str(tmp_path / "safe.rle"))
    unsaved.press("Enter")
    assert (unsaved.app.running, load(tmp_path / "safe.rle").cells.sum()) == (False, 1)


def test_the_question_can_be_cancelled_or_overruled(unsaved, capsys):
    unsaved.send(pygame.QUIT)
    unsaved.send(pygame.QUIT)
    unsaved.press("Esc")
    assert (unsaved.app.running, unsaved.dialog) == (True, None)
    unsaved.press("Ctrl+Q", "X")
    assert not unsaved.app.running
    unsaved.leave()
    assert (unsaved.app.status, capsys.readouterr().err) == (0, "")


def test_a_save_as_that_fails_does_not_exit(unsaved, tmp_path, monkeypatch):
    fill_disk(monkeypatch)
    unsaved.press("Ctrl+Q", "Enter")
    unsaved.type(str(tmp_path / "safe.rle"))
    unsaved.press("Enter")
    assert (unsaved.app.running, "No space" in unsaved.dialog.words) == (True, True)


def test_saving_one_game_does_not_drop_the_other(unsaved, tmp_path):
    unsaved.press("1", "Ctrl+Q", "Enter")
    unsaved.type(str(tmp_path / "safe.rle"))
    unsaved.press("Enter")
    assert (unsaved.app.running, "2D game" in unsaved.dialog.words) == (True, True)


def test_a_crash_does_not_claim_a_save_that_failed(unsaved):
    unsaved.desktop.recover("A fault.")
    unsaved.frames()
    assert "could not be saved" in unsaved.dialog.words


def hold_a_stroke(window):
    window.move((300, 300))
    window.xdotool("mousedown", 1, "sleep", 0.1, "mousemove_relative", 100, 0, "sleep", 0.3)


def test_sighup_saves_and_a_held_stroke_outlasts_a_kill(x11):
    data = Folders.for_user().data
    window = x11.launch("--size", "64x44")
    hold_a_stroke(window)
    eventually(lambda: any(load(path).cells.sum() > 3 for path in data.glob("drawings/*.rle")), "the stroke")
    window.process.kill()
    window.xdotool("mouseup", 1)
    window.ended()

    window = x11.launch("--size", "50x40")
    eventually(lambda: len(list(data.glob("boards/*.board"))) == 2, "the new board")
    before = window.pixels()
    window.press("1")
    eventually(lambda: (window.pixels() != before).any(axis=2).sum() > 5000, "the other game")
    window.process.send_signal(signal.SIGHUP)
    assert window.ended() == 0
    assert AutosaveWriter(data, print).restore().active == "1D"


def test_a_failed_save_after_a_signal_goes_to_standard_error(x11):
    data = Folders.for_user().data
    data.parent.mkdir(parents=True, exist_ok=True)
    data.write_text("a file where the folder should be")
    window = x11.launch(stderr=subprocess.PIPE, text=True)
    window.process.terminate()
    assert "could not be saved" in window.process.communicate(timeout=90)[1]
    assert window.ended() == 1
