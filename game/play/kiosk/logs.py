"""The exhibit's log, which stays small however long it runs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOG_NAME = "kiosk.log"
LARGEST_LOG = 1_000_000
OLD_LOGS = 3


@contextmanager
def kiosk_log(folder: Path) -> Iterator[None]:
    """Send Gliderbox's log to standard error and, if the folder can be written, to a file in it."""
    log = logging.getLogger("game")
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    refusal = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(folder / LOG_NAME, "a", LARGEST_LOG, OLD_LOGS, "utf-8", errors="replace")
        )
    except OSError as error:
        refusal = error
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    if refusal:
        log.warning(
            "Logging to standard error only, since %s cannot be written: %s", folder, refusal.strerror
        )
    try:
        yield
    finally:
        log.setLevel(logging.NOTSET)
        for handler in handlers:
            log.removeHandler(handler)
            handler.close()
