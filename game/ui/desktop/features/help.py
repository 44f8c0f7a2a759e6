"""Help and About."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from game import __version__
from game.ui.desktop.context import Feature
from game.ui.system import keys
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.long_list import ListPlace, LongList

_HOW_TO = (
    (
        "The rules",
        "Each cell is alive or dead, and has eight neighbours. In every generation, all at once:\n"
        "• a live cell with 2 or 3 live neighbours survives;\n"
        "• with fewer it dies of loneliness, and with more of overcrowding;\n"
        "• a dead cell with exactly 3 live neighbours is born.",
    ),
    (
        "How to play",
        "Click or drag on the board to draw, then press Start. The Patterns tab has creatures to place, and "
        "the Why? tool tells what will become of any cell. Drag the timeline to go back. Your board is kept "
        "when you leave, and everything can be undone.",
    ),
)
# What the board and the controls do by themselves, which is not in the command table.
_GESTURES = (
    ("Click, drag", "Draw", "Flip a cell, or draw a line"),
    ("Right-drag", "Erase", "Erase a line"),
    ("Wheel", "Zoom", "Zoom at the pointer"),
    ("Middle-drag, arrows", "Pan", "Move the board about"),
    ("Shift+arrows", "Point", "Point at a cell without a mouse"),
    ("Enter", "Click", "Click the cell pointed at"),
    ("Alt+letter, F10", "Menu", "Open a menu"),
    ("Tab", "Next control", "Go from control to control"),
    ("Esc", "Close", "Close what is on top, or put the tool down"),
)
_ABOUT = f"""Version {__version__}
Conway's Game of Life, to play with, exhibit or leave running.

John Conway devised Life in 1970, and Stephen Wolfram numbered the elementary automata. The names and \
discoverers of patterns are as LifeWiki records them.

Made with pygame-ce, pygame_gui, numba, NumPy and Pillow. The typeface is Noto Sans."""
_KEY_COLUMN, _NAME_COLUMN = 164, 150


def shortcuts(commands: CommandTable) -> list[tuple[str, str, str]]:
    """The keys, the name and the help line of each gesture and of each command that has a key."""
    rows = (
        (", ".join(map(keys.shown, each.keys[:2])), each.name, each.help) for each in commands if each.keys
    )
    return [*_GESTURES, *rows]


class _Line(NamedTuple):
    words: str
    key: str = ""
    name: str = ""
    heading: bool = False


class HelpDialog(Dialog):
    """The rules, how to play, and every key."""

    title = "Help"
    width, height = 770, 520

    def __init__(self, gui: Gui, commands: CommandTable) -> None:
        super().__init__(gui)
        self._commands, self._place = commands, ListPlace()

    def build_body(self, area: pygame.Rect) -> None:
        """One page that scrolls."""
        lines = []
        for heading, words in _HOW_TO:
            paragraph = self.gui.style.lines(words, area.width - 48)
            lines += [_Line(heading, heading=True), *map(_Line, paragraph), _Line("")]
        lines.append(_Line("Mouse and keys", heading=True))
        lines += [_Line(words, key, name) for key, name, words in shortcuts(self._commands)]
        LongList(self, lambda: lines, self._paint_line, self._place, row_height=23, label=self.title).at(area)

    def _paint_line(self, surface: pygame.Surface, rect: pygame.Rect, line: _Line) -> None:
        style = self.gui.style
        rect = rect.inflate(-style.px(20), 0)
        if line.key:
            for words, width in ((line.key, _KEY_COLUMN), (line.name, _NAME_COLUMN)):
                style.write(surface, words, rect, bold=words is line.key, size=13)
                rect = rect.clip(rect.move(style.px(width), 0))
            style.write(surface, line.words, rect, style.theme.dim, size=13)
        else:
            colour = style.theme.accent if line.heading else None
            style.write(surface, line.words, rect, colour, bold=line.heading)


class HelpCommands(Feature):
    """The keys on the Help page come from the command table, so they cannot go stale."""

    def commands(self) -> Iterable[Command]:
        """Help and About."""
        context = self.context
        yield Command(
            "help.help",
            "He&lp",
            "The rules, how to play, and every key",
            lambda: HelpDialog(context.gui, context.commands).show(),
            ("F1",),
        )
        yield Command(
            "help.about",
            "&About",
            "The version, and who to thank",
            lambda: context.show_message("About Gliderbox", _ABOUT),
        )
