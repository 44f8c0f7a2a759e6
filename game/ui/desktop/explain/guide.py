"""The field guide: the library's patterns in motion, with marks on those that the user has found."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

import numpy as np
import pygame

from game.play import library
from game.play.held_pattern import HeldPattern
from game.play.jobs import Job
from game.play.library import LibraryEntry
from game.play.spotting.finds import Finds
from game.play.spotting.thumbnail_loops import entry_loop
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.explain.portrait import beat, draw_portrait, draw_reel
from game.ui.toolkit.buttons import action, segments
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.field import Field
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL, TITLE

_KINDS = ("spaceship", "oscillator", "still life")
_ALL, _OTHERS, _FOUND = "All", "Others", "Found"
_SHELVES = (_ALL, *(library.KINDS[kind] for kind in _KINDS), _OTHERS, _FOUND)
_DETAIL_WIDTH, _TILE_WIDTH, _TILE_HEIGHT = 250, 116, 114


class Guide(Feature):
    """Opens the field guide, and has its loops made on a worker as they come into view."""

    def __init__(self, context: DesktopContext, editing: EditCommands, found: Finds) -> None:
        super().__init__(context)
        self.found, self._editing = found, editing
        self._worker = context.services.executor("guide")
        self._reels: dict[str, Job[np.ndarray]] = {}

    def commands(self) -> Iterable[Command]:
        """Opening it."""
        yield Command(
            "explain.guide",
            "Field &guide…",
            "Meet Life's objects, and see which you have found",
            self.open,
            ("Ctrl+F",),
        )

    def open(self, entry: LibraryEntry | None = None) -> None:
        """Show the guide, at an entry if one is given."""
        GuideDialog(self, entry).show()

    def reel(self, entry: LibraryEntry) -> np.ndarray:
        """An entry's loop, or its picture until that is ready."""
        if entry.key not in self._reels:
            self._reels[entry.key] = Job(self._worker, partial(entry_loop, entry))
        made = self._reels[entry.key]
        return made.result() if made.done else entry.cells[None]

    def close(self) -> None:
        """Give up the loops that are not made yet."""
        for job in self._reels.values():
            job.cancel()
        self._reels.clear()

    def use(self, entry: LibraryEntry) -> None:
        """Take an entry in the hand."""
        self._editing.pick_up(HeldPattern(entry.name, entry.cells, entry.heading))


