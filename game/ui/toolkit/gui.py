"""The routing of input and frames to a shell's controls, which stand on one pygame_gui manager."""

from collections.abc import Callable, Hashable

import pygame
import pygame_gui

from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.control import NOWHERE, Control
from game.ui.toolkit.layer import LayerStack
from game.ui.toolkit.style import RADIUS, Style

_TOOLTIP_SECONDS, _READING_SECONDS = 0.6, 0.18


class _Manager(pygame_gui.UIManager):
    def _update_mouse_position(self) -> None:
        """Keep the position that `Gui` takes from events, which also suits touch and tests."""


class Gui(LayerStack):
    """A shell's controls as a whole: it passes them input, keeps them up to date and draws them."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(clock)
        # Whether the latest press was of a key, and not of a button.
        self.came_by_key = False
        self._hovered_since = self._updated = self._repainted = clock()
        self._tooltip = ""
        # An input method sends text with no key before it.
        self._key_was_typing = True
        self._had_input = False  # since the latest update

    def layout(self, size: tuple[int, int], style: Style) -> None:
        """Build every layer afresh for a new window size or style."""
        if style != getattr(self, "style", None):
            self.manager = _Manager(size, style.controls(), enable_live_theme_updates=False)
        else:
            self.manager.set_window_resolution(size)
        self.style, self._stale = style, None
        self.bounds = pygame.Rect(0, 0, -(-size[0] // style.scale), -(-size[1] // style.scale))
        for layer in self.layers:
            layer.rebuild()
        keys.repeat_held()

    def handle(self, event: pygame.Event) -> bool:
        """Give an event to the controls, and say whether they took it."""
        covered, self._had_input = self.covered, True
        if event.type != pygame.MOUSEMOTION:  # The window may have a new surface.
            self._stale = None
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                return self._mouse(event) or covered or self.covered
            case pygame.MOUSEWHEEL:
                control = self._control_at(self.pointer)
                if control is not None:
                    control.scroll(event.y or event.precise_y)
                return control is not None or covered
            case pygame.KEYDOWN:
                self.came_by_key, self._hovered_since = True, float("inf")
                typing = self.top.focused
                taken = self.top.press_key(event)
                # A letter that opens a dialog, or is a mnemonic, must not also be typed.
                stays = typing is not None and typing is self.top.focused
                # Nor must the é that X11 sends with a French Ctrl+2. With Alt, Ctrl may be part of AltGr.
                shortcut = keys.has_control(event) and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE)
                self._key_was_typing = stays and not (shortcut or keys.is_mnemonic(event))
                return taken or covered
            case pygame.TEXTINPUT | pygame.KEYUP:
                if self.top.focused is not None and (self._key_was_typing or event.type == pygame.KEYUP):
                    self.top.focused.process_event(event)
                self._key_was_typing |= event.type == pygame.KEYUP
            case pygame.TEXTEDITING if self.top.focused is not None and self.top.focused.takes_text:
                self._key_was_typing |= bool(event.text)
                self.top.focused.process_event(event)
            case pygame.WINDOWLEAVE:
                self._point(NOWHERE)
            case pygame.WINDOWFOCUSLOST:
                self.release()
        return False

    def update(self, throttled: bool = False, redrawing: bool = True) -> bool:
        """Bring every control up to date, and say whether any looks different.

        While `throttled`, as during a run, controls change no faster than can be read, unless there is input.
        They wait longer for a frame in which the shell is `redrawing` anyway.
        """
        now, wait = self.clock(), _READING_SECONDS * (1 if redrawing else 2)
        if throttled and not (self._had_input or self._changed) and now - self._repainted < wait:
            return False
        for layer in list(self.layers):
            layer.update()
        self._point(self.pointer)
        controls = [control for layer in self.layers for control in layer.controls]
        seconds, self._updated = min(now - self._updated, 0.1), now
        if self._had_input:
            self.manager.update(seconds)
        else:  # The manager takes half a millisecond, and only text fields move by themselves.
            self.manager.ui_theme.update_caching(seconds)
            for control in controls:
                if control.takes_text:
                    control.update(seconds)
        repainted = [pygame.Rect(control.rect) for control in controls if control.refresh()]
        if repainted:
            self._repainted = now
        if self._stale is not None:
            self._stale += [rect for rect in repainted if rect not in self._stale]
        changed, self._changed, self._had_input = self._changed or bool(repainted), False, False
        # An exhibit has no keyboard for the shortcuts that tooltips name.
        resting = not self.for_touch and self.held is None and now - self._hovered_since > _TOOLTIP_SECONDS
        tooltip = self.hovered.tip if self.hovered is not None and resting else ""
        changed |= tooltip != self._tooltip
        self._tooltip = tooltip
        return changed

    def draw(self, surface: pygame.Surface, kept: bool = False) -> None:
        """Draw the controls, the focus ring and the tooltip.

        `kept` says that nothing has been drawn over the bottom layer since the last call, which saves time.
        """
        style, stale, self._stale = self.style, self._stale, None if self.covered else []
        if kept and stale is not None and not self.covered:
            self._draw_within(surface, stale)
        else:
            # Otherwise a control painted since the manager's update would show a frame late.
            self.manager.ui_group.update_visibility()
            self.manager.draw_ui(surface)
        focused = self.top.focused
        if focused is not None and (self.show_focus or focused.takes_text):
            self._stale = None
            ring = pygame.Rect(focused.rect).inflate(style.px(2) * 2, style.px(2) * 2)
            colour = style.theme.accent if focused.takes_text else style.theme.pointer
            paint.box(surface, colour, ring, style.px(RADIUS + 1), style.px(2))
        if self._tooltip and self.hovered is not None:
            self._stale = None
            bubble = style.bubble(self._tooltip, width=300)
            place = bubble.get_rect(midtop=(self.pointer[0], self.hovered.rect.bottom + style.px(6)))
            if place.bottom > surface.height - style.px(30):
                place.bottom = int(self.hovered.rect.top) - style.px(6)
            surface.blit(bubble, place.clamp(surface.get_rect().inflate(-8, -8)))

    def click_target(self, position: tuple[int, int]) -> Hashable:
        """The top layer and the label of the control there. None is a main button, which acts only once."""
        control = self._control_at(position)
        if isinstance(control, Button) and control.kind == "primary":
            return None
        return self.top, control and control.label

    def _draw_within(self, surface: pygame.Surface, rects: list[pygame.Rect]) -> None:
        sprites = self.manager.ui_group.visible
        places = [place for _image, place, *_ in sprites]
        for rect in rects:
            surface.set_clip(rect)
            surface.blits([sprites[index] for index in rect.collidelistall(places)])
        surface.set_clip(None)

    def _control_at(self, position: tuple[int, int]) -> Control | None:
        for layer in reversed(self.layers):
            control = layer.control_at(position)
            if control is not None or not layer.lets_through(position):
                return control
        return None

    def _point(self, position: tuple[int, int]) -> None:
        moved, self.pointer, self.manager.mouse_position = position != self.pointer, position, position
        control = self._control_at(position)
        if control is not self.hovered:
            self.hovered = control
            # After a press, a control that is built under the pointer must not hide the outcome with a tip.
            if moved or self._hovered_since < float("inf"):
                self._hovered_since = self.clock()

    def _mouse(self, event: pygame.Event) -> bool:
        self._point(event.pos)
        control = self.held or self.hovered
        if event.type == pygame.MOUSEMOTION:
            if control is not None:
                control.process_event(event)
        elif event.button != pygame.BUTTON_LEFT:
            pass
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.release()
            self.show_focus = self.came_by_key = False
            self._key_was_typing = True
            self._hovered_since = float("inf")
            control = self.hovered
            self.top.press_at(control)
            # Leaving a field applies it, which may have opened a dialog over the control.
            if control is not None and control is self._control_at(event.pos) and control.usable():
                self.held = control
                control.process_event(event)
        elif self.held is not None:
            held, self.held = self.held, None
            held.process_event(event)
        return control is not None
