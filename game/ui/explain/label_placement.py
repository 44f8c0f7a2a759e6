"""One label, and where it goes on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pygame

from game.common.geometry import Area
from game.life.universe import Universe
from game.play.camera import Camera
from game.play.spotting.sighting import Sighting
from game.ui.explain.beside import SIDES, beside
from game.ui.toolkit import paint
from game.ui.toolkit.style import Style

# In points. A label needs more room to appear than to stay, so that it does not come and go.
_GAP, _ROOM_TO_APPEAR, ROOM_TO_STAY = 7, 22, 8


@lru_cache(maxsize=64)
def _bubble(style: Style, words: str, size: int) -> pygame.Surface:
    return style.bubble(words, size)


@dataclass(eq=False)
class PlacedLabel:
    """A label on one side of its object."""

    sighting: Sighting
    words: str
    side: str
    rect: pygame.Rect
    born: float
    # When its object was last in place, and at which generation.
    seen: float
    generation: int
    cell_size: float  # in pixels, when it was chosen
    worth: float = 0
    opacity: float = 0
    leaving: bool = False


@dataclass(frozen=True)
class LabelCanvas:
    """The board as it is shown in one frame. `size` is that of the labels' text, in points."""

    world: Universe
    camera: Camera[pygame.Rect]
    style: Style
    size: int
    now: float

    @cached_property
    def view(self) -> Area | None:
        """The cells in view, if any are."""
        return self.camera.area_of(self.camera.viewport)

    def body(self, sighting: Sighting) -> pygame.Rect:
        """The pixels of an object."""
        return self.camera.rect_of(sighting.box_at(self.world.generation))

    def shows(self, sighting: Sighting) -> bool:
        """Whether an object's middle is in view."""
        top, left, height, width = sighting.box_at(self.world.generation)
        row, column, view = top + height / 2, left + width / 2, self.view
        return view is not None and view.top <= row <= view.bottom and view.left <= column <= view.right

    def place(self, sighting: Sighting, words: str, side: str) -> pygame.Rect:
        """The pixels of a label on that side of an object, kept within the view."""
        px, size = self.style.px, _bubble(self.style, words, self.size).size
        room = self.camera.viewport.inflate(-px(4), -px(4))
        return beside(self.body(sighting), size, side, px(_GAP)).clamp(room)

    def covered(self, rect: pygame.Rect) -> float:
        """The share of the cells under some pixels that are alive."""
        area = self.camera.area_of(rect)
        if area is None:
            return 0
        # Where many cells share a pixel, a sample is enough.
        cells = self.world.window(*area.corner, min(area.height, 64), min(area.width, 256), tiled=True)
        return float(np.count_nonzero(cells) / cells.size)

    def new_label(self, sighting: Sighting, words: str, taken: Sequence[pygame.Rect]) -> PlacedLabel | None:
        """A label on the side where it hides least, if any side is well clear of `taken`."""
        room, body = 2 * self.style.px(_ROOM_TO_APPEAR), self.body(sighting)
        places = {side: self.place(sighting, words, side) for side in SIDES}
        free = [side for side, rect in places.items() if rect.inflate(room, room).collidelist(taken) < 0]
        if not free:
            return None

        def clutter(side: str) -> tuple[bool, float]:
            """Close to another object, a label would seem to be that one's."""
            surroundings = beside(body, places[side].inflate(room, room).size, side, self.style.px(_GAP))
            return places[side].colliderect(body), self.covered(places[side]) + self.covered(surroundings)

        side = min(free, key=clutter)
        return PlacedLabel(
            sighting, words, side, places[side], self.now, self.now, self.world.generation, self.camera.size
        )


def draw_label(surface: pygame.Surface, label: PlacedLabel, style: Style, size: int, ringed: bool) -> None:
    """Draw a label, with a ring if it is pointed at."""
    bubble = _bubble(style, label.words, size)
    bubble.set_alpha(round(255 * label.opacity))
    surface.blit(bubble, label.rect)
    if ringed:
        paint.box(surface, style.theme.pointer, label.rect, style.px(round(size * 0.9)), style.px(1))
