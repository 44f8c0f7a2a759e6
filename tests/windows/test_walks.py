"""The installed wheel on Wine's desktop, worked from Linux with a real mouse and keyboard."""

import os
import shutil
import struct
import time
import tomllib

import numpy as np
import pytest

from tests.support.desktop_session import eventually
from tests.support.player import DesktopPlayer
from tests.windows.control_panel import PANE
from tests.windows.desktop import WineDesktop
from tests.windows.wine import HOME_VARIABLE, Wine

pytestmark = [
    pytest.mark.wine_walk,
    pytest.mark.skipif(
        HOME_VARIABLE not in os.environ, reason="needs Wine, which `make test-windows` sets up"
    ),
]

CLASSES, DESKTOP = r"HKCU\Software\Classes", r"HKCU\Control Panel\Desktop"
GRAPHICAL, CONSOLE = 2, 3


@pytest.fixture(scope="module")
def wine():
    wine = Wine(os.environ[HOME_VARIABLE], "walks")
    wine.make_prefix()
    wine.stop()
    (wine.prefix / "drive_d").mkdir()
    (wine.prefix / "dosdevices/d:").symlink_to("../drive_d")
    return wine


@pytest.fixture(autouse=True)
def never_run(wine):
    shutil.rmtree(user_folder(wine) / "AppData/Local/gliderbox", ignore_errors=True)


@pytest.fixture
def desktop(wine):
    """A desktop on which Gliderbox is installed."""
    with WineDesktop(wine) as desktop:
        if not list(user_folder(wine).glob("AppData/**/Gliderbox.scr")):
            desktop.gliderbox("install")
        yield desktop


def user_folder(wine):
    return next(each for each in (wine.prefix / "drive_c/users").iterdir() if each.name != "Public")


def installed(wine, name):
    """The user's file of that name, as Linux and as Windows know it."""
    (path,) = user_folder(wine).glob(f"AppData/**/{name}")
    return path, "C:\\" + str(path.relative_to(wine.prefix / "drive_c")).replace("/", "\\")


def subsystem(program):
    content = program.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    assert content[:2] == b"MZ" and content[header : header + 4] == b"PE\0\0"
    return struct.unpack_from("<H", content, header + 92)[0]


def set_value(desktop, key, name, *value):
    desktop.output_of("reg", "add", key, *(["/v", name] if name else ["/ve"]), "/d", *value, "/f")


def registry(desktop):
    file = desktop.wine.prefix / "drive_c/user.reg"
    desktop.output_of("reg", "export", "HKCU", r"C:\user.reg", "/y")
    keys = file.read_text("utf-16").split("\n\n")
    return {key for key in keys if "Classes" in key or "Desktop]" in key}


def user_files(wine):
    return {path: path.is_file() and path.read_bytes() for path in user_folder(wine).glob("AppData/**/*")}


def test_uninstall_removes_what_install_made_and_nothing_else(desktop, wine):
    desktop.gliderbox("uninstall")
    set_value(desktop, rf"{CLASSES}\.mc", "", "Other.Program")
    set_value(desktop, rf"{CLASSES}\.cells\OpenWithProgids", "Other.Program", "x")
    drawing = user_folder(wine) / "AppData/Local/gliderbox/drawings/mine.rle"
    drawing.parent.mkdir(parents=True, exist_ok=True)
    drawing.write_text("o!")
    before = user_files(wine), registry(desktop)

    printed = desktop.gliderbox("install")
    made = [path for path, content in user_files(wine).items() if content and path not in before[0]]
    assert len(made) == 3 and all(installed(wine, path.name)[1] in printed for path in made)
    assert "Another program opens .mc files" in printed and "choose Install" in printed
    saver, saver_name = installed(wine, "Gliderbox.scr")
    assert subsystem(saver) == subsystem(wine.scripts / "gliderbox-window.exe") == GRAPHICAL
    assert subsystem(wine.scripts / "gliderbox.exe") == CONSOLE
    shortcut = installed(wine, "Gliderbox.lnk")[0].read_bytes()
    assert installed(wine, "gliderbox.ico")[1].encode("utf-16-le") in shortcut

    set_value(desktop, DESKTOP, "SCRNSAVE.EXE", saver_name.upper())
    assert "choose Install" not in desktop.gliderbox("install")
    assert "(None)" in desktop.gliderbox("uninstall")
    assert (user_files(wine), registry(desktop)) == before
    assert "nothing to remove" in desktop.gliderbox("uninstall")


def test_from_the_start_menu_open_on_another_drive_draw_step_copy_save_and_exit(desktop, wine, tmp_path):
    """The headless player is a twin of the same size, which tells where things are."""
    drive = wine.prefix / "drive_d"
    (drive / "ряд.lif").write_text("6 5\n6 6\n")
    desktop.start_program("start", installed(wine, "Gliderbox.lnk")[1])
    window = desktop.window("Gliderbox")
    assert list(desktop.titles()) == [window.id], "a console has opened too"

    # The top of C: lists D: first, and D: has only the file after the other drives.
    window.press("ctrl+o")
    window.type("C:\\\n")
    window.press("Down", "Return", "Down", "Down", "Down", "Return")
    eventually(lambda: "ряд.lif" in window.title, "the file")
    twin = DesktopPlayer(tmp_path, window.geometry[2:], welcome=True)
    twin.open(drive / "ряд.lif")
    window.click(twin.at(5, 6))
    twin.leave()
    window.press("n", "ctrl+shift+s")
    window.type("nul\n")
    window.press("ctrl+a")
    window.type("out.lif\n")
    eventually(lambda: "out.lif" in window.title, "the save")
    assert (drive / "out.lif").read_text().splitlines() == ["5 6", "6 6", "7 6"]

    window.press("ctrl+a", "ctrl+c")
    paste = "import pygame; pygame.display.init(); print(pygame.scrap.get_text())"
    eventually(lambda: "o$" in desktop.output_of(wine.scripts / "python.exe", "-c", paste), "the clipboard")
    frame = window.geometry
    window.press("F11")
    eventually(lambda: window.geometry == (0, 0, *desktop.size), "full screen")
    window.press("F11")
    eventually(lambda: window.geometry[2:] == frame[2:], "the old frame")
    window.press("alt+f", "x")
    desktop.wait_until_closed("Gliderbox")
    assert not list(user_folder(wine).glob("AppData/Local/gliderbox/Logs/*"))


