"""The frame that all dialogs share, and the plain dialogs: a message, a question, a prompt, progress."""

from collections.abc import Callable, Sequence
from typing import Protocol

import pygame

from game.common.errors import InputError, cause_of
from game.common.language import tr, transformed
from game.ui.system import keys
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Card, Control, Label, Picture
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import Layer, LayerStack
from game.ui.toolkit.layout import Column, LayoutItem, Row, spring
from game.ui.toolkit.long_list import ListPlace, TextList
from game.ui.toolkit.style import SMALL, TITLE

_PADDING, _MARGIN = 22, 12


class _Scrim(Control):
    """A shade that dims the window behind a dialog."""

    def blank(self) -> pygame.Surface:
        surface = pygame.Surface(self.rect.size)
        surface.set_alpha(110)
        return surface


class Dialog(Layer):
    """A titled card with a row of buttons, of which Enter presses the last. Esc closes it."""

    title = ""
    # The body's usual size in points. It grows for its text, and shrinks to fit the window.
    width, height = 440, 0
    # The control that has the keyboard at first, which `body` may name.
    first_focus: Control | None = None

    def show(self) -> None:
        """Open it on top of everything."""
        self.gui.open(self)

    def body(self) -> LayoutItem:
        """The controls between the title and the buttons."""
        return LayoutItem()

    def buttons(self) -> Sequence[Command]:
        """The buttons from left to right."""
        return [action(tr("Close"), self.escape)]

    def closing(self, label: str, run: Callable[[], object]) -> Command:
        """A button that closes the dialog and then acts."""

        def close_and_run() -> None:
            self.close()
            run()

        return action(label, close_and_run)

    def build(self) -> None:
        """Measure the body, and make the frame around it."""
        *others, last = self.buttons()
        self._default = Button(self, last, last.label, kind="primary")
        buttons = [*(Button(self, each, each.label) for each in others), self._default]
        tall = self.gui.button_height(36)
        for button in buttons:
            button.sized(max(16 + 2 * tall, self.gui.style.width_of(button.words, bold=True) + 28), tall)
        title = Label(self, self.title, size=TITLE, bold=True)
        body, foot, bounds = self.body(), Row(spring(), 0, Row(*buttons, gap=8)), self.gui.bounds
        width = max(self.width, title.least_width(), body.least_width(), foot.wanted_width())
        width = min(width, bounds.width - 2 * (_PADDING + _MARGIN))
        card = pygame.Rect(0, 0, width, max(self.height, body.wanted_height(width)) + 54 + tall)
        card.inflate_ip(2 * _PADDING, 2 * _PADDING)
        card.height = min(card.height, bounds.height - 2 * _MARGIN)
        card.center = bounds.center
        card = self.gui.lowered(card)
        inner = card.inflate(-2 * _PADDING, -2 * _PADDING)
        _Scrim(self, 1).at(bounds)
        Card(self).at(card)
        # Only the body gives way in a small window.
        title.at(pygame.Rect(inner.left, inner.top - 4, width, 30))
        body.at(pygame.Rect(inner.left, inner.top + 40, width, inner.height - 54 - tall))
        foot.at(pygame.Rect(inner.left, inner.bottom - tall, width, tall))
        if self.first_focus is not None:
            self.focus(self.first_focus)

    def press_at(self, control: Control | None) -> None:
        """A click on the card's ground leaves the focus where it is."""
        if control is not None and control.focus_on_click:
            self.focus(control)

    def press_key(self, event: pygame.Event) -> bool:
        """After the focused control: Enter, mnemonics, and the keys of the first list or slider."""
        if super().press_key(event):
            return True
        buttons = [control for control in self.controls if isinstance(control, Button)]
        named = next((button for button in buttons if button.answers_to(event)), None)
        if event.key in keys.ENTER:
            if not getattr(event, "repeated", False):
                self._default.activate()
        elif named is not None and not keys.has_control(event):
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
    """A dialog that says some words, with any details below. With `choices` it is a question."""

    def __init__(
        self,
        gui: LayerStack,
        title: str,
        words: str,
        choices: Sequence[tuple[str, Callable[[], object]]] = (),
        *,
        details: Sequence[str] = (),
        dismiss: str = "",
    ) -> None:
        super().__init__(gui)
        self.title, self.words, self.details = title, transformed(words, lambda text: text[:2000]), details
        self._choices, self._dismiss = choices, dismiss or (tr("Cancel") if choices else tr("OK"))
        self._place = ListPlace()
        self.width = 620 if details else 460

    def body(self) -> LayoutItem:
        """The words, and the details in a list."""
        words = Label(self, self.words, wrap=True, most_lines=14)
        return Column(words, 12, TextList(self, self.details, self._place)) if self.details else words

    def buttons(self) -> Sequence[Command]:
        """The way out, then the choices."""
        return [action(self._dismiss, self.escape), *(self.closing(*choice) for choice in self._choices)]


class Form(Dialog):
    """A dialog whose `accept` may raise InputError, which is shown while the dialog stays open."""

    accept_label: str = tr("OK")
    problem = ""

    def accept(self) -> None:
        """Act on what was entered."""

    def submit(self) -> None:
        """Accept and close, or say what is wrong."""
        try:
            self.accept()
        except InputError as error:
            self.problem = cause_of(error)
        else:
            self.close()

    def problem_label(self) -> Label:
        """The two lines in which a problem is told."""
        danger = self.gui.style.theme.danger
        return Label(self, lambda: self.problem, danger, size=SMALL, wrap=True, longest=[""]).sized(height=34)

    def buttons(self) -> Sequence[Command]:
        """Cancel and accept."""
        return [action(tr("Cancel"), self.escape), action(self.accept_label, self.submit)]


class Prompt(Form):
    """A form that asks for one line of text."""

    def __init__(
        self,
        gui: LayerStack,
        title: str,
        question: str,
        text: str,
        accept: Callable[[str], object],
        label: str = Form.accept_label,
    ) -> None:
        super().__init__(gui)
        self.title, self.text, self.accept_label = title, text, label
        self._question, self._accept = question, accept

    def body(self) -> LayoutItem:
        """The question over a focused field."""
        self.first_focus = Field(self, self.text, self._typed).sized(height=32)
        question = Label(self, self._question).sized(height=22)
        return Column(question, self.first_focus, self.problem_label(), gap=6)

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
    """A dialog that shows a job's progress until it is done, and can cancel it."""

    height = 14

    def __init__(self, gui: LayerStack, title: str, job: Cancellable) -> None:
        super().__init__(gui)
        self.title, self._job = title, job

    def body(self) -> LayoutItem:
        """A bar that fills, or that shuttles while the job cannot tell how far it is."""
        return Picture(self, self._paint_bar, self._span)

    def buttons(self) -> Sequence[Command]:
        """Only Cancel."""
        return [action(tr("Cancel"), self.escape)]

    def press_key(self, event: pygame.Event) -> bool:
        """Enter cancels only once Cancel has the focus: it may have been meant for the job's result."""
        return (event.key in keys.ENTER and self.focused is None) or super().press_key(event)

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
