"""The Patterns tab: the library and the user's own templates."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.formats.palette import Colour
from game.life.pattern import crop
from game.life.rules import Rule
from game.play import library
from game.play.held_pattern import HeldPattern
from game.play.jobs import Job
from game.play.storage.templates import Template, Templates, unused_name
from game.ui.board.renderer import thumbnail
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.new_games import NewGameCommands
from game.ui.toolkit.buttons import Button, action, columns
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import MessageDialog, Prompt
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.thumbnails import ThumbnailCache

Item = library.LibraryEntry | Template
_ALL, _MINE = "All patterns", "My templates"
# What moves comes first, because that is what a newcomer wants to see.
_KIND_ORDER = ("spaceship", "gun", "oscillator", "methuselah", "puffer", "seed", "still life")
_SHELVES = (_ALL, *_KIND_ORDER, _MINE)
_DETAIL_HEIGHT = 142
_NOTHING = np.zeros((0, 0), np.uint8)


@lru_cache(maxsize=256)
def _entry_thumbnail(
    entry: library.LibraryEntry, size: tuple[int, int], colour: Colour, largest: int
) -> pygame.Surface:
    return thumbnail(entry.cells, size, colour, largest)


class PatternsTab(Feature):
    """Choosing a pattern takes it in the hand as a template."""

    def __init__(self, context: DesktopContext, editing: EditCommands, games: NewGameCommands) -> None:
        super().__init__(context)
        self._editing, self._games = editing, games
        self._templates = Templates(context.services.folders)
        self._reader = context.services.executor("templates")
        self._thumbnails = ThumbnailCache(context.services.executor("template thumbnails"))
        self._mine: list[Template] = []
        self._reading: Job[list[Template]] | None = None
        self._is_stale = False
        self._query, self._shelf = "", 0
        self._items: list[Item] = []
        self._place = ListPlace()
        self._was_stamping = self._wants_typing = False

    def commands(self) -> Iterable[Command]:
        """Its tab, and saving a template."""
        tab = self.context.add_tab(
            "patterns", "&Patterns", "Browse and search the patterns", self._build, "Ctrl+2"
        )
        yield replace(tab, run=self._come_forward)
        yield Command(
            "template.save",
            "Save as te&mplate…",
            "Keep the selection among your templates",
            self._ask_to_save,
            ("Ctrl+T",),
            self._editing.selected,
        )

    def update(self) -> bool:
        """Take in what has been read, and come forward when the Template tool is picked."""
        self._collect_mine()
        self._thumbnails.update()
        stamping = self.context.view.tool is self._editing.stamp
        if stamping and not self._was_stamping and self._editing.stamp.shape is self._editing.first_template:
            self.context.tab = "tab.patterns"
        self._was_stamping = stamping
        if self._wants_typing and self.context.tab == "tab.patterns":
            self._field.owner.focus(self._field)
        self._wants_typing = False
        return False

    def close(self) -> None:
        """Stop reading."""
        self._thumbnails.clear()
        if self._reading is not None:
            self._reading.cancel()

    @property
    def chosen(self) -> Item | None:
        """The item whose details show."""
        index = self._place.chosen
        return self._items[index] if index is not None and index < len(self._items) else None

    def _read_mine(self) -> None:
        """Read the templates' folder in the background, after any reading that is under way."""
        self._is_stale = self._reading is not None
        if self._reading is None:
            self._reading = Job(self._reader, self._templates.all)
        self._collect_mine()

    def _collect_mine(self) -> None:
        if self._reading is not None and self._reading.done:
            job, self._reading = self._reading, None
            self._mine = job.result()
            self._refill(keep_place=True)
            if self._is_stale:
                self._read_mine()

    def _come_forward(self) -> None:
        """Someone who comes by the keyboard wants to type a name, which must not run shortcuts."""
        gui = self.context.gui
        self.context.tab, self._wants_typing = "tab.patterns", gui.came_by_key
        gui.layers[0].rebuild()

    def _build(self, layer: Layer, area: pygame.Rect) -> None:
        self._read_mine()
        self._refill(keep_place=True)
        dim, commands = layer.gui.style.theme.dim, self.context.commands
        place = pygame.Rect(area.topleft, (area.width, 30))
        self._field = Field(
            layer,
            self._query,
            self._search,
            entered=self._take_first,
            label="Search",
            placeholder="Search",
        ).at(place)
        top = area.top + 36
        Button(
            layer,
            action("Previous kind", lambda: self._turn(-1), "Previous kind"),
            icon="left",
        ).at(pygame.Rect(area.left, top, 30, 28))
        Label(
            layer,
            self._shelf_name,
            align="centre",
            bold=True,
        ).at(pygame.Rect(area.left + 34, top, area.width - 68, 28))
        Button(
            layer,
            action("Next kind", lambda: self._turn(1), "Next kind"),
            icon="right",
        ).at(pygame.Rect(area.right - 30, top, 30, 28))
        details = area.bottom - _DETAIL_HEIGHT
        self._list = LongList(
            layer,
            lambda: self._items,
            self._paint_item,
            self._place,
            row_height=50,
            chose=self._take,
            opened=self._to_board,
            tip_of=lambda item: item.name,
            version=lambda: self._thumbnails.version,
            empty="Nothing here",
            label="Patterns list",
        ).at(pygame.Rect(area.left, top + 34, area.width, details - top - 40))
        Label(layer, self._story, dim, size=SMALL, wrap=True).at(
            pygame.Rect(area.left, details, area.width, 104)
        )
        row = pygame.Rect(area.left, area.bottom - 32, area.width, 32)
        Button(layer, commands["edit.rotate"], icon="rotate").at(pygame.Rect(row.topleft, (30, 32)))
        Button(layer, commands["edit.mirror"], icon="flip").at(pygame.Rect(row.left + 33, row.top, 30, 32))
        for place, command in zip(columns(row.clip(row.move(66, 0)), 3, 3), self._actions(), strict=True):
            Button(layer, command, size=13).at(place)

    def _actions(self) -> list[Command]:
        def is_mine() -> bool:
            return isinstance(self.chosen, Template)

        return [
            action(
                "Load",
                self._load,
                "Start a new game from this pattern",
                enabled=lambda: isinstance(self.chosen, library.LibraryEntry),
            ),
            action("Rename", self._ask_to_rename, "Rename your template", enabled=is_mine),
            action("Delete", self._ask_to_delete, "Delete your template", enabled=is_mine),
        ]

    def _shelf_name(self) -> str:
        shelf = _SHELVES[self._shelf]
        counting = self._reading is not None and not self._mine and shelf in (_ALL, _MINE)
        return f"{library.KINDS.get(shelf, shelf)} ({'reading…' if counting else f'{len(self._items):,}'})"

    def _refill(self, keep_place: bool = False) -> None:
        shelf, words = _SHELVES[self._shelf], self._query.casefold().split()
        chosen = self.chosen if keep_place else None
        mine = [each for each in self._mine if all(word in each.name.casefold() for word in words)]
        entries = [entry for entry in library.search(self._query) if shelf in (_ALL, entry.kind)]
        if not words:
            entries.sort(key=lambda entry: _KIND_ORDER.index(entry.kind))
        self._items = [*(mine if shelf in (_ALL, _MINE) else []), *entries]
        self._place.chosen = next((index for index, item in enumerate(self._items) if item is chosen), None)
        if not keep_place:
            self._place.scroll = 0

    def _search(self, query: str) -> None:
        self._query, self._shelf = query, 0
        self._refill()

    def _turn(self, step: int) -> None:
        self._shelf = (self._shelf + step) % len(_SHELVES)
        self._refill()

    def _take_first(self) -> None:
        self._list.choose(0)
        self._list.owner.focus(None)

    def _to_board(self, item: Item) -> None:
        self._take(item)
        self._list.owner.focus(None)

    def _take(self, item: Item) -> None:
        if isinstance(item, library.LibraryEntry):
            self._editing.pick_up(HeldPattern(item.name, item.cells, item.heading))
        else:
            self._editing.pick_up_unknown(item.name, item.cells)

    def _story(self) -> str:
        item = self.chosen
        if isinstance(item, library.LibraryEntry):
            return f"{item.sentence} {item.credit}{'.' if item.credit else ''}"
        if item is not None:
            return "One of your own templates. Click the board to place it."
        return (
            "Pick a pattern, then click the board to place it. Edit > Save as template keeps your own here."
        )

    def _paint_item(self, surface: pygame.Surface, rect: pygame.Rect, item: Item) -> None:
        style = self.context.gui.style
        frame = pygame.Rect(
            rect.left + style.px(6), rect.top + style.px(5), style.px(42), rect.height - style.px(10)
        )
        if isinstance(item, library.LibraryEntry):
            picture, caption = (
                _entry_thumbnail(item, frame.size, style.theme.accent, style.px(8)),
                item.summary,
            )
        else:
            # Templates are equal whatever their cells, so the key must tell a file's versions apart.
            cells = self._thumbnails.get((item, id(item)), frame.size, lambda _report: item.cells)
            picture = thumbnail(
                _NOTHING if cells is None else cells, frame.size, style.theme.pointer, style.px(8)
            )
            caption = "My template"
        surface.blit(picture, picture.get_rect(center=frame.center))
        line = pygame.Rect(
            frame.right + style.px(8), frame.top, rect.right - frame.right - style.px(12), frame.height // 2
        )
        if style.px(style.width_of(caption, SMALL)) > line.width:
            facts = caption.partition(", ")[2] or caption
            caption = facts[0].upper() + facts[1:]
        style.write(surface, item.name, line, size=13)
        style.write(surface, caption, line.move(0, line.height), style.theme.dim, size=SMALL)

    def _load(self) -> None:
        if isinstance(self.chosen, library.LibraryEntry):
            self._games.load(self.chosen)

    def _show_mine(self) -> None:
        self._query, self._shelf, self.context.tab = "", _SHELVES.index(_MINE), "tab.patterns"
        self._refill()
        self.context.gui.layers[0].rebuild()

    def _ask_to_save(self) -> None:
        context = self.context

        def start() -> None:
            cells, ask = self._editing.selection.cells(), partial(self._ask_for_name, context.world.rule)
            context.run_job("Save as template", lambda _report: crop(cells)[0], ask, "Could not save it")

        context.with_current_board(start)

    def _ask_for_name(self, rule: Rule, cells: NDArray[np.uint8]) -> None:
        context = self.context

        def save(name: str) -> None:
            work = partial(self._templates.save, unused_name(name, self._mine), cells, rule)
            context.run_job(
                "Saving the template", work, lambda _saved: self._show_mine(), "Could not save it"
            )

        if cells.size:
            Prompt(context.gui, "Save as template", "A name for it:", "", save, "Save").show()
        else:
            context.show_message("Nothing to save", "The selection has no live cells.")

    def _ask_to_rename(self) -> None:
        if isinstance(template := self.chosen, Template):

            def rename(name: str) -> None:
                work = partial(self._templates.rename, template, unused_name(name, self._mine, template))
                self.context.run_job(
                    "Renaming", work, lambda _renamed: self._read_mine(), "Could not rename it"
                )

            Prompt(
                self.context.gui, "Rename the template", "Its new name:", template.name, rename, "Rename"
            ).show()

    def _ask_to_delete(self) -> None:
        if isinstance(template := self.chosen, Template):

            def delete() -> None:
                with self.context.showing_errors("Could not delete it"):
                    self._templates.delete(template)
                self._read_mine()

            words = f"“{template.name}” will be gone for good."
            MessageDialog(self.context.gui, "Delete the template?", words, [("&Delete", delete)]).show()
