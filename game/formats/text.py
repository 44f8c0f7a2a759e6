"""Turning the bytes of a text file into text, whichever program saved it."""

import codecs

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Latin-1, with no byte-order mark and LF line ends."""
    encoding = wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode_narrow(data: bytes) -> str:
    """UTF-8 if it is valid, else Windows' superset of Latin-1, else Latin-1, which always fits."""
    for encoding in ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def wide_encoding(data: bytes) -> str | None:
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
