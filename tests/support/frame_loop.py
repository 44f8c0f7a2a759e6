"""Running a player's script through the real `App.run`, with real worker threads."""

import logging
import signal
import sys
import threading
import time
from logging.handlers import BufferingHandler
from unittest.mock import patch

import pygame

from game.play.jobs import background
from tests.support.player import fake_services

_LONGEST_SLEEP = 0.002


def threaded_services(home, seed=1):
    """Like `fake_services`, but work goes to real threads."""
    return fake_services(home, seed, background)


class _HurriedTime:
    """The `time` module, with the pauses between frames cut short."""

    def __getattr__(self, name):
        return getattr(time, name)

    def sleep(self, seconds):
        time.sleep(min(seconds, _LONGEST_SLEEP))


def through_frame_loop(player, script):
    """Run the app until `script()` ends, and fail on any error in it, in a frame, or in a job's log.

    The script has a thread of its own and takes turns with the loop: where it would run a frame, it waits
    for the loop's next one. Workers run freely all the while. The app is closed at the end.
    """
    app, errors = player.app, []
    real_frame, scripts_turn, loops_turn = app.frame, threading.Semaphore(0), threading.Semaphore(0)
    over = threading.Event()

    def frame():
        if threading.current_thread() is scripting:
            loops_turn.release()
            scripts_turn.acquire()
            assert not over.is_set(), "the frame loop has ended"
            return None
        try:
            return real_frame()
        except Exception as error:
            errors.append(error)
            raise
        finally:
            pygame.event.post(pygame.Event(pygame.USEREVENT))  # An idle loop would doze.
            scripts_turn.release()
            loops_turn.acquire()

    def play():
        scripts_turn.acquire()
        try:
            script()
        except BaseException as error:
            errors.append(error)
        app.quit()
        loops_turn.release()

    scripting, log = threading.Thread(target=play, daemon=True), BufferingHandler(10**6)
    log.setLevel(logging.ERROR)
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    interval = sys.getswitchinterval()
    logging.getLogger("game").addHandler(log)
    scripting.start()
    try:
        with patch.object(app, "frame", frame), patch("game.ui.app.time", _HurriedTime()):
            app.run()
    finally:
        over.set()
        scripts_turn.release()
        scripting.join()
        logging.getLogger("game").removeHandler(log)
        sys.setswitchinterval(interval)
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
    errors += [
        each.exc_info[1] if each.exc_info else AssertionError(each.getMessage()) for each in log.buffer
    ]
    if errors:
        raise errors[0]


def until(player, condition, seconds=60):
    """Run frames, with the player's clock standing still, until real threads make `condition` true."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        player.frames(1, 0)
        time.sleep(_LONGEST_SLEEP)
