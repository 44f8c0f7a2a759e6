"""The Help page and the About message."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import pygame

from game import __version__
from game.common.language import joined, tr
from game.ui.desktop.context import Feature
from game.ui.system import keys
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layout import LayoutItem
from game.ui.toolkit.long_list import ListPlace, LongList

_HOW_TO = (
    (
        tr("The rules"),
        tr(
            "Each cell is alive or dead, and has eight neighbours. In every generation, all at once:\n"
            "• a live cell with 2 or 3 live neighbours survives;\n"
            "• with fewer it dies of loneliness, and with more of overcrowding;\n"
            "• a dead cell with exactly 3 live neighbours is born."
        ),
    ),
    (
        tr("How to play"),
        tr(
            "Click or drag on the board to draw, then press Start. The Patterns tab has creatures to place, "
            "and the Why? tool tells what will become of any cell. Drag the timeline to go back. Your board "
            "is kept when you leave, and everything can be undone."
        ),
    ),
)
# What the board and the controls do by themselves, which is not in the command table.
_GESTURES = (
    (tr("Click, drag"), tr("Draw"), tr("Flip a cell, or draw a line")),
    (tr("Right-drag"), tr("Erase"), tr("Erase a line")),
    (tr("Wheel"), tr("Zoom"), tr("Zoom at the pointer")),
    (tr("Middle-drag, arrows"), tr("Pan"), tr("Move the board about")),
    (tr("Shift+arrows"), tr("Point"), tr("Point at a cell without a mouse")),
    (tr("Enter"), tr("Click"), tr("Click the cell pointed at")),
    (tr("Alt+digit"), tr("State"), tr("Draw with that state, if the rule has more than two")),
    (tr("Alt+letter, F10"), tr("Menu"), tr("Open a menu")),
    (tr("Tab"), tr("Next control"), tr("Go from control to control")),
    (tr("Esc"), tr("Close"), tr("Close what is on top, or put the tool down")),
)
_ABOUT = tr(
    "Version {version}\nConway's Game of Life, to play with, exhibit or leave running.\n\n"
    "John Conway devised Life in 1970, and Stephen Wolfram numbered the elementary automata. The names and "
    "discoverers of patterns are as LifeWiki records them.\n\n"
    "Made with pygame-ce, pygame_gui, numba, NumPy and Pillow. The typeface is Noto Sans.",
    version=__version__,
)
_KEY_COLUMN, _NAME_COLUMN, _ROW_TEXT = 164, 150, 13


def shortcuts(commands: CommandTable) -> list[tuple[str, str, str]]:
    """The keys, the name and the help line of each gesture and of each command that has a key."""
    rows = (
        (joined(", ", map(keys.shown, each.keys[:2])), each.name, each.help) for each in commands if each.keys
    )
    return [*_GESTURES, *rows]


class _Line(NamedTuple):
    """A line of the page: prose, a heading, or a row of the table of keys."""

    words: str
    key: str = ""
    name: str = ""
    heading: bool = False


class HelpDialog(Dialog):
    """The dialog that gives the rules, how to play, and every key."""

    title = tr("Help")
    width, height = 770, 520

    def __init__(self, gui: Gui, commands: CommandTable) -> None:
        super().__init__(gui)
        self._rows, self._place = shortcuts(commands), ListPlace()

    def body(self) -> LayoutItem:
        """One page that scrolls."""
        width_of = self.gui.style.width_of
        self._columns = (
            max(_KEY_COLUMN, *(width_of(key, _ROW_TEXT, True) + 8 for key, _, _ in self._rows)),
            max(_NAME_COLUMN, *(width_of(name, _ROW_TEXT) + 8 for _, name, _ in self._rows)),
        )
        self._page: LongList[_Line] = LongList(
            self, cache(self._lines), self._paint_line, self._place, row_height=23, label=self.title
        )
        return self._page

    def _lines(self) -> list[_Line]:
        wrap, width = self.gui.style.lines, self._page.area.width
        lines = []
        for heading, paragraph in _HOW_TO:
            lines += [_Line(heading, heading=True), *map(_Line, wrap(paragraph, width - 48)), _Line("")]
        lines.append(_Line(tr("Mouse and keys"), heading=True))
        for key, name, words in self._rows:
            first, *rest = wrap(words, width - 38 - sum(self._columns), _ROW_TEXT)
            lines += [_Line(first, key, name), *(_Line(each, key=" ") for each in rest)]
        return lines

    def _paint_line(self, surface: pygame.Surface, rect: pygame.Rect, line: _Line) -> None:
        style = self.gui.style
        rect = rect.inflate(-style.px(20), 0)
        if line.key:
            for words, width in zip((line.key, line.name), self._columns, strict=True):
                style.write(surface, words, rect, bold=words is line.key, size=_ROW_TEXT)
                rect = rect.clip(rect.move(style.px(width), 0))
            style.write(surface, line.words, rect, style.theme.dim, size=_ROW_TEXT)
        else:
            colour = style.theme.accent if line.heading else None
            style.write(surface, line.words, rect, colour, bold=line.heading)


class HelpCommands(Feature):
    """The Help and About commands. The keys on the page come from the command table, so they stay true."""

    def commands(self) -> Iterable[Command]:
        """Help and About."""
        context = self.context
        yield Command(
            "help.help",
            tr("He&lp"),
            tr("The rules, how to play, and every key"),
            lambda: HelpDialog(context.gui, context.commands).show(),
            ("F1",),
        )
        yield Command(
            "help.about",
            tr("&About"),
            tr("The version, and who to thank"),
            lambda: context.show_message(tr("About Gliderbox"), _ABOUT),
        )
