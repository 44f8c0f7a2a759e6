"""The puzzles in the window: the level screen, and the play screen for one level at a time.

With levels, a `Scores()` and no commands in its options, it has no route to files, the clipboard, settings or
exit. Of the profile it changes only the mute. A host that must see every event first can keep this shell off
the app's stack and call its `layout`, `handle`, `update`, `draw` and `close` itself.
"""

from collections import deque
from collections.abc import Hashable
from typing import Any

import pygame

from game.common.geometry import Pixel
from game.common.language import tr
from game.play.puzzles.kind import PuzzleLevel
from game.play.puzzles.kinds import all_bundled_levels, own_levels
from game.play.puzzles.scores import Scores
from game.play.puzzles.unfinished import UnfinishedLevels
from game.play.storage.profile import Profile
from game.ui.lesson.shell import LessonShell
from game.ui.puzzles.campaigns import CAMPAIGNS
from game.ui.puzzles.ending import EndingCard
from game.ui.puzzles.level_screen import LevelScreen
from game.ui.puzzles.options import PuzzleOptions
from game.ui.puzzles.screen import LAYOUT, Campaign, PuzzleHost, Screen, command
from game.ui.puzzles.sounds import PuzzleSounds
from game.ui.shell import Shell, ShellStack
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
        self._scale = options.scale or profile.scale
        self._notices: deque[str] = deque()
        self._worker = services.executor("puzzle")
        self._drawn: Hashable = None
        if options.scores:
            scores, unfinished = options.scores, UnfinishedLevels()
        else:
            # They share a worker, so closing the scores also sees the work saved.
            keeping = services.folders, self._notices.append, services.executor("scores")
            scores, unfinished = Scores.for_user(*keeping), UnfinishedLevels.for_user(*keeping)
        leave = command(
            "leave", options.leave_label, tr("Leave the puzzles"), options.leave or app.pop, "Esc"
        )
        commands = options.commands(app)
        # Scores that are handed in are an exhibit's, whose visitors must stay inside this shell.
        is_own = options.scores is None
        learn = (lambda: app.push(LessonShell(app, profile))) if is_own else None
        self._sounds = PuzzleSounds(services, profile)
        self._host = PuzzleHost(
            self.gui,
            services,
            scores,
            unfinished,
            profile,
            self._worker,
            commands,
            self.play,
            self.choose,
            leave,
            learn,
            is_own,
            self._sounds.mute,
        )
        own, complaints = own_levels(services.folders) if options.levels is None else ([], [])
        self._levels = all_bundled_levels() if options.levels is None else options.levels
        self._own = [*own, options.start] if options.start else own
        self._make_campaigns()
        self.campaign = next(iter(self.campaigns.values()))
        self.play(options.start) if options.start else self.choose(options.kind)
        if complaints:
            words = tr("These files in your folder of levels could not be read, and were left out.")
            MessageDialog(self.gui, tr("Your levels"), words, details=complaints).show()

    def _make_campaigns(self) -> None:
        """Make a campaign for each kind that has a level."""
        self.campaigns: dict[str, Campaign[Any]] = {}
        for campaign in CAMPAIGNS:
            levels = [level for level in self._levels if level.kind == campaign.kind]
            own = [level for level in self._own if level.kind == campaign.kind]
            if levels or own:
                self.campaigns[campaign.kind] = campaign(self._host, levels, own)
        # The kinds whose ending is not due.
        self._ended = {kind for kind, campaign in self.campaigns.items() if campaign.finished}

    @property
    def title(self) -> str:
        """The window's title, with the name of the level."""
        return f"{self.app.services.language(self.screen.title)[:150]} – Gliderbox"

    @property
    def working(self) -> bool:
        """Whether a replay runs or a look-ahead is on its way."""
        return self.screen.busy

    def choose(self, kind: str | None = None) -> None:
        """Show the cards of a kind, by default the present one."""
        if not self._end_campaign():
            self.campaign = self.campaigns.get(kind or self.campaign.kind, self.campaign)
            self._show(LevelScreen(self.campaign, list(self.campaigns.values())))

    def play(self, level: PuzzleLevel) -> None:
        """Show a level."""
        if not self._end_campaign():
            self.campaign = self.campaigns[level.kind]
            self._show(self.campaign.screen(level))

    def _end_campaign(self) -> bool:
        """Stop the present campaign's work. If it has just been finished, show its ending and say so."""
        campaign = self.campaign
        campaign.stop()
        if not campaign.finished or campaign.kind in self._ended:
            return False
        self._ended.add(campaign.kind)
        self._show(LevelScreen(campaign, list(self.campaigns.values())))
        EndingCard(campaign, list(self.campaigns.values())).show()
        return True

    def _show(self, screen: Screen) -> None:
        for layer in reversed(self.gui.layers):
            layer.close()
        self.screen = screen
        self.gui.open(screen)

    def layout(self) -> None:
        """Build the screen for the window's size."""
        size = self.app.window.size
        scale = fitting_scale(self.app.window.interface_scale(self._scale), size, LAYOUT)
        self.gui.layout(size, Style(self.campaign.profile.current_theme(), scale, self.app.services.language))

    def click_target(self, position: Pixel) -> Hashable:
        """As the screen says."""
        return self.screen.click_target(position)

    def handle(self, event: pygame.Event) -> None:
        """Give an event to the screen, and save the player's work at the end of each stroke or key."""
        self.screen.handle(event)
        if event.type in (pygame.MOUSEBUTTONUP, pygame.KEYUP):
            self.campaign.keep_work()
        self._sounds.handle(event, self.app.window.size[0])

    def update(self) -> bool:
        """Move the screen on. The worker is first asked once there has been a frame."""
        if self._drawn is not None:
            self.screen.advance()
            self._sounds.follow(self.screen, self.screen.audible())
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
        self.campaign.stop()
        self._make_campaigns()
        self.choose()
        MessageDialog(self.gui, tr("An unexpected error"), message).show()
        return True

    def close(self) -> None:
        """Cancel all work but verdicts and the saving of records, and wait for none."""
        self.campaign.stop()
        self.campaign.scores.close(after=self._worker)
        self._worker.shutdown(wait=False)
