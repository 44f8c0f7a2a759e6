"""How to play: the rules in five steps, and the keys, which are read from the command table."""

from collections.abc import Sequence

import pygame

from game.ui.puzzles.screen import Screen
from game.ui.system import keys
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command, literal
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.style import SMALL

_STEPS = ("help_place", "help_aim", "help_nudge", "help_ahead", "help_fire")
_KEY_PITCH = 18


class HowToPlay(Dialog):
    """Steps on the left, keys on the right."""

    width, height = 840, 470

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.gui)
        self._words, self.title = screen.words, screen.words("help")
        # The four arrows share one line.
        self._keys: dict[str, str] = {}
        for command in sorted(screen.commands, key=lambda each: each in screen.campaign.host_commands):
            if command.keys:
                shortcut = keys.shown(command.keys[0])
                arrows = shortcut.removesuffix("Down") + self._words("arrows")
                self._keys[command.help] = arrows if command.help in self._keys else shortcut

    def build_body(self, area: pygame.Rect) -> None:
        """The two columns."""
        style, top, width = self.gui.style, area.top, area.width // 2 - 60
        for number, key in enumerate(_STEPS, 1):
            height = len(style.lines(self._words(key), width)) * Label.pitch()
            Label(self, str(number), style.theme.accent, bold=True).at(pygame.Rect(area.left, top, 24, 20))
            Label(self, self._words(key), wrap=True).at(pygame.Rect(area.left + 24, top, width, height))
            top += height + 16
        for number, (meaning, shortcut) in enumerate(self._keys.items()):
            row = pygame.Rect(area.centerx, area.top + number * _KEY_PITCH, 100, _KEY_PITCH)
            Label(self, shortcut, size=SMALL, bold=True).at(row)
            rest = pygame.Rect(row.topright, (area.right - row.right, row.height))
            Label(self, meaning, style.theme.dim, size=SMALL).at(rest)

    def buttons(self) -> Sequence[Command]:
        """Only Close."""
        return [action(literal(self._words("close")), self.escape)]
