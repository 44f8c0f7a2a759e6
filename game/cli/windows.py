"""`gliderbox [FILE]`: the desktop."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from game.cli.source import read_pattern
from game.formats import UnsupportedPatternError, parse
from game.formats.unpack import read_limited
from game.life.pattern import Pattern
from game.life.rules import parse_rule
from game.life.world import World
from game.play import typed
from game.play.moves import SetWrap
from game.play.sandbox import empty_world
from game.ui.desktop.opening import Source
from game.ui.launch import open_desktop
from game.ui.services import Services
from game.ui.window import start_video


def play(arguments: argparse.Namespace) -> int:
    """Open the window. Whatever is wrong with the arguments is said before it opens."""
    size, rule = arguments.size, parse_rule(arguments.rule) if arguments.rule else None
    wrap = arguments.edges == "wrap" if arguments.edges else None
    if size is not None:
        typed.check_playable(*size)
    start_video()
    read = _checked_reader(arguments.file, size) if arguments.file else None
    app, desktop = open_desktop(Services(), welcome=not (read or size or rule))
    table = desktop.table
    if read is not None:
        path = Path(arguments.file) if Path(arguments.file).is_file() else None
        title = "standard input" if arguments.file == "-" else Path(arguments.file).name
        desktop.opening.open(Source(title, read, path, size, rule, wrap))
    else:
        if size is not None:
            table.replace_board(empty_world(size).replace(rule=rule), "New board")
        elif rule is not None:
            table.sandbox.set_rule(rule)
        if wrap is not None:
            table.session.apply(SetWrap(wrap))
    app.window.set_fullscreen(arguments.fullscreen)
    return app.run()


def _checked_reader(name: str, size: tuple[int, int] | None) -> Callable[[tuple[int, int]], Pattern]:
    """Read FILE now, so that a bad one ends the command. The window asks again with its board's size."""
    piped = read_limited(sys.stdin.buffer) if name == "-" and sys.stdin else None

    def read(board: tuple[int, int] | None) -> Pattern:
        return read_pattern(name, board) if piped is None else parse(piped, board=board)

    try:
        first = read(size)
    except UnsupportedPatternError:
        return read  # The window offers its cells under another rule.
    if (first.origin is not None and first.board is None) or first.invalid:
        return read  # Pairs, whose validity depends on the board.
    if size is not None:
        World.from_pattern(first, size=size)
    return lambda _board: first
