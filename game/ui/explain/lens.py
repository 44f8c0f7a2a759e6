"""The Why? lens, for any shell: a cell's neighbours outlined, and a sentence on its fate."""

from itertools import product

import pygame

from game.common.geometry import Area, Cell
from game.formats.palette import Colour
from game.life.explain import explain
from game.life.universe import Universe
from game.play.camera import Camera
from game.ui.board import sprites
from game.ui.board.overlays import draw_face
from game.ui.explain.beside import beside
from game.ui.toolkit import paint
from game.ui.toolkit.style import BODY, Style

_SMALLEST_OUTLINED = 6  # pixels; smaller cells get one ring round them all
_WIDEST_SENTENCE = 380


class Lens:
    """The outlines and the sentence that explain one cell.

    On a tiled board `cell` may lie beyond an edge. `fed` says that the next generation will be fed.
    """

    def __init__(
        self,
        world: Universe,
        cell: Cell,
        camera: Camera[pygame.Rect],
        style: Style,
        *,
        fed: bool = False,
        size: int = BODY,
    ) -> None:
        self._world, self._cell, self._camera, self._style = world, cell, camera, style
        extent = world.extent
        on_board = (cell[0] % extent.height, cell[1] % extent.width) if extent else cell
        self.explanation = explain(world, *on_board, fed)
        view = camera.viewport.inflate(-style.px(8), -style.px(8))
        width = min(_WIDEST_SENTENCE * size // BODY, round(view.width / style.scale) - 2 * size)
        self._bubble = style.bubble(self.explanation.text, size, max(width, 4 * size))
        self._block = block = camera.rect_of(Area(*cell, 1, 1).grown(world.rule.reach))
        # Above comes first, since a finger or the mouse's arrow hides what is below.
        places = [
            beside(block, self._bubble.size, side, style.px(12)).clamp(view)
            for side in ("above", "below", "right", "left")
        ]
        # The pixels of the sentence, for labels to avoid.
        self.rect = min(places, key=block.colliderect)

    def draw(self, surface: pygame.Surface) -> None:
        """Outline the neighbours, the live ones boldly, and write the sentence."""
        px, theme, size = self._style.px, self._style.theme, self._camera.size
        deciding = self.explanation.deciding
        if self.explanation.half_widths:
            self._outline_range(surface)
            self._ring(surface, self._cell, theme.text, max(2, round(size / 9)))
        elif size < _SMALLEST_OUTLINED:
            paint.box(surface, theme.pointer, self._block.inflate(px(8), px(8)), px(4), px(1.5))
        else:
            bold = max(2, round(size / 9))
            for neighbour in self.explanation.neighbours:
                alive = self._world.window(*neighbour, 1, 1).item() == 1
                counts = alive if deciding is None else neighbour in deciding
                self._ring(surface, self._shown_at(neighbour), theme.pointer, bold, faint=not counts)
            self._ring(surface, self._cell, theme.text, bold)
        surface.blit(self._bubble, self.rect)

    def _outline_range(self, surface: pygame.Surface) -> None:
        """Draw round a wide neighbourhood, and on a torus round the parts that lie across an edge."""
        camera, world, (row, column) = self._camera, self._world, self._cell
        rows = list(enumerate(self.explanation.half_widths, row - world.rule.reach))
        corners = [(top + down, column + half + 1) for top, half in rows for down in (0, 1)]
        corners += [(top + down, column - half) for top, half in reversed(rows) for down in (1, 0)]
        clip, shifts = surface.get_clip(), [(0, 0)]
        if world.extent and not camera.tiled:
            surface.set_clip(clip.clip(camera.rect_of(world.extent).inflate(2, 2)))
            if world.wrap and not world.surface:
                height, width = world.extent.shape
                shifts = list(product((-height, 0, height), (-width, 0, width)))
        for down, across in shifts:
            points = [camera.point_of(top + down, left + across) for top, left in corners]
            pygame.draw.lines(surface, self._style.theme.pointer, True, points, self._style.px(2))
        surface.set_clip(clip)

    def _ring(
        self, surface: pygame.Surface, cell: Cell, colour: Colour, bold: int, faint: bool = False
    ) -> None:
        camera = self._camera
        thickness, alpha = (max(1, bold // 3), 130) if faint else (bold, 255)
        if camera.hexagonal:
            face = sprites.ring_face(int(camera.size), colour, thickness, True).copy()
            face.set_alpha(alpha)
            draw_face(surface, camera, face, cell)
        else:
            rect = camera.rect_of((*cell, 1, 1))
            paint.box(
                surface,
                colour,
                rect.inflate(-2, -2) if faint else rect,
                round(camera.size / 4),
                thickness,
                alpha,
            )

    def _shown_at(self, neighbour: Cell) -> Cell:
        """Across a wrapped edge a neighbour is on the far side, unless the board is tiled."""
        if not (self._camera.tiled and (extent := self._world.extent)):
            return neighbour
        row, column = (
            own + (other - own + 1) % length - 1
            for own, other, length in zip(self._cell, neighbour, extent.shape, strict=True)
        )
        return row, column
