"""The rows of the Patterns tab: a thumbnail, a name and a caption."""

from functools import lru_cache, partial

import numpy as np
import pygame

from game.common.language import tr
from game.formats.palette import Colour
from game.play import library
from game.play.storage.pattern_collections import CollectedFile
from game.play.storage.templates import Template
from game.ui.board.renderer import thumbnail
from game.ui.desktop.panels.pattern_collections import preview
from game.ui.toolkit.style import SMALL, Style
from game.ui.toolkit.thumbnails import ThumbnailCache

Item = library.LibraryEntry | Template | CollectedFile
_NOTHING = np.zeros((0, 0), np.uint8)


@lru_cache(maxsize=256)
def _entry_thumbnail(
    entry: library.LibraryEntry, size: tuple[int, int], colour: Colour, largest: int
) -> pygame.Surface:
    return thumbnail(entry.cells, size, colour, largest)


def paint_row(
    surface: pygame.Surface, rect: pygame.Rect, item: Item, style: Style, thumbnails: ThumbnailCache
) -> None:
    """Paint one row. A thumbnail that is not the library's is left out until `thumbnails` has made it."""
    px, theme = style.px, style.theme
    frame = pygame.Rect(rect.left + px(6), rect.top + px(5), px(42), rect.height - px(10))
    if isinstance(item, library.LibraryEntry):
        picture, caption = _entry_thumbnail(item, frame.size, theme.accent, px(8)), item.summary
    else:
        if isinstance(item, CollectedFile):
            cells = thumbnails.get(item, frame.size, partial(preview, item))
            colour, caption = theme.dim, item.place.parent.name or item.path.name
        else:
            # Templates are equal whatever their cells, so the key must tell a file's versions apart.
            cells = thumbnails.get((item, id(item)), frame.size, lambda _report: item.cells)
            colour, caption = theme.pointer, tr("My template")
        picture = thumbnail(_NOTHING if cells is None else cells, frame.size, colour, px(8))
    surface.blit(picture, picture.get_rect(center=frame.center))
    line = pygame.Rect(frame.right + px(8), frame.top, rect.right - frame.right - px(12), frame.height // 2)
    caption = style.language(caption)
    if px(style.width_of(caption, SMALL)) > line.width:  # The facts matter more than the kind.
        facts = caption.partition(", ")[2] or caption
        caption = facts[0].upper() + facts[1:]
    size = next((size for size in range(13, 9, -1) if px(style.width_of(item.name, size)) <= line.width), 9)
    style.write(surface, item.name, line, size=size)
    style.write(surface, caption, line.move(0, line.height), theme.dim, size=SMALL)
