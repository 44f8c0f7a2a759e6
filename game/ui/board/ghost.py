"""Cells that float over the board."""

from collections.abc import Hashable
from concurrent.futures import Executor

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.geometry import Area, Cell
from game.formats.palette import Colour
from game.life.board.windows import pooled
from game.play.camera import Camera
from game.play.jobs import Job
from game.ui.board.renderer import draw_mask

Bytes = NDArray[np.uint8]
_MOST_CELLS_A_FRAME = 1 << 20


def _shrunk(cells: Bytes, block: int) -> Bytes:
    """The highest state in each square of `block` cells a side, read in the order that they lie in memory."""
    block = min(block, max(cells.shape))
    if abs(cells.strides[0]) < abs(cells.strides[1]):
        return np.ascontiguousarray(pooled(cells.T, block).T)
    return pooled(cells, block)


def draw_blocks(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    mask: Bytes,
    corner: Cell,
    colour: Colour,
    alpha: int = 255,
    scale: float = 1,
) -> None:
    """Like `draw_mask`, for a mask with one value for each square of cells that share a pixel."""
    if (block := camera.block) > 1:
        extent = camera.extent and Area(0, 0, *(-(-side // block) for side in camera.extent.shape))
        camera = Camera(camera.viewport, extent, 1, camera.x, camera.y, hexagonal=camera.hexagonal)
    draw_mask(surface, camera, mask, (corner[0] // block, corner[1] // block), colour, alpha, scale)


class Ghost:
    """A translucent picture of cells. Huge ones, seen from afar, show once a job has shrunk them."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._shrinking: tuple[Bytes, int, Job[Bytes]] | None = None

    def render_key(self) -> Hashable:
        """A value that changes when shrunk cells arrive."""
        return self._shrinking[2] if self._shrinking and self._shrinking[2].done else None

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera[pygame.Rect],
        cells: Bytes,
        corner: Cell,
        colour: Colour,
        alpha: int,
    ) -> None:
        """Draw the cells with their top left at `corner`. The same array is shrunk only once."""
        block = camera.block
        if block == 1 or cells.size <= _MOST_CELLS_A_FRAME:
            self.forget()
            draw_mask(surface, camera, cells, corner, colour, alpha)
            return
        if self._shrinking is None or self._shrinking[0] is not cells or self._shrinking[1] != block:
            self.forget()
            self._shrinking = cells, block, Job.call(self._executor, _shrunk, cells, block)
        if self._shrinking[2].done:
            draw_blocks(surface, camera, self._shrinking[2].result(), corner, colour, alpha)

    def forget(self) -> None:
        """Let go of the cells."""
        if self._shrinking:
            self._shrinking[2].cancel()
            self._shrinking = None
