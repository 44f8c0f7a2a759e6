"""`gliderbox puzzle [LEVEL]`: Convoy in a window of its own."""

from argparse import Namespace

from game.play.profile import load_profile
from game.play.puzzle.level_file import bundled_levels, find_level
from game.ui.app import App
from game.ui.puzzle.host import Host
from game.ui.services import Services
from game.ui.shells.puzzle import PuzzleShell
from game.ui.window import Window


def puzzle(arguments: Namespace) -> int:
    """Open the level screen, or one level. Whatever is wrong with that is said before a window opens."""
    start = None if arguments.level is None else find_level(arguments.level)
    levels = bundled_levels() if start is None or start in bundled_levels() else (start,)
    services = Services()
    # The profile is only read: the theme and the window's place are the desktop's to keep.
    profile = load_profile(services.folders)
    app = App(Window(profile.window_size, profile.window_position), services)
    app.push(PuzzleShell(app, profile, Host(levels, start, texts={"leave": "Exit"})))
    return app.run()
