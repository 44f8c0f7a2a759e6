"""Gliderbox's entry in the list of programs in the user's `~/.xscreensaver`."""

import os
import re
import shlex
from pathlib import Path

from game.common.errors import InputError
from game.formats.streams.atomic import write_atomically

PROGRAM_NAME = "gliderbox-screensaver"

# The list is one value, whose lines are joined by backslashes. Each entry ends with the two characters \n.
_PROGRAMS = re.compile(r"^programs:[ \t]*(?:\\\n)?((?:.*\\\n)*.*)", re.MULTILINE)
_ENTRY = re.compile(r".*?\\n[ \t]*(?:\\\n)?|.+", re.DOTALL)
_OUR_PROGRAM = re.compile(rf"'/[^']*/{PROGRAM_NAME}'|(?:/\S*/)?\b{PROGRAM_NAME}(?![\w./-])")
_SELECTED = re.compile(r"^(selected:[ \t]*)(\d+)", re.MULTILINE)


def settings_file() -> Path:
    """The file in which XScreenSaver keeps the user's settings."""
    return Path.home() / ".xscreensaver"


def add_entry(program: Path) -> None:
    """List `program` last, which keeps the others' numbers. An entry from before keeps its options."""
    if not re.fullmatch(r"(?:[\w@+,./()-] ?)+", str(program)):
        raise InputError(f"its list cannot hold the path {program}")
    text = _read()
    if not (programs := _PROGRAMS.search(text)):
        raise InputError("change any setting in xscreensaver-settings, then run this again")
    command = shlex.quote(str(program))
    listed, count = _OUR_PROGRAM.subn(command, programs[1])
    if not count:
        if listed.strip() and not listed.endswith("\n"):
            listed += "\\\n" if listed.rstrip().endswith("\\n") else " \\n\\\n"
        listed += f'  "Gliderbox" {command} --root \\n\\\n'
    _write(text[: programs.start(1)] + listed + text[programs.end(1) :])


def remove_entry() -> bool:
    """Take Gliderbox off the list, however XScreenSaver has rewritten it, and say whether it was there."""
    text = _read()
    if not (programs := _PROGRAMS.search(text)):
        return False
    entries = _ENTRY.findall(programs[1])
    ours = [number for number, entry in enumerate(entries) if _OUR_PROGRAM.search(entry)]
    if not ours:
        return False

    def renumbered(selected: re.Match[str]) -> str:
        number = int(selected[2])
        return f"{selected[1]}{-1 if number in ours else number - sum(each < number for each in ours)}"

    others = "".join(entry for number, entry in enumerate(entries) if number not in ours)
    _write(_SELECTED.sub(renumbered, text[: programs.start(1)] + others + text[programs.end(1) :]))
    return True


def _read() -> str:
    try:
        return os.fsdecode(settings_file().read_bytes())
    except FileNotFoundError:
        return ""


def _write(text: str) -> None:
    write_atomically(settings_file(), os.fsencode(text))
