"""The field guide: the library's patterns in motion, with marks on those that the user has found."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pygame

from game.common.language import joined, tr
from game.play import library
from game.play.held_pattern import HeldPattern
from game.play.jobs import Job
from game.play.library import LibraryEntry
from game.play.spotting import rarity
from game.play.spotting.finds import Finds
from game.play.spotting.thumbnail_loops import entry_loop
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.editing import EditCommands
from game.ui.explain.portrait import draw_frame, draw_portrait, frame_number
from game.ui.toolkit.buttons import Segments, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.field import Field
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL, TITLE

_KINDS = ("spaceship", "oscillator", "still life")
_ALL, _OTHERS, _FOUND = "all", "others", "found"
_CATEGORIES = {
    _ALL: tr("All"),
    **{kind: library.KINDS[kind] for kind in _KINDS},
    _OTHERS: tr("Others"),
    # Translators: the patterns that have arisen on the user's own boards.
    _FOUND: tr("Found"),
}
_DETAIL_WIDTH, _TILE_WIDTH, _TILE_HEIGHT = 250, 116, 114


class FieldGuide(Feature):
    """The feature that opens the field guide, and has its loops made on a worker as they come into view."""

    def __init__(self, context: DesktopContext, editing: EditCommands, found: Finds) -> None:
        super().__init__(context)
        self.found, self._editing = found, editing
        self._worker = context.services.executor("guide")
        self._loops: dict[str, Job[np.ndarray]] = {}

    def commands(self) -> Iterable[Command]:
        """The command that opens the guide."""
        yield Command(
            "explain.guide",
            tr("Field &guide…"),
            tr("Meet Life's objects, and see which you have found"),
            self.open,
            ("Ctrl+F",),
        )

    def open(self, entry: LibraryEntry | None = None) -> None:
        """Show the guide, at an entry if one is given."""
        GuideDialog(self, entry).show()

    def loop(self, entry: LibraryEntry) -> np.ndarray:
        """An entry's loop, or its picture until that is ready."""
        if entry.key not in self._loops:
            self._loops[entry.key] = Job(self._worker, partial(entry_loop, entry))
        made = self._loops[entry.key]
        return made.result() if made.done else entry.cells[None]

    def close(self) -> None:
        """Give up the loops that are not made yet."""
        for job in self._loops.values():
            job.cancel()
        self._loops.clear()

    def use(self, entry: LibraryEntry) -> None:
        """Pick an entry up, to stamp it on the board."""
        self._editing.pick_up(HeldPattern(entry.name, entry.cells, entry.heading))


