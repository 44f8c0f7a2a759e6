"""Shortcuts on other keyboards, pressed by their place in a real X server."""

import subprocess
import sys

import pygame
import pytest

from game.ui.toolkit.commands import Command, CommandTable
from tests.support.desktop_session import DesktopSession
from tests.support.programs import need

# X's codes for the keys, by what an English keyboard has there.
CODES = {"Ctrl": 37, "Shift": 50, "Alt": 64, "=": 21, "-": 20, "/": 61}
for row, first in (("1234567890", 10), ("QWERTYUIOP", 24), ("ASDFGHJKL", 38), ("ZXCVBNM", 52)):
    CODES |= {name: code for code, name in enumerate(row, first)}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

# Prints what each press stands for, and then its mnemonic letter.
PROBE = """
import game.ui, pygame
from game.ui.system import keys
from game.ui.system.window import Window
window = Window()
while event := pygame.event.wait():
    if event.type == pygame.WINDOWFOCUSGAINED:
        print("ready", flush=True)
    elif event.type == pygame.KEYDOWN and event.scancode < pygame.KSCAN_LCTRL:
        print(*keys.chords(event), keys.letter(event) or "none", flush=True)
"""


@pytest.fixture(scope="module")
def press():
    need("setxkbmap")
    with DesktopSession((800, 600)) as x11:
        probe = x11.start(sys.executable, "-c", PROBE, stdout=subprocess.PIPE, text=True)
        lines = (line.split() for line in probe.stdout)
        assert next(lines) == ["ready"]

        def press(layout, *chords):
            # The test keyboard takes on a layout only once it has been used.
            x11.run("xdotool", "key", CODES["Shift"])
            x11.run("setxkbmap", layout)
            codes = ("+".join(str(CODES[name]) for name in chord.split("+")) for chord in chords)
            x11.run("xdotool", "sleep", 0.1, "key", "--delay", 2, *codes)
            return [next(line for line in lines if line != ["ready"]) for _ in chords]

        yield press
        probe.stdout.close()


@pytest.mark.parametrize("layout", ["gr", "il", "ru", "bg", "ara"])
def test_every_letter_goes_by_its_place_on_a_layout_that_is_not_latin(press, layout):
    chords = [held + letter for held in ("", "Ctrl+Shift+") for letter in LETTERS] + ["Alt+Q", "Ctrl+W"]
    assert press(layout, *chords) == [[chord, chord[-1].lower()] for chord in chords]


@pytest.mark.parametrize("layout", ["fr", "cz", "th"])
def test_digits_need_no_shift(press, layout):
    chords = [f"Ctrl+{digit}" for digit in "1234567890"]
    assert [answer[0] for answer in press(layout, *chords)] == chords
    assert all(digit in answer[:-1] for digit, answer in zip("123", press(layout, *"123"), strict=True))


@pytest.mark.parametrize("layout", ["fr", "cz"])
def test_a_digit_in_a_shortcut_may_have_its_shift(press, layout):
    answers = press(layout, "Ctrl+Shift+3", "Ctrl+Shift+0")
    assert [answer[-2] for answer in answers] == ["Ctrl+3", "Ctrl+0"]


def test_latin_layouts_keep_their_own_letters_and_symbols(press):
    assert press("fr", "Ctrl+Q", "6", "Ctrl+6", "M") == [
        ["Ctrl+A", "a"],
        ["-", "6", "6"],
        ["Ctrl+6", "Ctrl+-", "6"],
        [",", "none"],
    ]
    assert press("us(dvorak)", "Q", "W", "Shift+1") == [["'", "none"], [",", "none"], ["!", "1"]]


@pytest.mark.parametrize(("shortcuts", "chosen"), [(("Ctrl++", "Ctrl+1"), "Ctrl+1"), (("Ctrl++",), "Ctrl++")])
def test_a_symbol_on_a_digit_key_gives_way_to_the_digit(shortcuts, chosen):
    pygame.display.init()
    run = []
    table = CommandTable(Command(key, "", "", lambda key=key: run.append(key), (key,)) for key in shortcuts)
    table.press(
        pygame.Event(pygame.KEYDOWN, key=pygame.K_1, mod=pygame.KMOD_CTRL | pygame.KMOD_GUI, unicode="+")
    )
    assert run == [chosen]


def test_no_desktop_command_has_only_a_key_that_needs_altgr(launch):
    for command in launch().context.commands:
        assert not command.keys or any(key[-1] not in "[]{}\\|@#~^`" for key in command.keys), command.id
