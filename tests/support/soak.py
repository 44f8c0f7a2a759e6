"""The kiosk left to itself and to random visitors, on a clock that runs as fast as it can."""

import logging
import random
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from logging.handlers import BufferingHandler
from unittest.mock import patch

import pygame

from game.life.rules import LIFE
from game.play.show.director import LONGEST_STEP
from game.resources import ASSETS
from game.ui.toolkit.buttons import Button
from tests.support.monkey import Monkey
from tests.support.player import fake_services
from tests.support.visitor import Visitor

DRAWN_SHARE = 0.04
PIN = "246813579"
SETTINGS = f"""
pin = "{PIN}"
hours = "09:00-17:30"
sound = true
logo = '{ASSETS / "gliderbox.png"}'
"""
VISITS_A_DAY = 10


class Passerby(Monkey):
    """Does all that the monkey does, except what no visitor can: change the screen's size."""

    def _resize(self):
        self._click()


class Soak(Visitor):
    """Draws only a sample of its frames. An error in one is raised; those that are logged are in `errors`."""

    def __init__(self, folder, text="", show=None, seed=1, services=None):
        self.chance, self.seen, self._scene = random.Random(seed), Counter(), None
        self.time = datetime(2026, 1, 1, 12)
        services = replace(services or fake_services(folder / "home"), local_time=lambda: self.time)
        super().__init__(folder, SETTINGS + text, (1280, 720), show, services=services)
        self._monkey = Passerby(self, folder, seed)
        self.errors = []

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            if self.chance.random() < DRAWN_SHARE:
                super().frames(1, seconds)
                self.seen["drawn frames"] += 1
            else:
                with patch.object(self.kiosk, "draw", lambda _surface: None):
                    super().frames(1, seconds)
            assert self.app.running, "the kiosk has closed"
            scene, self._scene = self._scene, self.kiosk.show_view.director.current
            self.seen["scenes"] += scene is not self._scene

    def run(self, seconds, quiet=(20, 400), events=(20, 300)):
        """Let that long pass, in turns of the show and of a visitor who leaves in the middle of anything."""
        end, log = self.clock.now + seconds, BufferingHandler(10**6)
        log.setLevel(logging.ERROR)
        logging.getLogger("game").addHandler(log)
        try:
            while self.clock.now < end:
                self.frames(round(self.chance.uniform(*quiet) / LONGEST_STEP), LONGEST_STEP)
                assert self.visitor_screen is None, "a visit has not ended"
                self._visit(self.chance.randint(*events))
                if self.seen["visits"] % VISITS_A_DAY == 1:
                    self._night()
        finally:
            logging.getLogger("game").removeHandler(log)
        self.seen["notes"] = self.app.services.speaker.count
        self.errors += [record.getMessage() for record in log.buffer]

    def tap_any_button(self):
        """Taps at random seldom hit one, and would leave the deeper screens unseen."""
        if buttons := [each for each in self.gui.top.controls if isinstance(each, Button)]:
            self.swipe(pygame.Rect(self.chance.choice(buttons).rect).center)

    def features_in_use(self):
        screen, puzzles = self.visitor_screen, self.kiosk.puzzles
        uses = {
            "low reach": self.gui.low_reach,
            "the tutorial": self.kiosk.tutorial,
            "another world": screen and screen.visit.world.rule != LIFE,
            puzzles and puzzles.campaign.kind: puzzles,
        }
        return [f"moments in {name}" for name, used in uses.items() if used]

    def _night(self):
        """The exhibit goes dark, the staff change its reach, and it opens on the next day."""
        self.time += timedelta(hours=12)
        self.frames(5, 30)
        assert self.app.shell is not self.kiosk, "it has not gone dark"
        self.finger(pygame.FINGERDOWN, (4, 4))
        self.frames(2, 3)
        self.finger(pygame.FINGERUP, (4, 4))
        self.press(*PIN, "Enter")
        self.tap("Low reach", "Done")
        self.time += timedelta(hours=12)
        self.frames(2)
        assert self.app.shell is self.kiosk, "it has not opened"
        self.seen["nights"] += 1

    def _visit(self, events):
        self.arrive()
        self.seen["visits"] += self.visitor_screen is not None
        for _ in range(events // 10):
            self.tap_any_button()
            self._monkey.play(10)
            self.seen.update(self.features_in_use())
            self.seen["moments in a puzzle"] += self.kiosk.puzzles is not None
            self.frames(self.chance.randrange(6), 0.25)
        self.send(pygame.WINDOWRESTORED)
        self.frames(40, LONGEST_STEP)
