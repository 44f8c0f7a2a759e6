"""Reads and writes that can be cancelled, even on a pipe whose other end does nothing."""

import errno
import io
import os
import select
import stat
import time
from collections.abc import Iterator
from typing import IO, Any

from game.common.progress import Report

_CHUNK = 1 << 20
_LOOK_SECONDS = 0.05
# Windows has no such flag, and no named pipes among its files.
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)


def refuse_folder(path: str | os.PathLike[str]) -> None:
    """Raise IsADirectoryError for a folder, which Windows would call a matter of permission."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))


def open_for_reading(path: str) -> io.BufferedReader:
    """The file, opened without waiting for a named pipe's writer. Read it with `chunks`."""
    refuse_folder(path)
    stream = open(path, "rb", opener=lambda name, flags: os.open(name, flags | _NO_WAITING))  # noqa: SIM115
    if _NO_WAITING:
        os.set_blocking(stream.fileno(), True)
    return stream


def chunks(stream: IO[bytes] | io.BufferedIOBase, report: Report) -> Iterator[bytes]:
    """A stream's bytes in pieces. While a pipe has none, it reports that nothing is done."""
    while True:
        report(0.0)
        # A plain file never waits, and `select` fails in a program that has a thousand files open.
        if _NO_WAITING and isinstance(stream, io.BufferedReader) and _may_wait(stream):
            if not select.select([stream], [], [], _LOOK_SECONDS)[0]:
                continue
            chunk = stream.read1(_CHUNK)
        else:
            chunk = stream.read(_CHUNK)
        if not chunk:
            return
        yield chunk


def _may_wait(stream: io.BufferedReader) -> bool:
    return isinstance(stream.raw, io.FileIO) and not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)


class ReportingBytes(io.BytesIO):
    """Bytes that report how far they have been read, for an unpacker that may read much and give nothing."""

    def __init__(self, data: bytes | bytearray, report: Report) -> None:
        super().__init__(data)
        self._length, self._report = max(len(data), 1), report

    def read(self, size: int | None = -1, /) -> bytes:
        """Report, then read."""
        self._report(min(self.tell() / self._length, 1.0))
        return super().read(size)


class ReportingWriter(io.RawIOBase):
    """A file that reports before each write, for an encoder that cannot."""

    def __init__(self, file: IO[bytes], report: Report) -> None:
        self._file, self._report = file, report

    def write(self, data: Any, /) -> int:
        """Report, then write."""
        self._report(0.0)
        return self._file.write(data)


class _PipeWriter(io.FileIO):
    """A named pipe that reports while it is full."""

    def __init__(self, descriptor: int, report: Report) -> None:
        super().__init__(descriptor, "wb")
        self._report = report

    def write(self, data: Any, /) -> int:
        rest = memoryview(data).cast("B")
        length = len(rest)
        while rest:
            if select.select([], [self], [], _LOOK_SECONDS)[1]:
                rest = rest[super().write(rest) or 0 :]
            else:
                self._report(0.0)
        return length


def open_in_place(path: str | os.PathLike[str], mode: int, report: Report) -> io.FileIO | io.BufferedWriter:
    """A pipe or a device of that `st_mode`, opened for writing. It reports while a pipe has no reader."""
    refuse_folder(path)
    if not (_NO_WAITING and stat.S_ISFIFO(mode)):
        return open(path, "wb")
    while True:
        try:
            return _PipeWriter(os.open(path, os.O_WRONLY | _NO_WAITING), report)
        except OSError as error:
            if error.errno != errno.ENXIO:
                raise
        report(0.0)
        time.sleep(_LOOK_SECONDS)
