"""Where the installer put the programs that a launcher can start."""

import os
import sys
from importlib import metadata
from pathlib import Path

from game.common.errors import InputError


def running_command() -> Path:
    """The `gliderbox` command that is running, or under `python -m game` the one beside that Python."""
    for path in Path(sys.argv[0]), Path(sys.executable).with_name("gliderbox"):
        if path.name == "gliderbox" and path.is_file():
            return Path(os.path.abspath(path))
    raise InputError("there is no gliderbox command for a launcher to start; install the package first")


def installed_program(name: str) -> Path:
    """The file of that name that pip or uv made for one of the package's entry points."""
    for package in metadata.distributions(name="gliderbox"):
        for file in package.files or ():
            if file.name == name and os.path.isfile(path := str(file.locate())):
                return Path(os.path.abspath(path))
    raise InputError(f"there is no {name} for a launcher to start; install the package with pip, pipx or uv")
