"""The base of all controls, and those that only show something: grounds, pictures and labels."""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol, Self

import pygame
from pygame_gui import UIManager
from pygame_gui.core import UIElement
from pygame_gui.elements import UIPanel

from game.formats.palette import Colour
from game.ui.system import keys
from game.ui.toolkit.commands import mnemonic
from game.ui.toolkit.layout import LayoutItem
from game.ui.toolkit.style import BODY, Style

NOWHERE = (-10_000, -10_000)
_HEIGHTS_IN_A_LAYER = 10
_UNPAINTED = object()
# A wrapped word wider than this, such as a path, is broken.
_WIDEST_WORD = 200


class GuiState:
    """What all of a shell's controls share: the style, the clock and the pointer."""

    manager: UIManager
    style: Style
    # The window, in points.
    bounds: pygame.Rect

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.pointer = NOWHERE
        self.hovered: Control | None = None
        self.held: Control | None = None


class ControlOwner(Protocol):
    """What a control needs of the layer that it is in."""

    depth: int
    controls: list["Control"]

    @property
    def gui(self) -> GuiState:
        """What it shares with other layers."""

    def focus(self, control: "Control | None") -> None:
        """Give the keyboard to `control`, or to nothing."""


class Control(LayoutItem, UIElement):
    """A pygame_gui element that measures itself, takes keys, and paints when its `render_key()` changes.

    It holds no copy of the model, and is not on screen until `at` has placed it.
    """

    focusable = False
    # Buttons leave the focus alone, so that Space still starts the game after a click on Step.
    focus_on_click = False
    takes_text = False
    tip = ""
    # The label that it shows, with any mnemonic.
    label = ""
    _look: object = _UNPAINTED

    def __init__(self, layer: ControlOwner, height: int = 3) -> None:
        self.owner, self.gui, self.style = layer, layer.gui, layer.gui.style
        self.theme = self.style.theme
        self.behind = self.theme.panel
        self._height = layer.depth * _HEIGHTS_IN_A_LAYER + height

    def at(self, area: pygame.Rect) -> Self:
        """Put it in its layer at `area`, in points."""
        self.area = area
        self.owner.controls.append(self)
        self.create(self.style.rect(area), self._height)
        return self

    def create(self, rect: pygame.Rect, height: int) -> None:
        """Make the pygame_gui element, which must know its pixels from the start."""
        UIElement.__init__(
            self,
            rect,
            self.gui.manager,
            None,
            starting_height=height,
            layer_thickness=1,
            element_id=["widget"],
        )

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

    def answers_to(self, event: pygame.Event) -> bool:
        """Whether a key is the mnemonic of its label, as that is shown."""
        return keys.is_letter(event, self.style.language(mnemonic(self.label)))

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


class Panel(Control, UIPanel):
    """The plain ground of a bar or a side panel."""

    def __init__(self, layer: ControlOwner) -> None:
        super().__init__(layer, 1)

    def create(self, rect: pygame.Rect, height: int) -> None:
        """Make the UIPanel."""
        UIPanel.__init__(self, rect, height, self.gui.manager)

    def rebuild(self) -> None:
        """`blank` is its picture. pygame_gui's own would take longer to make and to draw."""


class Card(Control):
    """A rounded ground that floats over whatever is behind it."""

    def __init__(self, layer: ControlOwner, radius: int = 12) -> None:
        super().__init__(layer, 2)
        self._radius = radius

    def blank(self) -> pygame.Surface:
        """Clear, for the corners' sake."""
        return pygame.Surface(self.rect.size, pygame.SRCALPHA)

    def paint(self, surface: pygame.Surface) -> None:
        """A box in the panel colour."""
        self.style.card(surface, surface.get_rect(), self.theme.panel, self._radius)


class Picture(Control):
    """A picture drawn by a function, again whenever `look` gives another value."""

    def __init__(
        self,
        layer: ControlOwner,
        draw: Callable[[pygame.Surface], object],
        look: Callable[[], Hashable] = lambda: None,
        height: int = 3,
    ) -> None:
        super().__init__(layer, height)
        self._draw, self._read = draw, look

    def render_key(self) -> Hashable:
        """What the given function says."""
        return self._read()

    def paint(self, surface: pygame.Surface) -> None:
        """Call the drawing function."""
        self._draw(surface)


class Divider(Control):
    """A level hairline across the middle of its area."""

    def least_height(self, width: int) -> int:
        """One point."""
        return 1

    def at(self, area: pygame.Rect) -> Self:
        """Put it in its layer."""
        return super().at(pygame.Rect(area.left, area.centery, area.width, 1))

    def paint(self, surface: pygame.Surface) -> None:
        """Draw the line."""
        surface.fill(self.theme.line)


class Label(Control):
    """A text, fixed or read each frame: one line cut to fit, or a wrapped paragraph.

    A text that changes is measured by its `longest` values. `longest=[""]` asks for no room for it.
    """

    def __init__(
        self,
        layer: ControlOwner,
        words: str | Callable[[], str],
        colour: Colour | None = None,
        *,
        size: int = BODY,
        bold: bool = False,
        align: str = "left",
        wrap: bool = False,
        longest: Sequence[str] = (),
        most_lines: int = 99,
        tip: str = "",
    ) -> None:
        super().__init__(layer)
        self._words, self._colour, self.tip = words, colour, tip
        self._size, self._bold, self._align, self._wrap = size, bold, align, wrap
        self._longest_texts, self._most_lines = longest, most_lines

    @staticmethod
    def pitch(size: int = BODY) -> int:
        """Points from one wrapped line to the next."""
        return round(size * 1.45)

    def least_width(self) -> int:
        """That of its text, or of the longest word if it wraps."""
        texts = self._measured_texts()
        parts = " ".join(texts).split() if self._wrap else texts
        width = max((self.style.width_of(part, self._size, self._bold) for part in parts), default=0)
        return min(width, _WIDEST_WORD) if self._wrap else width

    def least_height(self, width: int) -> int:
        """That of its lines."""
        texts = self._measured_texts() if self._wrap else []
        count = max((len(self.style.lines(each, width, self._size, self._bold)) for each in texts), default=1)
        return min(count, self._most_lines) * self.pitch(self._size)

    def _measured_texts(self) -> list[str]:
        return [self.style.language(each) for each in self._longest_texts or [self.render_key()]]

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
