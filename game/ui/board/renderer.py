"""Draws what the camera sees of a World."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from game.formats.palette import AGE_SHADES, TRAIL_SHADES, Colour, Palette
from game.life.world import World
from game.play.camera import Camera
from game.ui.board import sprites
from game.ui.board.tiler import Tiler
from game.ui.toolkit import paint

Bytes = NDArray[np.uint8]
_JUST_ALIVE = TRAIL_SHADES + 1
_POOLED_PIXELS = 256


@dataclass(frozen=True)
class BoardLook:
    """How a board is drawn."""

    palette: Palette
    grid: bool = True
    trails: bool = True


def _block(camera: Camera[pygame.Rect]) -> int:
    """How many cells share a pixel along each side."""
    return max(1, round(1 / camera.size))


def _overlap(start: int, length: int, within: slice) -> tuple[slice, slice]:
    """What a span shares with `within`, counted from the span's start and from `within`'s."""
    first = max(start, within.start)
    last = max(first, min(start + length, within.stop))
    return slice(first - start, last - start), slice(first - within.start, last - within.start)


class _Trails:
    """How lately each cell in view was alive."""

    def __init__(self) -> None:
        self._warmth: Bytes = np.zeros((0, 0), np.uint8)
        self._corner = (0, 0)
        self._run: tuple[int, int, int, tuple[int, ...]] | None = None

    def add_to(self, faces: Bytes, world: World, rows: slice, columns: slice, edits: int) -> None:
        warmth = np.zeros_like(faces)
        if self._run is not None and self._run[3] == world.cells.shape:
            last_edits, generation, births, _ = self._run
            ran_on = edits == last_edits and world.generation > generation
            if ran_on or (world.generation > 0 and (world.generation, world.births) == (generation, births)):
                old_rows, new_rows = _overlap(self._corner[0], self._warmth.shape[0], rows)
                old_columns, new_columns = _overlap(self._corner[1], self._warmth.shape[1], columns)
                warmth[new_rows, new_columns] = self._warmth[old_rows, old_columns]
            if ran_on:
                warmth -= np.minimum(warmth, min(world.generation - generation, _JUST_ALIVE))
            else:
                warmth *= warmth < _JUST_ALIVE  # An erased cell did not die, and leaves no trail.
        alive = world.cells[rows, columns]
        np.maximum(warmth, alive * np.uint8(_JUST_ALIVE), out=warmth)
        faces += (warmth + np.uint8(AGE_SHADES)) * ((warmth > 0) & (alive == 0))
        self._warmth, self._corner = warmth, (rows.start, columns.start)
        self._run = (edits, world.generation, world.births, world.cells.shape)


class Renderer:
    """Keeps the faces in view, and finds them afresh when the World, the camera or the look has changed."""

    def __init__(self) -> None:
        self._trails = _Trails()
        # Weak, so that a minimised window keeps no board that the game has left behind.
        self._world: Callable[[], World | None] = lambda: None
        self._shown: tuple[object, ...] = ()
        self._faces: Bytes = np.zeros((0, 0), np.uint8)
        self.tiler = Tiler()

    def draw(
        self,
        surface: pygame.Surface,
        world: World,
        camera: Camera[pygame.Rect],
        look: BoardLook,
        edits: int = 0,
    ) -> None:
        """Fill the viewport. `edits` changes when the World changed by other means than running on."""
        # Pooling reads many cells, so it takes in some beyond the view and need not follow every pan.
        step = _block(camera) * _POOLED_PIXELS if camera.size < 1 else 1
        rows, columns = (
            slice(span.start - span.start % step, span.stop + -span.stop % step)
            for span in camera.in_view().slices
        )
        shown = (rows, columns, camera.size, look)
        if world is not self._world() or shown != self._shown:
            self._world, self._shown = weakref.ref(world), shown
            self._faces = self._find_faces(world, rows, columns, camera, look, edits)
        size, (height, width) = max(1, int(camera.size)), self._faces.shape
        corner = camera.rect_of((rows.start, columns.start, 1, 1)).topleft
        place = pygame.Rect(corner, (width * size, height * size))
        view = camera.viewport
        for bare in (
            (view.left, view.top, view.width, place.top - view.top),
            (view.left, place.bottom, view.width, view.bottom - place.bottom),
            (view.left, place.top, place.left - view.left, place.height),
            (place.right, place.top, view.right - place.right, place.height),
        ):
            if bare[2] > 0 and bare[3] > 0:
                paint.fill(surface, look.palette.tank, view.clip(bare))
        atlas = sprites.cell_atlas(size, look.palette, world.rule.states, look.grid)
        self.tiler.draw(surface, atlas, self._faces, place, view)

    def _find_faces(
        self,
        world: World,
        rows: slice,
        columns: slice,
        camera: Camera[pygame.Rect],
        look: BoardLook,
        edits: int,
    ) -> Bytes:
        states = world.rule.states
        faces = self.tiler.faces(world, rows, columns, _block(camera))
        # Where only some rows live, the others are history already.
        all_alive = len(world.living_range) == world.height
        if look.trails and states == 2 and camera.size >= 2 and all_alive:
            self._trails.add_to(faces, world, rows, columns, edits)
        else:
            self._trails = _Trails()
        return faces


def draw_mask(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    mask: NDArray[np.generic],
    corner: tuple[int, int],
    colour: Colour,
    alpha: int = 255,
    scale: float = 1,
) -> None:
    """Lay translucent buttons over the cells where `mask`, with its top left at `corner`, is set."""
    rows, columns = camera.in_view().slices
    down, across = _overlap(corner[0], mask.shape[0], rows)[0], _overlap(corner[1], mask.shape[1], columns)[0]
    part = mask[down, across]
    if part.size:
        faces = sprites.pooled((part != 0).view(np.uint8), _block(camera))
        atlas = sprites.mask_atlas(max(1, int(camera.size)), colour, alpha, scale)
        place = camera.rect_of((corner[0] + down.start, corner[1] + across.start, 1, 1))
        surface.blit(sprites.tile(atlas, faces, translucent=True), place)


def thumbnail(cells: Bytes, size: tuple[int, int], colour: Colour, largest: int = 12) -> pygame.Surface:
    """A pattern on a clear ground, as large as fits `size` with cells of at most `largest` pixels."""
    if not cells.size:
        return pygame.Surface((0, 0))
    fit = min(size[0] / cells.shape[1], size[1] / cells.shape[0], largest)
    faces = sprites.pooled((cells != 0).view(np.uint8), max(1, int(np.ceil(1 / fit))))
    return sprites.tile(sprites.mask_atlas(max(1, int(fit)), colour, 255), faces, translucent=True).copy()
