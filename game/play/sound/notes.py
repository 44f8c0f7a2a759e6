"""Notes, and the synthesiser that turns them into samples."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

SAMPLE_RATE = 22_050
VOICES = 8
"""The most notes that sound at once. So many at their loudest stay below full scale."""

_PEAK = 0.98 / VOICES
_MIDDLE_C = 261.63  # hertz
# A major pentatonic scale in semitones: no two of its notes clash.
_SCALE = (0, 2, 4, 7, 9)


@dataclass(frozen=True)
class _Timbre:
    seconds: float
    attack: float
    # The strength of each harmonic, from the fundamental up.
    harmonics: tuple[float, ...]


_TIMBRES = {
    "soft": _Timbre(1.3, 0.035, (1, 0.18, 0.05)),
    "bell": _Timbre(1.1, 0.008, (1, 0.3, 0, 0.1)),
    "tap": _Timbre(0.2, 0.006, (1, 0.12)),
    "thud": _Timbre(0.45, 0.008, (1, 0.6, 0.3, 0.12)),
}


@dataclass(frozen=True)
class Note:
    """A note, `degree` steps of the scale above middle C. `across` runs from 0 on the left to 1."""

    degree: int
    timbre: str
    loudness: float = 1.0
    across: float = 0.5
    delay: float = 0.0


class Speaker(Protocol):
    """Whatever makes notes heard. No call waits, and none fails for want of a device."""

    volume: float
    """From 0 to 1."""

    def open(self) -> None:
        """Get ready, since notes are to come."""

    def play(self, note: Note) -> None:
        """Sound a note, if it is open."""

    def close(self) -> None:
        """Fall silent, and give up the device until the next `open`."""


def frequency(degree: int) -> float:
    """The pitch of a step of the scale, in hertz."""
    octave, step = divmod(degree, len(_SCALE))
    return _MIDDLE_C * 2 ** (octave + _SCALE[step] / 12)


@cache
def _wave(degree: int, name: str) -> np.ndarray:
    """A tone with a peak of 1, which swells from nothing and dies away to nothing, and so never clicks."""
    timbre = _TIMBRES[name]
    time = np.arange(round(timbre.seconds * SAMPLE_RATE)) / SAMPLE_RATE
    share, wave = time / timbre.seconds, np.zeros(len(time))
    for number, strength in enumerate(timbre.harmonics, 1):
        wave += strength * np.sin(2 * np.pi * number * frequency(degree) * time) * np.exp(-2 * number * share)
    wave *= np.sin(np.pi / 2 * np.minimum(time / timbre.attack, 1)) ** 2 * np.cos(np.pi / 2 * share) ** 2
    return (wave / np.abs(wave).max()).astype(np.float32)


def samples(note: Note) -> np.ndarray:
    """A note as 16-bit samples, with a column for the left and one for the right."""
    # Never wholly on one side, since a kiosk may have only one loudspeaker.
    angle = np.pi / 2 * (0.2 + 0.6 * min(max(note.across, 0), 1))
    gains = np.array([math.cos(angle), math.sin(angle)]) * min(note.loudness, 1) * _PEAK * 32767
    wave = np.pad(_wave(note.degree, note.timbre), (round(note.delay * SAMPLE_RATE), 0))
    return (wave[:, None] * gains).astype(np.int16)
