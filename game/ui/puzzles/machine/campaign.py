"""Machines on the Puzzles screen: its words, its cards and its rounds."""

import pygame

from game.common.language import tr
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.level_file import bundled_levels
from game.play.puzzles.machine.round import MachineRound
from game.play.storage.themes import Theme
from game.ui.puzzles.machine.level_picture import machine_picture
from game.ui.puzzles.machine.play_screen import MachineScreen
from game.ui.puzzles.screen import Campaign, Screen


class MachineCampaign(Campaign[MachineLevel]):
    """The Machines levels on offer."""

    kind = MachineLevel.kind
    name = tr("Machines")
    tagline = tr("Steer streams of gliders, and build logic gates from them.")
    advice = tr("Choose a level. Each adds one idea, from stopping a stream to a logic gate.")
    ending = tr(
        "Life can compute. You have made wires, crossed and copied them, and built NOT, AND and OR. "
        "Every computer is made of just those, so this grid can work out anything that any computer can. "
        "People have built whole computers in it, and one that runs Life itself."
    )

    def picture(self, level: MachineLevel, size: tuple[int, int], theme: Theme) -> pygame.Surface:
        """The level's own parts and lanes."""
        return machine_picture(level, size, theme)

    def screen(self, level: MachineLevel) -> Screen:
        """The level, ready for building."""
        return MachineScreen(self, self.round_of(level, MachineRound))

    @property
    def closing_words(self) -> str:
        """Whoever was offered only some levels may have built no gate, and gets the last one's moral."""
        return self.ending if len(self.course) >= len(bundled_levels()) else self.course[-1].moral
