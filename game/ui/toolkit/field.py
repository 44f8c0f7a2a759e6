"""Text fields."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame_gui.elements import UITextEntryLine

from game.formats.palette import mix
from game.ui.system import clipboard, keys
from game.ui.system.window import note_typing_at
from game.ui.toolkit.control import Control
from game.ui.toolkit.fonts import font, needs_other_faces, runs_right_to_left
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import BODY
from game.ui.toolkit.text import plain, render

_LONGEST_TEXT = 1024
_EDITING_SHORTCUTS = ("a", "c", "v", "x")


class Field(Control, UITextEntryLine):
    """A field for one line of text. `changed` hears of typing; Enter goes to `entered`, else to the layer."""

    focusable = focus_on_click = takes_text = True

    def __init__(
        self,
        layer: Layer,
        text: str = "",
        changed: Callable[[str], object] | None = None,
        *,
        entered: Callable[[], object] | None = None,
        label: str = "",
        placeholder: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(layer)
        self._changed, self._entered, self.label, self.tip = changed, entered, label, tip
        self._first_text, self._placeholder = self.style.language(text), placeholder
        self._shown: pygame.Surface | None = None
        # What an input method is composing, which is not yet part of the text.
        self.composing = ""

    def create(self, rect: pygame.Rect, height: int) -> None:
        """Make the UITextEntryLine."""
        UITextEntryLine.__init__(self, rect, self.gui.manager)
        self.change_layer(height + 1)
        self.copy_text_enabled = self.paste_text_enabled = False
        self.show_text(self._first_text)

    def least_width(self) -> int:
        """That of its placeholder, or of a few characters."""
        return max(40, self.style.width_of(self._placeholder)) + 22

    def least_height(self, width: int) -> int:
        """That of one line."""
        return 24

    def show_text(self, text: str) -> None:
        """Replace its text without reporting that."""
        self.select_range = [0, 0]
        self.start_text_offset = 0
        self.set_text(plain(text[:_LONGEST_TEXT]))
        if self.is_focused:  # Setting the text has drawn all but the cursor.
            self.redraw()

    def select_all(self) -> None:
        """Select its text, so that typing replaces it."""
        self.select_range = [0, len(self.text)]
        self.edit_position = len(self.text)
        self.cursor_has_moved_recently = True

    def focus(self) -> None:
        """Take the keyboard."""
        UITextEntryLine.focus(self)
        note_typing_at(pygame.Rect(self.rect))
        self.select_all()
        keys.repeat_held()

    def unfocus(self) -> None:
        """Give up the keyboard."""
        UITextEntryLine.unfocus(self)
        self.composing = ""
        keys.repeat_held()

    def abandon(self) -> None:
        """Stop selecting."""
        self.selection_in_progress = False

    def refresh(self) -> bool:
        """pygame_gui paints it; the placeholder is added here, in a colour of its own."""
        if self.image is self._shown or self.image is None:
            return False
        if self.composing or needs_other_faces(self.text):
            self._paint_line(self.image)
        elif not self.text and self._placeholder:
            line = pygame.Surface(self.image.size, pygame.SRCALPHA)
            self.style.write(
                line, self._placeholder, line.get_rect().inflate(-self.style.px(22), 0), self.theme.dim
            )
            self.image.blit(line.premul_alpha(), special_flags=pygame.BLEND_PREMULTIPLIED)
        self._shown = self.image
        return True

    def _paint_line(self, image: pygame.Surface) -> None:
        """Write the text over pygame_gui's, which has one face and cannot show what is being composed."""
        px, theme, at = self.style.px, self.theme, self.edit_position
        line = self.text[:at] + self.composing + self.text[at:]
        face, picture = font(px(BODY), text=line), render(line, px(BODY), theme.text)
        inside = image.get_rect().inflate(-px(10), -px(6))
        place, backwards = (
            picture.get_rect(midleft=(inside.x + px(3), inside.centery)),
            runs_right_to_left(line),
        )

        def edge(index: int) -> int:
            width = face.size(line[:index])[0]
            return place.right - width if backwards else place.left + width

        def span(start: int, end: int) -> pygame.Rect:
            left, right = sorted((edge(start), edge(end)))
            return pygame.Rect(left, inside.top, right - left, inside.height)

        cursor = at + len(self.composing)
        place.x -= max(0, edge(cursor) - inside.right + px(3))
        image.set_clip(inside)
        image.fill(theme.field)
        if self.composing:
            image.fill(theme.accent, span(at, cursor).move_to(top=inside.bottom - px(2)))
        else:
            image.fill(mix(theme.field, theme.accent, 0.35), span(*self.select_range))
        image.blit(picture, place)
        if self.is_focused:
            image.fill(theme.text, (edge(cursor), inside.top, px(1), inside.height))
        image.set_clip(None)

    def press_key(self, event: pygame.Event) -> bool:
        """Take the keys that edit text, and leave the rest to menus and shortcuts."""
        if event.key in keys.ENTER:
            if self._entered is not None:
                self._entered()
            return self._entered is not None
        if keys.has_control(event) and keys.letter(event) in _EDITING_SHORTCUTS:
            self._edit(keys.letter(event))
            return True
        if event.key in (pygame.K_UP, pygame.K_DOWN) or keys.has_alt(event):
            return False
        types = event.unicode.isprintable() and event.unicode != "" and not keys.has_control(event)
        return self.process_event(event) or types

    def process_event(self, event: pygame.Event) -> bool:
        """Edit the text, and report a change."""
        if event.type == pygame.TEXTEDITING:
            self.composing = plain(event.text)
            self.redraw()
            return True
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._insert(event.text)
            return True
        before = self.text
        taken = UITextEntryLine.process_event(self, event)
        if self.text != before:
            self._report()
        return taken

    def _report(self) -> None:
        if self._changed is not None:
            self._changed(self.text)

    def _insert(self, text: str) -> None:
        start, end = sorted(self.select_range)
        if start == end:
            start = end = self.edit_position
        text = plain(text[: _LONGEST_TEXT - len(self.text) + end - start])
        self.show_text(self.text[:start] + text + self.text[end:])
        self.edit_position = start + len(text)
        self.cursor_has_moved_recently = True
        self._report()

    def _edit(self, letter: str) -> None:
        start, end = sorted(self.select_range)
        # A field is no place for a dialog about the clipboard; the text just stays as it is.
        with suppress(clipboard.ClipboardError):
            if letter == "a":
                self.select_all()
            elif letter == "v":
                self._insert(clipboard.read().strip())
            elif start != end:
                clipboard.write(self.text[start:end])
                if letter == "x":
                    self._insert("")


