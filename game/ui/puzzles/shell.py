"""Convoy in the window: the level screen, and the play screen for one level at a time.

`PuzzleShell(app, profile)` is all that the desktop needs. An exhibit passes a `PuzzleOptions` as well:

    Host(
        levels=bundled_levels()[:6],    # which levels
        scores=Scores(),                # records that are never stored
        texts={"fire": "Feu"},          # any of game.play.puzzles.wording.every_text(levels)
        scale=math.inf,                 # controls as large as the screen allows
        leave=back_to_the_exhibit,      # what the Back button does
        commands=lambda app: (),        # no full screen key and no exit
    )

The puzzle then has no route to files, the clipboard, settings or exit, and never changes the profile. A host
that must see every event first can keep this shell off the app's stack and call its `layout`, `handle`,
`update`, `draw` and `close` itself. The controls are in `gui`.
"""

from collections import deque
from collections.abc import Hashable

import pygame

from game.play.puzzles.convoy.level import Level
from game.play.puzzles.convoy.round import Round
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.scores import Scores
from game.play.puzzles.wording import Words
from game.play.storage.profile import Profile
from game.ui.app import App
from game.ui.puzzles.convoy.play_screen import PlayScreen
from game.ui.puzzles.level_screen import LevelScreen
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.screen import LAYOUT, Campaign, Screen
from game.ui.shell import Shell
from game.ui.system.window import display_scale
from game.ui.toolkit.dialogs import MessageDialog
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.style import Style, fitting_scale


class PuzzleShell(Shell):
    """Owns the worker and the records, and swaps one screen for another."""

    screen: Screen

    def __init__(self, app: App, profile: Profile, host: PuzzleOptions | None = None) -> None:
        super().__init__(app)
        host, services = host or PuzzleOptions(), app.services
        self.gui = Gui(services.clock)
        self._scale = host.scale or profile.scale or display_scale()
        self._notices: deque[str] = deque()
        self._worker = services.executor("puzzle")
        self._playhead = Playhead(services.clock)
        # Each level's round is kept, so that a look at the level screen does not lose the shots.
        self._rounds: dict[Level, Round] = {}
        self._drawn: Hashable = None
        scores = host.scores or Scores.for_user(
            services.folders, self._notices.append, services.executor("scores")
        )
        self.campaign = Campaign(
            host.levels,
            scores,
            Words(host.texts),
            profile,
            host.commands(app),
            self.play,
            self.choose,
            host.leave or app.pop,
        )
        self.play(host.start) if host.start else self.choose()

    @property
    def title(self) -> str:
        """With the name of the level."""
        return f"{self.screen.title[:150]} – Gliderbox"

    @property
    def working(self) -> bool:
        """While a replay runs or a look-ahead is on its way."""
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
        self.gui.layout(
            size,
            Style(
                self.campaign.profile.current_theme(),
                fitting_scale(self._scale, size, LAYOUT),
                self.app.services.language,
            ),
        )

    def handle(self, event: pygame.Event) -> None:
        """Leave it to the screen."""
        self.screen.handle(event)

    def update(self) -> bool:
        """Move the screen on. The worker is first asked once there has been a frame."""
        if self._drawn is not None:
            self.screen.advance()
        if self._notices and not self.gui.covered:
            MessageDialog(self.gui, "Your records", self._notices.popleft()).show()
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
        MessageDialog(self.gui, "An unexpected error", message).show()
        return True

    def close(self) -> None:
        """Cancel all work but the saving of records, and wait for none."""
        self._stop_rounds()
        self.campaign.scores.close()
        self._worker.shutdown(wait=False, cancel_futures=True)
