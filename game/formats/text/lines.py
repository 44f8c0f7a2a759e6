"""A file's lines and blocks, in pieces so small that no step needs much memory or holds the GIL long."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.common.language import tr
from game.common.progress import Report
from game.formats.text.decoding import Bytes, decode_narrow
from game.life.pattern import PatternError

BLOCK_BYTES = 1 << 17  # the longest line of any format but RLE
_LINES_PER_REPORT = 256

# Text copied from a web page brings no-break and zero-width spaces with it.
_INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_ODD_SPACE = re.compile(rb"\xc2?\xa0|\xe2\x80[\x80-\x8b\x8e\x8f\xaf]|\xe2\x81\xa0|\xe3\x80\x80|\xef\xbb\xbf")


class Block(NamedTuple):
    """A piece of a file, with the number of the line that it starts on and its offset in bytes."""

    line: int
    offset: int
    data: bytes


class TextLine(NamedTuple):
    """A line that is not blank. `text` has no space around it, and is only the start of a very long line."""

    number: int
    offset: int
    text: str
    indent: int
    whole: bool


def blocks(data: Bytes, report: Report, offset: int = 0, line: int = 1) -> Iterator[Block]:
    """The file from `offset` on, cut at line ends, except where one line fills a whole block."""
    while offset < len(data):
        report(offset / len(data))
        end = offset + BLOCK_BYTES
        if end < len(data):
            end = data.rfind(b"\n", offset, end) + 1 or end
        piece = bytes(data[offset:end])
        yield Block(line, offset, piece)
        offset, line = end, line + piece.count(b"\n")


def is_cut(block: Block) -> bool:
    """Whether the block ends in the middle of a line."""
    return len(block.data) == BLOCK_BYTES and b"\n" not in block.data


def too_long(line: int) -> PatternError:
    """The refusal of a line that fills a whole block."""
    return PatternError(
        tr("this line is too long to be part of a pattern: over {limit:,} bytes", limit=BLOCK_BYTES), line
    )


def lines(data: Bytes, report: Report, start: int = 0) -> Iterator[TextLine]:
    """Each line of the file that is not blank, from the offset `start` on."""
    last = 0
    for block in blocks(data, report, start):
        if block.data.isspace():
            continue
        offset, whole = block.offset, not is_cut(block)
        for number, raw in enumerate(block.data.split(b"\n"), block.line):
            if not number % _LINES_PER_REPORT:
                report(offset / len(data))
            if raw and number > last and (text := visible(raw).rstrip()):
                bare = text.lstrip()
                yield TextLine(number, offset, bare, len(text) - len(bare), whole)
                last = number
            offset += len(raw) + 1


def chosen_lines(block: Block, chosen: list[int], report: Callable[[], None]) -> Iterator[tuple[int, str]]:
    """The text of some of a block's lines, each with its index, counted from 0."""
    texts = block.data.split(b"\n") if chosen else []
    for count, index in enumerate(chosen):
        if not count % _LINES_PER_REPORT:
            report()
        yield index, visible(texts[index])


def visible(raw: Bytes) -> str:
    """A line's text without zero-width characters."""
    return raw.decode("ascii") if raw.isascii() else decode_narrow(raw).translate(_INVISIBLE)


def plain_spaces(data: bytes) -> bytes:
    """The bytes with every exotic kind of space made an ordinary one."""
    return data if data.isascii() else _ODD_SPACE.sub(b" ", data)
