"""Our own file picker, for opening and for saving."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.common.errors import InputError, cause_of
from game.common.language import pgettext, tr
from game.formats.streams.atomic import check_file_name
from game.ui.system import keys, microsoft_windows
from game.ui.toolkit.buttons import Button, Segments, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Form, MessageDialog
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import LayerStack
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.text import plain

_LIST_KEYS = ("Up", "Down", "PgUp", "PgDn")
_NO_FOLDER = tr("There is no folder called {name}")
_IMPOSSIBLE_NAME = tr("That name has a character that no file's name can have.")


class _Entry(NamedTuple):
    name: str
    is_folder: bool


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    return entry.name.startswith(".") or microsoft_windows.is_marked_hidden(entry)


def _entries(folder: Path) -> list[_Entry]:
    """What a folder holds, folders first and hidden names left out. A drive's top lists the other drives."""
    with os.scandir(folder) as found:
        entries = [_Entry(each.name, os.path.isdir(each)) for each in found if not _is_hidden(each)]
    drives = microsoft_windows.drives() if folder == folder.parent else []
    others = [_Entry(drive, True) for drive in drives if drive != folder.drive.upper()]
    return others + sorted(entries, key=lambda entry: (not entry.is_folder, entry.name.casefold()))


def _is_possible(name: str) -> bool:
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


class FilePicker(Form):
    """A form that picks a file to open. Its name field has the focus, so a typed path is enough."""

    width, height = 620, 430
    accept_label = tr("Open")

    def __init__(
        self, gui: LayerStack, title: str, folder: Path, chosen: Callable[[Path], object], name: str = ""
    ) -> None:
        super().__init__(gui)
        self.title, self.name, self._chosen = title, name, chosen
        self.folder = folder
        self.entries: list[_Entry] = []
        self._place = ListPlace()
        self.enter(next((each for each in (folder, *folder.parents) if os.path.isdir(each)), folder))

    def body(self) -> LayoutItem:
        """The folder, what it holds, and the name."""
        up = action(tr("Up"), lambda: self.enter(self.folder.parent), tr("The folder above (Alt+Up)"))
        home = Path(os.path.expanduser("~"))
        go_home = action(pgettext("folder", "Home"), lambda: self.enter(home), tr("Your home folder"))
        self._where = Label(self, self._folder_text, self.gui.style.theme.dim, longest=[""]).stretched()
        head = Row(
            Button(self, up, icon="up").sized(34, 30), 6, Button(self, go_home).sized(64), 12, self._where
        )
        self._list = LongList(
            self,
            lambda: self.entries,
            self._paint_entry,
            self._place,
            row_height=26,
            chose=lambda entry: self.set_name(entry.name + os.sep * entry.is_folder),
            opened=lambda _entry: self.submit(),
            empty=tr("This folder is empty"),
            label=tr("Files"),
        )
        name = Label(self, tr("Name"))
        self.first_focus = self._field = Field(self, self.name, self._typed, label=tr("Name")).sized(
            height=32
        )
        entry = Column(self._field, 6, self.problem_label()).stretched()
        foot = Row(Column(name.sized(48, 32)), 8, entry)
        return Column(head, 8, self._list.stretched(), 10, foot)

    def press_key(self, event: pygame.Event) -> bool:
        """The list follows the arrow keys even while the name is being typed."""
        chord = keys.chord(event)
        if chord == "Alt+Up":
            self.enter(self.folder.parent)
            return True
        return self._list.press_key(event) if chord in _LIST_KEYS else super().press_key(event)

    def enter(self, folder: Path) -> bool:
        """Show a folder, or say why it cannot be shown."""
        try:
            self.entries = _entries(Path(os.path.abspath(folder)))
        except OSError as error:
            self.problem = tr(
                "Cannot look inside {folder}: {cause}.", folder=folder.name or folder, cause=cause_of(error)
            )
            return False
        except ValueError:
            self.problem = _IMPOSSIBLE_NAME
            return False
        self.folder, self.problem = Path(os.path.abspath(folder)), ""
        self._place.scroll, self._place.chosen = 0, None
        return True

    def set_name(self, name: str) -> None:
        """Put a name in the field. It is kept as it is, even if the field cannot show all its bytes."""
        self.name, self.problem = name, ""
        self._field.show_text(name)
        self._field.select_all()

    def submit(self) -> None:
        """Enter the named folder, or pick the named file."""
        if not _is_possible(self.name):
            self.problem = _IMPOSSIBLE_NAME
            return
        name = self.name if os.path.lexists(self.folder / self.name) else self.name.strip().strip('"')
        path = self.folder / os.path.expanduser(name)
        if not name:
            self.problem = tr("Type a name, or pick one from the list.")
        elif os.path.isdir(path):
            if self.enter(path):
                self.set_name("")
        elif name.endswith(("/", os.sep)):
            self.problem = _NO_FOLDER.format(name=name)
        else:
            self.pick(path)

    def pick(self, path: Path) -> None:
        """Hand over a file that exists."""
        try:
            path.stat()
        except OSError as error:
            self.problem = tr("Cannot open {name}: {cause}.", name=self.name, cause=cause_of(error))
        else:
            self.finish(path)

    def finish(self, path: Path) -> None:
        """Close, and hand over the path."""
        self.close()
        self._chosen(path)

    def _typed(self, text: str) -> None:
        self.name, self.problem, self._place.chosen = text, "", None

    def _folder_text(self) -> str:
        """The end of the folder's path, which says the most."""
        parts = plain(str(self.folder)).split(os.sep)
        while len(parts) > 2 and self.gui.style.width_of(os.sep.join(parts)) > self._where.area.width:
            parts[:2] = ["…"]
        return os.sep.join(parts)

    def _paint_entry(self, surface: pygame.Surface, rect: pygame.Rect, entry: _Entry) -> None:
        style = self.gui.style
        icon, colour = ("folder", style.theme.accent) if entry.is_folder else ("file", style.theme.dim)
        style.icon(surface, icon, (rect.left + style.px(16), rect.centery), 16, colour)
        style.write(surface, entry.name, rect.inflate(-style.px(40), 0).move(style.px(12), 0))


