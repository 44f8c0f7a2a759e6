"""Pictures of a board or a plane: a PNG of one generation, or an animated GIF of a run."""

import io
import os
from collections.abc import Callable
from typing import BinaryIO, cast

import numpy as np
from PIL import GifImagePlugin, Image

from game.common.errors import InputError
from game.common.geometry import Area, live_bounds
from game.common.hexagons import hexagon_at, point_height, row_height, row_shift
from game.common.language import tr
from game.common.progress import Report, no_report, portion
from game.formats.palette import GRID_SHADE, Palette, mix, shades
from game.formats.streams.atomic import replacing
from game.formats.streams.cancellable import ReportingWriter
from game.formats.topology import whole_area
from game.life.limits import fits_a_board
from game.life.universe import Universe

MOST_FRAMES = 10_000

_PNG_SIDE, _GIF_SIDE = 1600, 800  # the pixels that a picture's longer side aims for
_PAGE_SIDE = 600
_LARGEST_CELL = 24
_BORDER = 8  # cells around the action on a plane
_FAINTEST = 0.35  # the brightness of a pixel that holds only a few live cells
_BAND = 64  # rows of pixels that are worked out at a time
_GRID_FROM, _ROUNDED_FROM = 4, 10
_SHORTEST_FRAME, _LONGEST_FRAME = 0.02, 600.0  # browsers slow down anything faster


def export_png(
    world: Universe,
    path: str | os.PathLike[str],
    palette: Palette,
    cell_size: int | None = None,
    grid: bool = True,
    progress: Report = no_report,
) -> None:
    """Save a picture of the board. If `progress` raises, no file is left."""
    painter = _Painter(world, _area_of_run(world, 0, progress), palette, cell_size, grid, _PNG_SIDE)
    with replacing(path, progress) as file:
        progress(0.0)
        cell_shades = painter.shades(world)
        progress(0.1)
        picture = painter.paint(cell_shades)
        reporting = ReportingWriter(file, portion(progress, 0.25, 1))
        picture.save(cast(BinaryIO, reporting), "PNG", compress_level=3)


def small_png(world: Universe, palette: Palette) -> bytes:
    """A PNG that fits a page, in which a large board too has many cells to a pixel."""
    painter = _Painter(
        world, _area_of_run(world, 0, no_report), palette, None, True, _PAGE_SIDE, shrinks=True
    )
    file = io.BytesIO()
    painter.paint(painter.shades(world)).save(file, "PNG")
    return file.getvalue()


def export_gif(
    world: Universe,
    path: str | os.PathLike[str],
    palette: Palette,
    generations: int,
    seconds_per_frame: float,
    cell_size: int | None = None,
    grid: bool = True,
    progress: Report = no_report,
    following: Callable[[Universe], Universe] = lambda world: world.advance(1),
) -> None:
    """Save a looping GIF of the board and its next generations. If `progress` raises, no file is left.

    `following` gives each frame from the one before, for a run that is more than the rule at work.
    """
    check_gif_length(generations)
    area = _area_of_run(world, generations, portion(progress, 0, 0))
    painter = _Painter(world, area, palette, cell_size, grid, _GIF_SIDE)
    milliseconds = 10 * round(100 * min(max(seconds_per_frame, _SHORTEST_FRAME), _LONGEST_FRAME))
    # Pillow's own writer keeps every frame in memory, so frames go to the file one by one.
    with replacing(path, progress) as file:
        progress(0.0)
        shown = painter.shades(world)
        first = painter.paint(shown)
        file.writelines(GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0])
        _write_frame(file, first, (0, 0), milliseconds)
        for done in range(1, generations + 1):
            progress(done / (generations + 1))
            world = following(world)
            previous, shown = shown, painter.shades(world)
            changed = live_bounds(shown != previous) or Area(0, 0, 1, 1)
            if painter.hexagons is not None:  # An area of them is no rectangle.
                changed = Area(0, 0, *shown.shape)
            offset = changed.left * painter.cell_size, changed.top * painter.cell_size
            _write_frame(file, painter.paint(shown[changed.slices]), offset, milliseconds)
        file.write(b";")


def check_gif_length(generations: int) -> None:
    """Raise InputError unless a GIF may have that many generations."""
    if not 0 <= generations <= MOST_FRAMES:
        raise InputError(
            tr(
                "a GIF holds from 0 to {limit:,} generations, not {generations:,}",
                limit=MOST_FRAMES,
                generations=generations,
            )
        )


