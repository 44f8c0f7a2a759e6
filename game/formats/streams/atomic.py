"""Atomic writes, after which a file holds either all of its old content or all of the new."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.common.errors import InputError
from game.common.language import tr
from game.common.progress import Report, no_report
from game.formats.streams.cancellable import open_in_place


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


@contextmanager
def _destination(path: str | os.PathLike[str], report: Report) -> Iterator[BinaryIO]:
    try:
        existing = os.stat(path)
    except FileNotFoundError:
        existing = None
    except ValueError:
        raise InputError(
            tr("{path} has a character that no file's name can have", path=repr(os.fspath(path)))
        ) from None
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
        report(1.0)
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _inherit(path: Path, existing: os.stat_result) -> None:
    # Some file systems have no owners or modes, and only root may give a file away.
    with suppress(OSError, AttributeError):
        os.chown(path, existing.st_uid, existing.st_gid)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(existing.st_mode))
