"""The commands that leave the desktop for another shell, or for good."""

from collections.abc import Iterable

from game.ui.commands import Command
from game.ui.desktop.table import Feature


class Outings(Feature):
    """The other shells are imported when they are first wanted, which keeps the launch quick."""

    def commands(self) -> Iterable[Command]:
        """Puzzles, the demo and Exit."""
        yield Command(
            "game.puzzles",
            "Pu&zzles",
            "Shoot down spaceships with gliders; your board waits",
            self._puzzles,
            ("Ctrl+P",),
        )
        yield Command(
            "view.demo", "&Demo", "Watch the screensaver; any key brings you back", self._demo, ("F5",)
        )
        yield Command(
            "file.exit", "E&xit", "Leave; the board will be here next time", self.table.app.quit, ("Ctrl+Q",)
        )

    def _puzzles(self) -> None:
        from game.ui.shells.puzzle import PuzzleShell

        self.table.app.push(PuzzleShell(self.table.app, self.table.profile))

    def _demo(self) -> None:
        from game.ui.shells.screensaver import ScreensaverShell

        self.table.app.push(ScreensaverShell(self.table.app, self.table.profile))
