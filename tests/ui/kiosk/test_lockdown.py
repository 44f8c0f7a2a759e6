"""What a visitor cannot do, and how the staff get out."""

import pygame
import pytest

from game.ui.toolkit.buttons import Button
from game.ui.toolkit.commands import Command
from tests.support.visitor import Visitor, notify_socket

CORNER = (955, 4)


@pytest.fixture
def staff(tmp_path):
    """Someone at a kiosk with a PIN."""
    visitor = Visitor(tmp_path, 'pin = "2468"')
    yield visitor
    visitor.leave()


def test_no_desktop_command_is_reachable(launch, tmp_path, monkeypatch):
    """Every shortcut and menu key of the desktop, on every screen of a kiosk that has no PIN."""
    desktop = launch()
    commands = list(desktop.context.commands)
    desktop.leave()
    chords = {chord for command in commands for chord in command.keys}
    chords |= {f"Alt+{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} | {
        "Alt+F4",
        "Alt+Tab",
        "F10",
        "Tab",
    }
    assert {"Ctrl+O", "Ctrl+S", "Ctrl+V", "Ctrl+Q", "F11"} <= chords and "Ctrl+Shift+Q" not in chords
    run, invoke = [], Command.invoke
    monkeypatch.setattr(Command, "invoke", lambda command: (run.append(command.id), invoke(command)))
    for name in ("get_text", "put_text"):
        monkeypatch.setattr(pygame.scrap, name, lambda *_: pytest.fail("the clipboard was used"))
    folder = tmp_path / "kiosk"
    visitor = Visitor(folder, size=(640, 480))
    (folder / "glider.rle").write_text("x = 3, y = 3\nbo$2bo$3o!")
    files = set(folder.rglob("*"))
    monkeypatch.setattr(visitor.kiosk, "draw", lambda _surface: None)

    def sweep():
        visitor.press(*sorted(chords), "Esc")
        visitor.drop(folder / "glider.rle")
        visitor.send(pygame.DROPTEXT, text="3o!")
        visitor.send(pygame.QUIT)
        visitor.send(pygame.WINDOWCLOSE)
        assert (
            visitor.app.running
            and visitor.app.shells == [visitor.kiosk]
            and not visitor.app.window.fullscreen
        )

    sweep()
    assert visitor.visitor_screen is None
    visitor.arrive()
    visitor.tap("Pause")
    before, run[:] = (visitor.world, visitor.texts()), []
    sweep()
    assert (visitor.world, visitor.texts()) == before and not run
    visitor.tap("Puzzles", "First contact")
    assert visitor.kiosk.puzzles is not None
    sweep()
    assert run and not {command.id for command in commands} & set(run)
    assert set(folder.rglob("*")) == files
    visitor.leave()


def test_without_a_pin_the_shortcut_leaves_and_a_corner_does_not(tmp_path):
    visitor = Visitor(tmp_path)
    visitor.finger(pygame.FINGERDOWN, CORNER)
    visitor.wait(7, 1)
    assert visitor.app.running and "Draw" in visitor.texts()
    visitor.press("Ctrl+Shift+Q")
    assert (visitor.app.running, visitor.app.status) == (False, 0)
    visitor.leave()


def test_the_pin_is_typed_and_a_wrong_one_must_be_waited_out(staff):
    staff.press("Ctrl+Shift+Q", *"2468", "Esc", "Enter")
    assert staff.app.running and staff.texts() == []
    staff.press("Ctrl+Shift+Q", *"1234", "Enter", "Esc", "Ctrl+Shift+Q", *"2468", "Enter")
    assert staff.app.running
    staff.wait(2, 2)
    staff.press(*"2469", "Backspace", "8", "Enter")
    assert (staff.app.running, staff.app.status) == (False, 0)


def test_five_seconds_in_a_corner_bring_the_keypad(staff):
    staff.finger(pygame.FINGERDOWN, CORNER)
    staff.wait(4.5, 2)
    assert "Staff only" not in staff.texts()
    staff.wait(1, 2)
    staff.finger(pygame.FINGERUP, CORNER)
    staff.tap(*"2468", "OK")
    assert staff.app.running
    staff.tap("Close the exhibit")
    assert not staff.app.running


@pytest.mark.parametrize("kind", [pygame.FINGERUP, pygame.FINGERMOTION])
def test_a_finger_that_leaves_the_corner_brings_nothing(staff, kind):
    staff.finger(pygame.FINGERDOWN, CORNER)
    staff.finger(kind, (700, 4))
    staff.wait(7, 1)
    assert "Staff only" not in staff.texts()


def test_the_keypad_goes_away_by_itself_and_forgets_its_digits(staff):
    staff.press("Ctrl+Shift+Q", *"246")
    staff.frames(1, 31)
    assert not any(isinstance(control, Button) for control in staff.gui.top.controls)
    staff.press("Ctrl+Shift+Q", "8", "Enter")
    assert staff.app.running


def test_after_an_error_the_show_goes_on_and_only_the_log_hears_of_it(staff, caplog):
    staff.arrive()
    staff.tap("Puzzles")
    assert staff.kiosk.recover("It broke, in /var/log")
    staff.frames(2)
    assert staff.visitor_screen is None and staff.texts() == [] and "It broke" in caplog.text


def test_the_frame_loop_pings_the_watchdog_and_keeps_the_display_awake(tmp_path):
    with notify_socket() as (environment, heard):
        visitor = Visitor(tmp_path, environment=environment)
        visitor.wait(12, 0.5)
        assert heard() == ["READY=1", *["WATCHDOG=1"] * 3] and not pygame.display.get_allow_screensaver()
        visitor.leave()
        assert heard()[-1] == "STOPPING=1"
