"""A headless visitor to the kiosk, with fingers."""

import socket
import tempfile
from contextlib import contextmanager, suppress

import numpy as np
import pygame
import pytest

from game.play.kiosk.settings import load_settings
from game.play.kiosk.watchdog import Watchdog
from game.ui.app import App
from game.ui.kiosk.shell import KioskShell
from game.ui.system.window import Window
from tests.support.player import Player, fake_services

# Quick to set up, and different from all that the tests draw.
PULSAR_SHOW = '[[scene]]\ntitle = "Beat"\ncaption = "It beats."\npattern = "pulsar"\nspan = 56\nfeeds = 0\n'


def settings_from(folder, text="", show=PULSAR_SHOW):
    """The settings that `text` gives, with `show` as their playlist unless that is None."""
    folder.mkdir(parents=True, exist_ok=True)
    if show is not None:
        (folder / "show.toml").write_text(show, "utf-8")
        text = f'playlist = "show.toml"\n{text}'
    (folder / "kiosk.toml").write_text(text, "utf-8")
    return load_settings(folder / "kiosk.toml")


@contextmanager
def notify_socket():
    """Stands in for systemd: the environment that names a socket, and a function for what it has heard."""
    if not hasattr(socket, "AF_UNIX"):
        pytest.skip("this system has no Unix sockets")
    messages = []

    def heard():
        with suppress(BlockingIOError):
            while True:
                messages.append(listener.recv(100, socket.MSG_DONTWAIT).decode())
        return messages

    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(f"{folder}/notify")
        yield {"NOTIFY_SOCKET": f"{folder}/notify"}, heard


class Visitor(Player):
    """Touches as SDL reports them: each event of the first finger also comes as a mouse event."""

    def __init__(self, folder, text="", size=(960, 540), show=PULSAR_SHOW, environment=None, services=None):
        app = App(Window(size), services or fake_services(folder / "home"))
        self.kiosk = KioskShell(app, settings_from(folder, text, show), Watchdog(environment or {}))
        app.push(self.kiosk)
        super().__init__(app)

    def finger(self, kind, position, finger=0):
        width, height = self.app.window.size
        if finger == 0:
            copies = {pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN, pygame.FINGERUP: pygame.MOUSEBUTTONUP}
            pygame.event.post(
                pygame.Event(copies.get(kind, pygame.MOUSEMOTION), pos=position, button=1, touch=True)
            )
        self.send(kind, touch_id=7, finger_id=finger, x=position[0] / width, y=position[1] / height)

    def swipe(self, *positions, finger=0):
        self.finger(pygame.FINGERDOWN, positions[0], finger)
        for position in positions[1:]:
            self.finger(pygame.FINGERMOTION, position, finger)
        self.finger(pygame.FINGERUP, positions[-1], finger)

    def tap(self, *labels):
        for label in labels:
            self.swipe(self.along(label))

    def arrive(self):
        """Tap the middle, where the pulsar is, so that no seed is planted."""
        self.swipe(self.app.window.surface.get_rect().center)

    @property
    def visitor_screen(self):
        return self.kiosk.visitor_screen

    @property
    def world(self):
        return self.visitor_screen.visit.world

    def alive(self):
        return set(map(tuple, np.argwhere(self.world.cells).tolist()))

    def at(self, row, column):
        return self.visitor_screen.camera.rect_of((row, column, 1, 1)).center
