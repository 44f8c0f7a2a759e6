"""The Patterns tab of the side panel: the library, the user's own templates and other collections."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.common.language import joined, numeral, tr
from game.play import library
from game.play.held_pattern import HeldPattern
from game.play.storage.pattern_collections import CollectedFile
from game.play.storage.templates import Template
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.new_games import NewGameCommands
from game.ui.desktop.features.opening import OpenCommands, PatternSource
from game.ui.desktop.panels.own_templates import OwnTemplates
from game.ui.desktop.panels.pattern_collections import PatternCollections
from game.ui.desktop.panels.pattern_rows import Item, paint_row
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.thumbnails import ThumbnailCache

_ALL, _MINE = "all", "mine"
_HEADINGS = library.KINDS | {_ALL: tr("All patterns"), _MINE: tr("My templates")}
# What moves comes first, because that is what a newcomer wants to see.
_KIND_ORDER = (
    "spaceship",
    "gun",
    "showpiece",
    "oscillator",
    "methuselah",
    "puffer",
    "seed",
    "still life",
    "part",
)
_GROUPS = (_ALL, *_KIND_ORDER, _MINE)
# Reading the library is brief, and a dialog would swallow the name that is being typed meanwhile.
_LIBRARY_SECONDS = 2.0


class PatternsTab(Feature):
    """The tab that lists patterns. Choosing one makes it the template that a click places."""

    def __init__(
        self, context: DesktopContext, editing: EditCommands, games: NewGameCommands, opening: OpenCommands
    ) -> None:
        super().__init__(context)
        self._editing, self._games, self._opening = editing, games, opening
        self._collections = PatternCollections(context, self._show_collection)
        self._templates = OwnTemplates(context, partial(self._refill, keep_place=True))
        self._thumbnails = ThumbnailCache(context.services.executor("template thumbnails"))
        self._query = ""
        self._group: str | Path = _ALL  # a kind, or a collection
        self._items: list[Item] = []
        self._place = ListPlace()
        self._was_stamping = self._library_is_read = False

    def commands(self) -> Iterable[Command]:
        """The commands that show the tab, and save a template."""
        tab = self.context.add_tab(
            "patterns", tr("&Patterns"), tr("Browse and search the patterns"), self._build, "Ctrl+2"
        )

        def choose() -> None:
            if self.context.side_panel_hides and self.context.tab == tab.id:
                tab.run()
            else:
                self._show(self.context.gui.came_by_key)

        yield replace(tab, run=choose)
        yield Command(
            "template.save",
            tr("Save as te&mplate…"),
            tr("Keep the selection among your templates"),
            partial(self._templates.ask_to_save, self._editing.selection, self._show_mine),
            ("Ctrl+T",),
            self._editing.selected,
        )

    def update(self) -> bool:
        """Take in what has been read, and show the tab when the Template tool is picked."""
        self._templates.update()
        if self._collections.update():
            self._refill(keep_place=True)
        self._thumbnails.update()
        stamping = self.context.view.tool is self._editing.stamp
        if stamping and not self._was_stamping and self._editing.stamp.shape is self._editing.first_template:
            self._show()
        self._was_stamping = stamping
        return False

    def close(self) -> None:
        """Stop reading."""
        self._thumbnails.clear()
        self._collections.close()
        self._templates.close()

    @property
    def chosen(self) -> Item | None:
        """The item whose details show."""
        index = self._place.chosen
        return self._items[index] if index is not None and index < len(self._items) else None

    def _show(self, typing: bool = False) -> None:
        """Show the tab. Whoever comes by the keyboard is `typing` a name, which must not run shortcuts."""

        def show(_read: object = None) -> None:
            self._library_is_read = True
            self.context.show_tab("tab.patterns")
            if typing:
                self._field.owner.focus(self._field)

        if self._library_is_read:
            show()
        else:
            self.context.run_job(
                tr("Reading the patterns"),
                lambda _report: library.catalogue(),
                show,
                tr("Could not read the patterns"),
                dialog_delay=_LIBRARY_SECONDS,
            )

    def _build(self, layer: Layer) -> LayoutItem:
        self._templates.read()
        self._refill(keep_place=True)
        commands, search = self.context.commands, tr("Search")

        def arrow(label: str, step: int, icon: str) -> Button:
            return Button(layer, action(label, lambda: self._change_group(step), label), icon=icon).sized(
                30, 28
            )

        def button(label: str, run: Callable[[Any], None], tip: str, *kinds: type) -> Button:
            """A button that acts on the chosen item, if that is of one of these kinds."""
            command = action(
                label, lambda: run(self.chosen), tip, enabled=lambda: isinstance(self.chosen, kinds)
            )
            return Button(layer, command, size=13)

        self._field = Field(
            layer, self._query, self._search, entered=self._take_first, label=search, placeholder=search
        )
        longest = [joined(" ", (heading, "(000)")) for heading in _HEADINGS.values()]
        heading = Label(layer, self._heading, align="centre", bold=True, longest=longest)
        self._list = LongList(
            layer,
            lambda: self._items,
            partial(paint_row, style=layer.gui.style, thumbnails=self._thumbnails),
            self._place,
            row_height=50,
            chose=self._take,
            opened=self._take_and_leave,
            tip_of=lambda item: item.name,
            version=lambda: self._thumbnails.version,
            empty=tr("Nothing here"),
            label=tr("Patterns list"),
        )
        about = Label(
            layer, self._description, layer.gui.style.theme.dim, size=SMALL, wrap=True, longest=[""]
        )
        buttons = EqualRow(
            button(
                tr("Load"),
                self._load,
                tr("Start a new game from this pattern"),
                library.LibraryEntry,
                CollectedFile,
            ),
            button(tr("Rename"), self._templates.ask_to_rename, tr("Rename your template"), Template),
            button(tr("Delete"), self._templates.ask_to_delete, tr("Delete your template"), Template),
            gap=3,
        )
        rotate = Button(layer, commands["edit.rotate"], icon="rotate").sized(30, 32)
        flip = Button(layer, commands["edit.mirror"], icon="flip").sized(30)
        collections = action(
            tr("Collections"),
            lambda: self._collections.manage(self._group if isinstance(self._group, Path) else None),
            tr("Add a folder or zip file of patterns to this list, or remove the one shown"),
        )
        return Column(
            Row(
                self._field.sized(height=30).stretched(),
                Button(layer, collections, icon="folder").sized(30, 30),
                gap=4,
            ),
            Row(
                arrow(tr("Previous kind"), -1, "left"),
                heading.stretched(),
                arrow(tr("Next kind"), 1, "right"),
                gap=4,
            ),
            self._list.stretched(),
            about.sized(height=104),
            Row(rotate, flip, buttons.stretched(), gap=3),
            gap=6,
        )

    def _heading(self) -> str:
        group = self._group
        if isinstance(group, Path):
            title, counting = self._collections.title(group), self._collections.files(group) is None
        else:
            title = _HEADINGS[group]
            counting = self._templates.is_awaited and group in (_ALL, _MINE)
        return joined("", (title, " (", tr("reading…") if counting else numeral(len(self._items)), ")"))

    def _refill(self, keep_place: bool = False) -> None:
        group, words = self._group, self._query.casefold().split()
        chosen = self.chosen if keep_place else None
        mine = [
            each for each in self._templates.listed if all(word in each.name.casefold() for word in words)
        ]
        entries = [
            entry
            for entry in library.search(self._query, self.context.services.language)
            if group in (_ALL, entry.kind)
        ]
        if not words:
            entries.sort(key=lambda entry: _KIND_ORDER.index(entry.kind))
        self._items = [*(mine if group in (_ALL, _MINE) else []), *entries]
        # The collections are large, so among all the patterns only a search brings them up.
        for path in (
            [group] if isinstance(group, Path) else self._collections.paths if words and group == _ALL else []
        ):
            files = self._collections.files(path) or []
            self._items += [
                file for file in files if all(word in str(file.place).casefold() for word in words)
            ]
        self._place.chosen = next((index for index, item in enumerate(self._items) if item is chosen), None)
        if not keep_place:
            self._place.scroll = 0

    def _search(self, query: str) -> None:
        self._query, self._group = query, self._group if isinstance(self._group, Path) else _ALL
        self._refill()

    def _change_group(self, step: int) -> None:
        groups: list[str | Path] = [*_GROUPS, *self._collections.paths]
        self._group = groups[(groups.index(self._group) + step) % len(groups)]
        self._refill()

    def _show_collection(self, path: Path | None) -> None:
        self._query, self._group, self._place = "", path or _ALL, ListPlace()
        self._refill()
        self._show()

    def _take_first(self) -> None:
        self._list.choose(0)
        self._list.owner.focus(None)

    def _take_and_leave(self, item: Item) -> None:
        if isinstance(item, CollectedFile):
            self._load(item)
        self._take(item)
        self._list.owner.focus(None)

    def _take(self, item: Item) -> None:
        if isinstance(item, library.LibraryEntry):
            self._editing.pick_up(HeldPattern(item.name, item.cells, item.heading))
        elif isinstance(item, Template):
            self._editing.pick_up_unknown(item.name, item.cells)

    def _description(self) -> str:
        item = self.chosen
        if isinstance(item, library.LibraryEntry):
            return joined("", (item.sentence, " ", item.credit, ".")) if item.credit else item.sentence
        if isinstance(item, CollectedFile):
            return tr("Press Load to open {file}.", file=item.place.name)
        if isinstance(self._group, Path):
            return self._collections.problems.get(self._group) or tr(
                "Pick a file, then press Load to open it."
            )
        if item is not None:
            return tr("One of your own templates. Click the board to place it.")
        if self._group == _MINE and (problems := self._templates.problems):
            return problems
        return tr(
            "Pick a pattern, then click the board to place it. Edit > Save as template keeps your own here."
        )

    def _load(self, item: library.LibraryEntry | CollectedFile) -> None:
        if isinstance(item, library.LibraryEntry):
            self._games.load(item)
        else:
            # With no path, so that Save does not write over a file of the collection.
            self._opening.open(PatternSource(item.place.name, item.read))

    def _show_mine(self) -> None:
        self._query, self._group, self._place = "", _MINE, ListPlace()
        self._show()