class ValueField(Field):
    """A field that shows a live value until the user types. Enter or leaving applies that; Esc drops it."""

    def __init__(
        self,
        layer: Layer,
        read: Callable[[], str],
        write: Callable[[str], object],
        *,
        label: str,
        tip: str = "",
    ) -> None:
        super().__init__(
            layer,
            read(),
            self._on_typed,
            entered=self._on_enter,
            label=label,
            tip=tip,
        )
        self._read, self._write = lambda: self.style.language(read()), write
        self._typed = False
        self._was_focused = False
        self._shown_at = 0.0

    def process_event(self, event: pygame.Event) -> bool:
        """The click that focuses it selects the whole value."""
        if event.type == pygame.MOUSEBUTTONDOWN and not self._was_focused:
            return True
        return super().process_event(event)

    def press_key(self, event: pygame.Event) -> bool:
        """Esc drops what was typed."""
        if event.key == pygame.K_ESCAPE:
            self._typed = False
        return super().press_key(event)

    def unfocus(self) -> None:
        """Apply what was typed."""
        super().unfocus()
        if self._typed:
            self._typed = False
            self._write(self.text)

    def refresh(self) -> bool:
        """Follow the value, but not at every frame: pygame_gui takes a millisecond to set a text."""
        self._was_focused = self.is_focused
        now = self.gui.clock()
        if not self.is_focused and now - self._shown_at >= 0.05 and (value := self._read()) != self.text:
            self._shown_at = now
            self.show_text(value)
            self.update(0)  # or it would show a frame late
        return super().refresh()

    def _on_typed(self, _text: str) -> None:
        self._typed = True

    def _on_enter(self) -> None:
        self._typed = True
        self.owner.focus(None)
