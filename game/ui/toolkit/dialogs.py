"""The frame that all dialogs share, and the plain dialogs: a message, a question, a prompt, progress."""

from collections.abc import Callable, Sequence
from typing import Protocol

import pygame

from game.common.errors import InputError
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command, mnemonic, split_mnemonic
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.field import Field
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.long_list import ListPlace, text_list
from game.ui.toolkit.style import SMALL, TITLE

_PADDING, _TITLE_HEIGHT, _BUTTON_HEIGHT = 22, 40, 36
# Measuring more details than this would be felt, so each is then cut to one line.
_MOST_WRAPPED = 500


class _Scrim(Control):
    """Dims the window behind a dialog."""

    def blank(self) -> pygame.Surface:
        surface = pygame.Surface(self.rect.size)
        surface.set_alpha(110)
        return surface


class Dialog(Layer):
    """A titled card with a row of buttons, of which Enter presses the last. Esc closes it."""

    title = ""
    # The body's size in points; it shrinks to fit the window.
    width, height = 440, 60

    def show(self) -> None:
        """Open it on top of everything."""
        self.gui.open(self)

    def body_height(self, width: int) -> int:
        """How tall the body would like to be at that width."""
        return self.height

    def build_body(self, area: pygame.Rect) -> None:
        """Make the controls between the title and the buttons."""

    def buttons(self) -> Sequence[Command]:
        """The buttons from left to right."""
        return [action("Close", self.escape)]

    def closing(self, label: str, run: Callable[[], object]) -> Command:
        """A button that closes the dialog and then acts."""

        def close_and_run() -> None:
            self.close()
            run()

        return action(label, close_and_run)

    def build(self) -> None:
        """Make the frame around the body."""
        style, bounds = self.gui.style, self.gui.bounds
        frame_height = 2 * _PADDING + _TITLE_HEIGHT + _BUTTON_HEIGHT + 14
        width = min(self.width, bounds.width - 2 * _PADDING - 24)
        height = min(self.body_height(width), bounds.height - frame_height - 24)
        card = pygame.Rect(0, 0, width + 2 * _PADDING, height + frame_height)
        card.center = bounds.center
        _Scrim(self, 1).at(bounds)
        Card(self).at(card)
        left, top = card.left + _PADDING, card.top + _PADDING
        Label(self, self.title, size=TITLE, bold=True).at(pygame.Rect(left, top - 4, width, 30))
        self.build_body(pygame.Rect(left, top + _TITLE_HEIGHT, width, height))
        commands = self.buttons()
        widths = [max(88, style.width_of(split_mnemonic(each.label)[0], bold=True) + 28) for each in commands]
        left += width - sum(widths) - 8 * (len(widths) - 1)
        for command, button_width in zip(commands, widths, strict=True):
            area = pygame.Rect(left, card.bottom - _PADDING - _BUTTON_HEIGHT, button_width, _BUTTON_HEIGHT)
            kind = "primary" if command is commands[-1] else "plain"
            self._default = Button(self, command, command.label, kind=kind).at(area)
            left += button_width + 8

    def press_at(self, control: Control | None) -> None:
        """A click on the card's ground leaves the focus where it is."""
        if control is not None and control.focus_on_click:
            self.focus(control)

    def press_key(self, event: pygame.Event) -> bool:
        """After the focused control: Enter, mnemonics, and the keys of the first list or slider."""
        if super().press_key(event):
            return True
        letter = "" if keys.has_control(event) else keys.letter(event)
        buttons = [control for control in self.controls if isinstance(control, Button)]
        named = next((button for button in buttons if letter and mnemonic(button.label) == letter), None)
        if event.key in keys.ENTER:
            if not getattr(event, "repeated", False):
                self._default.activate()
        elif named is not None:
            named.activate()
        elif isinstance(self.focused, Button) and event.key in keys.ARROWS:
            self.move_focus(sum(keys.ARROWS[event.key]))
        else:
            others = (each for each in self.controls if not each.takes_text and each not in buttons)
            any(control.press_key(event) for control in others)
        return True

    def escape(self) -> bool:
        """Close it."""
        self.close()
        return True


