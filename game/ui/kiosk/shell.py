"""The kiosk's shell: the show until someone touches it, then their board until they walk away."""

import logging
import math
from collections.abc import Hashable

import pygame

from game import __version__
from game.common.geometry import Pixel
from game.common.language import Language, pgettext
from game.play.kiosk.idle import IdleCycle
from game.play.kiosk.settings import KioskSettings
from game.play.kiosk.takeover import take_over
from game.play.kiosk.visit import Visit
from game.play.kiosk.watchdog import Watchdog
from game.play.puzzles.scores import Scores
from game.play.sound.soundtrack import Cue
from game.play.storage.profile import Profile
from game.play.storage.themes import DEFAULT_THEME
from game.ui.kiosk.invitation import Invitation
from game.ui.kiosk.language_switch import build_language_switch
from game.ui.kiosk.prompts import Countdown
from game.ui.kiosk.puzzles.shell import TouchPuzzleShell
from game.ui.kiosk.release_memory import release_memory
from game.ui.kiosk.ripples import Ripples
from game.ui.kiosk.staff.access import StaffAccess
from game.ui.kiosk.staff.closed import ClosedShell
from game.ui.kiosk.staff.logo import Logo
from game.ui.kiosk.staff.operations import Operations, ReachSwitch
from game.ui.kiosk.tutorial_screen import TutorialScreen
from game.ui.kiosk.visitor_screen import VisitorScreen
from game.ui.puzzles.options import PuzzleOptions
from game.ui.shell import Shell, ShellStack
from game.ui.show.shell import FRAME_RATE, ShowOptions, ShowShell
from game.ui.system.pointers import MOUSE, OneFinger, Touch, TwinFilter, touch_of
from game.ui.toolkit.commands import Command, CommandTable
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.style import Style

_log = logging.getLogger(__name__)
_SHORT_SIDE = 720  # of the screen in points, whatever its pixels
_DISSOLVE_SECONDS = 0.5
_POINTER_SECONDS = 5.0
# Less is the tremor of a mouse on a table, or of something left lying on the screen.
_LEAST_MOVE_PIXELS = 10


