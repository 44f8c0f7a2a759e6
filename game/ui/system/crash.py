"""The log of unexpected errors, and a last word for a program that has no console."""

import logging
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame

from game import __version__
from game.common.language import joined, tr
from game.play.storage.folders import Folders

_LOG_NAME = "gliderbox-errors.log"
_LARGEST_LOG = 1_000_000


def report_crash(error: BaseException, folders: Folders) -> str:
    """Log `error`, tell standard error, and return a message that says where the log is."""
    trace = "".join(traceback.format_exception(error))
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Gliderbox {__version__} on {sys.platform}\n{trace}\n"
    message = tr("Something went wrong inside Gliderbox: {error}.", error=f"{type(error).__name__}: {error}")
    for folder in (folders.logs, Path(tempfile.gettempdir())):
        path = folder / _LOG_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LARGEST_LOG:
                path.replace(path.with_suffix(".old"))
            with path.open("a", encoding="utf-8", errors="replace") as log:
                log.write(entry)
        except OSError:
            continue
        message = joined(" ", (message, tr("The details are in {path}", path=path)))
        break
    else:
        print(trace, file=sys.stderr)
    print(message, file=sys.stderr)
    return message


def show_failure(message: str) -> None:
    """Put a message in the system's own box, and wait until it is closed."""
    with suppress(pygame.error):  # There is no display either.
        pygame.display.message_box("Gliderbox", message.encode(errors="replace").decode(), "error")


class _CrashHandler(logging.Handler):
    def __init__(self, folders: Folders) -> None:
        super().__init__()
        self._folders = folders

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            report_crash(record.exc_info[1], self._folders)


@contextmanager
def logging_failed_jobs(folders: Folders) -> Iterator[None]:
    """Write the bugs that background jobs meet into the same log as those of the frame loop."""
    log, handler = logging.getLogger("game.play.jobs"), _CrashHandler(folders)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
