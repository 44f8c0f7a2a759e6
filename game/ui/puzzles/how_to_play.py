"""How to play: the rules in a few steps, and the keys, which are read from the command table."""

from collections.abc import Sequence

from game.common.language import joined, tr
from game.ui.puzzles.screen import Screen
from game.ui.system import keys
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.style import BODY, SMALL


class HowToPlay(Dialog):
    """The dialog that shows the rules and the keys."""

    title = tr("How to play")
    width = 840

    def __init__(self, screen: Screen, steps: Sequence[str]) -> None:
        super().__init__(screen.gui)
        self._steps = steps
        # The four arrows share one line.
        self._keys: dict[str, str] = {}
        for command in sorted(screen.commands, key=lambda each: each in screen.campaign.host.commands):
            if command.help in self._keys:
                modifiers = map(keys.shown, command.keys[0].split("+")[:-1])
                self._keys[command.help] = joined("+", (*modifiers, tr("Arrows")))
            elif command.keys:
                self._keys[command.help] = keys.shown(command.keys[0])

    def body(self) -> LayoutItem:
        """The steps on the left, and the keys on the right unless it is a touch screen."""
        theme, size = self.gui.style.theme, 18 if self.gui.for_touch else BODY
        steps = (
            Row(
                Label(self, str(number), theme.accent, size=size, bold=True, wrap=True).sized(24),
                Label(self, step, size=size, wrap=True).stretched(),
            )
            for number, step in enumerate(self._steps, 1)
        )
        if self.gui.for_touch:
            return Column(*steps, gap=16)
        shortcuts = (
            Label(self, each, size=SMALL, bold=True).sized(height=18) for each in self._keys.values()
        )
        meanings = (Label(self, each, theme.dim, size=SMALL).sized(height=18) for each in self._keys)
        return Row(
            Column(*steps, gap=16).sized(384),
            36,
            Column(*shortcuts).sized(92),
            8,
            Column(*meanings).stretched(),
        )
