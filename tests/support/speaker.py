"""A speaker that writes down its notes, and renders them as the mixer would."""

from dataclasses import replace

import numpy as np

from game.play.sound.notes import SAMPLE_RATE, VOICES, samples

_MOST_KEPT = 2000  # so that a soak's memory does not grow


class RecordingSpeaker:
    def __init__(self, clock):
        self.volume, self.is_open, self.played, self.count = 1.0, False, [], 0
        self._clock = clock

    def open(self):
        self.is_open = True

    def close(self):
        self.is_open = False

    def play(self, note):
        assert self.is_open
        self.count += 1
        if len(self.played) < _MOST_KEPT:
            self.played.append((self._clock(), replace(note, loudness=note.loudness * self.volume**2)))

    def take(self):
        """The timbres that have been played since the last call."""
        played, self.played = self.played, []
        return [note.timbre for _, note in played]

    def render(self):
        """All the notes summed, with full scale at 1. As in the mixer, one that finds no voice is dropped."""
        first, last = self.played[0][0], self.played[-1][0]
        mixed, ends = np.zeros((round((last - first + 2) * SAMPLE_RATE), 2), np.float32), []
        for time, note in self.played:
            start, wave = round((time - first) * SAMPLE_RATE), samples(note)
            if len(ends := [end for end in ends if end > start]) < VOICES:
                ends.append(start + len(wave))
                mixed[start : ends[-1]] += wave / 32768
        return mixed
