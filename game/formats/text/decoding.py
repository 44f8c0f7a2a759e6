"""The decoding of a text file's bytes, whichever program saved it."""

import codecs
import re
from collections.abc import Iterator

from game.common.progress import Report, no_report

Bytes = bytes | bytearray

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OPENING_FENCE = re.compile(rb"\s*(```\w*|\[code\])", re.IGNORECASE)
_CLOSING_FENCE = re.compile(rb"(?:```|\[/code\])(?=\s*\Z)", re.IGNORECASE)
_CHUNK = 1 << 20
_SHOWN = 60


def decode_narrow(data: Bytes) -> str:
    """UTF-8 if it is valid, else Windows' superset of Latin-1, else Latin-1, which always fits."""
    for encoding in ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def narrowed(data: Bytes, report: Report = no_report) -> bytearray:
    """The file with one byte for each ASCII character, no byte-order mark and LF line ends.

    Other characters stay undecoded until `decode_narrow` is given their line, so a file may mix encodings.
    """
    result = bytearray()
    pending = b""
    for chunk in _narrow_chunks(data):
        report(min(len(result) / len(data), 1.0))
        chunk = pending + chunk
        # A line end may straddle two chunks.
        whole = len(chunk) - min(2, len(chunk) - len(chunk.rstrip(b"\r")))
        chunk, pending = chunk[:whole], chunk[whole:]
        result += _unify_line_ends(chunk) if b"\r" in chunk else chunk
    result += b"\n" * len(pending)
    if result.startswith(codecs.BOM_UTF8):
        del result[: len(codecs.BOM_UTF8)]
    # DOS programs end a file with Ctrl+Z, and some pad it.
    tail = result[-512:]
    if padding := len(tail) - len(tail.rstrip(b"\x1a\x00")):
        result[-padding:] = b"" if padding < len(tail) else tail
    return result


def unfenced(data: bytearray) -> bytearray:
    """Take away the marks that a chat program or a forum puts around a block of code."""
    if opening := _OPENING_FENCE.match(data, 0, 512):
        start, end = opening.span(1)
        data[start:end] = b""
        if closing := _CLOSING_FENCE.search(data, max(len(data) - 512, 0)):
            data[closing.start() :] = b""
    return data


def excerpt(text: str) -> str:
    """A short, printable piece of somebody's text, fit to quote in a message."""
    return printable(text if len(text) <= _SHOWN else text[:_SHOWN] + "…")


def printable(text: str) -> str:
    """The text with a space or a replacement mark for each character that does not show."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else " " if each.isspace() else "\ufffd" for each in text)


def _narrow_chunks(data: Bytes) -> Iterator[bytes]:
    chunks = (bytes(data[start : start + _CHUNK]) for start in range(0, len(data), _CHUNK))
    if encoding := _wide_encoding(data):
        return (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    return chunks


def _unify_line_ends(text: bytes) -> bytes:
    # CR CR LF is what a program leaves when it converts the line ends of a Windows file again.
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _wide_encoding(data: Bytes) -> str | None:
    """The codec for UTF-16 or UTF-32 text, with or without its byte-order mark; None for anything else."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Mostly ASCII text in UTF-16 has a zero in every other byte.
    even, odd = data[0:2048:2], data[1:2048:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) * 2 > len(high) and low.count(0) * 8 < len(low):
            return encoding
    return None
