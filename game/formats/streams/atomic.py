"""Atomic writes, after which a file holds either all of its old content or all of the new."""

import errno
import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.common.errors import InputError, quoted_path
from game.common.language import tr
from game.common.progress import Report, no_report
from game.formats.streams.cancellable import open_in_place

_WINDOWS_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?", re.IGNORECASE)
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]')
_LONGEST_WINDOWS_NAME = 255
_RETRIES, _RETRY_SECONDS = 20, 0.05


@contextmanager
def replacing(path: str | os.PathLike[str], report: Report = no_report) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` if the block ends well, and vanishes otherwise.

    A symbolic link is followed and an existing file keeps its permissions. An OSError names `path`,
    never the temporary file. The last report comes just before the old file goes, so a cancel until then
    leaves it.
    """
    try:
        with _destination(path, report) as file:
            yield file
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the content of `path` with `data`."""
    with replacing(path) as file:
        file.write(data)


def check_file_name(path: str | os.PathLike[str]) -> None:
    """On Windows, refuse a name under which the data would go to a device or a hidden stream."""
    if sys.platform == "win32":
        name = os.path.basename(path)
        if _WINDOWS_DEVICE.fullmatch(name):
            raise InputError(tr("Windows keeps the name {name} for a device", name=name))
        if _NOT_IN_WINDOWS_NAMES.search(name):
            raise _impossible_name(name)


def _impossible_name(path: str | os.PathLike[str]) -> InputError:
    return InputError(tr("{path} has a character that no file's name can have", path=quoted_path(path)))


@contextmanager
def _destination(path: str | os.PathLike[str], report: Report) -> Iterator[BinaryIO]:
    check_file_name(path)
    if sys.platform == "win32" and len(os.path.basename(path)) > _LONGEST_WINDOWS_NAME:
        raise OSError(errno.ENAMETOOLONG, tr("File name too long"))  # Windows would give another cause.
    try:
        existing = os.stat(path)
    except FileNotFoundError:
        existing = None
    except ValueError:
        raise _impossible_name(path) from None
    if existing and not stat.S_ISREG(existing.st_mode):
        # A pipe or a device must stay what it is; a folder fails here, before any work is done.
        with open_in_place(path, existing.st_mode, report) as device:
            yield device
        return
    if existing and not os.access(path, os.W_OK):
        # Renaming needs only the folder's permission, and would defeat a file's read-only mark.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".gliderbox-{secrets.token_hex(6)}.tmp")
    try:
        with open(temporary, "xb") as file:
            if existing:
                _inherit(temporary, existing)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target, report)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _replace(temporary: Path, target: Path, report: Report) -> None:
    """Windows cannot replace a file that is open, and a virus scanner or an indexer soon lets go."""
    for retries_left in range(_RETRIES, -1, -1):
        report(1.0)
        try:
            return os.replace(temporary, target)
        except PermissionError as error:
            if sys.platform != "win32":
                raise
            if not retries_left:
                raise PermissionError(errno.EACCES, tr("another program may have it open")) from error
            time.sleep(_RETRY_SECONDS)


def _inherit(path: Path, existing: os.stat_result) -> None:
    # Some file systems have no owners or modes, and only root may give a file away.
    with suppress(OSError, AttributeError):
        os.chown(path, existing.st_uid, existing.st_gid)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(existing.st_mode))
