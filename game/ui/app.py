"""The frame loop."""

import signal
import sys
import time
from types import FrameType

import pygame

from game.play.jobs.kernel_queue import loading_in_background
from game.ui.shell import ShellStack
from game.ui.system.crash import logging_failed_jobs, report_crash
from game.ui.system.gc_tuning import short_pauses
from game.ui.system.services import Services
from game.ui.system.window import Window
from game.ui.toolkit.double_clicks import DoubleClickFilter
from game.ui.toolkit.text import plain

_IDLE_AFTER_SECONDS = 0.5
# While nothing changes, frames are this far apart, with a look for input after each nap.
_IDLE_FRAME_SECONDS, _NAP_SECONDS = 0.2, 0.02
_ERRORS_IN_A_ROW = 3
_INTERRUPTED = 130


class App(ShellStack):
    """The loop that feeds events and frames to the top shell until the last one is gone."""

    def __init__(self, window: Window, services: Services) -> None:
        super().__init__(window, services)
        self._held_keys: set[int] = set()
        self._double_clicks = DoubleClickFilter(lambda position: self.shell.click_target(position))
        self._minimised = False

    def frame(self) -> bool:
        """Handle events, update, and draw if anything changed; say whether it did."""
        started = time.perf_counter()
        self.window.keep_fullscreen()
        events = self.window.events()
        changed = self._follow_window()
        self._double_clicks.begin_frame()
        for event in events:
            # pygame_gui announces what its elements do, but they have already called back.
            if self.running and event.type < pygame.USEREVENT:
                self._handle(event)
                changed = True
        if not self.running:
            return False
        changed |= self.shell.update()
        self.window.set_title(plain(self.services.language(self.shell.title))[:200])
        if changed and not self._minimised:
            self.shell.draw(self.window.surface)
            self.window.flip()
            self.frame_seconds = time.perf_counter() - started
        self.shell.end_frame()
        return changed

    def run(self) -> int:
        """Run frames until the end, close everything and return the exit status."""
        kernels = loading_in_background(self.services.executor("kernels"), self.shell.kernels)
        with short_pauses(), logging_failed_jobs(self.services.folders), kernels:
            return self._run()

    def _run(self) -> int:
        signal.signal(signal.SIGTERM, self._on_signal)
        signal.signal(signal.SIGINT, self._on_signal)
        # Windows has no SIGHUP, and under nohup it stays ignored.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._on_signal)
        # While a worker imports or compiles, each wait for the interpreter lasts this long.
        sys.setswitchinterval(0.0005)
        errors = 0
        due = last_change = time.perf_counter()
        try:
            while self.running:
                try:
                    if self.frame() or self.shell.working:
                        last_change = time.perf_counter()
                    errors = 0
                except Exception as error:
                    errors += 1
                    message = report_crash(error, self.services.folders)
                    if errors >= _ERRORS_IN_A_ROW or not self.shell.recover(message):
                        self.stop(1)
                now = time.perf_counter()
                due = max(now, due + 1 / self.shell.frame_rate)
                idle = now - last_change > _IDLE_AFTER_SECONDS
                rest = _IDLE_FRAME_SECONDS if idle else min(self.shell.rest_seconds, _IDLE_FRAME_SECONDS)
                time.sleep(due - now)
                if now + rest > due:
                    self._doze(now + rest)
                    due = time.perf_counter()
        finally:
            self.services.speaker.close()
            self.close()
        return self.status

    def close(self) -> None:
        """Close every shell, then the window."""
        try:
            if self.shells:
                self.shells.pop().close()
        finally:
            # One shell's failure must not stop those below it from saving.
            self.close() if self.shells else self.window.close()

    def _doze(self, until: float) -> None:
        # pygame's own wait polls a thousand times a second.
        while self.running and (left := until - time.perf_counter()) > 0 and not pygame.event.peek():
            time.sleep(min(left, _NAP_SECONDS))

    def _on_signal(self, number: int, _frame: FrameType | None) -> None:
        self.stop(_INTERRUPTED if number == signal.SIGINT else 0)

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.shell.close_requested()
                return
            case pygame.WINDOWMINIMIZED:
                self._minimised = True
            case pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED | pygame.WINDOWEXPOSED:
                self._minimised = False
            case pygame.WINDOWMOVED:
                self.window.note_move((event.x, event.y))
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()
            case pygame.KEYDOWN:
                event.repeated = event.key in self._held_keys
                self._held_keys.add(event.key)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
        if self._double_clicks.passes(event):
            self.shell.handle(event)
