"""The unpacking of gzip and zip files, and the limit on any file's size."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from game.common.errors import cause_of
from game.common.language import joined, ngettext, tr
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
_HOME_MADE_SUFFIXES = {".txt", ".csv", ".tsv", ".json", ".png", ".gif", ".bmp", ".pbm", ".pgm", ".ppm"}
_MOST_NAMED = 10
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_PACKINGS = {
    b"BZh91": "bzip2",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7-Zip",
    b"\x28\xb5\x2f\xfd": "Zstandard",
}


class SeveralPatternsError(PatternError):
    """A zip file in which a pattern must be chosen: `members` names them, and `archive` is the file."""

    def __init__(self, message: str, members: Sequence[str] = (), archive: Bytes = b"") -> None:
        super().__init__(message)
        self.members, self.archive = tuple(members), archive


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


def unpacked(data: Bytes, report: Report = no_report, member: str | None = None) -> Bytes:
    """What is inside a gzip or zip file; any other bytes as they are. `member` chooses a file in a zip."""
    for _ in range(_DEEPEST_PACKING):
        if data.startswith(b"\x1f\x8b"):
            data = _from_gzip(data, report)
        elif data.startswith(_ZIP_STARTS):
            with _opened_zip(data, report) as archive:
                data, member = _read_member(archive, _chosen(archive, member, data), report), None
    if member is not None:
        raise PatternError(tr("this is no zip file, so it has no member {name}", name=excerpt(member)))
    for magic, packing in _OTHER_PACKINGS.items():
        if data.startswith(magic):
            raise PatternError(
                tr("the file is packed with {packing}; unpack it first, or use gzip", packing=packing)
            )
    return data


def zipped_file(data: Bytes, name: str, report: Report = no_report) -> bytearray | None:
    """The file of that name in any folder of a zip, or None if there is none or `data` is no zip."""
    if not data.startswith(_ZIP_STARTS):
        return None
    with _opened_zip(data, report) as archive:
        found = _named(_files(archive), name)
        return _read_member(archive, found[0], report) if found else None


def _from_gzip(data: Bytes, report: Report) -> bytearray:
    try:
        return read_limited(gzip.GzipFile(fileobj=ReportingBytes(data, report)), report)
    except (OSError, EOFError, zlib.error) as error:
        raise PatternError(tr("the gzip file is damaged: {cause}", cause=cause_of(error))) from error


@contextmanager
def _opened_zip(data: Bytes, report: Report) -> Iterator[zipfile.ZipFile]:
    if len(data) > _LARGEST_ZIP:
        raise PatternError(tr("the zip file is over {limit} MiB; unpack it first", limit=_LARGEST_ZIP >> 20))
    if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
        raise PatternError(
            tr("this zip file holds over {limit:,} files; unpack it and open one", limit=_MOST_MEMBERS)
        )
    try:
        with zipfile.ZipFile(ReportingBytes(data, report)) as archive:
            yield archive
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


def _files(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [each for each in archive.infolist() if not re.search(r"^__MACOSX/|/$", each.filename)]


def _named(files: list[zipfile.ZipInfo], name: str) -> list[zipfile.ZipInfo]:
    """The file with exactly that path, or else those with that name in any folder and any case."""
    exact = [each for each in files if each.filename == name]
    return exact[-1:] or [each for each in files if f"/{each.filename}".lower().endswith(f"/{name.lower()}")]


def _patterns(files: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    """The files in a Life format or, with none of those, the text files and pictures."""

    def ending_in(suffixes: set[str]) -> list[zipfile.ZipInfo]:
        paths = (PurePosixPath(each.filename.lower().removesuffix(".gz")) for each in files)
        return [each for each, path in zip(files, paths, strict=True) if path.suffix in suffixes]

    # An office document is a zip too, with a thumbnail in it.
    is_document = any(each.filename in ("[Content_Types].xml", "mimetype") for each in files)
    return ending_in(_PATTERN_SUFFIXES) or ([] if is_document else ending_in(_HOME_MADE_SUFFIXES))


def _chosen(archive: zipfile.ZipFile, member: str | None, data: Bytes) -> zipfile.ZipInfo:
    files = _files(archive)
    found = _patterns(files) if member is None else _named(files, member)
    if len(found) == 1:
        return found[0]
    names = sorted({each.filename for each in found or _patterns(files)}, key=str.casefold)
    if not names:
        raise PatternError(tr("this zip file holds no pattern file; if it is a spreadsheet, save it as CSV"))
    listed = joined(", ", [*map(excerpt, names[:_MOST_NAMED]), *["…"] * (len(names) > _MOST_NAMED)])
    if member is not None and not found:
        raise PatternError(
            tr("this zip file has no member {name}; it holds {names}", name=excerpt(member), names=listed)
        )
    message = ngettext(
        "this zip file holds {count:,} pattern file; name one with --member, or member= in Python: {names}",
        "this zip file holds {count:,} pattern files; name one with --member, or member= in Python: {names}",
        len(names),
        names=listed,
    )
    raise SeveralPatternsError(message, names, data)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, report: Report) -> bytearray:
    # Only deflate is unpacked a piece at a time, which the limit depends on.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError(
            tr("{name} is zipped in an unusual way; unpack it first", name=excerpt(member.filename))
        )
    with archive.open(member) as stream:
        return read_limited(stream, report)
