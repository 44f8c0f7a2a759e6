"""What whoever opens the puzzles may choose about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.level_file import bundled_levels
from game.play.puzzles.scores import Scores
from game.ui.app import App
from game.ui.toolkit.commands import Command


def window_commands(app: App) -> list[Command]:
    """Full screen and exit, by their usual keys."""
    window = app.window
    return [
        Command(
            "fullscreen", "", "Full screen", lambda: window.set_fullscreen(not window.fullscreen), ("F11",)
        ),
        Command("exit", "", "Exit", app.quit, ("Ctrl+Q",)),
    ]


@dataclass(frozen=True)
class PuzzleOptions:
    """The defaults suit the desktop."""

    levels: Sequence[Level] = field(default_factory=bundled_levels)
    # The level to open at once, in place of the level screen.
    start: Level | None = None
    # None keeps the user's records between runs; `Scores()` keeps them only while it lives.
    scores: Scores | None = None
    # Replacements for any of `wording.every_text(levels)`.
    texts: Mapping[str, str] = field(default_factory=dict)
    # The size of the controls, as far as they fit: `math.inf` is the largest. None is the profile's.
    scale: float | None = None
    # What the level screen's Back button and Esc do. None pops the shell.
    leave: Callable[[], object] | None = None
    # The commands beyond the puzzle's own, which touch nothing outside it.
    commands: Callable[[App], Sequence[Command]] = window_commands
