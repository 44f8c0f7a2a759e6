"""Layouts that make their own cells: soups, snowflakes, rows for 1D automata, and writing."""

import unicodedata
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.common.errors import InputError
from game.life.pattern import crop
from game.play.show.placing import MARGIN, centred, from_first_row, symmetric
from game.play.show.scene import Cells, LayoutRequest, SceneBoard

_READING_SECONDS = 4.5
_SPECK_RADIUS = 5
_PLAIN_LETTERS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"} | dict(zip("øØłŁđĐı–—", "oOlLdDi--", strict=True))
)
_LETTER_SIZES = range(72, 11, -2)


def _noise(shape: tuple[int, ...], density: float, random: np.random.Generator) -> Cells:
    return (random.random(shape) < density).astype(np.uint8)


@dataclass(frozen=True)
class Soup:
    """Random cells: a round drop `size` cells across in the middle, or with no size the whole of a torus."""

    density: float = 0.37
    symmetry: str = "none"
    size: int | None = None
    # Whether cells take any of the rule's states, all equally likely, whatever the density.
    every_state: bool = False

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        side = (self.size or max(request.height, request.width)) | 1
        # Each cell takes the lot of its lowest-numbered image, which keeps the density as it was asked.
        numbers = np.arange(side * side).reshape(side, side)
        lots = _noise((side * side,), self.density, request.random)
        if self.every_state and request.rule:
            lots = request.random.integers(request.rule.states, size=side * side, dtype=np.uint8)
        cells = lots[symmetric(numbers, self.symmetry, np.minimum)]
        if self.size:
            rows, columns = np.indices(cells.shape) - side // 2
            return centred(cells * (np.hypot(rows, columns) <= side / 2), request, "follow")
        top, left = (side - request.height) // 2, (side - request.width) // 2
        return centred(cells[top : side - top, left : side - left], request, wrap=True)


@dataclass(frozen=True)
class Snowflake:
    """A random speck with the twelve symmetries of a hexagon, for a hexagonal rule to grow."""

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        rows, columns = np.indices((2 * _SPECK_RADIUS + 1,) * 2) - _SPECK_RADIUS
        # Turning or mirroring a hexagon only reorders its distances from the three axes.
        near, _, far = np.sort(np.abs([rows, columns, rows - columns]), axis=0)
        lots = _noise((2 * _SPECK_RADIUS + 1,) * 2, 0.4, request.random)
        lots[0, :2] = 1
        return replace(centred(lots[near, far] * (far <= _SPECK_RADIUS), request, "follow"), from_speck=True)


@dataclass(frozen=True)
class FirstRow:
    """The first row of a 1D automaton: one live cell, or random cells of the given density."""

    density: float | None = None

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        if self.density is None:
            return from_first_row(np.ones(1, np.uint8), request)
        return from_first_row(_noise((request.width + 2 * MARGIN,), self.density, request.random), request)


@dataclass(frozen=True)
class Writing:
    """Words in cells, held long enough to read and then let go. It fills in {time}, {date} and {title}."""

    text: str

    def build(self, request: LayoutRequest) -> SceneBoard:
        """Set up the board."""
        text = self.text.replace("{time}", f"{request.wall_time:%H:%M}")
        text = text.replace("{date}", f"{request.wall_time:%Y-%m-%d}").replace("{title}", request.title)
        for size in _LETTER_SIZES:
            cells = lettering(text, size, 0.75 * request.width)
            if cells.shape[0] <= 0.5 * request.height and cells.shape[1] <= 0.75 * request.width:
                break
        if not cells.any():
            raise InputError("there is nothing to write")
        return replace(centred(cells, request), hold=_READING_SECONDS)


def lettering(text: str, size: int, width: float) -> Cells:
    """The text in letters of that size, broken between words where a line would be wider than `width`."""
    font = ImageFont.load_default(size)
    # Pillow's built-in font has few accented letters.
    bare = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
    bare = bare.translate(_PLAIN_LETTERS)
    no_glyph = bytes(font.getmask("\uffff"))
    if lacking := next(
        (sign for sign in "".join(bare.split()) if bytes(font.getmask(sign)) == no_glyph), None
    ):
        raise InputError(f"{lacking!r} cannot be written in cells")
    lines: list[str] = []
    for word in bare.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    widest = max((font.getlength(line) for line in lines), default=0)
    page = Image.new("L", (int(widest) + 2 * size, 2 * size * (len(lines) + 1)))
    ImageDraw.Draw(page).multiline_text((size, size), "\n".join(lines), 255, font, align="center")
    return crop((np.asarray(page) > 100).astype(np.uint8))[0]
