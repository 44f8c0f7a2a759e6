"""The one way in for patterns, from a path, a stream, bytes or text."""

import os
from functools import partial
from typing import IO

from game.common.errors import cause_of
from game.common.language import tr
from game.common.progress import Report, no_report
from game.formats.canvas import BeyondBoardError
from game.formats.readers.any_size import AnySizeDraft
from game.formats.readers.detect import read_any
from game.formats.readers.draft import Draft
from game.formats.readers.homemade.pictures import is_picture, read_picture
from game.formats.rule_files.finder import RuleFinder
from game.formats.streams.cancellable import open_for_reading, portion
from game.formats.streams.unpack import check_length, read_limited, unpacked
from game.formats.text.decoding import Bytes, narrowed, unfenced
from game.life.pattern import Pattern, PatternError


class UnreadablePathError(PatternError):
    """A path that cannot be opened. Unlike other PatternErrors, its message names the file."""


def load(
    path: str | os.PathLike[str],
    *,
    board: tuple[int, int] | None = None,
    report: Report = no_report,
    rules: RuleFinder | None = None,
    any_size: bool = False,
    member: str | None = None,
    shift: bool = False,
) -> Pattern:
    """The pattern in a file of any format, whatever its suffix. Raises PatternError, saying why.

    Row and column pairs beyond `board` (width, height) are left out and listed in `invalid`. `report` is told
    the share that is done several times a second, and may raise to stop the reading. A rule table is looked
    for in the file, beside it, and then by `rules`: by default in the user's folder and Golly's. With
    `any_size`, a macrocell, and any cells that no board could hold, come as the pattern's `plane`.
    `member` names a file in a zip, and `shift` moves pairs with zero or negative numbers onto the board.
    """
    path = os.fspath(path)
    try:
        stream = open_for_reading(path)
    except (OSError, ValueError) as error:
        raise UnreadablePathError(
            tr("cannot read {path}: {cause}", path=repr(path), cause=cause_of(error))
        ) from error
    with stream:
        check_length(os.fstat(stream.fileno()).st_size)
        rules = (rules or RuleFinder.for_user()).beside(path)
        try:
            return read_stream(
                stream, board=board, report=report, rules=rules, any_size=any_size, member=member, shift=shift
            )
        except BeyondBoardError as error:
            if not any_size:
                advice = tr(
                    "{cause}; open it on the endless plane, with game.Plane.load", cause=cause_of(error)
                )
                error.args = (advice,)
            raise


def read_stream(
    stream: IO[bytes],
    *,
    board: tuple[int, int] | None = None,
    report: Report = no_report,
    rules: RuleFinder | None = None,
    any_size: bool = False,
    member: str | None = None,
    shift: bool = False,
) -> Pattern:
    """The pattern in an open binary file, such as standard input."""
    try:
        data: Bytes = read_limited(stream, report)
        rules = (rules or RuleFinder.for_user()).with_zip(data)
        data = unpacked(data, portion(report, 0, 0), member)
        if is_picture(data):
            return read_picture(data, report)
        data = narrowed(data, portion(report, 0, 0.02))
    except OSError as error:
        raise PatternError(tr("cannot read the file: {cause}", cause=cause_of(error))) from error
    return _read(unfenced(data), board, report, rules, any_size, shift)


def parse(
    text: str | Bytes,
    *,
    board: tuple[int, int] | None = None,
    report: Report = no_report,
    rules: RuleFinder | None = None,
    any_size: bool = False,
    member: str | None = None,
    shift: bool = False,
) -> Pattern:
    """The pattern in a file's text or bytes, as `load` would read it."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(
            f"parse takes a pattern's text or bytes, not {type(text).__name__}; load takes a path"
        )
    check_length(len(text))
    data = unpacked(
        text.encode("utf-8", "replace") if isinstance(text, str) else text, portion(report, 0, 0), member
    )
    if is_picture(data):
        return read_picture(data, report)
    rules = (rules or RuleFinder.for_user()).with_zip(b"" if isinstance(text, str) else text)
    return _read(unfenced(narrowed(data, portion(report, 0, 0.02))), board, report, rules, any_size, shift)


def _read(
    data: Bytes, board: tuple[int, int] | None, report: Report, rules: RuleFinder, any_size: bool, shift: bool
) -> Pattern:
    data, rules = rules.take_embedded(data)
    return read_any(
        data,
        board,
        portion(report, 0.02, 1),
        partial(AnySizeDraft if any_size else Draft, rules=rules),
        shift,
    )


load_any = partial(load, any_size=True)
parse_any = partial(parse, any_size=True)
