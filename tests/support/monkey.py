"""A seeded monkey, which sends any event at any time to whichever shell is on top."""

import os
import random

import pygame

from game.ui.toolkit import file_picker
from tests.support.storage import move_home

_LETTERS = [*range(pygame.K_a, pygame.K_z + 1), *range(pygame.K_0, pygame.K_9 + 1)]
_OTHER_KEYS = [
    *(pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_TAB, pygame.K_SPACE) * 3,
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN) * 2,
    *(pygame.K_HOME, pygame.K_END, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_BACKSPACE, pygame.K_DELETE),
    *(pygame.K_PLUS, pygame.K_MINUS, pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET, pygame.K_LSHIFT, 0),
    *(pygame.K_F1, pygame.K_F2, pygame.K_F3, pygame.K_F4, pygame.K_F5, pygame.K_F10, pygame.K_F11),
]
_MODIFIERS = [
    *[0] * 8,
    *[pygame.KMOD_LCTRL, pygame.KMOD_LALT, pygame.KMOD_LSHIFT] * 2,
    pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT,
]
_TEXTS = [
    *(
        "0",
        "1",
        "7",
        "30",
        "-5",
        "1e9",
        "2^9",
        "nan",
        "15x15",
        "90 × 20",
        "99999x99999",
        "#ff8000",
        " ",
        "x" * 300,
    ),
    *("B36/S23", "B0/S8", "B2/S345/C4", "B2-a/S12", "B9", "W30", "W255", "glider", "out", "out.rle", "~"),
    *("<img src=a>", "a&b", "%s {0}", "生命", "حياة", "🙂", "\t"),
]
_PATTERNS = {
    "glider.rle": "#N Glider <b>\n#C a comment\nx = 3, y = 3\nbo$2bo$3o!",
    "wide.rle": "x = 130, y = 2\n130o$o!",
    "torus.rle": "x = 3, y = 1, rule = B3/S23:T20,16\n3o!",
    "tiny.rle": "x = 1, y = 1, rule = B3/S23:P1,1\no!",
    "brain.rle": "x = 2, y = 2, rule = B2/S/C3\nAA$BB!",
    "line.rle": "x = 3, y = 1, rule = W110\nobo!",
    "hexagonal.rle": "x = 3, y = 1, rule = B2/S34H\n3o!",
    "margolus.rle": "x = 3, y = 1, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\n3o!",
    "huge.rle": "x = 0, y = 0\n999999999999o!",
    "pairs.lif": "1 1\n2 2\n0 3\n70 90\nword\n",
    "far.mc": "[M2]\n.*$..*$***$\n" + "".join(f"{n + 3} {n} 0 0 {n * (n == 30)}\n" for n in range(1, 31)),
    "block.cells": "!Name: Block\nOO\nOO\n",
    "empty.lif": "",
    "prose.txt": "This is no pattern.",
}
_SIZES = [(600, 480), (800, 600), (1024, 640), (620, 900), (1280, 800)]
_WINDOW_EVENTS = [
    *(pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE, pygame.WINDOWMINIMIZED),
    *(pygame.WINDOWRESTORED, pygame.WINDOWEXPOSED, pygame.WINDOWCLOSE),
]
_DEEPEST_STACK = 8


