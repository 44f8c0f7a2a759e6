"""The system's loudspeaker, worked by a child process.

Opening an audio device can take seconds and holds the interpreter meanwhile, so no thread could do it
without stopping the frames.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import astuple, replace
from queue import SimpleQueue

import pygame

from game.play.sound.notes import SAMPLE_RATE, VOICES, Note, samples

_CHILD = "from game.ui.system.sound import serve; serve()"
_LATE_SECONDS = 0.25
_LONGEST_QUEUE = 32
_BUFFER_SAMPLES = 512
_FADE_MILLISECONDS = 80
_EXIT_SECONDS = 2


class SystemSpeaker:
    """The Speaker of the default audio device. Where there is none, notes go nowhere."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._lines: SimpleQueue[bytes | None] | None = None
        self._feeder: threading.Thread | None = None

    @property
    def working(self) -> bool:
        """Whether it is open, and has not turned out to lack a device."""
        return self._feeder is not None and self._feeder.is_alive()

    def open(self) -> None:
        """Start the child, once."""
        if self._lines is None:
            self._lines = SimpleQueue()
            self._feeder = threading.Thread(target=_feed, args=(self._lines,), name="sound", daemon=True)
            self._feeder.start()

    def play(self, note: Note) -> None:
        """Pass a note on, unless the child has stopped taking them."""
        if self._lines is not None and self.working and self._lines.qsize() < _LONGEST_QUEUE:
            # The ear hears a square law as even steps.
            note = replace(note, loudness=note.loudness * self.volume**2)
            self._lines.put(json.dumps([time.time(), *astuple(note)]).encode() + b"\n")

    def close(self) -> None:
        """Let the child end."""
        if self._lines is not None:
            self._lines.put(None)
        self._lines = self._feeder = None


def _feed(lines: SimpleQueue[bytes | None]) -> None:
    """Run the child, and write it each line until None comes or it ends."""
    with suppress(OSError):
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # ALSA complains at length of a missing device.
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        assert child.stdin is not None
        with suppress(OSError), child.stdin as pipe:
            while (line := lines.get()) is not None:
                pipe.write(line)
        try:
            child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def serve() -> None:
    """Be the child: play each note that comes on standard input, until that ends."""
    os.environ.setdefault("SDL_AUDIO_DEVICE_APP_NAME", "Gliderbox")
    pygame.mixer.init(SAMPLE_RATE, -16, 2, _BUFFER_SAMPLES, allowedchanges=0)
    pygame.mixer.set_num_channels(VOICES)
    for line in sys.stdin.buffer:
        sent, *note = json.loads(line)
        # Those that piled up while the device opened would all sound at once.
        if time.time() - sent < _LATE_SECONDS:
            pygame.mixer.Sound(buffer=samples(Note(*note)).tobytes()).play()
    pygame.mixer.fadeout(_FADE_MILLISECONDS)
    time.sleep(_FADE_MILLISECONDS / 1000)
