"""The commands that leave the desktop for another shell, or for good."""

from collections.abc import Iterable

from game.common.language import tr
from game.ui.desktop.context import Feature
from game.ui.toolkit.commands import Command


class ModeCommands(Feature):
    """The commands that leave the desktop. A shell is imported when first wanted, for a quick launch."""

    def commands(self) -> Iterable[Command]:
        """The lesson, the puzzles, the demo and Exit."""
        yield Command(
            "learn.lesson",
            tr("L&earn"),
            tr("A two-minute lesson in Life; your board waits"),
            self._learn,
            ("F2",),
        )
        yield Command(
            "game.puzzles",
            tr("Pu&zzles"),
            tr("Quests and puzzles, from the rules to a logic gate; your board waits"),
            self._puzzles,
            ("Ctrl+P",),
        )
        yield Command(
            "view.demo",
            tr("&Demo"),
            tr("Watch the screensaver; any key brings you back"),
            self._demo,
            ("F5",),
        )
        yield Command(
            "file.exit",
            tr("E&xit"),
            tr("Leave; the board will be here next time"),
            self.context.app.quit,
            ("Ctrl+Q",),
        )

    def _learn(self) -> None:
        from game.ui.lesson.shell import LessonShell

        self.context.app.push(LessonShell(self.context.app, self.context.profile, self._puzzles))

    def _puzzles(self) -> None:
        from game.ui.puzzles.shell import PuzzleShell

        self.context.app.push(PuzzleShell(self.context.app, self.context.profile))

    def _demo(self) -> None:
        from game.ui.show.shell import ScreensaverShell

        self.context.app.push(ScreensaverShell(self.context.app, self.context.profile))