def rounds(usual_events, longest_round):
    """The events in a round, and the seed of each round. GLIDERBOX_MONKEY_EVENTS sets their sum."""
    events = int(os.environ.get("GLIDERBOX_MONKEY_EVENTS", usual_events))
    length, first = min(events, longest_round), int(os.environ.get("GLIDERBOX_MONKEY_SEED", 0))
    return length, range(first, first + events // length)


def fence_in(monkeypatch, folder):
    """Let the file picker see and write nothing outside `folder`."""
    entries, finish = file_picker._entries, file_picker.FilePicker.finish

    def fenced_entries(path):
        if not path.resolve().is_relative_to(folder):
            raise PermissionError(13, "Permission denied")
        return entries(path)

    def fenced_finish(picker, path):
        if path.resolve().is_relative_to(folder):
            finish(picker, path)

    move_home(monkeypatch, folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(file_picker, "_entries", fenced_entries)
    monkeypatch.setattr(file_picker.FilePicker, "finish", fenced_finish)


class Monkey:
    """Several events often share a frame, and presses and releases need not pair up."""

    def __init__(self, player, folder, seed):
        self.player, self.app, self.folder = player, player.app, folder
        self.chance = random.Random(seed)
        self.sent = self.exits = 0
        self._pointer = (0, 0)
        for name, text in _PATTERNS.items():
            (folder / name).write_text(text)

    def actions(self):
        """All that it does, each with its weight."""
        return {
            **{self._click: 30, self._drag: 10, self._half_a_click: 5, self._move: 8, self._wheel: 4},
            **{self._key: 35, self._type: 5, self._touch: 6, self._paste: 1, self._drop: 1},
            **{self._disturb_window: 1.5, self._resize: 0.2},
        }

    def play(self, events):
        """Send that many more events. An exit is only counted, so that the game goes on."""
        weighted = self.actions()
        end = self.sent + events
        while self.sent < end:
            self.chance.choices(list(weighted), list(weighted.values()))[0]()
            if self.chance.random() < 0.6:
                self._frame(self.chance.choices([1 / 60, 0.3, 8], [90, 9, 1])[0])
        self._frame()

    def let_go(self):
        """Release every button and finger, and press Esc until all dialogs and menus are gone."""
        for button in (1, 2, 3):
            self._button(pygame.MOUSEBUTTONUP, button)
        for finger in range(3):
            self._finger(pygame.FINGERUP, finger)
        self._post(pygame.WINDOWRESTORED)
        self._frame()
        for _ in range(_DEEPEST_STACK):
            gui = getattr(self.app.shell, "gui", None)
            assert gui is None or gui.held is None, "a control is still held"
            if gui is None or not gui.covered:
                return
            self.escape()
        raise AssertionError(f"{gui.top} does not close")

    def escape(self):
        self._strike(pygame.K_ESCAPE, 0)
        self._frame()

    def _frame(self, seconds=1 / 60):
        self.player.frames(1, seconds)
        self.exits += not self.app.running
        self.app.running = True

    def _post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.sent += 1

    def _somewhere(self, within=None):
        """Unless an area is given, often a control, since most of a window is board."""
        gui, (width, height) = getattr(self.app.shell, "gui", None), self.app.window.size
        controls = [each for each in gui.top.controls if each.label] if gui and gui.layers else []
        if within:
            rect = within
        elif controls and self.chance.random() < 0.55:
            rect = pygame.Rect(self.chance.choice(controls).rect)
        else:
            rect = pygame.Rect(0, 0, width, height).inflate(40, 40)
        return self.chance.randint(rect.left, rect.right), self.chance.randint(rect.top, rect.bottom)

    def _move(self, within=None):
        self._pointer = self._somewhere(within)
        self._post(pygame.MOUSEMOTION, pos=self._pointer, rel=(9, 9), buttons=(0, 0, 0), touch=False)

    def _button(self, kind, button):
        self._post(kind, pos=self._pointer, button=button, touch=False)

    def _any_button(self):
        return self.chance.choices([1, 2, 3], [85, 5, 10])[0]

    def _drag(self, moves=3, within=None):
        button = self._any_button()
        self._move(within)
        self._button(pygame.MOUSEBUTTONDOWN, button)
        for _ in range(moves):
            self._move(within)
            if self.chance.random() < 0.3:
                self._frame()
        self._button(pygame.MOUSEBUTTONUP, button)

    def _click(self):
        self._drag(moves=0)

    def _half_a_click(self):
        self._button(self.chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]), self._any_button())

    def _wheel(self):
        y, x = self.chance.choice([-30, -1, -0.3, 0.3, 1, 30]), self.chance.choice([0, 0, 0, -0.3, 2])
        self._post(
            pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False, touch=False
        )

    def _finger(self, kind, finger):
        (x, y), (width, height) = self._pointer, self.app.window.size
        self._post(
            kind, touch_id=1, finger_id=finger, x=x / width, y=y / height, dx=0.0, dy=0.0, pressure=1.0
        )

    def _touch(self):
        finger = self.chance.randrange(3)
        self._pointer = self._somewhere()
        kinds = [pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP]
        for kind in kinds if self.chance.random() < 0.5 else [self.chance.choice(kinds)]:
            self._finger(kind, finger)

    def _strike(self, key, mod):
        text = chr(key) if 32 <= key < 127 and not mod & pygame.KMOD_CTRL else ""
        self._post(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=0)
        if text:
            self._post(pygame.TEXTINPUT, text=text)
        self._post(pygame.KEYUP, key=key, mod=mod, unicode=text, scancode=0)

    def _key(self):
        keys = self.chance.choice([_LETTERS, _OTHER_KEYS])
        self._strike(self.chance.choice(keys), self.chance.choice(_MODIFIERS))

    def _type(self):
        self._post(pygame.TEXTINPUT, text=self.chance.choice([*_TEXTS, *_PATTERNS]))
        if self.chance.random() < 0.7:
            self._strike(pygame.K_RETURN, 0)

    def _paste(self):
        pygame.scrap.put_text(self.chance.choice([*_TEXTS, *_PATTERNS.values(), *_PATTERNS.values()]))
        self._strike(pygame.K_v, pygame.KMOD_LCTRL)

    def _drop(self):
        if self.chance.random() < 0.8:
            self._post(pygame.DROPFILE, file=str(self.folder / self.chance.choice([*_PATTERNS, "", "gone"])))
        else:
            self._post(pygame.DROPTEXT, text=self.chance.choice(list(_PATTERNS.values())))

    def _disturb_window(self):
        self._post(self.chance.choice(_WINDOW_EVENTS))

    def _resize(self):
        self.app.window.native.size = self.chance.choice(_SIZES)
        self.sent += 1