class GuideDialog(Dialog):
    """The field guide's dialog: categories and a search over a grid, with the chosen entry beside it."""

    title = tr("Field guide")
    width, height = 880, 506

    def __init__(self, guide: FieldGuide, entry: LibraryEntry | None) -> None:
        super().__init__(guide.context.gui)
        self._guide, self._found = guide, guide.found
        self._query, self._category = "", _ALL
        self._place = ListPlace()
        self.entries: list[LibraryEntry] = []
        self._refill()
        self._place.chosen = self.entries.index(entry) if entry else 0

    @property
    def chosen(self) -> LibraryEntry | None:
        """The entry whose details show."""
        return self.entries[self._place.chosen or 0] if self.entries else None

    def body(self) -> LayoutItem:
        """The search field has the focus, and the up and down arrows go through the grid from there."""
        search = tr("Search")
        self.first_focus = Field(self, self._query, self._search, label=search, placeholder=search)
        categories = [
            action(name, partial(self._turn_to, category), checked=partial(self._is_at, category))
            for category, name in _CATEGORIES.items()
        ]
        style = self.gui.style
        # A tile is wide enough for half of the longest name, which takes two lines.
        tile = max(
            _TILE_WIDTH, max(style.width_of(entry.name, SMALL) for entry in library.catalogue()) * 2 // 3
        )
        self._grid = LongList(
            self,
            lambda: self.entries,
            self._paint_tile,
            self._place,
            row_height=_TILE_HEIGHT,
            columns=max(1, (self.width - _DETAIL_WIDTH - 20) // tile),
            chose=lambda _entry: None,
            opened=lambda _entry: self._use(),
            version=self._render_key,
            empty=tr("Nothing here"),
            label=tr("Field guide list"),
        )
        return Row(
            Column(Segments(self, categories), 8, self._grid.stretched()).stretched(),
            20,
            Column(1, self.first_focus.sized(0, 32), 9, self._details().stretched()).sized(_DETAIL_WIDTH),
        )

    def build(self) -> None:
        """Add the score and a suggestion beside the buttons, and scroll to the chosen entry."""
        super().build()
        self._grid.choose(self._place.chosen or 0)
        grid = self._grid.area
        theme = self.gui.style.theme
        for line, (words, colour) in enumerate(((self._score, theme.dim), (self._suggestion, theme.accent))):
            Label(self, words, colour, size=SMALL).at(
                pygame.Rect(grid.left, grid.bottom + 14 + 18 * line, grid.width, 18)
            )

    def buttons(self) -> Sequence[Command]:
        """Close, and taking the chosen entry to the board."""
        use = action(tr("Use as template"), self._use, enabled=lambda: self.chosen is not None)
        return [action(tr("Close"), self.escape), use]

    def _details(self) -> LayoutItem:
        def about(read: Callable[[LibraryEntry], str], height: int, **look: Any) -> LayoutItem:
            longest = [
                max((read(entry) for entry in library.catalogue()), key=lambda text: len(language(text)))
            ]
            label = Label(self, lambda: read(self.chosen) if self.chosen else "", longest=longest, **look)
            return label.sized(0, height)

        theme, language = self.gui.style.theme, self.gui.style.language
        return Column(
            Picture(self, self._paint_portrait, lambda: (self.chosen, self._render_key())).stretched(
                longest=200
            ),
            10,
            about(lambda entry: entry.name, 26, size=TITLE - 2, bold=True),
            about(lambda entry: entry.summary, 20, colour=theme.dim, size=SMALL),
            about(lambda entry: entry.sentence, 100, wrap=True),
            about(_credit, 36, colour=theme.dim, size=SMALL, wrap=True),
            about(self._finding, 36, colour=theme.accent, size=SMALL, wrap=True),
            gap=4,
        )

    def _finding(self, entry: LibraryEntry) -> str:
        if entry in self._found:
            return joined("\n", (_rarity(entry), tr("Found: it has arisen by itself on your board.")))
        return _rarity(entry)

    def _score(self) -> str:
        return tr(
            "{count} of {all} found. A star marks what arose on your board.",
            count=sum(entry in self._found for entry in rarity.findable()),
            all=len(rarity.findable()),
        )

    def _suggestion(self) -> str:
        entry = rarity.next_to_find(self._found.keys)
        return tr("Next, run a random board and look for: {name}", name=entry.name) if entry else ""

    def _frame(self) -> int:
        return frame_number(self.gui.clock(), self._guide.context.profile.reduced_motion)

    def _render_key(self) -> Hashable:
        return self._frame(), self._found.keys

    def _is_at(self, category: str) -> bool:
        return self._category == category

    def _is_listed(self, entry: LibraryEntry) -> bool:
        own = entry.kind if entry.kind in _KINDS else _OTHERS
        return entry in self._found if self._category == _FOUND else self._category in (_ALL, own)

    def _refill(self) -> None:
        self.entries = [
            entry for entry in library.search(self._query, self.gui.style.language) if self._is_listed(entry)
        ]
        if not self._query.strip():
            self.entries.sort(key=lambda entry: (*_KINDS, entry.kind).index(entry.kind))
            if self._category != _FOUND:
                self.entries.sort(key=rarity.soup_count, reverse=True)
        self._place.scroll, self._place.chosen = 0, 0

    def _search(self, query: str) -> None:
        self._query, self._category = query, _ALL
        self._refill()

    def _turn_to(self, category: str) -> None:
        self._category = category
        self._refill()

    def _use(self) -> None:
        if self.chosen is not None:
            self.close()
            self._guide.use(self.chosen)

    def _paint_portrait(self, surface: pygame.Surface) -> None:
        if self.chosen is not None:
            draw_portrait(surface, self.gui.style, self._guide.loop(self.chosen), self._frame())

    def _paint_tile(self, surface: pygame.Surface, rect: pygame.Rect, entry: LibraryEntry) -> None:
        style = self.gui.style
        px, theme = style.px, style.theme
        inner = rect.inflate(-px(8), -px(10))
        picture = pygame.Rect(inner.left, inner.top + px(16), inner.width, inner.height - px(50))
        # With reduced motion, only the portrait moves.
        frame = 0 if self._guide.context.profile.reduced_motion else self._frame()
        draw_frame(surface, picture, self._guide.loop(entry), frame, theme.accent, px(9))
        first, *rest = style.lines(entry.name, round(inner.width / style.scale), SMALL)
        caption = pygame.Rect(inner.left, picture.bottom + px(4), inner.width, px(15))
        for line in (first, " ".join(rest)):
            style.write(surface, line, caption, size=SMALL, align="centre")
            caption.top = caption.bottom
        caption.top = inner.top
        style.write(surface, rarity.tier(entry), caption, theme.dim, size=10, align="centre")
        if entry in self._found:
            style.icon(surface, "star", (rect.right - px(14), rect.top + px(14)), 15, theme.pointer)


def _rarity(entry: LibraryEntry) -> str:
    if not (tier := rarity.tier(entry)):
        return tr("This one does not count among the finds.")
    if odds := rarity.one_in(entry):
        return tr("{tier}: about 1 object in {odds:,}.", tier=tier, odds=odds)
    return tr("{tier}: not seen in our soups.", tier=tier)


def _credit(entry: LibraryEntry) -> str:
    """An entry's credit without the word "found", which here is what the user does."""
    return entry.credit_in(
        tr("Discovered by {who} in {year}"), tr("Discovered by {who}"), tr("Discovered in {year}")
    )
