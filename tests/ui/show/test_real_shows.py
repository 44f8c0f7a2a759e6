"""The demo and the kiosk on a real display."""

import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from game.play.storage.folders import Folders
from tests.support.desktop_session import eventually
from tests.support.programs import need
from tests.support.visitor import Visitor, notify_socket, settings_from

RED_SOUP = '[[scene]]\nkind = "soup"\nspan = 40\nspeed = 2\ncolours = ["#ff0000", "#ff0000", "#ff0000"]'


def is_red(pixels):
    """Whether the red soup is playing in these pixels."""
    pixels = np.asarray(pixels).astype(int)
    return (pixels[..., 0] - pixels[..., 1] > 100).mean() > 0.01


def stays(window, seconds=1):
    time.sleep(seconds)
    return window.process.poll() is None


def full_screen(x11, *arguments, **options):
    window = x11.launch(*arguments, **options)
    eventually(lambda: window.geometry == (0, 0, *x11.size), "the full screen")
    return window


def other_program(x11, size):
    """Start a program with a window, and give its process and the window's id."""
    need("xev")
    process = x11.start("xev", "-geometry", f"{size}+0+0", stdout=subprocess.DEVNULL)

    def listed():
        # Just after its start, openbox can sit on a new window until some other request comes.
        x11.run("wmctrl", "-s", 0)
        return x11.run("wmctrl", "-l").split()

    return process, eventually(listed, "xev")[0]


@pytest.mark.parametrize(
    "user_input", [("key", "a"), ("click", 1), ("mousemove_relative", 8, 0), "SIGTERM"], ids=str
)
def test_the_demo_bears_a_tremor_and_ends_at_input(x11, tmp_path, user_input):
    (tmp_path / "red.toml").write_text(RED_SOUP)
    x11.run("xdotool", "mousemove", 30, 30)
    window = full_screen(x11, "demo", "--playlist", tmp_path / "red.toml")
    eventually(lambda: is_red(window.pixels()), "the show")
    window.xdotool("mousemove_relative", 6, 0)
    assert stays(window, 0.5)
    window.process.terminate() if user_input == "SIGTERM" else window.xdotool(*user_input)
    assert window.ended() == 0


def test_the_demo_from_the_menu_gives_the_window_back(x11):
    window = x11.launch("--size", "40x30")
    window.move((0, 0))
    time.sleep(0.5)
    frame, board = window.geometry, window.pixels()[100:500, 100:800]
    window.press("F5")
    eventually(lambda: window.geometry == (0, 0, *x11.size), "the full screen")
    assert stays(window, 0.5) and window.geometry == (0, 0, *x11.size)
    window.press("n")
    eventually(lambda: window.geometry == frame, "the old frame")
    eventually(lambda: np.array_equal(window.pixels()[100:500, 100:800], board), "the same board")


@pytest.mark.parametrize("way", ["XSCREENSAVER_WINDOW", "-window-id"])
def test_the_demo_plays_in_the_window_of_a_host_for_as_long_as_that_lasts(x11, tmp_path, way):
    (tmp_path / "red.toml").write_text(RED_SOUP)
    host, window = other_program(x11, "200x150")
    arguments, env = (["-root"], {way: window}) if way.isupper() else ([way, int(window, 16)], {})
    demo = x11.start(
        sys.executable, "-m", "game", "demo", "--playlist", tmp_path / "red.toml", *arguments, env=env
    )
    eventually(lambda: is_red(x11.screen().crop((0, 0, 200, 150))), "the preview")
    assert len(x11.run("wmctrl", "-l").splitlines()) == 1 and not is_red(
        x11.screen().crop((300, 0, 600, 400))
    )
    x11.run("xdotool", "mousemove", 90, 90, "click", 1, "key", "a", "windowsize", window, 600, 400)
    eventually(lambda: is_red(x11.screen().crop((300, 0, 600, 400))), "the larger picture")
    (demo if way.isupper() else host).terminate()
    assert demo.wait(30) == 0


def test_a_host_window_that_does_not_exist_is_reported(x11):
    demo = x11.start(sys.executable, "-m", "game", "demo", "--window-id", "0x7654321", stderr=subprocess.PIPE)
    assert b"no X window with the id 0x7654321" in demo.communicate()[1] and demo.returncode == 2


def start_kiosk(x11, folder, text, **options):
    settings_from(folder, text, RED_SOUP)
    window = full_screen(x11, "kiosk", "--config", folder / "kiosk.toml", **options)
    eventually(lambda: is_red(window.pixels()), "the show")
    return window


def test_the_idle_cycle_with_a_watchdog_and_no_home_to_write_to(x11, tmp_path):
    """The headless visitor is a twin of the same size, which tells where things are."""
    twin = Visitor(tmp_path / "twin", size=x11.size)
    twin.arrive()
    accent = twin.kiosk.show_view.theme.accent
    x, y = twin.along("Pause", 0.1)
    twin.leave()
    (tmp_path / "file").touch()
    homes = {f"XDG_{kind}_HOME": str(tmp_path / "file") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    with notify_socket() as (environment, heard):
        window = start_kiosk(
            x11, tmp_path, "idle_seconds = 2\ncountdown_seconds = 4", env=environment | homes
        )

        def button_is(colour):
            return np.abs(window.pixels()[y, x] - np.array(colour)).max() < 8

        eventually(lambda: window.click((300, 200)) or button_is(accent), "the visitor's buttons")
        eventually(lambda: button_is(np.array(accent) / 2), "the countdown")
        eventually(lambda: is_red(window.pixels()), "the show again")
        window.process.send_signal(signal.SIGTERM)
        assert window.ended() == 0
        assert heard()[:2] == ["READY=1", "WATCHDOG=1"]


def test_only_the_pin_leads_out_of_the_kiosk(x11, tmp_path):
    other_program(x11, "300x300")
    window = start_kiosk(x11, tmp_path, 'pin = "2468"')
    window.press(
        "Escape", "F11", "ctrl+q", "ctrl+o", "alt+F4", "alt+Tab", "super+d", "ctrl+alt+Right", "alt+space"
    )
    x11.run("wmctrl", "-ic", window.id)
    assert stays(window) and window.geometry == (0, 0, *x11.size) and is_red(window.pixels())
    assert int(x11.run("xdotool", "getactivewindow")) == int(window.id, 16)
    window.xdotool("windowminimize", window.id, "sleep", 0.5)
    eventually(lambda: is_red(window.pixels()), "the kiosk's return")
    window.press("ctrl+shift+q", *"1357", "Return", *"2468", "Return")
    assert stays(window, 2.5)
    window.press(*"2468", "Return")
    assert window.ended() == 0
    folders = Folders.for_user()
    assert not folders.config.exists() and not folders.data.exists()
    assert "A wrong PIN" in (folders.logs / "kiosk.log").read_text()


def test_the_kiosk_follows_a_change_of_resolution(x11, tmp_path):
    need("xrandr")
    window = start_kiosk(x11, tmp_path, "")
    x11.run("xrandr", "--newmode", "upright", 0, 600, 0, 0, 0, 800, 0, 0, 0)
    x11.run("xrandr", "--addmode", "screen", "upright")
    x11.run("xrandr", "--output", "screen", "--mode", "upright")
    eventually(lambda: window.geometry == (0, 0, 600, 800), "the new size", 20)
    eventually(lambda: is_red(window.pixels()[:, 500:]), "the show at the new size")
