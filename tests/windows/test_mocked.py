"""What differs on Microsoft Windows, with its answers mocked so that any system can run the tests."""

import ctypes
import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import game
from game.common.errors import InputError
from game.formats.streams import atomic
from game.ui.system import microsoft_windows
from game.ui.system.window import display_scale, start_video


@pytest.fixture
def windows(monkeypatch):
    """The system's libraries, as the modules that ask which system this is will see them."""
    for module in atomic, microsoft_windows:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    libraries = SimpleNamespace(
        kernel32=SimpleNamespace(GetLogicalDrives=lambda: 1 << 2 | 1 << 25),
        user32=SimpleNamespace(GetDpiForSystem=lambda: 96),
        shell32=SimpleNamespace(SetCurrentProcessExplicitAppUserModelID=lambda _name: 0),
    )
    monkeypatch.setattr(ctypes, "windll", libraries, raising=False)
    return libraries


def test_the_drives_are_named(windows):
    assert microsoft_windows.drives() == ["C:", "Z:"]


def test_redirected_output_is_utf_8_under_a_code_page(tmp_path):
    (tmp_path / "in.rle").write_text("#N Планер\nx = 3, y = 3\nbo$2bo$3o!\n", "utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-m", "game", "run", tmp_path / "in.rle", "-o", "-"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "LC_ALL": "C"},
        cwd=Path(__file__).parents[2],
    )
    assert "#N Планер" in printed.decode("utf-8")


def hold_file(monkeypatch, seconds):
    """Have another program hold every file for so long, and return the list of the waits for it."""
    waits, replace = [], os.replace

    def held_replace(source, target):
        if sum(waits) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_replace)
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=waits.append))
    return waits


def test_a_save_waits_for_another_program_to_let_go(windows, monkeypatch, tmp_path):
    hold_file(monkeypatch, 0.5)
    atomic.write_atomically(tmp_path / "a.rle", b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new"]


def test_a_save_gives_up_after_a_second_and_leaves_the_old_file(windows, monkeypatch, tmp_path):
    (tmp_path / "a.rle").write_text("old")
    waits = hold_file(monkeypatch, 60)
    with pytest.raises(PermissionError, match=r"a\.rle"):
        atomic.write_atomically(tmp_path / "a.rle", b"new")
    assert sum(waits) == pytest.approx(1)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["nul.rle", "CON.lif", "com1.rle.gz", "aux .rle", "12:30.rle", "why?.rle"])
def test_a_reserved_name_is_refused(windows, tmp_path, name):
    with pytest.raises(InputError, match=r"for a device|has a character"):
        game.save(game.load("glider"), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["null.rle", "conway.rle", "com10.rle", "my.nul.rle"])
def test_a_name_that_is_only_like_one_is_saved(windows, tmp_path, name):
    atomic.write_atomically(tmp_path / name, b"new")
    assert (tmp_path / name).read_text() == "new"


@pytest.mark.parametrize(("dpi", "scale"), [(96, 1), (120, 1.25), (144, 1.5), (192, 2)])
def test_the_interface_follows_the_display_scaling(windows, dpi, scale):
    start_video()
    windows.user32.GetDpiForSystem = lambda: dpi
    assert display_scale() == scale
