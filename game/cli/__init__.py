"""The `gliderbox` command. Each subcommand's module is imported only when it runs."""

import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from game.cli.messages import say
from game.cli.parser import parse_arguments
from game.common.errors import EXPECTED_ERRORS, cause_of

BAD_INPUT = 2
BUG = 70  # EX_SOFTWARE
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            # A pattern's name may not fit a terminal's encoding; a file or a pipe gets UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
    # Nothing here uses linear algebra, and starting its threads slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        if getattr(arguments, "memory", None):
            _imported("game.life.plane.budget").set_memory_budget(arguments.memory)
        module, function = arguments.handler.split(".")
        status = getattr(_imported(f"game.cli.commands.{module}"), function)(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except SystemExit as stop:  # how argparse ends after --help or a mistake
        if not isinstance(stop.code, int):
            raise
        return stop.code
    except KeyboardInterrupt:
        return INTERRUPTED
    except EXPECTED_ERRORS as error:
        if _is_broken_pipe(error):
            # The reader, such as `head`, has had enough. Python would complain again when it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return BROKEN_PIPE
        file = getattr(error, "filename", None)
        advice = " for this; try a smaller board" if isinstance(error, MemoryError) else ""
        say(f"{file}: {cause_of(error)}" if file else cause_of(error) + advice)
        return BAD_INPUT
    except Exception as error:
        _imported("game.ui.system.crash").report_crash(
            error, _imported("game.play.storage.folders").Folders.for_user()
        )
        return BUG
    return status


def _is_broken_pipe(error: BaseException) -> bool:
    """Windows calls a write to a pipe that has no reader an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and bool(sys.stdout) and stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


def _imported(name: str) -> ModuleType:
    """Importing makes many objects and no garbage, so the collector would only slow it down."""
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()
