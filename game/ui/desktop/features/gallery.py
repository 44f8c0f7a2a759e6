"""The gallery behind File > My drawings, which shows the drawings folder as dated thumbnails."""

import time
from collections.abc import Callable, Iterable, Sequence

import pygame

from game.common.errors import EXPECTED_ERRORS
from game.common.language import joined, ngettext, tr
from game.formats.readers.load import load_any
from game.play.jobs import Job
from game.play.storage.drawings import LARGE_FOLDER_BYTES, Drawing, DrawingFolder, drawn_world, month_name
from game.ui.board.renderer import thumbnail
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.features.opening import OpenCommands, PatternSource
from game.ui.desktop.messages import sentence
from game.ui.system import keys
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layout import Column, LayoutItem
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.thumbnails import ThumbnailCache, overview

_COLUMNS, _TILE_WIDTH, _TILE_HEIGHT = 4, 190, 164
# A larger file would keep the other thumbnails waiting.
_LARGEST_PREVIEW_BYTES = 8_000_000
_SAVING_SECONDS = 3.0


def size_text(size: int) -> str:
    """A number of bytes, such as "34 kB" or "1.2 GB"."""
    if size < 999_500:
        return tr("{size} kB", size=max(1, round(size / 1e3)))
    return (
        tr("{size:.0f} MB", size=size / 1e6) if size < 999_500_000 else tr("{size:,.1f} GB", size=size / 1e9)
    )


def _date_text(when: float) -> str:
    try:
        year, month, day, hour, minute, *_ = time.localtime(when)
    except (OSError, OverflowError, ValueError):
        return tr("No date")
    name = month_name(month)
    return tr(
        "{day} {month} {year}, {hour:02}:{minute:02}",
        day=day,
        month=name,
        year=year,
        hour=hour,
        minute=minute,
    )


def _list_after(saving: Job[None], folder: DrawingFolder) -> list[Drawing]:
    """The drawings, with the latest strokes among them unless saving those is very slow."""
    saving.wait(_SAVING_SECONDS)
    return folder.list()


class GalleryCommands(Feature):
    """The command that opens the gallery of drawings."""

    def __init__(self, context: DesktopContext, opening: OpenCommands) -> None:
        super().__init__(context)
        self._opening = opening
        self._folder = DrawingFolder(context.services.folders.data / "drawings")

    def commands(self) -> Iterable[Command]:
        """File > My drawings."""
        yield Command(
            "file.drawings", tr("My &drawings…"), tr("Open, rename or delete what you have drawn"), self._show
        )

    def _show(self) -> None:
        self.context.view.end_gestures()
        GalleryDialog(self.context, self._folder, self._open).show()

    def _open(self, drawing: Drawing) -> None:
        # With no path, Save never offers to write over the drawing.
        self._opening.open(
            PatternSource(
                drawing.label,
                lambda _board, report: load_any(drawing.path, report=report),
                world_of=drawn_world,
            )
        )


