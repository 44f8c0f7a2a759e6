"""Opening and saving on real threads: cancelling, typing ahead, and leaving."""

import errno
import os
import threading
from types import SimpleNamespace

import pytest

from game.formats import load
from game.formats.streams import atomic
from game.ui.toolkit.file_picker import SavePicker
from tests.support.frame_loop import threaded_services, through_frame_loop, until


@pytest.fixture
def player(launch, tmp_path):
    player = launch(services=threaded_services(tmp_path / "home"))
    player.click_cells((3, 4))
    until(player, player.alive)
    return player


@pytest.fixture
def slow_disk(monkeypatch):
    """Make one of the calls that save a file wait until `go` is set, and perhaps fail then."""
    disk = SimpleNamespace(reached=threading.Event(), go=threading.Event())

    def stall(name, error=None):
        real = getattr(os, name)

        def call(*arguments):
            if threading.current_thread().name == "files":
                disk.reached.set()
                disk.go.wait(30)
                if error:
                    raise error
            return real(*arguments)

        monkeypatch.setattr(atomic.os, name, call)
        return disk

    yield stall
    disk.go.set()


def cancel_a_save(player, path, disk):
    path.write_text("old")
    player.save_as(path)
    player.click("Replace")
    assert disk.reached.wait(30)
    player.wait(0.5)
    assert player.dialog.title == f"Saving {path.name}"
    player.click("Cancel")
    disk.go.set()
    until(player, lambda: not player.context.busy)


def test_cancel_leaves_the_old_file(player, tmp_path, slow_disk):
    cancel_a_save(player, path := tmp_path / "a.rle", slow_disk("fsync"))
    assert path.read_text() == "old" and not list(tmp_path.glob(".gliderbox*"))
    assert player.context.notice == "Cancelled. Nothing was written to a.rle." and player.dialog is None


def test_a_cancel_that_comes_too_late_says_so(player, tmp_path, slow_disk):
    cancel_a_save(player, path := tmp_path / "a.rle", slow_disk("replace"))
    assert load(path).cells.sum() == 1 and player.dialog.title == "Too late to cancel"


def test_a_cancel_does_not_hide_a_failure(player, tmp_path, slow_disk):
    disk = slow_disk("fsync", OSError(errno.ENOSPC, "No space left on device"))
    cancel_a_save(player, path := tmp_path / "a.rle", disk)
    assert path.read_text() == "old" and player.dialog.words == "No space left on device."


def test_exit_lets_a_save_finish(player, tmp_path, slow_disk):
    disk = slow_disk("fsync")
    player.save_as(path := tmp_path / "a.rle")
    assert disk.reached.wait(30)
    threading.Timer(0.4, disk.go.set).start()
    player.leave()
    assert load(path).cells.sum() == 1


def test_an_open_that_is_stuck_holds_up_neither_save_nor_exit(player, tmp_path, monkeypatch):
    stuck, returned = threading.Event(), []
    monkeypatch.setattr(
        "game.ui.desktop.features.opening.load_any", lambda *_, **__: returned.append(stuck.wait(30))
    )
    player.drop(tmp_path / "far.rle")
    player.wait(0.5)
    player.click("Cancel")
    player.save_as(tmp_path / "a.rle")
    until(player, lambda: player.context.notice == "Saved a.rle")
    player.leave()
    assert not returned
    stuck.set()


def test_keys_typed_just_after_an_open_find_it_done_and_no_dialog_shows(launch_deferring, worker, tmp_path):
    player = launch_deferring("files")
    (path := tmp_path / "row.rle").write_text("x = 3, y = 1\n3o!")
    player.drop(path)
    player.press("Space")
    assert player.dialog is None and not player.context.session.running
    worker.run()
    player.frames()
    assert player.dialog is None and player.context.session.running and player.world.population == 3


def test_save_does_not_wait_for_a_step_and_still_saves_it(launch_deferring, worker, tmp_path):
    player = launch_deferring("engine")
    player.click_cells((3, 4), (3, 5), (3, 6))
    player.click("Step")
    player.press("Ctrl+S")
    assert isinstance(player.dialog, SavePicker) and player.world.generation == 0
    player.type(str(path := tmp_path / "a.rle"))
    player.press("Enter")
    player.wait(0.5)
    assert player.dialog.title == "Finishing the last move" and not path.exists()
    worker.run()
    player.frames(2)
    assert load(path).cells.shape == (3, 1) and player.dialog is None


def test_an_impossible_folder_in_the_profile_does_not_break_the_picker(player):
    player.context.profile.last_folder = "a\0b"
    player.press("Ctrl+O")
    assert player.dialog.title == "Open a pattern" and player.dialog.folder.is_dir()


def test_a_bug_in_a_reader_is_not_called_a_bad_file(player, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.desktop.features.opening.load_any", lambda *_, **__: int("a bug"))
    titles = []

    def script():
        player.drop(tmp_path / "a.rle")
        until(player, lambda: player.dialog)
        titles.append(player.dialog.title)

    with pytest.raises(ValueError, match="a bug"):
        through_frame_loop(player, script)
    assert titles == ["An unexpected error"]


def test_a_resize_does_not_wait_for_a_step_and_comes_after_it(launch_deferring, worker):
    player = launch_deferring("engine")
    player.click_cells((3, 4), (3, 5), (3, 6))
    player.click("Step")
    player.enter("Board size", "90 x 50")
    assert (player.world.generation, player.context.size) == (0, (64, 44))
    for _ in range(3):
        worker.run()
        player.frames()
    assert (player.world.generation, player.context.size) == (1, (90, 50))


def test_a_second_enter_does_not_cancel_a_slow_open(launch_deferring, tmp_path):
    player = launch_deferring("files")
    (path := tmp_path / "a.rle").write_text("3o!")
    player.drop(path)
    player.press("Enter")
    player.wait(0.5)
    player.press("Enter")
    assert player.dialog.title == "Opening a.rle"
    player.press("Tab", "Enter")
    assert player.dialog is None


def test_the_welcome_goes_with_the_board_that_it_describes(launch, tmp_path):
    player = launch(welcome=True)
    assert player.context.notice.startswith("This gun")
    (path := tmp_path / "a.rle").write_text("3o!")
    player.drop(path)
    assert player.world.population == 3 and not player.context.notice
