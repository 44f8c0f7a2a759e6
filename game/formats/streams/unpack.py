"""The unpacking of gzip and zip files, and the limit on any file's size."""

import gzip
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from game.common.errors import cause_of
from game.common.language import ngettext, tr
from game.common.progress import Report, no_report
from game.formats.streams.cancellable import ReportingBytes, chunks
from game.formats.text.decoding import Bytes, excerpt
from game.life.pattern import PatternError

MAX_FILE_BYTES = 128 << 20
FILE_LIMIT = f"{MAX_FILE_BYTES >> 20} MiB"

_DEEPEST_PACKING = 3
_LARGEST_ZIP = 16 << 20  # zipfile reads the whole list of members at once, at ten times its size
_MOST_MEMBERS = 10_000  # nor can it be stopped meanwhile
_PATTERN_SUFFIXES = {".cells", ".lif", ".life", ".mc", ".mcl", ".rle"}
_OTHER_PACKINGS = {
    b"BZh91": "bzip2",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7-Zip",
    b"\x28\xb5\x2f\xfd": "Zstandard",
}


def read_limited(stream: IO[bytes] | gzip.GzipFile, report: Report = no_report) -> bytearray:
    """All of a stream, which is refused as soon as it passes the limit."""
    data = bytearray()
    for chunk in chunks(stream, report):
        data += chunk
        check_length(len(data))
    return data


def check_length(length: int) -> None:
    """Raise PatternError for a file of more bytes than the limit."""
    if length > MAX_FILE_BYTES:
        raise PatternError(tr("the file is too large: the limit is {limit} once unpacked", limit=FILE_LIMIT))


def unpacked(data: Bytes, report: Report = no_report) -> Bytes:
    """What is inside a gzip or zip file; any other bytes as they are."""
    for _ in range(_DEEPEST_PACKING):
        if data.startswith(b"\x1f\x8b"):
            data = _from_gzip(data, report)
        elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            data = _from_zip(data, report)
    for magic, packing in _OTHER_PACKINGS.items():
        if data.startswith(magic):
            raise PatternError(
                tr("the file is packed with {packing}; unpack it first, or use gzip", packing=packing)
            )
    return data


def _from_gzip(data: Bytes, report: Report) -> bytearray:
    try:
        return read_limited(gzip.GzipFile(fileobj=ReportingBytes(data, report)), report)
    except (OSError, EOFError, zlib.error) as error:
        raise PatternError(tr("the gzip file is damaged: {cause}", cause=cause_of(error))) from error


def _from_zip(data: Bytes, report: Report) -> bytearray:
    if len(data) > _LARGEST_ZIP:
        raise PatternError(tr("the zip file is over {limit} MiB; unpack it first", limit=_LARGEST_ZIP >> 20))
    if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
        raise PatternError(
            tr("this zip file holds over {limit:,} files; unpack it and open one", limit=_MOST_MEMBERS)
        )
    try:
        with (
            zipfile.ZipFile(ReportingBytes(data, report)) as archive,
            archive.open(_only_pattern(archive)) as member,
        ):
            return read_limited(member, report)
    except PatternError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
        OverflowError,
    ) as error:
        raise PatternError(tr("the zip file cannot be unpacked: {cause}", cause=cause_of(error))) from error


def _only_pattern(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if PurePosixPath(member.filename.lower().removesuffix(".gz")).suffix in _PATTERN_SUFFIXES
        and not member.filename.startswith("__MACOSX/")
    ]
    if not members:
        raise PatternError(tr("this zip file holds no pattern file; if it is a spreadsheet, save it as CSV"))
    if len(members) > 1:
        raise PatternError(
            ngettext(
                "this zip file holds {count:,} pattern file; unpack it and open one",
                "this zip file holds {count:,} pattern files; unpack it and open one",
                len(members),
            )
        )
    # Only deflate is unpacked a piece at a time, which the limit depends on.
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError(
            tr("{name} is zipped in an unusual way; unpack it first", name=excerpt(members[0].filename))
        )
    return members[0]