class KioskShell(ShowShell):
    """The shell of an exhibit, which shows its `puzzles`, `tutorial`, `visitor_screen` or `show_view`.

    Keys and buttons reach only what is in `commands`. Other events, such as a dropped file, go nowhere.
    """

    def __init__(self, app: ShellStack, settings: KioskSettings, watchdog: Watchdog) -> None:
        listed = [each.language for each in settings.languages]
        self._languages = listed or [settings.language_over(app.services.language)]
        app.set_language(self._languages[0])
        theme = settings.theme.name if settings.theme else DEFAULT_THEME
        self._profile = Profile(theme=theme, reduced_motion=settings.reduced_motion)
        super().__init__(
            app, self._profile, ShowOptions(settings.playlist, theme=settings.theme, title=settings.title)
        )
        self._settings, self._clock = settings, app.services.clock
        self.visitor_screen: VisitorScreen | None = None
        self.puzzles: TouchPuzzleShell | None = None
        self.tutorial: TutorialScreen | None = None
        # The visitor's puzzles, also while they are back at their board.
        self._visit_puzzles: TouchPuzzleShell | None = None
        self._gui = Gui(self._clock)
        self._gui.for_touch = True
        self._gui.low_reach = self._usual_reach = settings.low_reach
        self._gui.open(Layer(self._gui, self._build_buttons))
        self._idle = IdleCycle(settings.idle_seconds, settings.countdown_seconds)
        self._countdown = Countdown(self._gui, self._idle)
        reach = ReachSwitch(lambda: self.low_reach, lambda: setattr(self, "low_reach", not self.low_reach))
        self._operations = Operations(app, settings, watchdog, reach)
        self._staff = StaffAccess(self._gui, self._operations, self._interrupt)
        self._heard_story = False
        self._reach_command = Command("reach", "", "", self._switch_reach, subject=self._reach_label)
        self.commands = CommandTable([self._staff.exit_command])
        self._twins, self.ripples = TwinFilter(), Ripples(settings.reduced_motion)
        self._one_finger = OneFinger()
        self._last_seen: dict[Hashable, Pixel] = {}
        self._mouse_used_at = -math.inf
        self._fading: tuple[pygame.Surface, float] | None = None
        pygame.display.set_allow_screensaver(False)
        _log.info("Gliderbox %s has started, at %d × %d", __version__, *app.window.size)

    @property
    def gui(self) -> Gui:
        """The controls that take input now."""
        return self.puzzles.gui if self.puzzles and not self._gui.covered else self._gui

    @property
    def low_reach(self) -> bool:
        """Whether each visit begins in low reach. A visitor's own choice lasts for their visit."""
        return self._usual_reach

    @low_reach.setter
    def low_reach(self, low: bool) -> None:
        self._gui.low_reach = self._usual_reach = low
        self.layout()

    def _switch_reach(self) -> None:
        self._gui.low_reach = not self._gui.low_reach
        self.layout()

    def _reach_label(self) -> str:
        return pgettext("kiosk", "Raise") if self._gui.low_reach else pgettext("kiosk", "Lower")

    @property
    def _board(self) -> TutorialScreen | VisitorScreen | None:
        """The screen of cells that is in front, if one is."""
        return None if self.puzzles else self.tutorial or self.visitor_screen

    def layout(self) -> None:
        """Everything is sized by the screen's short side."""
        size, settings = self.app.window.size, self._settings
        style = self._style()
        self._let_go()
        if self.visitor_screen:
            self.visitor_screen.visit.fit(size)
        self._gui.layout(size, style)
        self.invitation = Invitation(style, size, settings.title, settings.reduced_motion, self._languages)
        self.logo = settings.room.logo and Logo(settings.room.logo, style, size, settings.reduced_motion)
        self.show_view.footer, self._fading = self.invitation.height / size[1], None
        if self.puzzles:
            self.puzzles.follow(self._gui)

    def _style(self) -> Style:
        return Style(
            self.show_view.theme, min(self.app.window.size) / _SHORT_SIDE, self.app.services.language
        )

    def _build_buttons(self, layer: Layer) -> None:
        if self._board:
            self._board.build(layer, self.commands)
        if self.visitor_screen and self._board is self.visitor_screen and len(self._languages) > 1:
            self.visitor_screen.keep_clear(
                build_language_switch(layer, self._settings.languages, self._use_language)
            )

    def _use_language(self, language: Language) -> None:
        self.app.set_language(language)
        self.layout()

    def _show(
        self,
        visitor_screen: VisitorScreen | None,
        puzzles: TouchPuzzleShell | None = None,
        tutorial: TutorialScreen | None = None,
    ) -> None:
        self._let_go()
        self.visitor_screen, self.puzzles, self.tutorial = visitor_screen, puzzles, tutorial
        own = visitor_screen.commands(self._open_tutorial, self._open_puzzles) if visitor_screen else ()
        self.commands = CommandTable([self._staff.exit_command, self._reach_command, *own])
        self.frame_rate = Shell.frame_rate if visitor_screen else FRAME_RATE
        self.layout()
        self._fading = self.app.window.surface.copy(), self._clock()

    def _begin_visit(self, touch: Touch) -> None:
        size, shown = self.app.window.size, self.show_view.shown
        taken = shown and take_over(
            shown.universe,
            shown.camera.point_at(shown.camera.viewport.center),
            min(size) / shown.camera.size,
            size,
        )
        palette = shown.palette if shown else self.show_view.theme.palette
        screen = VisitorScreen(
            self._gui, Visit(size, self._clock, taken), self._settings, self._workers[1], palette
        )
        self._show(screen)
        screen.greet(touch.finger, touch.position)
        self.ripples.add(touch.position, self._clock())

    def _open_tutorial(self) -> None:
        self._show(
            self.visitor_screen, tutorial=TutorialScreen(self._gui, lambda: self._show(self.visitor_screen))
        )

    def _open_puzzles(self) -> None:
        if self._visit_puzzles is None:
            options = PuzzleOptions(
                levels=self._settings.levels,
                scores=Scores(),
                leave=lambda: self._show(self.visitor_screen),
                commands=lambda _app: [self._reach_command],
            )
            self._visit_puzzles = TouchPuzzleShell(self.app, self._profile, options)
        self._show(self.visitor_screen, self._visit_puzzles)

    def _end_visit(self) -> None:
        self.app.set_language(self._languages[0])
        self._operations.end_visit()
        self._profile.puzzle_sound = True
        self._countdown.close()
        self._gui.low_reach = self._usual_reach
        self._show(None)
        self._last_seen.clear()
        if self._visit_puzzles:
            self._visit_puzzles.close()
        self._visit_puzzles = None
        release_memory()

    def handle(self, event: pygame.Event) -> None:
        """Touches, the staff's shortcut, and keys for the keypad and the puzzles."""
        if touch := touch_of(event, self.app.window.size):
            if self._twins.passes(touch, self._clock()):
                self._touch(touch)
        elif event.type == pygame.KEYDOWN and self.commands.press(event):
            return
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEWHEEL) and not getattr(event, "repeated", False):
            self._idle.note_activity(self._clock())
            self._operations.note_activity()
            self._to_controls([event])
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._let_go()
            if self.app.window.fullscreen:
                self.app.window.grab_input()

    def _touch(self, touch: Touch) -> None:
        self._note_activity(touch)
        self._staff.watch(touch, self.app.window.size)
        if touch.phase == "down" and not self.puzzles:
            self._operations.soundtrack.cue(Cue.TOUCH, touch.position[0] / self.app.window.size[0])
        if self._gui.top is self._countdown:
            return
        if self.visitor_screen is None and not self._staff.in_use:
            if touch.phase == "down":
                self._operations.begin_visit()
                self._begin_visit(touch)
            return
        board = None if self._gui.covered else self._board
        on_controls = board is None or self._gui.top.control_at(touch.position) is not None
        # Whichever a finger came down on follows it from then on, and the other ignores it.
        if board and (touch.phase != "down" or not on_controls):
            board.touch(touch)
            if touch.phase == "down":
                self.ripples.add(touch.position, self._clock())
        if touch.phase != "down" or on_controls:
            self._to_controls(self._one_finger.events(touch))

    def _note_activity(self, touch: Touch) -> None:
        last = self._last_seen.setdefault(touch.finger, touch.position)
        if touch.phase != "move" or math.dist(last, touch.position) > _LEAST_MOVE_PIXELS:
            self._last_seen[touch.finger] = touch.position
            self._idle.note_activity(self._clock())
            self._operations.note_activity()
            self._mouse_used_at = self._clock() if touch.finger == MOUSE else -math.inf
        if touch.phase == "up" and touch.finger != MOUSE:
            del self._last_seen[touch.finger]

    def _to_controls(self, events: list[pygame.Event]) -> None:
        for event in events:
            if self.gui is not self._gui and self.puzzles:
                self.puzzles.handle(event)
            elif event.type != pygame.KEYDOWN or self._staff.in_use:
                self._gui.handle(event)

    def _let_go(self) -> None:
        self._to_controls(self._one_finger.let_go())
        if self.visitor_screen:
            self.visitor_screen.end_gestures(cancel=True)

    def _interrupt(self) -> None:
        self._let_go()
        self._countdown.close()

    def update(self) -> bool:
        """Follow the idle cycle and move on whatever is in front. The picture always moves."""
        now = self._clock()
        self._operations.watchdog.ping(now)
        self._staff.update(now)
        if not self._operations.is_open and not self._staff.in_use:
            self._staff.dismiss()
            self._end_visit()
            self.app.push(ClosedShell(self._operations, self._style))
            return True
        if self.visitor_screen:
            self._follow_idleness(now)
        if self.puzzles:
            self.puzzles.update()
        elif self._board:
            self._board.update(now)
        else:
            super().update()
        self._gui.update()
        self._play_sound()
        wanted = now - self._mouse_used_at < (math.inf if self.visitor_screen else _POINTER_SECONDS)
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)
        return True

    def _play_sound(self) -> None:
        """The births in view, and a cue for each story that is found. The puzzles make their own."""
        soundtrack, screen = self._operations.soundtrack, self.visitor_screen
        if self.puzzles or not soundtrack.prepare():
            return
        if screen:
            if screen.story and not self._heard_story:
                soundtrack.cue(Cue.FIND)
            self._heard_story = bool(screen.story)
            soundtrack.follow(screen.visit.world, screen.visit.world.extent)
        elif scene := self.show_view.director.current:
            soundtrack.follow(scene.world, scene.camera(self.app.window.surface.get_rect()).in_view())

    def _follow_idleness(self, now: float) -> None:
        if not self._idle.seconds_left(now):
            self._end_visit()
        elif not self._idle.counting(now):
            self._countdown.close()
        elif not self._gui.covered:
            self._let_go()
            self._gui.open(self._countdown)

    def draw(self, surface: pygame.Surface) -> None:
        """Whatever is in front, with the buttons, all within the flash limit."""
        now = self._clock()
        if self.puzzles:
            self.puzzles.draw(surface)
        elif self._board:
            self._board.draw(surface, now)
        else:
            self.show_view.compose(surface)
            self.invitation.draw(surface, now)
            if self.logo:
                self.logo.draw(surface, now)
        self._gui.draw(surface)
        if self._fading and now - self._fading[1] < _DISSOLVE_SECONDS:
            self._fading[0].set_alpha(round(255 * (1 - (now - self._fading[1]) / _DISSOLVE_SECONDS)))
            surface.blit(self._fading[0])
        else:
            self._fading = None
        self.ripples.draw(surface, self._gui.style, now)
        self.show_view.limiter.apply(surface, now)

    def close_requested(self) -> None:
        """Alt+F4 and the close button do nothing."""

    def recover(self, message: str) -> bool:
        """Go back to the show. A visitor is told nothing, since the message names files."""
        _log.error("%s", message)
        for layer in self._gui.layers[1:]:
            layer.close()
        self._end_visit()
        return True

    def close(self) -> None:
        """Let the workers go, and the display sleep."""
        self._operations.close()
        if self._visit_puzzles:
            self._visit_puzzles.close()
        super().close()
        pygame.mouse.set_visible(True)
        pygame.display.set_allow_screensaver(True)
        _log.info("Stopped")
