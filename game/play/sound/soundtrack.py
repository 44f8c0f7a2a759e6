"""What a screen sounds like: a melody from its board, and cues for what happens."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from game.common.geometry import Area
from game.life.universe import Universe
from game.play.sound.melody import Melody
from game.play.sound.notes import Note, Speaker


class Cue(Enum):
    """An event that has a sound: the seconds before it may sound again, and its notes."""

    TOUCH = 0.15, (Note(5, "tap", 0.6),)
    HIT = 0.3, (Note(-3, "thud"), Note(-5, "thud", 0.7, delay=0.07))
    FIND = 2.0, (Note(8, "bell", 0.6), Note(11, "bell", 0.6, delay=0.12))
    WIN = 1.5, tuple(Note(degree, "bell", 0.9, delay=0.13 * n) for n, degree in enumerate((5, 7, 8, 10)))


class Soundtrack:
    """The sound of one shell, which is silent and does no work unless `wanted` says otherwise."""

    def __init__(self, speaker: Speaker, clock: Callable[[], float], wanted: Callable[[], bool]) -> None:
        self._speaker, self._clock, self._wanted = speaker, clock, wanted
        self._chance = random.Random(0)
        self._melody = Melody(self._chance)
        self._cued_at: dict[Cue, float] = {}
        self._touch_step = 0

    def prepare(self) -> bool:
        """Open the speaker if there is to be sound, and say whether there is."""
        if audible := self._speaker.volume > 0 and self._wanted():
            self._speaker.open()
        return audible

    def follow(self, world: Universe, view: Area) -> None:
        """Play the births in an area of a board. Call this once a frame."""
        now = self._clock()
        # A win is left to ring out alone.
        if not self.prepare() or self._is_sounding(Cue.WIN, now):
            return
        if note := self._melody.follow(world, view, now):
            self._speaker.play(note)

    def cue(self, cue: Cue, across: float = 0.5) -> None:
        """Play a cue, unless it has only just been played. `across` runs from 0 on the left to 1."""
        now = self._clock()
        if not self.prepare() or self._is_sounding(cue, now):
            return
        self._cued_at[cue], step = now, 0
        if cue is Cue.TOUCH:
            # Each touch has another pitch than the last, so that tapping makes a tune.
            step = self._touch_step = (self._touch_step + self._chance.randint(1, 4)) % 5
        for note in cue.value[1]:
            self._speaker.play(replace(note, degree=note.degree + step, across=across))

    def _is_sounding(self, cue: Cue, now: float) -> bool:
        return bool(now - self._cued_at.get(cue, -math.inf) < cue.value[0])
