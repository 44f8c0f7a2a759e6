"""The desktop in a real window, worked with a real mouse and keyboard."""

import os
import signal
import subprocess
import sys
import time

import pytest

import game
from game.play.autosave.writer import AutosaveWriter
from game.play.storage.folders import Folders
from tests.support.desktop_session import eventually
from tests.support.programs import need


@pytest.fixture
def row(tmp_path):
    (tmp_path / "row.lif").write_text("6 5\n6 6\n")
    return tmp_path / "row.lif"


def cells_in(path):
    eventually(path.exists, path.name)
    return path.read_text().splitlines()


def shows_life(window, twin, cell):
    x, y = twin.at(*cell)
    return window.pixels()[y, x].max() > 150


def recovered_population():
    saved = AutosaveWriter(Folders.for_user().data, print).restore()
    return saved and saved.worlds[saved.active].population


def test_open_click_step_save_and_exit_by_mouse(x11, player, row):
    """The headless player is a twin of the same size, which tells where things are."""
    window = x11.launch("--size", "64x44", cwd=row.parent)

    def click(*labels):
        for label in labels:
            window.click(player.along(label))
            player.click(label)

    assert "Gliderbox" in window.title
    click("File", "Open")
    window.type(row.name)
    window.click(player.along("Open"))
    player.press("Esc")
    eventually(lambda: row.name in window.title, "the file")
    window.click(player.at(5, 6))
    click("Step")
    eventually(lambda: shows_life(window, player, (4, 5)), "the step")
    click("File", "Save as")
    window.type("out")
    window.click(player.along("Save"))
    player.press("Esc")
    assert cells_in(row.with_name("out.lif")) == ["5 6", "6 6", "7 6"]
    eventually(lambda: "out.lif" in window.title, "the save")
    click("File", "Exit")
    assert window.ended() == 0


def test_open_click_step_save_and_exit_by_mnemonics(x11, player, row):
    window = x11.launch("--size", "64x44")
    window.press("alt+f", "o")
    window.type(f"{row}\n")
    eventually(lambda: row.name in window.title, "the file")
    window.click(player.at(5, 6))
    window.press("n", "alt+f", "s")
    window.type("out\n")
    assert cells_in(row.with_name("out.lif")) == ["5 6", "6 6", "7 6"]
    eventually(lambda: "out.lif" in window.title, "the save")
    window.press("alt+f", "x")
    assert window.ended() == 0


def test_minimise_full_screen_and_restore_change_no_cell(x11, row):
    window = x11.launch(row)
    eventually(lambda: row.name in window.title, "the file")
    frame = window.geometry
    window.xdotool("windowminimize", "--sync", window.id, "windowactivate", "--sync", window.id)
    window.press("F11")
    eventually(lambda: window.geometry == (0, 0, *x11.size), "full screen")
    window.press("F11")
    eventually(lambda: window.geometry == frame, "the old frame")
    window.press("ctrl+shift+s")
    window.type("out\n")
    assert cells_in(row.with_name("out.lif")) == ["6 5", "6 6"]
    x11.run("wmctrl", "-ic", window.id)
    assert window.ended() == 0


def test_the_window_comes_back_where_it_was(x11):
    window = x11.launch()
    x11.run("wmctrl", "-ir", window.id, "-e", "0,120,90,1000,720")
    eventually(lambda: window.geometry[2:] == (1000, 720), "the new size")
    frame = window.geometry
    for _ in range(2):
        window.press("n", "ctrl+q")
        assert window.ended() == 0
        window = x11.launch()
        eventually(lambda window=window: window.geometry == frame, "the old frame", 10)


def test_the_clipboard_carries_rle_both_ways(x11, player):
    need("xclip")
    window = x11.launch("--size", "64x44")
    xclip = x11.start(
        "xclip", "-selection", "clipboard", "-quiet", stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    xclip.stdin.write(b"#C caf\xc3\xa9\r\nx = 3, y = 3\r\nbo$2bo$3o!")
    xclip.stdin.close()

    def clipboard():
        return x11.run("xclip", "-selection", "clipboard", "-o")

    eventually(clipboard, "xclip")
    window.move(player.at(10, 10))
    window.press("ctrl+v")
    eventually(lambda: shows_life(window, player, (11, 9)), "the ghost")
    window.press("y")
    window.click(player.at(10, 10))
    window.press("ctrl+c")
    eventually(lambda: "rule" in clipboard(), "the copy")
    assert game.parse(clipboard()).cells.tolist() == [[1, 1, 1], [0, 0, 1], [0, 1, 0]]


def test_a_drawing_survives_a_kill(x11, player):
    window = x11.launch("--size", "64x44")
    window.drag(player.at(3, 3), player.at(3, 30))
    eventually(lambda: recovered_population() == 28, "the board to be saved")
    window.process.kill()
    window.ended()
    window = x11.launch()
    assert [shows_life(window, player, (3, column)) for column in (2, 3, 30, 31)] == [
        False,
        True,
        True,
        False,
    ]


def test_ctrl_c_saves_and_leaves_quietly(x11):
    window = x11.launch("glider", stderr=subprocess.PIPE)
    eventually(lambda: "glider" in window.title, "the pattern")
    window.process.send_signal(signal.SIGINT)
    assert (window.ended(), window.process.communicate()[1]) == (130, b"")
    assert recovered_population() == 5


def test_with_no_display_it_points_to_the_batch_command(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a display")
    done = subprocess.run([sys.executable, "-m", "game"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "no display" in done.stderr and "gliderbox run" in done.stderr


def test_a_file_that_never_comes_holds_up_neither_the_launch_nor_a_save_nor_the_end(x11, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.rle")
    window = x11.launch(pipe, stderr=subprocess.PIPE)
    time.sleep(1)  # Only the dialog can take the Esc.
    window.press("Escape", "ctrl+s")
    window.type(f"{tmp_path / 'kept.rle'}\n")
    eventually((tmp_path / "kept.rle").exists, "the save")
    window.press("ctrl+o")
    window.type(f"{pipe}\n")
    window.process.terminate()
    assert (window.ended(), window.process.communicate()[1]) == (0, b"")
