"""Making any text safe to show, and fitting it into a space. Text is never read as markup."""

import re
from functools import lru_cache

import pygame

from game.common.language import tr
from game.formats.palette import Colour
from game.ui.toolkit.fonts import Face, font

# SDL stops at NUL and cannot encode a lone surrogate, which is how Python holds a non-UTF-8 file name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t-\r\u2028\u2029]")
_LONGEST_LINE = 400
_MOST_EVENED = 3  # lines


def plain(text: str) -> str:
    """`text` as one printable line."""
    return _UNPRINTABLE.sub("\ufffd", _BREAKS.sub(" ", text))


def percentage(share: float) -> str:
    """A share from 0 to 1 as a whole percentage, in each language's way."""
    return tr("{percent}%", percent=round(100 * share))


def _fitting(text: str, face: Face, width: int) -> int:
    """How many leading characters fit in `width` pixels."""
    low, high = 0, min(len(text), _LONGEST_LINE)
    if face.size(text[:high])[0] <= width:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if face.size(text[:middle])[0] <= width else (low, middle - 1)
    return low


def shorten(text: str, face: Face, width: int) -> str:
    """`text` as one line of at most `width` pixels, ending in an ellipsis if it had to be cut."""
    text = plain(text[: _LONGEST_LINE + 1])
    if _fitting(text, face, width) == len(text):
        return text
    return text[: _fitting(text, face, width - face.size("…")[0])].rstrip() + "…"


def wrap(text: str, pixels: int, width: int, bold: bool = False) -> list[str]:
    """Break `text` into lines of at most `width` pixels, keeping its own line breaks."""
    lines = []
    for paragraph in text.splitlines() or [""]:
        rest = plain(paragraph).rstrip()
        face = font(pixels, bold, rest)
        while (count := max(1, _fitting(rest, face, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return lines


@lru_cache(maxsize=64)
def wrap_evenly(text: str, pixels: int, width: int, bold: bool = False) -> tuple[str, ...]:
    """Like `wrap`, but narrower if that saves a short text from ending in a stub of a line."""
    lines = wrap(text, pixels, width, bold)
    if 1 < len(lines) <= _MOST_EVENED and "\n" not in text and 3 * len(lines[-1]) < len(lines[-2]):
        for share in (0.6, 0.7, 0.8, 0.9):
            narrower = wrap(text, pixels, int(share * width), bold)
            if len(narrower) == len(lines) and " ".join(narrower) == " ".join(lines):
                return tuple(narrower)
    return tuple(lines)


@lru_cache(maxsize=512)
def render(text: str, pixels: int, colour: Colour, bold: bool = False, width: int = 8000) -> pygame.Surface:
    """One line as a picture no wider than `width`. It is shared, so copy it before changing it."""
    face = font(pixels, bold, text)
    line = shorten(text, face, width)
    if face.size(line)[0] == 0:  # SDL refuses to render text of no width, such as a lone joiner.
        return pygame.Surface((0, face.get_height()), pygame.SRCALPHA)
    return face.render(line, True, colour)