class SavePicker(FilePicker):
    """A form that picks where to save. It gives a bare name a suffix, and asks before overwriting."""

    accept_label = tr("Save")

    def __init__(
        self,
        gui: LayerStack,
        title: str,
        folder: Path,
        chosen: Callable[[Path], object],
        name: str,
        formats: Mapping[str, str],
        suffix: str | None = None,
        advice: str = "",
    ) -> None:
        """`suffix` is the format chosen at first, and `advice` a line under the formats."""
        super().__init__(gui, title, folder, chosen, name)
        self._formats, self._advice = formats, advice
        self._suffix = suffix if suffix and suffix in formats else next(iter(formats))

    @property
    def suffix(self) -> str:
        """The suffix that the file will have."""
        return os.path.splitext(self.name.strip())[1].lower() or self._suffix

    def body(self) -> LayoutItem:
        """The picker, over the formats if there is a choice."""
        if len(self._formats) == 1:
            return super().body()
        advice = Label(self, self._advice, self.gui.style.theme.dim, size=SMALL, wrap=True)
        return Column(super().body().stretched(), 4, Segments(self, self._format_choices()), 8, advice)

    def pick(self, path: Path) -> None:
        """Hand over a path in a folder that exists."""
        with suppress(ValueError):
            path = path if path.suffix else path.with_name(path.name.rstrip(".") + self._suffix)
        try:
            check_file_name(path)
        except InputError as error:
            self.problem = cause_of(error)
            return
        if not os.path.isdir(path.parent):
            self.problem = _NO_FOLDER.format(name=path.parent)
        else:
            self.confirm(self.gui, path, partial(self.finish, path))

    @staticmethod
    def confirm(gui: LayerStack, path: Path, write: Callable[[], object]) -> None:
        """Call `write`, after asking if that would replace a file."""
        if os.path.lexists(path):
            words = tr("{name} already exists.", name=path.name)
            MessageDialog(gui, tr("Replace the file?"), words, [(tr("&Replace"), write)]).show()
        else:
            write()

    def _format_choices(self) -> Sequence[Command]:
        def choice(suffix: str, label: str) -> Command:
            return action(label, lambda: self._use(suffix), checked=lambda: self.suffix == suffix)

        return [choice(suffix, label) for suffix, label in self._formats.items()]

    def _use(self, suffix: str) -> None:
        self._suffix = suffix
        if self.name.strip():
            self.set_name(os.path.splitext(self.name.strip())[0] + suffix)
