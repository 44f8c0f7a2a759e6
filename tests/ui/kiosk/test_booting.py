"""The kiosk as a machine starts it: its commands with no display, and its window in a real X server."""

import os
import subprocess
import sys

import pytest

from tests.support.desktop_session import ROOT, DesktopSession, RealWindow, eventually
from tests.support.programs import need


def kiosk(*arguments):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DISPLAY", "SDL_VIDEODRIVER")
    }
    command = [sys.executable, "-m", "game", "kiosk", *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)


def test_check_and_report_need_no_display(tmp_path):
    assert kiosk("--check", "--config", ROOT / "assets" / "kiosk.toml").stdout == "The settings are valid.\n"
    (tmp_path / "bad.toml").write_text('hours = "9-5"')
    refused = kiosk("--check", "--config", tmp_path / "bad.toml")
    assert refused.returncode == 2 and "hours: must be like" in refused.stderr
    assert kiosk("--report").stdout.startswith("date,visits,median_seconds\n")


@pytest.mark.parametrize(("manager_first", "layout"), [(True, "gr"), (False, "il")])
def test_it_is_full_screen_in_either_order_and_the_staff_can_leave(tmp_path, manager_first, layout):
    need("xprop", "setxkbmap")
    (tmp_path / "kiosk.toml").write_text('pin = "12"')
    with DesktopSession((800, 600), managed=manager_first) as x11:
        process = x11.start(sys.executable, "-m", "game", "kiosk", "--config", tmp_path / "kiosk.toml")
        if not manager_first:
            eventually(lambda: x11.screen().getbbox(), "the first frame")
            x11.start_window_manager()
        window = RealWindow(x11, process)
        eventually(
            lambda: "FULLSCREEN" in x11.run("xprop", "-id", window.id, "_NET_WM_STATE"), "full screen", 20
        )
        eventually(lambda: window.geometry == (0, 0, 800, 600), "the whole screen", 20)
        # By their codes: Shift, to wake the test keyboard, then Ctrl+Shift+Q, 1, 2 and Enter.
        window.press("50")
        x11.run("setxkbmap", layout)
        window.xdotool("sleep", 0.3, "key", "--delay", 150, "37+50+24", "10", "11", "36")
        assert window.ended() == 0
