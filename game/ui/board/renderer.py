"""The drawing of boards, masks and thumbnails."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.geometry import Area, Cell, Size
from game.formats.palette import AGE_SHADES, TRAIL_SHADES, Colour, Palette
from game.life.board.windows import pooled
from game.life.universe import Universe
from game.play.camera import Camera
from game.ui.board import density, hexagon_sprites, sprites
from game.ui.board.navigator import Navigator
from game.ui.board.tiler import Tiler, shades_in
from game.ui.toolkit import paint

Bytes = NDArray[np.uint8]
_JUST_ALIVE = TRAIL_SHADES + 1


@dataclass(frozen=True)
class BoardLook:
    """The colours of a board, and whether its grid and trails show."""

    palette: Palette
    grid: bool = True
    trails: bool = True


class _Trails:
    """A record of how lately each cell in view was alive."""

    def __init__(self) -> None:
        self._recency: Bytes = np.zeros((0, 0), np.uint8)
        self._area = Area(0, 0, 0, 0)
        self._run: tuple[int, int, int | None, Area | None] | None = None

    def add_to(self, faces: Bytes, world: Universe, area: Area, edits: int) -> None:
        recency = np.zeros_like(faces)
        if self._run is not None and self._run[3] == world.extent:
            last_edits, generation, births, _ = self._run
            ran_on = edits == last_edits and world.generation > generation
            if ran_on or (world.generation > 0 and (world.generation, world.births) == (generation, births)):
                recency[self._area.slices_in(area)] = self._recency[area.slices_in(self._area)]
            if ran_on:
                recency -= np.minimum(recency, min(world.generation - generation, _JUST_ALIVE))
            else:
                recency *= recency < _JUST_ALIVE  # An erased cell did not die, and leaves no trail.
        alive = world.window(*area)
        np.maximum(recency, alive * np.uint8(_JUST_ALIVE), out=recency)
        faces += (recency + np.uint8(AGE_SHADES)) * ((recency > 0) & (alive == 0))
        self._recency, self._area = recency, area
        self._run = (edits, world.generation, world.births, world.extent)


class Renderer:
    """A painter of boards. It keeps the faces in view until the board, the camera or the look changes."""

    def __init__(self) -> None:
        self._trails = _Trails()
        # Weak, so that a minimised window keeps no board that the game has left behind.
        self._world: Callable[[], Universe | None] = lambda: None
        self._shown: tuple[object, ...] = ()
        self._faces: Bytes = np.zeros((0, 0), np.uint8)
        self._tiler = Tiler()

    def draw(
        self,
        surface: pygame.Surface,
        world: Universe,
        camera: Camera[pygame.Rect],
        look: BoardLook,
        edits: int = 0,
    ) -> None:
        """Fill the viewport. `edits` changes when the board changed by other means than running on."""
        block = camera.block
        area = density.area_to_shade(camera, world) if block > 1 else camera.in_view()
        shown = (area, camera.size, look)
        if world is not self._world() or shown != self._shown:
            self._world, self._shown = weakref.ref(world), shown
            self._faces = density.faces_from_afar(world, area, block) if block > 1 else shades_in(world, area)
            # Where rows are time, they show the past already.
            if look.trails and camera.size >= 2 and not (world.rule.state_shades or world.rule.rows_are_time):
                self._trails.add_to(self._faces, world, area, edits)
            else:
                self._trails = _Trails()
        size, place = max(1, int(camera.size)), camera.rect_of(area)
        view, ground = (
            camera.viewport,
            look.palette.tank if camera.extent or block == 1 else look.palette.dead,
        )
        if camera.hexagonal:
            hexagons = hexagon_sprites.cell_atlas(size, look.palette, world.rule, look.grid, block > 1)
            paint.fill(surface, ground, view)
            hexagon_sprites.draw(surface, camera, hexagons, self._faces, area.corner)
            return
        for bare in (
            (view.left, view.top, view.width, place.top - view.top),
            (view.left, place.bottom, view.width, view.bottom - place.bottom),
            (view.left, place.top, place.left - view.left, place.height),
            (place.right, place.top, view.right - place.right, place.height),
        ):
            if min(bare[2:]) > 0:
                paint.fill(surface, ground, view.clip(bare))
        if block > 1:
            atlas = density.atlas_from_afar(look.palette, world.rule)
        else:
            atlas = sprites.cell_atlas(size, look.palette, world.rule, look.grid)
        self._tiler.draw(surface, atlas, self._faces, place, view)


def draw_mask(
    surface: pygame.Surface,
    camera: Camera[pygame.Rect],
    mask: NDArray[np.generic],
    corner: Cell,
    colour: Colour,
    alpha: int = 255,
    scale: float = 1,
) -> None:
    """Lay translucent buttons over the cells where `mask`, with its top left at `corner`, is set."""
    area, view = Area(*corner, *mask.shape), camera.in_view()
    if not (part := mask[view.slices_in(area)]).size:
        return
    faces, size = _mask_faces(part, camera.block), max(1, int(camera.size))
    if camera.hexagonal:
        atlas = hexagon_sprites.mask_atlas(size, colour, alpha, scale)
        hexagon_sprites.draw(surface, camera, atlas, faces, (area & view).corner)
    else:
        atlas = sprites.mask_atlas(size, colour, alpha, scale)
        surface.blit(sprites.tile(atlas, faces, translucent=True), camera.rect_of(area & view))


def _mask_faces(mask: NDArray[np.generic], block: int) -> Bytes:
    faces = (mask != 0).view(np.uint8)
    return pooled(faces, block) if block > 1 else faces


def thumbnail(
    cells: Bytes, size: Size, colour: Colour, largest: int = 12, hexagonal: bool = False
) -> pygame.Surface:
    """A pattern on a clear ground, as large as fits `size` with cells of at most `largest` pixels."""
    if not cells.size:
        return pygame.Surface((0, 0))
    if hexagonal:
        return _hexagonal_thumbnail(cells, size, colour, largest)
    fit = min(size[0] / cells.shape[1], size[1] / cells.shape[0], largest)
    atlas = sprites.mask_atlas(max(1, int(fit)), colour, 255)
    return sprites.tile(atlas, _mask_faces(cells, int(np.ceil(1 / fit))), translucent=True).copy()


def _hexagonal_thumbnail(cells: Bytes, size: Size, colour: Colour, largest: int) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    camera = Camera(picture.get_rect(), Area(0, 0, *cells.shape), hexagonal=True)
    Navigator(camera).fit(size=largest)
    draw_mask(picture, camera, cells, (0, 0), colour)
    return picture
