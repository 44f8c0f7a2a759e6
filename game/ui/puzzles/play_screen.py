"""The base class of the screens on which a level is played, and the commands that several of them have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import pygame

from game.common.language import tr
from game.play.puzzles.kind import PuzzleLevel
from game.play.puzzles.playhead import SPEEDS, Playhead
from game.ui.puzzles.how_to_play import HowToPlay
from game.ui.puzzles.screen import Campaign, Screen, command
from game.ui.toolkit.commands import Command
from game.ui.toolkit.layout import LayoutItem

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class PlayScreen(Screen):
    """The screen of one level, of any kind."""

    # The label and the tip of the way back to the cards, and of the way on after a win.
    levels_words = tr("Levels"), tr("Choose another level")
    next_words = tr("Next level"), tr("Go on from this level")

    def __init__(self, campaign: Campaign[Any], level: PuzzleLevel) -> None:
        super().__init__(campaign)
        self._level = level

    @property
    def title(self) -> str:
        """The level's name."""
        return self._level.name

    @property
    def heading(self) -> str:
        """The level's number and name."""
        return self.campaign.numbered_name(self._level)

    def add_commands(self, own: Iterable[Command], steps: Sequence[str]) -> None:
        """Add the kind's own commands, then Levels and a How to play with these steps.

        Esc is a key of Levels, unless the kind has a use for it.
        """
        self.commands.add(own)
        escape = [] if any("Esc" in each.keys for each in self.commands) else ["Esc"]
        words = tr("How to play"), tr("Show the rules and the keys")
        self.commands.add(
            [
                command("levels", *self.levels_words, self.campaign.choose, "L", *escape),
                command("help", *words, lambda: HowToPlay(self, steps).show(), "F1", "?"),
            ]
        )

    def next_command(self, won: Callable[[], bool], *keys: str) -> Command:
        """The command that goes on from a level that is won: to the next, or after the last to the cards."""
        (label, tip), go_on = self.next_words, self.campaign.going_on_from(self._level)
        return command(
            "next", label if go_on else tr("Finish"), tip, go_on or self.campaign.choose, *keys, enabled=won
        )

    def level_bar(self, *extra: str) -> LayoutItem:
        """The top bar: Levels, the level's name and brief, buttons for `extra` commands, and How to play."""
        before, after = [self.bar_button("levels")], [self.bar_button(name) for name in (*extra, "help")]
        return self.top_bar(self.heading, self._level.brief, before, after)


def undo_command(run: Callable[[], object], enabled: Callable[[], bool], *keys: str) -> Command:
    """Undo, on its usual key and any others."""
    words = tr("Undo"), tr("Undo the last change")
    return command("undo", *words, run, "Ctrl+Z", *keys, enabled=enabled, repeats=True)


def redo_command(run: Callable[[], object], enabled: Callable[[], bool]) -> Command:
    """Redo."""
    words = tr("Redo"), tr("Redo what was undone")
    return command("redo", *words, run, "Ctrl+Y", "Ctrl+Shift+Z", enabled=enabled, repeats=True)


def speed_commands(playhead: Playhead) -> Iterator[Command]:
    """Slower and Faster."""
    words, slower = (tr("Slower"), tr("Play more slowly")), partial(playhead.change_speed, -1)
    yield command("slower", *words, slower, "-", enabled=lambda: playhead.speed > SPEEDS[0])
    words, faster = (tr("Faster"), tr("Play faster")), partial(playhead.change_speed, 1)
    yield command("faster", *words, faster, "+", "=", enabled=lambda: playhead.speed < SPEEDS[-1])
