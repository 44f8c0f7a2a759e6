"""The command `gliderbox [FILE]`: the desktop."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.cli.source import find_rule, read_pattern, reading_choices
from game.common.geometry import Size
from game.common.language import tr
from game.common.progress import Cancelled, Report
from game.formats import UnsupportedPatternError
from game.formats.opening import open_universe
from game.formats.readers.load import parse_any
from game.formats.rule_files.reader import is_rule_file, load_rule
from game.formats.streams.cancellable import open_for_reading
from game.formats.streams.unpack import SeveralPatternsError, read_limited
from game.life.pattern import Pattern
from game.life.plane.budget import set_memory_budget
from game.life.universe import Edges
from game.play import parse_input
from game.play.jobs import Job, background
from game.play.sandbox import empty_world
from game.ui.desktop.features.edge_commands import set_rule
from game.ui.desktop.features.opening import PatternSource
from game.ui.desktop.features.rule_files import install_rule_file
from game.ui.desktop.launch import open_desktop
from game.ui.system.locales import launch_language
from game.ui.system.services import Services
from game.ui.system.window import start_video

_PATIENCE_SECONDS, _LOOK_SECONDS = 1.0, 0.05


def play(arguments: argparse.Namespace) -> int:
    """Open the window. Whatever is wrong with the arguments is said before it opens.

    Only a FILE that is slow to read is left for the window to report on.
    """
    size, rule = arguments.size, find_rule(arguments.rule, arguments.file) if arguments.rule else None
    edges = Edges(arguments.edges) if arguments.edges else None
    if size is not None:
        parse_input.check_playable(*size)
    services = Services(language=launch_language(arguments.lang))
    start_video()
    rule_file = Path(arguments.file) if arguments.file and is_rule_file(Path(arguments.file)) else None
    if rule_file:
        load_rule(rule_file)  # A faulty one ends the command, as a faulty pattern does.
    is_pattern = arguments.file and not rule_file
    read = _checked_reader(arguments.file, size, reading_choices(arguments)) if is_pattern else None
    app, desktop = open_desktop(services, welcome=not (arguments.file or size or rule))
    context = desktop.context
    if arguments.memory:  # It outranks the profile's, which the desktop has just set.
        set_memory_budget(arguments.memory)
    if read is not None:
        path = Path(arguments.file) if os.path.isfile(arguments.file) else None
        title = tr("standard input") if arguments.file == "-" else Path(arguments.file).name
        desktop.opening.open(PatternSource(title, read, path, size, rule, edges))
    else:
        if size is not None:
            context.replace_board(empty_world(size).replace(rule=rule), tr("New board"))
        elif rule is not None:
            set_rule(context, rule)
        if edges is not None:
            desktop.edges.choose(edges)
    if rule_file:
        install_rule_file(context, rule_file)
    app.window.set_fullscreen(arguments.fullscreen)
    return app.run()


def _checked_reader(
    name: str, size: Size | None, choices: dict[str, Any]
) -> Callable[[Size, Report], Pattern]:
    """Start on FILE, so that a bad one ends the command. The window asks again with its board's size."""
    piped: bytearray | None = None

    def read(board: Size | None, report: Report) -> Pattern:
        nonlocal piped
        # What comes through a pipe can be read only once.
        if piped is None and name == "-" and sys.stdin:
            piped = read_limited(sys.stdin.buffer, report)
        elif piped is None and os.path.exists(name) and Path(name).is_fifo():
            with open_for_reading(name) as pipe:
                piped = read_limited(pipe, report)
        return (
            read_pattern(name, board=board, report=report, **choices)
            if piped is None
            else parse_any(piped, board=board, report=report, **choices)
        )

    def check(report: Report) -> Pattern | None:
        """The pattern, unless it must be read again."""
        try:
            first = read(size, report)
        except (UnsupportedPatternError, SeveralPatternsError):
            return None  # The window offers a choice: another rule, or one of the patterns.
        if (first.origin is not None and first.board is None) or first.invalid:
            return None  # Pairs, whose validity depends on the board.
        if size is not None:
            open_universe(first, size=size)
        return first

    checking = Job(background("first file"), check)
    if checking.wait(_PATIENCE_SECONDS):
        checking.result()

    def checked(board: Size, report: Report) -> Pattern:
        try:
            while not checking.wait(_LOOK_SECONDS):
                report(checking.progress)
        except Cancelled:
            checking.cancel()
            raise
        return checking.result() or read(board, report)

    return checked