class MessageDialog(Dialog):
    """Some words, with any number of lines of detail below. With `choices` it is a question."""

    def __init__(
        self,
        gui: Gui,
        title: str,
        words: str,
        choices: Sequence[tuple[str, Callable[[], object]]] = (),
        *,
        details: Sequence[str] = (),
        dismiss: str = "",
    ) -> None:
        super().__init__(gui)
        self.title, self.words, self.details = title, words[:2000], details
        self._choices, self._dismiss = choices, dismiss or ("Cancel" if choices else "OK")
        self._place = ListPlace()
        self.width = 620 if details else 460

    def _words_height(self, width: int) -> int:
        return min(14, len(self.gui.style.lines(self.words, width))) * Label.pitch()

    def _detail_lines(self, width: int) -> Sequence[str]:
        if len(self.details) > _MOST_WRAPPED:
            return self.details
        return [line for detail in self.details for line in self.gui.style.lines(detail[:4000], width - 32)]

    def body_height(self, width: int) -> int:
        """Room for the words and a dozen lines of detail."""
        return self._words_height(width) + (
            20 + 22 * min(12, len(self._detail_lines(width))) if self.details else 0
        )

    def build_body(self, area: pygame.Rect) -> None:
        """The words, and the details in a list."""
        height = self._words_height(area.width)
        Label(self, self.words, wrap=True).at(pygame.Rect(area.topleft, (area.width, height)))
        if self.details:
            below = pygame.Rect(area.left, area.top + height + 12, area.width, area.height - height - 12)
            text_list(self, below, self._detail_lines(area.width), self._place)

    def buttons(self) -> Sequence[Command]:
        """The way out, then the choices."""
        return [action(self._dismiss, self.escape), *(self.closing(*choice) for choice in self._choices)]


class Form(Dialog):
    """A dialog whose `accept` may raise InputError, which is shown while the dialog stays open."""

    accept_label = "OK"
    problem = ""

    def accept(self) -> None:
        """Act on what was entered."""

    def submit(self) -> None:
        """Accept and close, or say what is wrong."""
        try:
            self.accept()
        except InputError as error:
            self.problem = str(error)
        else:
            self.close()

    def show_problem(self, area: pygame.Rect) -> None:
        """Add the place where a problem is told."""
        Label(self, lambda: self.problem, self.gui.style.theme.danger, size=SMALL, wrap=True).at(area)

    def buttons(self) -> Sequence[Command]:
        """Cancel and accept."""
        return [action("Cancel", self.escape), action(self.accept_label, self.submit)]


class Prompt(Form):
    """Asks for one line of text."""

    height = 100

    def __init__(
        self,
        gui: Gui,
        title: str,
        question: str,
        text: str,
        accept: Callable[[str], object],
        label: str = "OK",
    ) -> None:
        super().__init__(gui)
        self.title, self.text, self.accept_label = title, text, label
        self._question, self._accept = question, accept

    def build_body(self, area: pygame.Rect) -> None:
        """The question over a focused field."""
        Label(self, self._question).at(pygame.Rect(area.topleft, (area.width, 22)))
        self.focus(
            Field(self, self.text, self._typed).at(pygame.Rect(area.left, area.top + 28, area.width, 32))
        )
        self.show_problem(pygame.Rect(area.left, area.top + 66, area.width, 34))

    def accept(self) -> None:
        """Hand over the text."""
        self._accept(self.text)

    def _typed(self, text: str) -> None:
        self.text, self.problem = text, ""


class Cancellable(Protocol):
    """Work that can tell how far it is, from 0 to 1."""

    @property
    def progress(self) -> float | None:
        """The share done, if known."""

    def cancel(self) -> None:
        """Stop the work."""


class ProgressDialog(Dialog):
    """Stands for a job until it is done, and can cancel it."""

    height = 14

    def __init__(self, gui: Gui, title: str, job: Cancellable) -> None:
        super().__init__(gui)
        self.title, self._job = title, job

    def build_body(self, area: pygame.Rect) -> None:
        """A bar that fills, or that shuttles while the job cannot tell how far it is."""
        Picture(self, self._paint_bar, self._span).at(area)

    def buttons(self) -> Sequence[Command]:
        """Only Cancel."""
        return [action("Cancel", self.escape)]

    def escape(self) -> bool:
        """Cancel the job."""
        self._job.cancel()
        return super().escape()

    def _span(self) -> tuple[float, float]:
        if self._job.progress:
            return 0.0, round(self._job.progress, 3)
        start = round(abs(self.gui.clock() % 2 - 1) * 0.8, 2)
        return start, start + 0.2

    def _paint_bar(self, surface: pygame.Surface) -> None:
        style, (start, end) = self.gui.style, self._span()
        bar = pygame.Rect(0, 0, surface.width, style.px(8))
        paint.box(surface, style.theme.control, bar, style.px(4))
        filled = pygame.Rect(start * bar.width, 0, (end - start) * bar.width, bar.height)
        paint.box(surface, style.theme.accent, filled, style.px(4))