def _area_of_run(world: Universe, generations: int, report: Report) -> Area:
    """The whole board, or the part of a plane that cells visit in that many generations."""
    if world.extent is not None:
        return world.extent
    area = whole_area(world)
    for _ in range(generations // _BORDER):
        report(0.0)
        world = world.advance(_BORDER)
        area |= world.bounds or area
    return area.grown(_BORDER)


class _Painter:
    """A painter that turns shades into a paletted picture. A large plane has many cells to a pixel."""

    def __init__(
        self,
        world: Universe,
        area: Area,
        palette: Palette,
        cell_size: int | None,
        grid: bool,
        side: int,
        shrinks: bool = False,
    ) -> None:
        self._area, self._block = area, 1
        if (shrinks or world.extent is None) and cell_size is None and max(area.shape) > 2 * side:
            self._block = block = 1 << ((max(area.shape) - 1) // side).bit_length()
            area = Area.between(
                area.top // block, area.left // block, -(-area.bottom // block), -(-area.right // block)
            )
            self._area, cell_size = Area(*(each * block for each in area)), 1
        longest = max(area.shape)
        size = min(max(side // longest, 1), _LARGEST_CELL) if cell_size is None else cell_size
        if size < 1:
            raise InputError(tr("a cell needs at least 1 pixel, not {size}", size=size))
        hexagonal = world.rule.cell_shape == "hexagon" and size > 1
        width, height = area.width * size, area.height * size
        if hexagonal:
            width += row_shift(area.height - 1, size)
            height = area.height * row_height(size) + 2 * point_height(size)
        if not fits_a_board(height, width):
            raise InputError(
                tr(
                    "a picture of {width:,} × {height:,} pixels is too large; use smaller cells",
                    width=width,
                    height=height,
                )
            )
        self.cell_size = size
        lined = grid and size >= _GRID_FROM
        self._gaps = _gaps(size) if lined and not hexagonal else None
        self.hexagons = _hexagon_map(area, size, (height, width), lined) if hexagonal else None
        self._shows_tank = lined or hexagonal
        self._colours = palette.colours(world.rule)
        if self._block > 1:
            self._colours[1:] = [
                mix(palette.dead, palette.new, share) for share in np.linspace(_FAINTEST, 1, 255)
            ]
        if self._shows_tank:
            self._colours[GRID_SHADE] = palette.tank

    def shades(self, world: Universe) -> np.ndarray:
        """Each cell's place in the picture's palette."""
        if self._block > 1:
            return world.density_window(*self._area, self._block)
        result = shades(world.window(*self._area), world.age_window(*self._area), world.rule)
        return np.minimum(result, GRID_SHADE - 1, out=result) if self._shows_tank else result

    def paint(self, cell_shades: np.ndarray) -> Image.Image:
        """A picture of these cells."""
        size = self.cell_size
        if self.hexagons is not None:
            pixels = np.append(cell_shades, np.uint8(GRID_SHADE))[self.hexagons]
        else:
            pixels = cell_shades.repeat(size, axis=1).repeat(size, axis=0) if size > 1 else cell_shades
        if self._gaps is not None:
            for row, column in np.argwhere(self._gaps):
                pixels[row::size, column::size] = GRID_SHADE
        picture = Image.fromarray(np.ascontiguousarray(pixels))
        picture.putpalette(self._colours.tobytes())
        return picture


def _hexagon_map(area: Area, size: int, shape: tuple[int, int], lined: bool) -> np.ndarray:
    """For each pixel, the number of its hexagon in reading order, or -1 where the tank shows."""
    numbers = np.empty(shape, np.int32)
    x = np.arange(shape[1] + 1) - row_shift(area.height - 1, size)
    for top in range(0, shape[0], _BAND):
        band = numbers[top : top + _BAND]
        rows, columns = hexagon_at(x, np.arange(top, top + len(band) + 1)[:, None] - point_height(size), size)
        inside = (rows >= 0) & (rows < area.height) & (columns >= 0) & (columns < area.width)
        found = np.where(inside, rows * area.width + columns, -1)
        band[:] = found[:-1, :-1]
        if lined:
            band[(band != found[1:, :-1]) | (band != found[:-1, 1:])] = -1
    return numbers


def _gaps(size: int) -> np.ndarray:
    """The pixels of a cell's square that show the tank: two sides, and the corners of a big cell."""
    gaps = np.ones((size, size), bool)
    face = size - max(1, size // 12)
    gaps[:face, :face] = False
    if size >= _ROUNDED_FROM:
        gaps[: face : face - 1, : face : face - 1] = True
    return gaps


def _write_frame(file: BinaryIO, picture: Image.Image, offset: tuple[int, int], milliseconds: int) -> None:
    keep_previous_frame = 1
    pieces = GifImagePlugin.getdata(picture, offset, duration=milliseconds, disposal=keep_previous_frame)
    file.writelines(pieces)
