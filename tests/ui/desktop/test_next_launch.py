"""What the next launch finds of the profile and the board, even after an unexpected error."""

import pygame
import pytest

from game.play.storage.folders import Folders
from game.ui.system.window import is_on_screen


def test_the_next_launch_is_as_the_last_one_ended_but_stopped(launch):
    player = launch()
    player.enter("Cell size (px)", "20")
    player.enter("Cycle time (ms)", "40")
    player.click("Config", "Theme", "Ember", "Show grid", "Random", "Start")
    player.wait(1)
    player.resize((1100, 900))
    player.press("Ctrl+Q")
    assert (player.app.running, player.dialog) == (False, None)
    world, size = player.world, player.camera.size
    player.leave()

    player = launch(size=None, welcome=True)
    player.wait(1)
    profile = player.context.profile
    assert player.world == world
    assert (profile.theme, profile.show_grid, profile.cycle_ms) == ("Ember", False, 40)
    assert (player.app.window.size, player.camera.size) == ((1100, 900), size)


def test_the_close_button_does_what_exit_does_even_in_a_dialog(launch):
    player = launch()
    player.click_cells((4, 4))
    player.press("F1")
    player.send(pygame.QUIT)
    assert not player.app.running
    player.leave()
    assert launch().alive() == {(4, 4)}


def test_recent_brings_back_a_drawing_that_a_file_replaced(launch, tmp_path):
    player = launch()
    player.click_cells((4, 4))
    (tmp_path / "other.lif").write_text("9 9\n")
    player.open(tmp_path / "other.lif")
    player.leave()

    player = launch()
    player.click("File", "Recent")
    file, board = player.texts()
    assert file == "other.lif"
    player.click(board)
    assert player.alive() == {(4, 4)}


def test_a_damaged_profile_is_set_aside_with_a_message(launch, tmp_path):
    launch().leave()
    (profile,) = Folders.under(tmp_path / "home").config.glob("*.toml")
    profile.write_text("= not toml")
    player = launch()
    assert profile.name in player.dialog.words
    player.leave()
    assert "= not toml" in [path.read_text() for path in profile.parent.iterdir()]


@pytest.mark.parametrize(
    ("position", "reachable"),
    [((10, 10), True), ((-5000, 10), False), ((10, -200), False), ((9000, 10), False)],
)
def test_a_window_saved_off_screen_is_not_put_back_there(player, position, reachable):
    assert is_on_screen(position, (800, 600)) == reachable


def test_the_window_takes_input_while_the_engine_is_busy(launch_deferring):
    player = launch_deferring("engine")
    player.press("Space")
    player.wait(1)
    player.click_cells((4, 4))
    assert (player.alive(), player.world.generation) == ({(4, 4)}, 0)


def test_an_unexpected_error_saves_the_board_and_says_where_the_log_is(launch, monkeypatch):
    player = launch()
    player.click_cells((4, 4))
    seen = []

    def fail_once_then_look():
        if not seen:
            seen.append(None)
            raise RuntimeError("a fault")
        seen.extend([player.dialog.words, launch().alive()])
        player.app.quit()

    monkeypatch.setattr(player.desktop.running, "update", fail_once_then_look)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert player.app.run() == 0
    (log,) = player.app.services.folders.logs.iterdir()
    assert str(log) in seen[1]
    assert seen[2] == {(4, 4)}
    assert "RuntimeError: a fault" in log.read_text()