class GalleryDialog(Dialog):
    """A dialog with a grid of drawings, newest first. Jobs list the folder and read those in view."""

    title = tr("My drawings")
    width, height = _COLUMNS * _TILE_WIDTH + 20, 3 * _TILE_HEIGHT + 48

    def __init__(
        self, context: DesktopContext, folder: DrawingFolder, open_drawing: Callable[[Drawing], None]
    ) -> None:
        super().__init__(context.gui)
        self._context, self._folder, self._open_drawing = context, folder, open_drawing
        self._thumbnails = ThumbnailCache(context.services.executor("drawing thumbnails"))
        self._drawings: list[Drawing] = []
        self._place = ListPlace()
        self._empty: str = tr("Looking for drawings…")
        self._listing: Job[list[Drawing]] | None = Job.call(
            context.services.executor("gallery"), _list_after, context.autosave.save_soon(), folder
        )

    @property
    def chosen(self) -> Drawing | None:
        """The drawing that the buttons act on."""
        return None if self._place.chosen is None else self._drawings[self._place.chosen]

    def body(self) -> LayoutItem:
        """The grid, over two lines about the folder."""
        theme, path = self.gui.style.theme, str(self._folder.path)
        self.first_focus = LongList(
            self,
            lambda: self._drawings,
            self._paint_tile,
            self._place,
            row_height=_TILE_HEIGHT,
            columns=_COLUMNS,
            chose=lambda _drawing: None,
            opened=lambda _drawing: self._open(),
            tip_of=lambda drawing: joined("", (drawing.label, " (", size_text(drawing.size), ")")),
            version=lambda: self._thumbnails.version,
            empty=self._empty,
            label=tr("Drawings"),
        )
        total = sum(drawing.size for drawing in self._drawings)
        summary = ngettext(
            "{count:,} drawing, {size}",
            "{count:,} drawings, {size}",
            len(self._drawings),
            size=size_text(total),
        )
        if is_large := total > LARGE_FOLDER_BYTES:
            summary = tr(
                "{summary}. That is over {limit}, and only you delete drawings.",
                summary=summary,
                limit=size_text(LARGE_FOLDER_BYTES),
            )
        return Column(
            self.first_focus.stretched(),
            5,
            Label(
                self, summary if self._drawings else "", theme.danger if is_large else theme.text, size=SMALL
            ),
            1,
            Label(
                self,
                tr("Kept as RLE files in {path}", path=path),
                theme.dim,
                size=SMALL,
                longest=[""],
                tip=path,
            ),
        )

    def buttons(self) -> Sequence[Command]:
        """The way out, then what can be done with the chosen drawing."""
        acts = (
            (tr("&Delete…"), self._ask_to_delete),
            (tr("&Rename…"), self._ask_to_rename),
            (tr("&Open"), self._open),
        )
        return [
            action(tr("Close"), self.escape),
            *(action(label, run, enabled=lambda: self.chosen is not None) for label, run in acts),
        ]

    def press_key(self, event: pygame.Event) -> bool:
        """Delete and F2 act as they do in a file manager."""
        run = {"Delete": self._ask_to_delete, "F2": self._ask_to_rename}.get(keys.chord(event))
        if run is None:
            return super().press_key(event)
        if not getattr(event, "repeated", False):
            run()
        return True

    def update(self) -> None:
        """Take in the list and the thumbnails as they come."""
        self._thumbnails.update()
        if self._listing is not None and self._listing.done:
            listing, self._listing = self._listing, None
            self._empty = tr("Nothing yet. Whatever you draw on the board is kept here.")
            try:
                drawings = listing.result()
            except EXPECTED_ERRORS as error:
                drawings, self._empty = (
                    [],
                    joined(" ", (tr("The folder could not be read."), sentence(error))),
                )
            self._set_drawings(drawings, 0)

    def close(self) -> None:
        """Stop reading, and leave the screen."""
        self._thumbnails.clear()
        super().close()

    def _set_drawings(self, drawings: list[Drawing], chosen: int) -> None:
        self._drawings, self._place.chosen = drawings, min(chosen, len(drawings) - 1) if drawings else None
        self.rebuild()

    def _replace(self, old: Drawing, *new: Drawing) -> None:
        index = self._drawings.index(old)
        self._set_drawings([*self._drawings[:index], *new, *self._drawings[index + 1 :]], index)

    def _paint_tile(self, surface: pygame.Surface, rect: pygame.Rect, drawing: Drawing) -> None:
        style, px = self.gui.style, self.gui.style.px
        inner = rect.inflate(-2 * px(8), -2 * px(8))
        well = pygame.Rect(inner.topleft, (inner.width, inner.height - px(42)))
        style.card(surface, well, style.theme.palette.tank, 6)
        picture = self._picture(drawing, well.inflate(-2 * px(9), -2 * px(9)).size)
        if isinstance(picture, str):
            style.write(surface, picture, well, style.theme.dim, size=SMALL, align="centre")
        else:
            surface.blit(picture, picture.get_rect(center=well.center))
        line = pygame.Rect(inner.left + px(2), well.bottom + px(5), inner.width - px(4), px(19))
        style.write(surface, drawing.label, line, size=13)
        style.write(surface, _date_text(drawing.when), line.move(0, line.height), style.theme.dim, size=SMALL)

    def _picture(self, drawing: Drawing, size: tuple[int, int]) -> pygame.Surface | str:
        """A drawing's thumbnail, or the words that stand in its place."""
        if drawing.size > _LARGEST_PREVIEW_BYTES:
            return tr("{size}, no preview", size=size_text(drawing.size))
        try:
            cells = self._thumbnails.get(
                drawing, size, lambda report: overview(load_any(drawing.path, report=report))
            )
        except EXPECTED_ERRORS:
            return tr("Cannot be read")
        if cells is None:
            return "…"
        style = self.gui.style
        return (
            thumbnail(cells, size, style.theme.accent, style.px(12)) if cells.size else tr("An empty board")
        )

    def _open(self) -> None:
        if (drawing := self.chosen) is not None:
            self.close()
            self._open_drawing(drawing)

    def _ask_to_rename(self) -> None:
        if (drawing := self.chosen) is not None:

            def rename(label: str) -> None:
                self._replace(drawing, self._folder.rename(drawing, label))

            self._context.prompt(
                tr("Rename the drawing"), tr("Its new name:"), drawing.label, rename, tr("Rename")
            )

    def _ask_to_delete(self) -> None:
        if (drawing := self.chosen) is not None:

            def delete() -> None:
                with self._context.showing_errors(tr("Could not delete it")):
                    self._folder.delete(drawing)
                    self._replace(drawing)

            words = tr(
                "“{name}” of {date} will be gone for good.", name=drawing.label, date=_date_text(drawing.when)
            )
            self._context.show_message(tr("Delete the drawing?"), words, (tr("&Delete"), delete))
