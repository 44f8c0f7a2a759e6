"""A colour picker that applies its colour as it changes."""

import colorsys
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial

import pygame

from game.common.errors import InputError
from game.common.language import pgettext, tr
from game.formats.palette import Colour, colour_text, parse_colour
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label, Picture
from game.ui.toolkit.dialogs import Form
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import LayerStack
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.slider import Slider

_CHANNELS = (tr("Hue"), tr("Saturation"), tr("Brightness"))


def _colour(hsv: Sequence[float]) -> Colour:
    red, green, blue = (round(255 * share) for share in colorsys.hsv_to_rgb(*hsv))
    return red, green, blue


def _hsv(colour: Colour) -> list[float]:
    return list(colorsys.rgb_to_hsv(*(channel / 255 for channel in colour)))


class _Channel(Slider):
    """A slider whose track shows the colours that it leads to."""

    def __init__(self, picker: "ColourPicker", index: int) -> None:
        write = partial(picker.set_channel, index)
        super().__init__(picker, lambda: picker.hsv[index], write, label=_CHANNELS[index], notches=40)
        self._picker, self._index = picker, index

    def render_key(self) -> Hashable:
        return super().render_key(), tuple(self._picker.hsv)

    def paint_track(self, surface: pygame.Surface) -> None:
        hsv = list(self._picker.hsv) if self._index else [0.0, 1.0, 1.0]
        height = self.style.px(12)
        for x in range(self.x_of(0), self.x_of(1)):
            hsv[self._index] = (x - self.x_of(0)) / (self.x_of(1) - self.x_of(0))
            surface.fill(_colour(hsv), (x, (surface.height - height) // 2, 1, height))


class ColourPicker(Form):
    """A form for choosing a colour by sliders or by its code.

    `apply` hears of each colour tried, of None for the theme's own, and of `original` on Cancel.
    """

    height = 186

    def __init__(
        self,
        gui: LayerStack,
        title: str,
        shown: Colour,
        original: Colour | None,
        apply: Callable[[Colour | None], object],
    ) -> None:
        super().__init__(gui)
        self.title, self.hsv = title, _hsv(shown)
        self._original, self._apply = original, apply
        self._text = colour_text(shown)

    def body(self) -> LayoutItem:
        """Three sliders, the colour's code and a sample."""
        style, code = self.gui.style, pgettext("of a colour", "Code")

        def named(name: str, *items: LayoutItem | int) -> Row:
            return Row(Label(self, name, longest=[*_CHANNELS, code]).sized(90), *items)

        def paint_sample(surface: pygame.Surface) -> None:
            style.card(surface, surface.get_rect(), _colour(self.hsv), 6)

        sliders = (
            named(name, _Channel(self, n).sized(height=28).stretched()) for n, name in enumerate(_CHANNELS)
        )
        self._field = Field(self, self._text, self._typed, label=code).sized(110, 32)
        sample = Picture(self, paint_sample, lambda: tuple(self.hsv)).stretched()
        return Column(
            *sliders, 16, named(code, 10, self._field, 12, sample, 10), 4, self.problem_label(), gap=8
        )

    def buttons(self) -> Sequence[Command]:
        """The theme's colour, Cancel and OK."""
        own = self.closing(tr("&Theme's colour"), lambda: self._apply(None))
        return [own, *super().buttons()]

    def set_channel(self, index: int, share: float) -> None:
        """Follow a slider."""
        self.hsv[index] = share
        self._text, self.problem = colour_text(_colour(self.hsv)), ""
        self._field.show_text(self._text)
        self._apply(_colour(self.hsv))

    def accept(self) -> None:
        """Keep the colour, if its code is one."""
        self._apply(parse_colour(self._text))

    def escape(self) -> bool:
        """Go back to the colour from before."""
        self._apply(self._original)
        return super().escape()

    def _typed(self, text: str) -> None:
        self._text, self.problem = text, ""
        with suppress(InputError):  # Half a code is no mistake until OK is pressed.
            self.hsv = _hsv(parse_colour(text))
            self._apply(parse_colour(text))
