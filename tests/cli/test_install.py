"""`gliderbox install` and `uninstall`, in a home of their own."""

import os
import plistlib
import subprocess
import sys

import pytest

from game.cli import main
from tests.support.programs import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Windows is set up in tests/windows")

SAVERS = (
    "# caf\xe9\nmode:\t\tone\nselected:\t1\n\nprograms:\t\t\\\n"
    "\t\tmaze --root\t\\n\\\n- GL: \t\tgears --root\t\\\n\t\t  --fps\t\\n\\\n\n\npointerHysteresis:  10\n"
)


@pytest.fixture(autouse=True)
def home(private_home, monkeypatch):
    monkeypatch.setenv("HOME", str(private_home))
    run_from(private_home / "my programs", monkeypatch)
    return private_home


def run_from(folder, monkeypatch):
    """Stand in for the installed commands with ones that print how they were called."""
    folder.mkdir()
    for name in "gliderbox", "gliderbox-screensaver":
        (folder / name).write_text('#!/bin/sh\nprintf "%s\\n" "$0" "$@"\n')
        (folder / name).chmod(0o755)
    monkeypatch.setattr(sys, "argv", [str(folder / "gliderbox")])


def gio(*arguments):
    env = os.environ | {"LC_ALL": "C.UTF-8", "GIO_USE_VFS": "local", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    return subprocess.check_output(["gio", *arguments], text=True, env=env)


def type_of(path):
    return gio("info", "--attributes=standard::content-type", path).split()[-1]


@pytest.mark.parametrize("name", ["two words", 'it\'s "$5" `a\\b` é'])
def test_the_launcher_starts_the_program_with_a_file(home, monkeypatch, name):
    need("gio")
    run_from(home / name, monkeypatch)
    assert main(["install"]) == 0
    printed = gio("launch", home / "data/applications/gliderbox.desktop", home / "a gun.rle")
    assert printed.splitlines() == [str(home / name / "gliderbox"), str(home / "a gun.rle")]


def test_patterns_open_with_it_and_other_files_keep_their_types(home):
    need("gio", "update-mime-database", "update-desktop-database")
    ours = {
        "a.rle": b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n",
        "a.lif": b"1 1\n",
        "a.cells": b".O\n",
        "a.life": b"#Life 1.06\n0 0\n",
        "a.mc": b"[M2] (Gliderbox)\n",
        "a.mcl": b"#MCell 4.20\n",
    }
    others = {"picture.rle": b"\x52\xcc\0\0\0\0\1\0", "sendmail.mc": b"divert(-1)\n", "a.txt": b"1 1\n"}
    for name, content in (ours | others).items():
        (home / name).write_bytes(content)
    before = {name: type_of(home / name) for name in ours | others}
    assert main(["install"]) == 0
    for name in ours:
        assert "gliderbox.desktop" in gio("mime", type_of(home / name)).splitlines()[0], name
    assert all(type_of(home / name) == before[name] for name in others)
    assert main(["uninstall"]) == 0
    assert {name: type_of(home / name) for name in before} == before


def test_uninstall_removes_what_install_made_and_both_can_run_twice(home, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    (home / ".xscreensaver").write_text(SAVERS, "latin-1")
    for kept in "data/gliderbox/last.board", "data/applications/other.desktop":
        (home / kept).parent.mkdir(parents=True)
        (home / kept).write_text("mine")

    def files_after(command):
        assert main([command]) == 0
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before, installed = files_after("uninstall"), files_after("install")
    printed = capsys.readouterr().out
    changed = [path for path in installed if installed[path] != before.get(path)]
    assert len(changed) == 4 and all(str(path) in printed for path in changed)
    assert "nothing to remove" in printed and "install desktop-file-utils" in printed
    entry = f"--fps\t\\n\\\n  \"Gliderbox\" '{home}/my programs/gliderbox-screensaver' --root \\n\\\n\n"
    assert entry.encode() in installed[home / ".xscreensaver"]
    assert files_after("install") == installed
    assert files_after("uninstall") == before == files_after("uninstall")


@pytest.mark.parametrize("old", ["", "/old/", "'/old \\\n\t place/"])
def test_an_entry_that_xscreensaver_rewrote_is_updated_and_removed(home, old):
    program = old + "gliderbox-screensaver" + "'" * old.startswith("'")
    entry = f'-\t"Gliderbox" \t{program}\t\\\n\t\t --root --fps 15\t\\n\\\n'
    listed = SAVERS.replace("- GL", entry + "- GL").replace("selected:\t1", "selected:\t2")
    (home / ".xscreensaver").write_text(listed, "latin-1")
    assert main(["install"]) == 0
    moved = listed.replace(program, f"'{home}/my programs/gliderbox-screensaver'")
    assert (home / ".xscreensaver").read_text("latin-1") == moved
    assert main(["uninstall"]) == 0
    assert (home / ".xscreensaver").read_text("latin-1") == SAVERS


def test_settings_with_no_list_are_left_alone(home, capsys):
    (home / ".xscreensaver").write_text("mode: blank\n")
    assert main(["install"]) == 0
    assert "change any setting in xscreensaver-settings" in capsys.readouterr().out
    assert (home / ".xscreensaver").read_text() == "mode: blank\n"


def test_a_path_that_no_launcher_can_hold_is_refused(home, monkeypatch, capsys):
    run_from(home / "100%", monkeypatch)
    assert main(["install"]) == 2
    assert "has %" in capsys.readouterr().err and not (home / "data").exists()


def test_a_mac_gets_an_application_and_is_told_what_is_left(home, monkeypatch, capsys):
    import game.cli.installing.macos  # noqa: F401 (imported as on the real system)

    monkeypatch.setattr(sys, "platform", "darwin")
    assert main(["install"]) == main(["install"]) == 0
    assert "cannot host Gliderbox as a screensaver" in capsys.readouterr().out
    contents = home / "Applications/Gliderbox.app/Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    printed = subprocess.check_output([contents / "MacOS" / facts["CFBundleExecutable"], "a b"], text=True)
    assert printed.splitlines() == [str(home / "my programs/gliderbox"), "a b"]
    assert (contents / "Resources" / facts["CFBundleIconFile"]).read_bytes().startswith(b"icns")
    assert main(["uninstall"]) == 0 and not list((home / "Applications").iterdir())

    contents.mkdir(parents=True)
    (contents / "Info.plist").write_text("mine")
    assert (main(["install"]), main(["uninstall"])) == (2, 0)
    assert (contents / "Info.plist").read_text() == "mine"


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_other_systems_are_told_so(home, monkeypatch, capsys, command):
    import game.cli.commands.install  # noqa: F401 (imported as on the real system)

    monkeypatch.setattr(sys, "platform", "sunos5")
    assert main([command]) == 2
    assert "only Linux" in capsys.readouterr().err and not (home / "data").exists()
