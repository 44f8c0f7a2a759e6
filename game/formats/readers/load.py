"""The one way in for patterns, from a path, a stream, bytes or text."""

import os
from functools import partial
from typing import IO, Any, NamedTuple

from game.common.errors import cause_of, quoted_path
from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Report, no_report, portion
from game.formats.canvas import BeyondBoardError
from game.formats.readers.any_size import AnySizeDraft
from game.formats.readers.detect import picture_kind, read_text
from game.formats.readers.draft import Draft
from game.formats.readers.viewer_scripts import with_script_warning
from game.formats.rule_files.finder import RuleFinder
from game.formats.streams.cancellable import open_for_reading
from game.formats.streams.unpack import check_length, read_limited, unpacked
from game.formats.text.decoding import Bytes, narrowed, unfenced
from game.life.pattern import Pattern, PatternError


class UnreadablePathError(PatternError):
    """A path that cannot be opened. Unlike other PatternErrors, its message names the file."""


class ReadOptions(NamedTuple):
    """The choices in reading a pattern, which `load`, `read_stream` and `parse` take as keywords."""

    board: Size | None = None  # row and column pairs beyond it are left out, and listed in `invalid`
    report: Report = no_report
    # Where a rule table is looked for, after the file and its folder; by default the user's and Golly's.
    rules: RuleFinder | None = None
    any_size: bool = False  # whether a macrocell, and cells that no board could hold, come as `plane`
    member: str | None = None  # a file in a zip
    shift: bool = False  # whether pairs with zero or negative numbers are moved onto the board


def load(path: str | os.PathLike[str], *, rules: RuleFinder | None = None, **options: Any) -> Pattern:
    """The pattern in a file of any format, whatever its suffix. Raises PatternError, saying why."""
    path = os.fspath(path)
    try:
        stream = open_for_reading(path)
    except (OSError, ValueError) as error:
        raise UnreadablePathError(
            tr("cannot read {path}: {cause}", path=quoted_path(path), cause=cause_of(error))
        ) from error
    with stream:
        check_length(os.fstat(stream.fileno()).st_size)
        try:
            return read_stream(stream, rules=(rules or RuleFinder.for_user()).beside(path), **options)
        except BeyondBoardError as error:
            if not options.get("any_size"):
                advice = tr(
                    "{cause}; open it on the endless plane, with game.Plane.load", cause=cause_of(error)
                )
                error.args = (advice,)
            raise


def read_stream(stream: IO[bytes], **options: Any) -> Pattern:
    """The pattern in an open binary file, such as standard input."""
    chosen = ReadOptions(**options)
    # No variable keeps the raw bytes, so they are freed once they are decoded.
    return _read(_contents(stream, chosen.report), chosen)


def parse(
    text: str | Bytes,
    *,
    board: Size | None = None,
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
    options = ReadOptions(board, report, rules, any_size, member, shift)
    return _read(text.encode("utf-8", "replace") if isinstance(text, str) else text, options)


def _contents(stream: IO[bytes], report: Report) -> bytearray:
    try:
        return read_limited(stream, report)
    except OSError as error:
        raise PatternError(tr("cannot read the file: {cause}", cause=cause_of(error))) from error


def _read(data: Bytes, options: ReadOptions) -> Pattern:
    report, rules = options.report, (options.rules or RuleFinder.for_user()).with_zip(data)
    data = unpacked(data, portion(report, 0, 0), options.member)
    if kind := picture_kind(data):
        from game.formats.readers.homemade.pictures import read_picture  # Pillow is slow to import

        return read_picture(data, kind, report)
    data, rules = rules.take_embedded(unfenced(narrowed(data, portion(report, 0, 0.02))))
    new_draft = partial(AnySizeDraft if options.any_size else Draft, rules=rules)
    pattern = read_text(data, options.board, portion(report, 0.02, 1), new_draft, options.shift)
    return with_script_warning(pattern)


load_any = partial(load, any_size=True)
parse_any = partial(parse, any_size=True)
