"""The options with which the puzzles are opened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.common.language import tr
from game.play.puzzles.kind import PuzzleLevel
from game.play.puzzles.scores import Scores
from game.ui.shell import ShellStack
from game.ui.toolkit.commands import Command


def window_commands(app: ShellStack) -> list[Command]:
    """Full screen and exit, by their usual keys."""
    window = app.window
    return [
        Command(
            "fullscreen",
            "",
            tr("Full screen"),
            lambda: window.set_fullscreen(not window.fullscreen),
            ("F11",),
        ),
        Command("exit", "", tr("Exit"), app.quit, ("Ctrl+Q",)),
    ]


@dataclass(frozen=True)
class PuzzleOptions:
    """The choices of whoever opens the puzzles. The defaults suit the desktop."""

    # The levels on offer, of any kinds. None is all the bundled ones, and those in the user's folder.
    levels: Sequence[PuzzleLevel] | None = None
    # The level to open at once, in place of the level screen.
    start: PuzzleLevel | None = None
    # None keeps the user's records and work between runs; `Scores()` keeps them only while it lives.
    scores: Scores | None = None
    # The size of the controls, as far as they fit: `math.inf` is the largest. None is the profile's.
    scale: float | None = None
    # What the level screen's Back button and Esc do. None pops the shell.
    leave: Callable[[], object] | None = None
    # The commands beyond the puzzle's own, which touch nothing outside it.
    commands: Callable[[ShellStack], Sequence[Command]] = window_commands
    leave_label: str = tr("Back")
    # The kind whose tab is shown first. None is the first tab.
    kind: str | None = None
