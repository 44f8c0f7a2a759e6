"""The system clipboard, whose failures must not end the program."""

import time

import pygame

from game.common.errors import InputError
from game.common.language import tr

MOST_BYTES = 16_000_000
"""The longest text that is copied. X11 ends a program that sends 16 MiB at once."""
# Under Wayland SDL gives the program that has the text only 14 ms to answer. Asked again with no pause,
# that program is still busy with the last question.
_TOO_SLOW, _TRIES, _PAUSE_SECONDS = "Pipe timeout", 10, 0.03


class ClipboardError(InputError):
    """The error for a clipboard that cannot be used; its text says why."""


def read() -> str:
    """The clipboard's text, empty when it holds none."""
    try:
        return _text()
    except UnicodeDecodeError as error:
        # Comments in old pattern files are Latin-1, and the cells around them are still good.
        return bytes(error.object).decode("latin-1")
    except pygame.error as error:
        raise ClipboardError(tr("The clipboard could not be read: {cause}", cause=error)) from error


def _text(tries: int = _TRIES) -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error as error:
        if not str(error):  # A program has offered text, and given none.
            return ""
        if str(error) != _TOO_SLOW or tries == 1:
            raise
    time.sleep(_PAUSE_SECONDS)
    return _text(tries - 1)


def write(text: str) -> None:
    """Put `text` on the clipboard, or raise ClipboardError."""
    if len(text) > MOST_BYTES or len(data := text.encode("utf-8", "replace")) > MOST_BYTES:
        raise ClipboardError(
            tr("The clipboard takes at most {size:g} MB of text; this is more.", size=MOST_BYTES / 1e6)
        )
    try:
        pygame.scrap.put_text(data.decode().replace("\0", ""))
    except pygame.error as error:
        raise ClipboardError(tr("The clipboard could not be written: {cause}", cause=error)) from error
