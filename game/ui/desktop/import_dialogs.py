"""The dialogs that some files need on opening: the choice in a zip, and the preview of a photo."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.common.language import ngettext, tr
from game.formats.readers.homemade.photo import Photo
from game.life.pattern import Pattern, crop
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import TickBox, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.layer import LayerStack
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.slider import Slider
from game.ui.toolkit.style import RADIUS
from game.ui.toolkit.text import percentage

_LEAST_SIDE = 8


class ZipMemberDialog(Dialog):
    """A dialog that asks which of the patterns in a zip file to open."""

    width, height = 520, 320

    def __init__(
        self, gui: LayerStack, name: str, members: Sequence[str], chosen: Callable[[str], object]
    ) -> None:
        super().__init__(gui)
        self.title, self.members = tr("Choose a pattern"), members
        self._name, self._chosen, self._place = name, chosen, ListPlace(chosen=0)

    def body(self) -> LayoutItem:
        """How many there are, over their list."""
        words = ngettext(
            "{name} holds {count:,} pattern.",
            "{name} holds {count:,} patterns.",
            len(self.members),
            name=self._name,
        )
        self.first_focus = LongList(
            self,
            lambda: self.members,
            self._paint_member,
            self._place,
            row_height=26,
            chose=lambda _member: None,
            opened=lambda _member: self._open(),
            label=tr("Files"),
        )
        return Column(Label(self, words, wrap=True), 10, self.first_focus.stretched())

    def buttons(self) -> Sequence[Command]:
        """Cancel and Open."""
        return [action(tr("Cancel"), self.escape), action(tr("Open"), self._open)]

    def _open(self) -> None:
        self.close()
        self._chosen(self.members[self._place.chosen or 0])

    def _paint_member(self, surface: pygame.Surface, rect: pygame.Rect, member: str) -> None:
        self.gui.style.write(surface, member, rect.inflate(-self.gui.style.px(16), 0))


class PhotoDialog(Dialog):
    """A dialog that previews a photo as cells, while its size and threshold are chosen."""

    width, height = 520, 420

    def __init__(self, gui: LayerStack, photo: Photo, chosen: Callable[[Pattern], object]) -> None:
        super().__init__(gui)
        self.title, self._chosen = tr("Turn a picture into cells"), chosen
        self._side, self._threshold, self._dark_is_live = photo.side, photo.threshold, photo.dark_is_live
        self._greatest_side = max(*photo.grey.size, 2 * _LEAST_SIDE)
        self._cells_for = lru_cache(maxsize=1)(photo.cells)

    @property
    def cells(self) -> np.ndarray:
        """The cells that the present choices give."""
        return self._cells_for(*self._choices())

    def body(self) -> LayoutItem:
        """The preview, a slider each for the size and the threshold, and which tone is live."""
        names = tr("Size"), tr("Threshold")
        sliders = (
            Slider(self, self._size_share, self._set_size, label=names[0], notches=40),
            Slider(self, lambda: self._threshold / 256, self._set_threshold, label=names[1], notches=64),
        )
        dim = self.gui.style.theme.dim
        values = (
            Label(self, lambda: "{1} × {0}".format(*self.cells.shape), dim, longest=["1024 × 1024"]),
            Label(self, lambda: percentage(self._threshold / 256), dim, longest=[percentage(1)]),
        )
        columns = [Label(self, name) for name in names], sliders, values
        left, middle, right = (
            Column(*(each.sized(height=28) for each in column), gap=4) for column in columns
        )
        dark = Command("", tr("&Dark parts are live"), "", self._swap, checked=lambda: self._dark_is_live)
        return Column(
            Picture(self, self._paint_preview, self._choices).stretched(),
            12,
            Row(left, middle.stretched(), right, gap=10),
            4,
            TickBox(self, dark).sized(height=28),
        )

    def buttons(self) -> Sequence[Command]:
        """Cancel and Open."""
        return [action(tr("Cancel"), self.escape), self.closing(tr("Open"), self._open)]

    def _open(self) -> None:
        self._chosen(Pattern(crop(self.cells)[0], format="picture"))

    def _choices(self) -> tuple[int, int, bool]:
        return self._side, self._threshold, self._dark_is_live

    def _size_share(self) -> float:
        # Small sizes get as much of the track as large ones.
        return max(0.0, float(np.log(self._side / _LEAST_SIDE) / np.log(self._greatest_side / _LEAST_SIDE)))

    def _set_size(self, share: float) -> None:
        exact = _LEAST_SIDE * (self._greatest_side / _LEAST_SIDE) ** share
        # Rounding away from the present size lets a key move even the smallest.
        exact = round(exact, 6)
        self._side = int(np.ceil(exact) if exact > self._side else exact)

    def _set_threshold(self, share: float) -> None:
        self._threshold = round(share * 256)

    def _swap(self) -> None:
        self._dark_is_live = not self._dark_is_live

    def _paint_preview(self, surface: pygame.Surface) -> None:
        style, room = self.gui.style, surface.get_rect()
        palette = style.theme.palette
        paint.box(surface, palette.tank, room, style.px(RADIUS))
        pixels = np.array([palette.dead, palette.young], np.uint8)[self.cells.T]
        picture = pygame.surfarray.make_surface(pixels)
        place = picture.get_rect().fit(room.inflate(-style.px(16), -style.px(16)))
        place.size = max(place.width, 1), max(place.height, 1)
        scale = pygame.transform.scale if place.width >= picture.width else pygame.transform.smoothscale
        surface.blit(scale(picture, place.size), place)
