"""Buttons. pygame_gui gives them the theme's colours; the label, icon and keys are added here."""

from collections.abc import Callable, Hashable, Sequence
from typing import cast

import pygame
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton

from game.formats.palette import Colour, mix
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.commands import Command, literal, split_mnemonic
from game.ui.toolkit.control import Control, Picture
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import EqualRow, Stack
from game.ui.toolkit.style import BODY, RADIUS, SMALL

_SMALLEST_LABEL = 9


def action(
    label: str,
    run: Callable[[], object],
    tip: str = "",
    *,
    enabled: Callable[[], bool] = lambda: True,
    checked: Callable[[], bool] | None = None,
) -> Command:
    """A command that belongs to one control and has no place in the table."""
    return Command("", label, tip, run, enabled=enabled, checked=checked)


class Button(Control, UIButton):
    """A button that runs a command. `kind` is a class in `controls.json`: plain, primary, flat or card."""

    focusable = True

    def __init__(
        self,
        layer: Layer,
        command: Command,
        label: str | None = None,
        *,
        kind: str = "plain",
        icon: str = "",
        size: int = BODY,
        bold: bool = False,
    ) -> None:
        super().__init__(layer, 4)
        self.command, self.tip = command, command.tip
        self.label = literal(command.name) if label is None else label
        self.kind, self.icon, self.size, self.bold = kind, icon, size, bold or kind == "primary"

    def create(self, rect: pygame.Rect, height: int) -> None:
        """Make the UIButton."""
        kind = ObjectID(None, f"@{self.kind}")
        UIButton.__init__(self, rect, "", self.gui.manager, starting_height=height, object_id=kind)

    @property
    def words(self) -> str:
        """Its label as it is shown."""
        return split_mnemonic(self.style.language(self.label))[0]

    def least_width(self) -> int:
        """That of its icon or label, with a little room at each side."""
        return self.size + 8 if self.icon else self.style.width_of(self.words, self.size, self.bold) + 6

    def least_height(self, width: int) -> int:
        """That of one line."""
        return self.size + 8

    @property
    def checked(self) -> bool:
        """Whether its command is switched on."""
        return self.command.checked is not None and self.command.checked()

    @property
    def state(self) -> str:
        """Which of the theme's looks it has."""
        if not self.usable():
            return "disabled"
        if self.held and self.pointed_at:
            return "active"
        if self.checked:
            return "selected"
        return "hovered" if self.pointed_at else "normal"

    @property
    def ink(self) -> Colour:
        """The colour of its label."""
        state = self.state
        if state == "disabled":
            return mix(self.theme.dim, self.theme.panel, 0.35)
        on_accent = self.kind == "primary" or (self.kind == "plain" and state == "selected")
        return self.theme.on_accent if on_accent else self.theme.text

    def usable(self) -> bool:
        """As its command is."""
        return self.command.enabled()

    def activate(self) -> None:
        """Run its command."""
        self.command.invoke()

    def abandon(self) -> None:
        """Come back up."""
        self.held = False

    def press_key(self, event: pygame.Event) -> bool:
        """Enter and Space press it."""
        if keys.chord(event) not in ("Enter", "Space"):
            return False
        if self.command.repeats or not getattr(event, "repeated", False):
            self.activate()
        return True

    def can_hover(self) -> bool:
        """Hovering is followed by `Gui`, which knows about dialogs and menus."""
        return False

    def rebuild_from_changed_theme_data(self) -> None:
        """`blank` asks the theme for what it needs. pygame_gui's own shapes would slow the launch."""

    def process_event(self, event: pygame.Event) -> bool:
        """A press and a release, both on the button, run its command."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.held = True
        elif event.type == pygame.MOUSEBUTTONUP:
            was_held, self.held = self.held, False
            if was_held and self.pointed_at:
                self.activate()
        return True

    def render_key(self) -> Hashable:
        """Its state and label."""
        return self.state, self.checked, self.label

    def blank(self) -> pygame.Surface:
        """The themed shape for its state."""
        surface = super().blank()
        theme, names = self.ui_theme, self.combined_element_ids
        fill, edge = (theme.get_colour(f"{self.state}_{part}", names) for part in ("bg", "border"))
        radius = self.style.px(RADIUS)
        if fill.a:
            paint.box(surface, (fill.r, fill.g, fill.b), surface.get_rect(), radius)
        if edge != fill:
            line = cast(dict[str, int], theme.get_misc_data("border_width", names))["top"]
            paint.box(surface, (edge.r, edge.g, edge.b), surface.get_rect(), radius, line)
        return surface

    def write_label(
        self, surface: pygame.Surface, rect: pygame.Rect, align: str = "centre", ink: Colour | None = None
    ) -> None:
        """Write its label with the mnemonic underlined."""
        words, underline = split_mnemonic(self.style.language(self.label))
        self.style.write(
            surface,
            words,
            rect,
            ink or self.ink,
            size=self.size,
            bold=self.bold,
            align=align,
            underline=underline,
        )

    def paint(self, surface: pygame.Surface) -> None:
        """Its icon if it has one, else its label."""
        if self.icon:
            self.style.icon(surface, self.icon, surface.get_rect().center, self.size + 4, self.ink)
        elif self.style.width_of(words := self.words, self.size, self.bold) <= self.area.width:
            self.write_label(surface, surface.get_rect())
        else:
            largest = max(_SMALLEST_LABEL, min(self.size, int(self.area.height / 2.5)))
            room = surface.get_rect().inflate(-self.style.px(4), 0)
            self.style.write_fitted(surface, words, room, self.ink, (_SMALLEST_LABEL, largest), self.bold)


class ToolButton(Button):
    """A button with an icon above a small label."""

    def __init__(self, layer: Layer, command: Command, label: str, icon: str) -> None:
        super().__init__(layer, command, label, kind="flat", icon=icon, size=SMALL)

    def least_width(self) -> int:
        """That of its label."""
        return self.style.width_of(self.words, self.size) + 4

    def paint(self, surface: pygame.Surface) -> None:
        """The icon takes the accent colour while the tool is chosen."""
        width, height = surface.size
        colour, ink = (self.theme.accent, self.theme.text) if self.checked else (self.theme.dim,) * 2
        self.style.icon(surface, self.icon, (width // 2, round(height * 0.37)), 24, colour)
        self.write_label(surface, pygame.Rect(0, height * 0.6, width, height * 0.34), ink=ink)


class TickBox(Button):
    """A box that shows and switches a command's `checked`."""

    def __init__(self, layer: Layer, command: Command, label: str | None = None) -> None:
        super().__init__(layer, command, label, kind="flat")

    def least_width(self) -> int:
        """That of the box and the label."""
        return 26 + self.style.width_of(self.words)

    def blank(self) -> pygame.Surface:
        """No shape behind it."""
        return Control.blank(self)

    def paint(self, surface: pygame.Surface) -> None:
        """The box, then the label."""
        px, theme = self.style.px, self.theme
        square = pygame.Rect(0, (surface.height - px(18)) // 2, px(18), px(18))
        paint.box(surface, theme.accent if self.checked else theme.field, square, px(5))
        if self.checked:
            self.style.icon(surface, "tick", square.center, 18, theme.on_accent)
        else:
            edge = theme.dim if self.pointed_at else mix(theme.line, theme.dim, 0.4)
            paint.box(surface, edge, square, px(5), px(1))
        self.write_label(surface, pygame.Rect(px(26), 0, surface.width - px(26), surface.height), "left")

    def render_key(self) -> Hashable:
        """Hovering shows even while it is ticked."""
        return super().render_key(), self.pointed_at


class SwatchButton(Button):
    """A button with a sample of a colour beside its label."""

    def __init__(self, layer: Layer, command: Command, colour: Callable[[], Colour]) -> None:
        super().__init__(layer, command)
        self._colour = colour

    def least_width(self) -> int:
        """That of the sample and the label."""
        return 35 + self.style.width_of(self.words)

    def render_key(self) -> Hashable:
        """The colour too."""
        return super().render_key(), self._colour()

    def paint(self, surface: pygame.Surface) -> None:
        """The sample, then the label."""
        px = self.style.px
        square = pygame.Rect(px(8), (surface.height - px(16)) // 2, px(16), px(16))
        self.style.card(surface, square, self._colour(), 4)
        self.write_label(surface, pygame.Rect(px(31), 0, surface.width - px(31), surface.height), "left")


class Segments(Stack):
    """A row of choices in one trough, of which one is checked. It is usually 34 points tall."""

    def __init__(self, layer: Layer, commands: Sequence[Command]) -> None:
        style = layer.gui.style
        trough = Picture(
            layer, lambda surface: paint.box(surface, style.theme.field, surface.get_rect(), style.px(RADIUS))
        )
        buttons = [Button(layer, command, kind="flat") for command in commands]
        for button in buttons:
            button.behind = style.theme.field
        super().__init__(trough, EqualRow(*buttons, gap=2, padding=(3, 3)))
        self.sized(height=34)