def test_the_registered_command_opens_a_file_and_tells_of_a_bad_one(desktop, wine):
    (wine.prefix / "drive_c/a gun.cells").write_text("OOO\n")
    (wine.prefix / "drive_c/bad.cells").write_bytes(b"\0\1\2" * 99)
    panel = ControlPanel(desktop)
    assert panel.order(r"open C:\a gun.cells") == "done"
    desktop.window("a gun.cells").press("alt+f", "x")
    assert panel.order("wait") == "0"
    panel.order(r"open C:\bad.cells")
    box = desktop.window("Gliderbox")
    assert box.geometry[3] < 300
    box.press("Return")
    assert panel.order("wait") == "2"


def test_the_interface_follows_the_display_scaling(wine, tmp_path):
    with WineDesktop(wine, (2400, 1080)) as desktop:
        set_value(desktop, DESKTOP, "LogPixels", "120", "/t", "REG_DWORD")
        try:
            wine.stop()
            desktop.start_program(wine.scripts / "gliderbox-window.exe", "--size", "30x20")
            window = desktop.window("Gliderbox")
            assert window.geometry[2:] == (1600, 1000)
            twin = DesktopPlayer(tmp_path, (1600, 1000))
            twin.context.profile.scale = 1.25
            twin.frames(2)
            window.click(twin.along("File"))
            twin.click("File")
            window.click(twin.along("Exit"))
            twin.leave()
            desktop.wait_until_closed("Gliderbox")
        finally:
            set_value(desktop, DESKTOP, "LogPixels", "96", "/t", "REG_DWORD")


class ControlPanel:
    """The Linux end of control_panel.py."""

    def __init__(self, desktop):
        self._process = desktop.start_python("control_panel")
        self._saver = installed(desktop.wine, "Gliderbox.scr")[1]
        self.window = desktop.window("Panel")

    def order(self, line):
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()
        return self._process.stdout.readline().decode().strip()

    def start_saver(self, arguments):
        assert self.order(f'start "{self._saver}" {arguments}') == "done"


def wait_for_the_show(pixels):
    """Until the picture has many colours, and moves."""
    eventually(lambda: len(np.unique(pixels().reshape(-1, 3)[::7], axis=0)) > 12, "a picture")
    first = pixels()
    eventually(lambda: (pixels() != first).any(), "a movement")


@pytest.mark.parametrize(("arguments", "ending"), [("/s", "key"), ("/S", "mouse"), ("/s", "kill")])
def test_the_screensaver_fills_the_screen_until_it_is_ended(desktop, arguments, ending):
    panel = ControlPanel(desktop)
    panel.start_saver(arguments)
    window = desktop.window("Gliderbox")
    eventually(lambda: window.geometry == (0, 0, *desktop.size), "full screen")
    wait_for_the_show(window.pixels)
    time.sleep(1)
    assert window.id in desktop.titles() and desktop.is_running("pythonw.exe")
    if ending == "key":
        window.press("space")
    elif ending == "mouse":
        window.move((50, 50))
    else:
        panel.order("kill")
    assert panel.order("wait") == ("1" if ending == "kill" else "0")
    desktop.wait_until_closed("Gliderbox")
    eventually(lambda: not desktop.is_running("pythonw.exe"), "its processes to end")


@pytest.mark.parametrize(("arguments", "ending"), [("/p {pane}", "close"), ("/P:{pane}", "destroy")])
def test_the_preview_plays_inside_its_pane_and_ends_with_it(desktop, arguments, ending):
    panel = ControlPanel(desktop)
    left, top, width, height = PANE
    inside = np.s_[top : top + height, left : left + width]
    before = panel.window.pixels().copy()
    panel.start_saver(arguments)
    wait_for_the_show(lambda: panel.window.pixels()[inside])
    after = panel.window.pixels().copy()
    before[inside] = after[inside] = 0
    assert (before == after).all() and list(desktop.titles()) == [panel.window.id]
    panel.order(ending)
    assert panel.order("wait") == "0"
    eventually(lambda: not desktop.is_running("pythonw.exe"), "its processes to end")


@pytest.mark.parametrize("arguments", ["", "/c", "/c:{dialog}"])
def test_the_settings_open_and_are_saved(desktop, wine, arguments):
    panel = ControlPanel(desktop)
    panel.start_saver(arguments)
    window = desktop.window("Gliderbox screensaver")
    assert panel.order("owner") == ("dialog" if "dialog" in arguments else "0")
    window.press("alt+m", "Return")
    assert panel.order("wait") == "0"
    assert tomllib.loads(installed(wine, "screensaver.toml")[0].read_text())["reduced_motion"]
