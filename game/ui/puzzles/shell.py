"""The puzzles in the window: the level screen, and the play screen for one level at a time.

With a `Scores()` and no commands in its options, it has no route to files, the clipboard, settings or exit.
It never changes the profile. A host that must see every event first can keep this shell off the app's stack
and call its `layout`, `handle`, `update`, `draw` and `close` itself.
"""

from collections import deque
from collections.abc import Hashable

import pygame

from game.common.language import tr
from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.scores import Scores
from game.play.storage.profile import Profile
from game.ui.puzzles.convoy.play_screen import PlayScreen
from game.ui.puzzles.level_screen import LevelScreen
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.screen import LAYOUT, Campaign, Screen, command
from game.ui.shell import Shell, ShellStack
from game.ui.system.window import display_scale
from game.ui.toolkit.dialogs import MessageDialog
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.style import Style, fitting_scale


class PuzzleShell(Shell):
    """The shell that shows one puzzle screen at a time, and owns the worker and the records."""

    screen: Screen

    def __init__(self, app: ShellStack, profile: Profile, options: PuzzleOptions | None = None) -> None:
        super().__init__(app)
        options, services = options or PuzzleOptions(), app.services
        self.gui = Gui(services.clock)
        self._scale = options.scale or profile.scale or display_scale()
        self._notices: deque[str] = deque()
        self._worker = services.executor("puzzle")
        self._playhead = Playhead(services.clock)
        # Each level's round is kept, so that a look at the level screen does not lose the shots.
        self._rounds: dict[Level, Round] = {}
        self._drawn: Hashable = None
        scores = options.scores or Scores.for_user(
            services.folders, self._notices.append, services.executor("scores")
        )
        leave = command(
            "leave", options.leave_label, tr("Leave the puzzles"), options.leave or app.pop, "Esc"
        )
        self.campaign = Campaign(
            options.levels, scores, profile, options.commands(app), self.play, self.choose, leave
        )
        self.play(options.start) if options.start else self.choose()

    @property
    def title(self) -> str:
        """The window's title, with the name of the level."""
        return f"{self.app.services.language(self.screen.title)[:150]} – Gliderbox"

    @property
    def working(self) -> bool:
        """Whether a replay runs or a look-ahead is on its way."""
        return self.screen.busy

    def choose(self) -> None:
        """Show the level screen."""
        self._stop_rounds()
        self._show(LevelScreen(self.gui, self.campaign))

    def play(self, level: Level) -> None:
        """Show a level, ready for aiming."""
        self._stop_rounds()
        if level not in self._rounds:
            clock = self.app.services.clock
            self._rounds[level] = Round(level, self.campaign.scores, self._worker, self._playhead, clock)
        self._show(PlayScreen(self.gui, self.campaign, self._rounds[level]))

    def _stop_rounds(self) -> None:
        for played in self._rounds.values():
            played.stop()

    def _show(self, screen: Screen) -> None:
        for layer in reversed(self.gui.layers):
            layer.close()
        self.screen = screen
        self.gui.open(screen)

    def layout(self) -> None:
        """Build the screen for the window's size."""
        size = self.app.window.size
        theme, scale = self.campaign.profile.current_theme(), fitting_scale(self._scale, size, LAYOUT)
        self.gui.layout(size, Style(theme, scale, self.app.services.language))

    def handle(self, event: pygame.Event) -> None:
        """Give an event to the screen."""
        self.screen.handle(event)

    def update(self) -> bool:
        """Move the screen on. The worker is first asked once there has been a frame."""
        if self._drawn is not None:
            self.screen.advance()
        if self._notices and not self.gui.covered:
            MessageDialog(self.gui, tr("Your records"), self._notices.popleft()).show()
        picture = self.screen, self.screen.render_key()
        changed, self._drawn = picture != self._drawn, picture
        return self.gui.update() or changed

    def draw(self, surface: pygame.Surface) -> None:
        """The screen, then its controls."""
        self.screen.draw(surface)
        self.gui.draw(surface)

    def recover(self, message: str) -> bool:
        """Go back to the level screen, and say what happened. The records are kept."""
        self.choose()
        self._rounds.clear()
        MessageDialog(self.gui, tr("An unexpected error"), message).show()
        return True

    def close(self) -> None:
        """Cancel all work but the saving of records, and wait for none."""
        self._stop_rounds()
        self.campaign.scores.close()
        self._worker.shutdown(wait=False, cancel_futures=True)
