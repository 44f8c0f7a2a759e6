"""The show's renderer, which paints cells as glowing buttons that fade in and out."""

import math
from types import ModuleType

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.geometry import Area
from game.common.hexagons import ROW_PITCH, row_height
from game.formats.palette import Palette, shades
from game.life.compiling.loading import KernelSet
from game.life.rules import Rule
from game.life.universe import Universe
from game.play.camera import Camera
from game.ui.show import paint_numpy
from game.ui.show.pixel_tables import SMALLEST_BUTTON, axis_table, hexagon_tables
from game.ui.system.pixels import canvas, packed_pixels

_OVERSAMPLED_PIXELS = 1 << 19
_FADE_GENERATIONS = 0.22
_SLOWEST_FADE = 0.07  # seconds
_TRAIL_GENERATIONS = 3.5
_LONGEST_TRAIL = 0.8
_ROWS_AN_AGE = 2
_UNKNOWN_AGE = 3  # by which cells are coloured after a leap

# While numpy paints, a larger picture is painted at about this size and then stretched.
_PLAIN_PIXELS = 960 * 540

PAINT_KERNELS = KernelSet("game.ui.show.paint_kernels")


def _overlap(old: range, new: range) -> tuple[slice, slice]:
    """Where the cells that two ranges share are in each."""
    start, stop = max(old.start, new.start), min(old.stop, new.stop)
    count = max(0, stop - start) // new.step if old.step == new.step else 0
    in_old, in_new = (start - old.start) // old.step, (start - new.start) // new.step
    return slice(in_old, in_old + count), slice(in_new, in_new + count)


class Painter:
    """A renderer for one board, which remembers how the cells on screen looked a frame ago."""

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self._loops: ModuleType = paint_numpy
        self.forget()

    def forget(self) -> None:
        """Drop every fade and trail."""
        self._world: Universe | None = None
        self._window = range(0), range(0)
        self._shades = np.zeros((0, 0), np.int16)
        self._state = np.zeros((5, 0, 0), np.float32)
        self._painted_at = -math.inf
        self._colours_key: tuple[Palette, Rule] | None = None

    def paint(
        self,
        surface: pygame.Surface,
        world: Universe,
        camera: Camera[pygame.Rect],
        now: float,
        speed: float = 10.0,
        trails: bool = True,
    ) -> None:
        """Fill the surface. `now` is in seconds; `speed`, in generations a second, paces fades and trails.

        Under a hexagonal rule the cells are hexagons, round the point that the camera has in the middle.
        """
        if not surface.width or not surface.height:
            return
        self._loops = PAINT_KERNELS.choose() or paint_numpy
        row, column = camera.point_at((surface.width / 2, surface.height / 2))
        scale = self._scale(surface.width * surface.height, camera.size)
        target = (
            surface
            if scale == 1
            else canvas((math.ceil(surface.width * scale), math.ceil(surface.height * scale)))
        )
        width = height = camera.size * scale
        if hexagonal := world.rule.cell_shape == "hexagon" and width >= SMALLEST_BUTTON:
            height = row_height(int(camera.size)) * scale if camera.hexagonal else width * ROW_PITCH
            column -= row / 2 - 0.5
        rows, down = axis_table(target.height, row, height)
        columns, across = axis_table(target.width, column, width)
        self._mix_colours(world.rule)
        if world is not self._world or (rows, columns) != self._window:
            self._world, self._shades = world, self._shades_in(world, rows, columns, hexagonal)
        if (rows, columns) != self._window:
            self._move_window(rows, columns)
        elapsed, self._painted_at = abs(now - self._painted_at), now
        generation = 1 / max(speed, 1e-3)
        share = 1 - math.exp(-elapsed / min(_FADE_GENERATIONS * generation, _SLOWEST_FADE))
        kept = math.exp(-elapsed / min(_TRAIL_GENERATIONS * generation, _LONGEST_TRAIL)) * trails
        self._loops.ease(self._state, self._shades, self._colours, self._trail, share, kept)
        faces, glows = np.empty((2, *self._shades.shape), np.uint32)
        self._loops.light(self._state, self._tank, faces, glows)
        with packed_pixels(target) as (pixels, pitch):
            self._loops.paint(
                pixels, pitch, np.zeros_like(faces) if hexagonal else faces, glows, across, down
            )
            for tables in hexagon_tables(across, down, rows.start, width) if hexagonal else ():
                self._loops.paint_hexagons(pixels, pitch, faces, *tables)
        if target is not surface:
            surface.blit(pygame.transform.smoothscale(target, surface.size))

    def _scale(self, pixels: int, cell_size: float) -> float:
        """How many times the size of the surface to paint."""
        if self._loops is paint_numpy and pixels > 2 * _PLAIN_PIXELS:
            return 1 / math.ceil(math.sqrt(pixels / _PLAIN_PIXELS))
        # In a small preview, cells of a pixel or two would shimmer as the camera moves.
        scale = math.ceil(SMALLEST_BUTTON / cell_size)
        return scale if pixels * scale**2 <= _OVERSAMPLED_PIXELS else 1

    def _mix_colours(self, rule: Rule) -> None:
        if self._colours_key == (self.palette, rule):
            return
        self._colours_key = self.palette, rule
        self._tank = np.array(self.palette.tank, np.float32)
        self._colours = np.vstack([self.palette.colours(rule), self._tank]) - self._tank
        # A quieter grid than the desktop's suits a picture that is watched, not edited.
        self._colours[0] *= 0.55
        self._trail = np.array(self.palette.trail, np.float32) - self._tank - self._colours[0]

    @staticmethod
    def _shades_in(world: Universe, rows: range, columns: range, hexagonal: bool) -> NDArray[np.int16]:
        """The shades on screen. Rows of hexagons are moved along, so that each column zigzags."""
        if world.births is None and rows.step == 1 and not hexagonal:
            cells = world.window(rows.start, columns.start, len(rows), len(columns))
            return shades(cells, np.full(cells.shape, _UNKNOWN_AGE, np.uint32), world.rule).astype(np.int16)
        first, last = (rows.start // 2, rows.stop // 2) if hexagonal else (0, 0)
        area = world.extent or Area.between(rows.start, columns.start + first, rows.stop, columns.stop + last)
        down = np.arange(rows.start - area.top, rows.stop - area.top, rows.step)
        across = np.arange(columns.start - area.left, columns.stop - area.left, columns.step)
        if hexagonal:
            across = across + (down[:, np.newaxis] + area.top) // 2
        on_rows, on_columns = down[:, np.newaxis] % area.height, across % area.width
        places = on_rows * area.width + on_columns
        # The past rows of a 1D automaton age as they recede.
        receded = np.maximum(world.clip(area).top - area.top - on_rows, 0) // _ROWS_AN_AGE
        ages = world.age_window(*area).take(places) + receded.astype(np.uint32)
        found = shades(world.window(*area).take(places), ages, world.rule).astype(np.int16)
        if not world.wrap:
            found[(down[:, np.newaxis] != on_rows) | (across != on_columns)] = -1
        return found

    def _move_window(self, rows: range, columns: range) -> None:
        """Keep the fades of cells that stay on screen. Cells that come into view are fully there at once."""
        state = np.zeros((5, len(rows), len(columns)), np.float32)
        self._loops.ease(state, self._shades, self._colours, self._trail, 1.0, 0.0)
        old_rows, new_rows = _overlap(self._window[0], rows)
        old_columns, new_columns = _overlap(self._window[1], columns)
        state[:, new_rows, new_columns] = self._state[:, old_rows, old_columns]
        self._state, self._window = state, (rows, columns)
