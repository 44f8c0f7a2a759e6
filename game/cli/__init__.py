"""The `gliderbox` command. Each subcommand's module is imported only when it runs."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli.parser import parse_arguments
from game.cli.report import say

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pattern's name may not fit the terminal's encoding
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        module, function = arguments.handler.split(".")
        status = getattr(import_module(f"game.cli.{module}"), function)(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except SystemExit as stop:  # how argparse ends after --help or a mistake
        if not isinstance(stop.code, int):
            raise
        return stop.code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (ValueError, OSError, MemoryError) as error:
        say(_cause(error))
        return BAD_INPUT
    return status


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory for this; try a smaller board"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
