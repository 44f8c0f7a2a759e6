"""File > My drawings: the drawings folder as dated thumbnails."""

import time
from collections.abc import Callable, Iterable, Sequence

import pygame

from game.common.errors import EXPECTED_ERRORS
from game.formats import load
from game.life.objects.identity import counted
from game.play.jobs import Job
from game.play.storage.drawings import LARGE_FOLDER_BYTES, Drawing, DrawingFolder, drawn_world
from game.ui.board.renderer import thumbnail
from game.ui.desktop.context import DesktopContext, Feature, sentence
from game.ui.desktop.features.opening import OpenCommands, PatternSource
from game.ui.system import keys
from game.ui.toolkit.buttons import action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Dialog, MessageDialog, Prompt
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.thumbnails import ThumbnailCache

_TILE_WIDTH, _TILE_HEIGHT = 190, 164
# A larger file would keep the other thumbnails waiting.
_LARGEST_PREVIEW_BYTES = 8_000_000
_SAVING_SECONDS = 3.0


def size_text(size: int) -> str:
    """A number of bytes, such as "34 kB" or "1.2 GB"."""
    if size < 999_500:
        return f"{max(1, round(size / 1e3))} kB"
    return f"{size / 1e6:.0f} MB" if size < 999_500_000 else f"{size / 1e9:,.1f} GB"


def _date_text(when: float) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(when)).removeprefix("0")
    except (OSError, OverflowError, ValueError):
        return "No date"


def _list_after(saving: Job[None], folder: DrawingFolder) -> list[Drawing]:
    """The drawings, with the latest strokes among them unless saving those is very slow."""
    saving.wait(_SAVING_SECONDS)
    return folder.list()


class GalleryCommands(Feature):
    """The command that shows the drawings."""

    def __init__(self, context: DesktopContext, opening: OpenCommands) -> None:
        super().__init__(context)
        self._opening = opening
        self._folder = DrawingFolder(context.services.folders.data / "drawings")

    def commands(self) -> Iterable[Command]:
        """My drawings."""
        yield Command(
            "file.drawings", "My &drawings…", "Open, rename or delete what you have drawn", self._show
        )

    def _show(self) -> None:
        self.context.view.end_gesture()
        GalleryDialog(self.context, self._folder, self._open).show()

    def _open(self, drawing: Drawing) -> None:
        # With no path, Save never offers to write over the drawing.
        self._opening.open(
            PatternSource(
                drawing.label, lambda _board, report: load(drawing.path, report=report), world_of=drawn_world
            )
        )


class GalleryDialog(Dialog):
    """A grid of drawings, newest first. Jobs list the folder and read the drawings that are in view."""

    title = "My drawings"
    width, height = 4 * _TILE_WIDTH + 20, 3 * _TILE_HEIGHT + 48

    def __init__(
        self, context: DesktopContext, folder: DrawingFolder, open_drawing: Callable[[Drawing], None]
    ) -> None:
        super().__init__(context.gui)
        self._context, self._folder, self._open_drawing = context, folder, open_drawing
        self._thumbnails = ThumbnailCache(context.services.executor("drawing thumbnails"))
        self._drawings: list[Drawing] = []
        self._place = ListPlace()
        self._summary, self._is_warning, self._empty = "", False, "Looking for drawings…"
        self._listing: Job[list[Drawing]] | None = Job.call(
            context.services.executor("gallery"), _list_after, context.autosave.save_soon(), folder
        )

    @property
    def chosen(self) -> Drawing | None:
        """The drawing that the buttons act on."""
        return None if self._place.chosen is None else self._drawings[self._place.chosen]

    def build_body(self, area: pygame.Rect) -> None:
        """The grid, over a line about the folder."""
        theme = self.gui.style.theme
        self._grid = LongList(
            self,
            lambda: self._drawings,
            self._paint_tile,
            self._place,
            row_height=_TILE_HEIGHT,
            columns=max(1, area.width // _TILE_WIDTH),
            chose=lambda _drawing: None,
            opened=lambda _drawing: self._open(),
            tip_of=lambda drawing: f"{drawing.label} ({size_text(drawing.size)})",
            version=lambda: self._thumbnails.version,
            empty=self._empty,
            label="Drawings",
        ).at(pygame.Rect(area.topleft, (area.width, area.height - 40)))
        self.focus(self._grid)
        line = pygame.Rect(area.left, area.bottom - 35, area.width, 18)
        Label(self, self._summary, theme.danger if self._is_warning else theme.text, size=SMALL).at(line)
        path = str(self._folder.path)
        Label(self, f"Kept as RLE files in {path}", theme.dim, size=SMALL, tip=path).at(line.move(0, 18))

    def buttons(self) -> Sequence[Command]:
        """The way out, then what can be done with the chosen drawing."""
        acts = (("&Delete…", self._ask_to_delete), ("&Rename…", self._ask_to_rename), ("&Open", self._open))
        return [
            action("Close", self.escape),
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
            self._empty = "Nothing yet. Whatever you draw on the board is kept here."
            try:
                drawings = listing.result()
            except EXPECTED_ERRORS as error:
                drawings, self._empty = [], f"The folder could not be read. {sentence(error)}"
            self._set_drawings(drawings, 0)

    def close(self) -> None:
        """Stop reading, and leave the screen."""
        self._thumbnails.clear()
        super().close()

    def _set_drawings(self, drawings: list[Drawing], chosen: int) -> None:
        total = sum(drawing.size for drawing in drawings)
        self._drawings, self._place.chosen = drawings, min(chosen, len(drawings) - 1) if drawings else None
        self._summary = f"{counted(len(drawings), 'drawing')}, {size_text(total)}" if drawings else ""
        self._is_warning = total > LARGE_FOLDER_BYTES
        if self._is_warning:
            self._summary += f". That is over {size_text(LARGE_FOLDER_BYTES)}, and only you delete drawings."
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
            return f"{size_text(drawing.size)}, no preview"
        try:
            cells = self._thumbnails.get(
                drawing, size, lambda report: load(drawing.path, report=report).cells
            )
        except EXPECTED_ERRORS:
            return "Cannot be read"
        if cells is None:
            return "…"
        style = self.gui.style
        return thumbnail(cells, size, style.theme.accent, style.px(12)) if cells.size else "An empty board"

    def _open(self) -> None:
        if (drawing := self.chosen) is not None:
            self.close()
            self._open_drawing(drawing)

    def _ask_to_rename(self) -> None:
        if (drawing := self.chosen) is not None:

            def rename(label: str) -> None:
                self._replace(drawing, self._folder.rename(drawing, label))

            Prompt(self.gui, "Rename the drawing", "Its new name:", drawing.label, rename, "Rename").show()

    def _ask_to_delete(self) -> None:
        if (drawing := self.chosen) is not None:

            def delete() -> None:
                with self._context.refusing("Could not delete it"):
                    self._folder.delete(drawing)
                    self._replace(drawing)

            words = f"“{drawing.label}” of {_date_text(drawing.when)} will be gone for good."
            MessageDialog(self.gui, "Delete the drawing?", words, [("&Delete", delete)]).show()
