"""The programs that Windows starts with no console: `gliderbox-window`, and the screensaver's .scr."""

import io
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from game.cli import main

_MODE = re.compile(r"[/-]([spc])[: ]*([0-9]{1,20})?", re.IGNORECASE)


def window() -> int:
    """`gliderbox-window`, which is `gliderbox` with its complaints in a message box."""
    return _with_message_box(sys.argv[1:])


def screensaver() -> int:
    """`Gliderbox.scr`: /s plays the show, /p previews it, and /c or nothing opens its settings."""
    given = " ".join(sys.argv[1:]) or "/c"
    asked = _MODE.fullmatch(given)
    mode, handle = (asked[1].lower(), asked[2]) if asked else (None, None)
    if mode == "c":
        return _with_message_box(["demo", "--configure", *(["--window-id", handle] if handle else [])])
    # Nobody is there to close a message box, and Windows would wait behind it.
    if mode == "s":
        return main(["demo", "--as-configured"])
    if mode == "p" and handle:
        return main(["demo", "--as-configured", "--no-captions", "--no-labels", "--window-id", handle])
    _show(f"{given} is not one of /s, /p WINDOW and /c.")
    return 2


def _with_message_box(arguments: Sequence[str]) -> int:
    with redirect_stderr(io.StringIO()) as said, redirect_stdout(said):
        status = main(arguments)
    if status and said.getvalue():
        _show(said.getvalue())
    return status


def _show(message: str) -> None:
    from game.ui.system.crash import show_failure  # pygame is slow to import

    show_failure(message.strip().removeprefix("gliderbox: "))
