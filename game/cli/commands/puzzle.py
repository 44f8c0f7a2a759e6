"""The command `gliderbox puzzle [LEVEL]`: the puzzles in a window of their own."""

from argparse import Namespace

from game.common.language import tr
from game.play.puzzles.kinds import find_kind, find_level
from game.play.storage.profile import load_profile
from game.ui.app import App
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.shell import PuzzleShell
from game.ui.system.locales import launch_language
from game.ui.system.services import Services
from game.ui.system.window import Window


def puzzle(arguments: Namespace) -> int:
    """Open the level screen, or one level. Whatever is wrong with that is said before a window opens."""
    kind = find_kind(arguments.kind).key if arguments.kind else None
    start = None if arguments.level is None else find_level(arguments.level, kind)
    services = Services(language=launch_language(arguments.lang))
    # The profile is only read: the theme and the window's place are the desktop's to keep.
    profile = load_profile(services.folders)
    app = App(Window(profile.window_size, profile.window_position), services)
    app.push(PuzzleShell(app, profile, PuzzleOptions(start=start, leave_label=tr("Exit"), kind=kind)))
    return app.run()