class GuideDialog(Dialog):
    """Shelves and a search over a grid, with the chosen entry beside it."""

    title = "Field guide"
    width, height = 880, 506

    def __init__(self, guide: Guide, entry: LibraryEntry | None) -> None:
        super().__init__(guide.context.gui)
        self._guide, self._found = guide, guide.found
        self._query, self._shelf = "", _ALL
        self._place = ListPlace()
        self.entries: list[LibraryEntry] = []
        self._refill()
        self._place.chosen = self.entries.index(entry) if entry else 0

    @property
    def chosen(self) -> LibraryEntry | None:
        """The entry whose details show."""
        return self.entries[self._place.chosen or 0] if self.entries else None

    def build_body(self, area: pygame.Rect) -> None:
        """The search field has the focus, and the up and down arrows go through the grid from there."""
        width = area.width - _DETAIL_WIDTH - 20
        right = pygame.Rect(area.right - _DETAIL_WIDTH, area.top, _DETAIL_WIDTH, area.height)
        field = pygame.Rect(right.left, right.top + 1, right.width, 32)
        self.focus(Field(self, self._query, self._search, label="Search", placeholder="Search").at(field))
        shelves = [
            action(shelf, partial(self._turn_to, shelf), checked=partial(self._is_at, shelf))
            for shelf in _SHELVES
        ]
        segments(self, pygame.Rect(area.topleft, (width, 34)), shelves)
        grid = LongList(
            self,
            lambda: self.entries,
            self._paint_tile,
            self._place,
            row_height=_TILE_HEIGHT,
            columns=max(1, width // _TILE_WIDTH),
            chose=lambda _entry: None,
            opened=lambda _entry: self._use(),
            version=self._moment,
            empty="Nothing here",
            label="Field guide list",
        ).at(pygame.Rect(area.left, area.top + 42, width, area.height - 42))
        grid.choose(self._place.chosen or 0)
        self._build_details(pygame.Rect(right.left, right.top + 42, right.width, right.height - 42))
        score = pygame.Rect(area.left, area.bottom + 14, width, 36)
        Label(self, self._score, self.gui.style.theme.dim, size=SMALL).at(score)

    def buttons(self) -> Sequence[Command]:
        """Close, and taking the chosen entry to the board."""
        use = action("Use as template", self._use, enabled=lambda: self.chosen is not None)
        return [action("Close", self.escape), use]

    def _build_details(self, area: pygame.Rect) -> None:
        theme = self.gui.style.theme
        portrait = pygame.Rect(area.topleft, (area.width, min(200, area.height - 250)))
        Picture(self, self._paint_portrait, lambda: (self.chosen, self._moment())).at(portrait)
        top = portrait.bottom + 10

        def below(height: int) -> pygame.Rect:
            nonlocal top
            top += height + 4
            return pygame.Rect(area.left, top - height - 4, area.width, height)

        def about(read: Callable[[LibraryEntry], str]) -> Callable[[], str]:
            return lambda: read(self.chosen) if self.chosen else ""

        Label(self, about(lambda entry: entry.name), size=TITLE - 2, bold=True).at(below(26))
        Label(self, about(lambda entry: entry.summary), theme.dim, size=SMALL).at(below(20))
        Label(self, about(lambda entry: entry.sentence), wrap=True).at(below(100))
        Label(self, about(_credit), theme.dim, size=SMALL, wrap=True).at(below(36))
        Label(self, about(self._finding), theme.accent, size=SMALL, wrap=True).at(below(36))

    def _finding(self, entry: LibraryEntry) -> str:
        return "Found: it has arisen by itself on your board." if entry in self._found else ""

    def _score(self) -> str:
        count = sum(entry in self._found for entry in library.catalogue())
        return f"{count} of {len(library.catalogue())} found. A star marks what arose on your board."

    def _frame(self) -> int:
        return beat(self.gui.clock(), self._guide.context.profile.reduced_motion)

    def _moment(self) -> Hashable:
        return self._frame(), self._found.keys

    def _is_at(self, shelf: str) -> bool:
        return self._shelf == shelf

    def _is_shelved(self, entry: LibraryEntry) -> bool:
        own = library.KINDS[entry.kind] if entry.kind in _KINDS else _OTHERS
        return entry in self._found if self._shelf == _FOUND else self._shelf in (_ALL, own)

    def _refill(self) -> None:
        self.entries = [entry for entry in library.search(self._query) if self._is_shelved(entry)]
        if not self._query.strip():
            self.entries.sort(key=lambda entry: (*_KINDS, entry.kind).index(entry.kind))
        self._place.scroll, self._place.chosen = 0, 0

    def _search(self, query: str) -> None:
        self._query, self._shelf = query, _ALL
        self._refill()

    def _turn_to(self, shelf: str) -> None:
        self._shelf = shelf
        self._refill()

    def _use(self) -> None:
        if self.chosen is not None:
            self.close()
            self._guide.use(self.chosen)

    def _paint_portrait(self, surface: pygame.Surface) -> None:
        if self.chosen is not None:
            draw_portrait(surface, self.gui.style, self._guide.reel(self.chosen), self._frame())

    def _paint_tile(self, surface: pygame.Surface, rect: pygame.Rect, entry: LibraryEntry) -> None:
        style = self.gui.style
        px, theme = style.px, style.theme
        inner = rect.inflate(-px(8), -px(10))
        picture = pygame.Rect(inner.left, inner.top + px(2), inner.width, inner.height - px(36))
        # With reduced motion, only the portrait moves.
        frame = 0 if self._guide.context.profile.reduced_motion else self._frame()
        draw_reel(surface, picture, self._guide.reel(entry), frame, theme.accent, px(9))
        first, *rest = style.lines(entry.name, round(inner.width / style.scale), SMALL)
        caption = pygame.Rect(inner.left, picture.bottom + px(4), inner.width, px(15))
        for line in (first, " ".join(rest)):
            style.write(surface, line, caption, size=SMALL, align="centre")
            caption.top = caption.bottom
        if entry in self._found:
            style.icon(surface, "star", (rect.right - px(14), rect.top + px(14)), 15, theme.pointer)


def _credit(entry: LibraryEntry) -> str:
    """Here "found" is what the user does."""
    return entry.credit.replace("Found", "Discovered", 1)
