"""A monkey that knows the desktop's commands, and so reaches what random clicks seldom do."""

import time
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import pygame

from game.play.jobs import Job
from tests.support.monkey import Monkey

# A rule of each family. Under those that the plane runs, a soup settles, so a leap is quick.
FAMILIES = {
    "Life-like": "B36/S23",
    "B0": "B0123478/S34678",
    "isotropic": "B3/S2-i34q",
    "hexagonal": "B2/S34H",
    "von Neumann": "B3/S1234V",
    "MAP": "MAPARYXfg",
    "Generations": "B3/S23/C4",
    "Larger than Life": "R3,C0,M1,S12..20,B13..16,NM",
    "built-in table": "WireWorld",
    "ant": "Langtons-Ant",
    "1D": "W110",
}
# What follows the rule for each kind of edge.
EDGES = {
    "none": "",
    "dead": ":P24,20",
    "wrap": ":T24,20",
    "shifted torus": ":T24+5,20",
    "Klein bottle": ":K24*,20",
    "shifted Klein bottle": ":K24,20*+1",
    "cross-surface": ":C24,20",
    "sphere": ":S20",
    "tube": ":T0,20",
    "strip": ":P24,0",
}
BUILDING = (
    *("figure.", "brush.", "mirror.", "selection.", "phase.", "paste.", "ahead.", "move.", "edit."),
    *("tool.draw", "tool.template", "tool.select", "file.clipboard", "run.step"),
)
_SHORT_LEAPS, _LONG_LEAPS = ["2^7", "150", "400"], ["5000", "1e6", "2^40", "1e30"]
_LONGEST_JOB_SECONDS = 0.3


def return_to_desktop(player, monkey):
    for _ in range(6):
        if player.app.shell is not player.desktop or player.gui.covered or player.context.view.gesture:
            monkey.escape()
    assert player.app.shell is player.desktop
    assert not (player.gui.covered or player.context.view.gesture or player.context.session.held)


def _with_time_limit(work, report):
    end = time.thread_time() + _LONGEST_JOB_SECONDS

    def limited(progress):
        if time.thread_time() > end:
            raise MemoryError
        report(progress)

    return work(limited)


@contextmanager
def long_jobs_failing(*executors):
    """Let a long job on these executors run out of memory, since nobody can cancel work done inline."""
    start = Job.__init__

    def start_limited(job, executor, work):
        start(job, executor, partial(_with_time_limit, work) if executor in executors else work)

    with patch.object(Job, "__init__", start_limited):
        yield


class DesktopMonkey(Monkey):
    """Also gives every command in turn, builds, leaps, and types rules with their boards."""

    _unused = ()

    def actions(self):
        return super().actions() | {self._command: 25, self.build: 20, self.leap: 10, self._type_rule: 2}

    def _invoke(self, command_id):
        """Give a command as its menu would, if the menus can be reached, and say whether they can."""
        self._frame()
        player = self.player
        if self.app.shell is player.desktop and player.gui.covered and self.chance.random() < 0.7:
            self.escape()
        if self.app.shell is not player.desktop or player.gui.covered or player.context.view.gesture:
            return False
        player.context.commands[command_id].invoke()
        self.sent += 1
        self._frame()
        return True

    def _command(self):
        ids = [each.id for each in self.player.context.commands]
        self._unused = self._unused or self.chance.sample(ids, len(ids))
        if self._invoke(self._unused[-1]):
            self._unused.pop()

    def build(self):
        """Give a command for building, and drag on the board."""
        ids = [each.id for each in self.player.context.commands if each.id.startswith(BUILDING)]
        if self._invoke(self.chance.choice(ids)):
            self._drag(self.chance.randrange(3), self.player.camera.viewport)

    def _answer(self, command_id, text):
        if self._invoke(command_id) and self.player.dialog:
            self._strike(pygame.K_a, pygame.KMOD_LCTRL)
            self._post(pygame.TEXTINPUT, text=text)
            self._strike(pygame.K_RETURN, 0)

    def leap(self):
        """Go to a far generation, or set a long step."""
        command_id = self.chance.choice(["run.go", "run.go", "run.step_size"])
        far = self.chance.random() < (0.1 if self.player.world.extent else 0.7)  # A board leaps slowly.
        self._answer(command_id, self.chance.choice(_LONG_LEAPS if far else _SHORT_LEAPS))
        self.player.frames(3)

    def _type_rule(self):
        self._answer("rule.type", "".join(self.chance.choice([*each.values()]) for each in (FAMILIES, EDGES)))
