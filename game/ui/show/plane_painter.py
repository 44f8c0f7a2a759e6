"""The show's renderer for the plane, which shades it by density once its cells are too small to see."""

import math
from dataclasses import replace

import numpy as np
import pygame

from game.common.geometry import Area
from game.formats.palette import Palette, mix
from game.life.universe import Universe
from game.play.camera import Camera
from game.ui.board.density import atlas_from_afar, faces_from_afar
from game.ui.show import paint_numpy
from game.ui.show.painter import PAINT_KERNELS, Painter
from game.ui.show.pixel_tables import axis_table
from game.ui.system.pixels import canvas, packed_pixels

# The most buttons and shaded squares across the screen's short side, and the fewest pixels for each.
_MOST_BUTTONS, _MOST_SQUARES = 140, 300
_LEAST_PIXELS = 1.5
_BUTTONS = 0  # in place of the side of a shaded square
_SPARE_SQUARES = 16  # are shaded beyond the screen, so that not every frame needs new ones
_FADE_SECONDS = 0.4
# Bright grain that streams past would set off the flash limiter, so a picture is dimmed while this share of
# its squares differs by so many tones from the next.
_GRAINY_SHARE, _GRAIN_TONES = 0.012, 40
_DIMMEST, _DIMMING_STEP = 0.45, 0.04


class PlanePainter(Painter):
    """A painter that counts cells in ever larger squares as the camera pulls back, with a fade between."""

    def __init__(self, palette: Palette) -> None:
        super().__init__(palette)
        self._side: int | None = None
        self._earlier_side, self._changed_at = _BUTTONS, -math.inf
        self._shaded: dict[int, tuple[Universe, Area, np.ndarray]] = {}
        self._scratch = canvas((0, 0))
        self._brightness = 1.0

    def paint(
        self,
        surface: pygame.Surface,
        world: Universe,
        camera: Camera[pygame.Rect],
        now: float,
        speed: float = 10.0,
        trails: bool = True,
    ) -> None:
        """Fill the surface."""
        if not surface.width or not surface.height:
            return
        side = _square_side(min(surface.size), camera.size)
        if self._side not in (None, side):
            # After a jump, the earlier size could mean any number of squares.
            near = max(1, self._side or 0) * 2 >= side
            self._earlier_side, self._changed_at = self._side or 0, now if near else -math.inf
        self._side = side
        left = 1 - abs(now - self._changed_at) / _FADE_SECONDS
        if left > 0 and self._scratch.size != surface.size:
            self._scratch = canvas(surface.size)
        layers = [(surface, side), (self._scratch, self._earlier_side)] if left > 0 else [(surface, side)]
        self._shaded = {each: self._shaded[each] for _, each in layers if each in self._shaded}
        for target, each in layers:
            if each == _BUTTONS:
                super().paint(target, world, camera, now, speed, trails)
            else:
                self._shade(target, world, camera, each)
        if left > 0:
            self._scratch.set_alpha(round(255 * left))
            surface.blit(self._scratch)

    def _shade(
        self, surface: pygame.Surface, world: Universe, camera: Camera[pygame.Rect], side: int
    ) -> None:
        row, column = camera.point_at((surface.width / 2, surface.height / 2))
        size = max(1.0, camera.size * side)
        rows, down = axis_table(surface.height, row / side, size)
        columns, across = axis_table(surface.width, column / side, size)
        squares = Area(rows.start, columns.start, len(rows), len(columns))
        known = self._shaded.get(side)
        if known is None or known[0] is not world or known[1] & squares != squares:
            known = self._shaded[side] = (
                world,
                *self._colours_of(world, squares.aligned(_SPARE_SQUARES), side),
            )
        _, area, colours = known
        down[2] += squares.top - area.top
        across[2] += squares.left - area.left
        # The picture goes in as the glow, which is stretched smoothly, under one clear face.
        down[0] = across[0] = 0
        with packed_pixels(surface) as (pixels, pitch):
            loops = PAINT_KERNELS.choose() or paint_numpy
            loops.paint(pixels, pitch, np.zeros((1, 1), np.uint32), colours, across, down)

    def _colours_of(self, world: Universe, squares: Area, side: int) -> tuple[Area, np.ndarray]:
        palette = replace(self.palette, dead=mix(self.palette.tank, self.palette.dead, 0.4))
        faces = faces_from_afar(world, Area(*(side * measure for measure in squares)), side)
        grain = np.abs(np.diff(faces[::7].astype(np.int16))) > _GRAIN_TONES
        step = -_DIMMING_STEP if grain.mean() > _GRAINY_SHARE else _DIMMING_STEP
        self._brightness = min(1.0, max(_DIMMEST, self._brightness + step))
        colours = atlas_from_afar(palette, world.rule).reshape(-1, 1).view(np.uint8).astype(np.float32)
        colours = colours[0] + (colours - colours[0]) * self._brightness
        return squares, colours.astype(np.uint8).view(np.uint32).ravel().take(faces)


def _square_side(pixels: int, cell_size: float) -> int:
    if cell_size >= max(_LEAST_PIXELS, pixels / _MOST_BUTTONS):
        return _BUTTONS
    return 1 << max(0, math.ceil(math.log2(max(_LEAST_PIXELS, pixels / _MOST_SQUARES) / cell_size)))
