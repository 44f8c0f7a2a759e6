"""A headless driver that works the real app with a player's verbs."""

import random

import pygame

from game.play.jobs import InlineExecutor
from game.play.storage.folders import Folders
from game.ui.app import App
from game.ui.desktop.launch import open_desktop
from game.ui.system.services import Services
from game.ui.system.window import Window, start_video
from game.ui.toolkit.commands import split_mnemonic
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog
from tests.support.sessions import Clock
from tests.support.speaker import RecordingSpeaker
from tests.support.storage import cells_of

_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
_KEY_NAMES = {"Enter": "return", "Esc": "escape", "PgUp": "page up", "PgDn": "page down"}


def fake_services(home, seed=1, executor=lambda _name: InlineExecutor()):
    """Folders under `home`, a fake clock, seeded chance, work done at once, and a recording speaker."""
    clock = Clock()
    return Services(
        Folders.under(home), clock, random.Random(seed), executor, speaker=RecordingSpeaker(clock)
    )


def words(control):
    """What a control says."""
    return control.render_key() if isinstance(control, Label) else split_mnemonic(control.label)[0]


class Player:
    """Sends real events to whichever shell is on top, which must keep its controls in `.gui`."""

    def __init__(self, app):
        self.app = app
        self.clock = app.services.clock
        self.pointer = (0, 0)
        pygame.event.clear()
        self.frames(2)

    @classmethod
    def with_shell(cls, make_shell, services, size=(1280, 800)):
        """A player at the shell that `make_shell(app)` returns."""
        app = App(Window(size), services)
        app.push(make_shell(app))
        return cls(app)

    # Time and the window

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.clock.now += seconds
            if self.app.running:
                self.app.frame()

    def wait(self, seconds, rate=20):
        self.frames(round(seconds * rate), 1 / rate)

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.frames()

    def resize(self, size):
        self.app.window.native.size = size
        self.frames(2)

    def screen(self):
        """The window's pixels, as [y, x, channel]."""
        return pygame.surfarray.array3d(self.app.window.surface).swapaxes(0, 1)

    def screenshot(self, path):
        pygame.image.save(self.app.window.surface, path)

    def leave(self):
        if self.app.shells:
            self.app.close()

    # The keyboard

    def press(self, *chords):
        """Press and release keys, written as shortcuts are: "Ctrl+Shift+Z", "Esc", "+"."""
        for chord in chords:
            *held, name = [*chord[:-1].split("+")[:-1], "+"] if chord.endswith("+") else chord.split("+")
            mod = sum(_MODIFIERS[each] for each in held)
            text = {"Space": " "}.get(name, name.lower() if len(name) == 1 else "")
            key = pygame.key.key_code(_KEY_NAMES.get(name, name.lower()))
            self._strike(key, mod, "" if "Ctrl" in held else text)
            self.frames()

    def type(self, text):
        for character in text:
            self._strike(ord(character.lower()) if character.isascii() else 0, 0, character)
        self.frames()

    def _strike(self, key, mod, text):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=text, scancode=0))
        if text:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=mod, unicode=text, scancode=0))

    # The mouse

    def move(self, position):
        self.pointer = position
        self.send(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0), touch=False)

    def down(self, position, button=1):
        self.move(position)
        self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=button, touch=False)

    def up(self, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button, touch=False)

    def drag(self, *positions, button=1):
        self.down(positions[0], button)
        for position in positions[1:]:
            self.move(position)
        self.up(button)

    def double_click(self, position):
        """Two clicks, which SDL counts."""
        self.drag(position)
        self.frames(6)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=position, button=1, touch=False, clicks=2)

    def wheel(self, notches):
        self.send(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    # The controls

    @property
    def gui(self):
        return self.app.shell.gui

    @property
    def dialog(self):
        return self.gui.top if isinstance(self.gui.top, Dialog) else None

    def texts(self):
        """All that the top layer's controls say."""
        return [text for control in self.gui.top.controls if (text := words(control))]

    def control(self, label):
        """The top layer's control with that label."""
        controls = [each for each in self.gui.top.controls if not isinstance(each, Label)]
        found = [each for each in controls if words(each).removesuffix("…") == label]
        assert found, f"no {label!r} among {self.texts()}"
        return found[0]

    def along(self, label, share=0.5):
        """The pixel that far along a control."""
        rect = pygame.Rect(self.control(label).rect)
        return rect.left + round((rect.width - 1) * share), rect.centery

    def click(self, *labels):
        """Click controls one after another, such as a menu and then its item."""
        for label in labels:
            self.drag(self.along(label))

    def enter(self, label, text):
        """Type a value into a field."""
        self.click(label)
        self.press("Ctrl+A", "Backspace")
        self.type(text)
        self.press("Enter")


class DesktopPlayer(Player):
    """A player at the desktop."""

    def __init__(self, home, size=(1280, 800), welcome=False, services=None):
        start_video()
        app, self.desktop = open_desktop(services or fake_services(home), welcome, size)
        self.context = self.desktop.context
        super().__init__(app)

    @property
    def world(self):
        return self.context.world

    @property
    def camera(self):
        return self.context.view.camera

    def alive(self):
        """The live cells, as a set of (row, column) from 0."""
        return cells_of(self.world)

    def at(self, row, column):
        """The pixel at a cell's middle."""
        return self.camera.rect_of((row, column, 1, 1)).center

    def click_cells(self, *cells, button=1):
        for cell in cells:
            self.drag(self.at(*cell), button=button)

    def drag_cells(self, *cells, button=1):
        self.drag(*(self.at(*cell) for cell in cells), button=button)

    def open(self, path):
        self.press("Ctrl+O")
        self.type(str(path))
        self.press("Enter")
        self.frames()

    def save_as(self, path):
        self.press("Ctrl+Shift+S")
        self.type(str(path))
        self.press("Enter")
