"""The ways in which the desktop tells or asks the user something."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from game.common.errors import EXPECTED_ERRORS, cause_of
from game.common.language import tr, transformed
from game.ui.toolkit.dialogs import MessageDialog, Prompt
from game.ui.toolkit.gui import Gui

_NOTICE_SECONDS = 4.0


def _punctuated(words: str) -> str:
    words = words[0].upper() + words[1:] if words.partition(" ")[0].isalpha() else words
    return words if words.endswith((".", "?", "!", "。")) else f"{words}."


def sentence(error: BaseException) -> str:
    """Why something failed, as a sentence."""
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for that.")
    return transformed(cause_of(error), _punctuated)


class Messages:
    """The notices, messages and prompts that are shown on one set of controls."""

    def __init__(self, gui: Gui) -> None:
        self.gui = gui
        self._notice = ("", 0.0)

    @property
    def notice(self) -> str:
        """The line that floats over the board just now."""
        return self._notice[0] if self.gui.clock() < self._notice[1] else ""

    def show_notice(self, notice: str, seconds: float = _NOTICE_SECONDS) -> None:
        """Float a line over the board for a while."""
        self._notice = (notice, self.gui.clock() + seconds)

    def show_message(
        self,
        title: str,
        words: str,
        *choices: tuple[str, Callable[[], object]],
        details: Sequence[str] = (),
        dismiss: str = "",
    ) -> MessageDialog:
        """Show a message that must be acknowledged. With `choices` it is a question."""
        dialog = MessageDialog(self.gui, title, words, choices, details=details, dismiss=dismiss)
        dialog.show()
        return dialog

    def prompt(
        self,
        title: str,
        question: str,
        text: str,
        accept: Callable[[str], object],
        label: str = Prompt.accept_label,
    ) -> None:
        """Ask for a line of text, which `accept` may refuse with InputError."""
        Prompt(self.gui, title, question, text, accept, label).show()

    @contextmanager
    def showing_errors(self, title: str) -> Iterator[None]:
        """Turn the refusal of bad input, or of the disk, into a message."""
        try:
            yield
        except EXPECTED_ERRORS as error:
            self.show_message(title, sentence(error))
