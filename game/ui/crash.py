"""The log of unexpected errors."""

import sys
import tempfile
import time
import traceback
from pathlib import Path

from game import __version__
from game.play.folders import Folders

_LOG_NAME = "gliderbox-errors.log"
_LARGEST_LOG = 1_000_000


def report_crash(error: BaseException, folders: Folders) -> str:
    """Log `error`, tell standard error, and return a message that says where the log is."""
    trace = "".join(traceback.format_exception(error))
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Gliderbox {__version__} on {sys.platform}\n{trace}\n"
    message = f"Something went wrong inside Gliderbox: {type(error).__name__}: {error}."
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
        message += f" The details are in {path}"
        break
    else:
        print(trace, file=sys.stderr)
    print(message, file=sys.stderr)
    return message
