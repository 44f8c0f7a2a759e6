"""What every control has beyond a pygame_gui element: keyboard use, a tip, and a look read from its model."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

import pygame
from pygame_gui.core import UIElement
from pygame_gui.elements import UIPanel

from game.formats.palette import Colour
from game.ui.toolkit.style import BODY

if TYPE_CHECKING:
    from game.ui.toolkit.layer import Layer

_HEIGHTS_IN_A_LAYER = 10
_UNPAINTED = object()


class Control(UIElement):
    """A control holds no copy of the model: each frame it asks `render_key()`, and paints when that changed."""

    focusable = False
    # Buttons leave the focus alone, so that Space still starts the game after a click on Step.
    focus_on_click = False
    takes_text = False
    tip = ""
    # The label that it shows, with any mnemonic.
    label = ""
    _look: object = _UNPAINTED

    def join(self, layer: "Layer", area: pygame.Rect, height: int = 3) -> tuple[pygame.Rect, int]:
        """Enter `layer` at `area` (points); return the pixels and the height to give pygame_gui."""
        self.owner, self.gui, self.style, self.area = layer, layer.gui, layer.gui.style, area
        self.theme = self.style.theme
        self.behind = self.theme.panel
        layer.controls.append(self)
        return self.style.rect(area), layer.depth * _HEIGHTS_IN_A_LAYER + height

    @property
    def pointed_at(self) -> bool:
        """Whether the pointer is over it."""
        return self.gui.hovered is self

    def usable(self) -> bool:
        """Whether it takes input now."""
        return True

    def render_key(self) -> Hashable:
        """All that its picture depends on."""
        return None

    def blank(self) -> pygame.Surface:
        """The surface to paint on."""
        surface = pygame.Surface(self.rect.size)
        surface.fill(self.behind)
        return surface

    def paint(self, surface: pygame.Surface) -> None:
        """Draw its picture."""

    def refresh(self) -> bool:
        """Paint it again if it looks different, and say so."""
        look = self.render_key()
        if look == self._look:
            return False
        self._look = look
        surface = self.blank()
        self.paint(surface)
        self.blendmode, self.image = 0, surface
        return True

    def press_key(self, event: pygame.Event) -> bool:
        """Act on a key while it has the focus; say whether the key was taken."""
        return False

    def activate(self) -> None:
        """Act on its mnemonic."""
        self.owner.focus(self)

    def scroll(self, notches: float) -> None:
        """Act on the wheel."""

    def abandon(self) -> None:
        """The press on it will get no release."""

    def local(self, position: tuple[int, int]) -> tuple[int, int]:
        """A pixel of the window as a pixel of the control."""
        return position[0] - int(self.rect.x), position[1] - int(self.rect.y)


class Widget(Control):
    """A control that paints all of itself."""

    def __init__(self, layer: "Layer", area: pygame.Rect, height: int = 3) -> None:
        rect, height = self.join(layer, area, height)
        super().__init__(
            rect, layer.gui.manager, None, starting_height=height, layer_thickness=1, element_id=["widget"]
        )


class Panel(Control, UIPanel):
    """The plain ground of a bar or a side panel."""

    def __init__(self, layer: "Layer", area: pygame.Rect) -> None:
        rect, height = self.join(layer, area, 1)
        UIPanel.__init__(self, rect, height, layer.gui.manager)


class Card(Widget):
    """A rounded ground that floats over whatever is behind it."""

    def __init__(self, layer: "Layer", area: pygame.Rect, radius: int = 12) -> None:
        super().__init__(layer, area, 2)
        self._radius = radius

    def blank(self) -> pygame.Surface:
        """Clear, for the corners' sake."""
        return pygame.Surface(self.rect.size, pygame.SRCALPHA)

    def paint(self, surface: pygame.Surface) -> None:
        """A box in the panel colour."""
        self.style.card(surface, surface.get_rect(), self.theme.panel, self._radius)


class Picture(Widget):
    """A picture drawn by a function, again whenever `look` gives another value."""

    def __init__(
        self,
        layer: "Layer",
        area: pygame.Rect,
        draw: Callable[[pygame.Surface], object],
        look: Callable[[], Hashable] = lambda: None,
        height: int = 3,
    ) -> None:
        super().__init__(layer, area, height)
        self._draw, self._read = draw, look

    def render_key(self) -> Hashable:
        """What the given function says."""
        return self._read()

    def paint(self, surface: pygame.Surface) -> None:
        """Call the drawing function."""
        self._draw(surface)


def divider(layer: "Layer", left: int, top: int, width: int) -> None:
    """Add a level hairline."""
    Picture(layer, pygame.Rect(left, top, width, 1), lambda surface: surface.fill(layer.gui.style.theme.line))


class Label(Widget):
    """Text, fixed or read each frame: one line cut to fit, or a wrapped paragraph."""

    def __init__(
        self,
        layer: "Layer",
        area: pygame.Rect,
        words: str | Callable[[], str],
        colour: Colour | None = None,
        *,
        size: int = BODY,
        bold: bool = False,
        align: str = "left",
        wrap: bool = False,
        tip: str = "",
    ) -> None:
        super().__init__(layer, area)
        self._words, self._colour, self.tip = words, colour, tip
        self._size, self._bold, self._align, self._wrap = size, bold, align, wrap

    @staticmethod
    def pitch(size: int = BODY) -> int:
        """Points from one wrapped line to the next."""
        return round(size * 1.45)

    def render_key(self) -> str:
        """Its text."""
        return self._words if isinstance(self._words, str) else self._words()

    def paint(self, surface: pygame.Surface) -> None:
        """Write the lines that fit; the last one ends in an ellipsis if there are more."""
        lines, row = [self.render_key()], surface.get_rect()
        if self._wrap:
            lines = self.style.lines(lines[0], self.area.width, self._size, self._bold)
            room = max(1, self.area.height // self.pitch(self._size))
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
            row.height = self.style.px(self.pitch(self._size))
        for number, line in enumerate(lines):
            row.top = round(number * self.pitch(self._size) * self.style.scale)
            self.style.write(
                surface, line, row, self._colour, size=self._size, bold=self._bold, align=self._align
            )
