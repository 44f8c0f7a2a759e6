"""The clipboard for patterns, which keeps one that the system's clipboard cannot take."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from game.common.errors import InputError
from game.common.geometry import Area
from game.common.language import ngettext, tr
from game.common.progress import Report
from game.formats import best_suffix, rle_text
from game.formats.topology import whole_area
from game.life.limits import fits_a_board
from game.life.pattern import Pattern, crop
from game.life.plane.plane import Plane
from game.life.universe import Universe
from game.play.session.moves.rearrange import Floating
from game.ui.board.selection import check_holdable
from game.ui.desktop.messages import Messages
from game.ui.system import clipboard


def copy_of(
    world: Universe, area: Area | None, floating: Floating, cut: bool, report: Report
) -> tuple[Pattern | None, str]:
    """The live part of an area, or of the whole board, and its RLE. This can take seconds.

    Cells too far apart for a template give only the RLE, and are not cut, as they could not be pasted back.
    """
    if isinstance(world, Plane) and not floating.layers:
        part = world.part(area or whole_area(world))
        area = part.bounds
        if area and not cut and not fits_a_board(*area.shape):
            if best_suffix(part) != ".rle":
                raise InputError(
                    tr("That is too large to copy. Select a smaller area, or save it as a macrocell (.mc).")
                )
            return None, rle_text(part, world.rule, report=report)
    area = area or world.extent or Area(0, 0, 0, 0)
    check_holdable(area)
    pattern = Pattern(crop(floating.lift(world, area)[0])[0], world.rule, states_rule=True)
    return pattern, rle_text(pattern.cells, world.rule, report=report)


def copy_text(messages: Messages, text: str, notice: str) -> None:
    """Put a text on the clipboard, and show the notice or else why that failed."""
    with messages.showing_errors(tr("Could not copy")):
        clipboard.write(text)
        messages.show_notice(notice)


class PatternClipboard:
    """The system clipboard, with a place beside it for one pattern that it has refused.

    A note then stands in for the pattern. When the note has gone, something else has been copied since.
    """

    def __init__(self, language: Callable[[str], str]) -> None:
        self._language = language
        self._kept: tuple[str, Pattern] | None = None

    def write(self, pattern: Pattern, text: str) -> None:
        """Copy a pattern, whose RLE is `text`. After a ClipboardError it can still be read back here."""
        self._kept = None
        try:
            clipboard.write(text)
        except clipboard.ClipboardError:
            height, width = pattern.cells.shape
            note = ngettext(
                "Gliderbox could not put {count:,} cell ({width:,} by {height:,}) on the clipboard. "
                "Paste it in the window that it came from.",
                "Gliderbox could not put {count:,} cells ({width:,} by {height:,}) on the clipboard. "
                "Paste them in the window that they came from.",
                int(np.count_nonzero(pattern.cells)),
                width=width,
                height=height,
            )
            with suppress(clipboard.ClipboardError):
                clipboard.write(self._language(note))
            self._kept = _text_or_nothing(), pattern
            raise

    def read(self) -> Pattern | str:
        """The kept pattern if it is the latest copy, or else the text. With neither, InputError."""
        if self._kept is not None and self._kept[0] == _text_or_nothing():
            return self._kept[1]
        self._kept = None
        if not (text := clipboard.read()).strip():
            raise InputError(
                tr("The clipboard holds no text. A pattern of several megabytes must come as a file.")
            )
        return text


def _text_or_nothing() -> str:
    try:
        return clipboard.read()
    except clipboard.ClipboardError:
        return ""
