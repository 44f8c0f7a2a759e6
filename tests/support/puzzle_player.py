"""A headless player at the puzzles, with a finger as well as a mouse."""

import pygame

from game.common.geometry import Area
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.puzzles.convoy.advice import AdviceBox
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.shell import PuzzleShell
from game.ui.system.window import Window
from tests.support.player import Player, fake_services


class PuzzlePlayer(Player):
    """With `touch`, every press comes as SDL makes it from a finger."""

    def __init__(self, home, host=None, size=(1280, 800), profile=None, services=None, touch=False):
        self.touch = touch
        app = App(Window(size), services or fake_services(home))
        self.shell = PuzzleShell(app, profile or Profile(), host or PuzzleOptions(kind="convoy"))
        app.push(self.shell)
        super().__init__(app)

    def send(self, kind, **details):
        super().send(kind, **(details | {"touch": self.touch} if "touch" in details else details))

    @property
    def round(self):
        return self.shell.screen.round

    @property
    def shots(self):
        return self.round.attempt.shots

    def at(self, row, column):
        """The pixel at a cell's middle."""
        return self.shell.screen.view.camera.rect_of(Area(row, column, 1, 1)).center

    def tap(self, row, column, button=pygame.BUTTON_LEFT):
        self.drag(self.at(row, column), button=button)

    def advice(self):
        """The two lines under the field."""
        return next(each for each in self.shell.screen.controls if isinstance(each, AdviceBox)).render_key()[
            :2
        ]

    def watch(self):
        """Wait for the result card."""
        for _ in range(400):
            if self.gui.covered:
                return self.wait(1, rate=4)
            self.frames(1, 0.25)
        raise AssertionError("no result card came")
