"""The system clipboard, whose failures must not end the program."""

import pygame

from game.life.errors import InputError


class ClipboardError(InputError):
    """The clipboard cannot be used; the text says why."""


def read() -> str:
    """The clipboard's text, empty when it holds none."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        # Comments in old pattern files are Latin-1, and the cells around them are still good.
        return bytes(error.object).decode("latin-1")
    except pygame.error as error:
        raise ClipboardError(f"The clipboard could not be read: {error}") from error


def write(text: str) -> None:
    """Put `text` on the clipboard."""
    try:
        pygame.scrap.put_text(text.encode("utf-8", "replace").decode().replace("\0", ""))
    except pygame.error as error:
        raise ClipboardError(f"The clipboard could not be written: {error}") from error
