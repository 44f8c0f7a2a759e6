"""The melody that births make."""

import math
import random

import numpy as np

from game.common.geometry import Area
from game.life.universe import Universe
from game.play.sound.notes import Note

_BEAT_SECONDS = 0.33
_HIGHEST, _WIDEST_LEAP = 9, 3  # steps of the scale
_LARGEST_SIDE = 512  # of the part of a board that is listened to
_MANY_BIRTHS = 300


class Melody:
    """A tune in short phrases. A birth's height gives a note's pitch, and its side of the board the note's.

    More births play louder and quicker. While their number holds steady the rests grow, so that an
    oscillator does not nag.
    """

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._due = -math.inf
        self._seen: tuple[int, Area, np.ndarray] | None = None
        self._degree = _HIGHEST // 2
        self._notes_left = 5
        self._usual_births = 0.0
        self._steady_phrases = 0

    def follow(self, world: Universe, view: Area, now: float) -> Note | None:
        """The note that is due for the births in view, if any. Between beats this costs nothing."""
        if now < self._due:
            return None
        born = self._births(world, view)
        if born is None or not (places := np.flatnonzero(born)).size:
            # Looks at even intervals could keep meeting an oscillator in the same phase.
            self._due = now + _BEAT_SECONDS * self._chance.uniform(0.25, 1)
            return None
        row, column = divmod(int(self._chance.choice(places)), born.shape[1])
        action = min(1.0, math.log1p(places.size) / math.log1p(_MANY_BIRTHS))
        self._move_towards(round(_HIGHEST * (1 - (row + 0.5) / born.shape[0])))
        self._due = now + _BEAT_SECONDS * self._beats(places.size, action)
        loudness = (0.3 + 0.4 * action) * self._chance.uniform(0.8, 1)
        return Note(self._degree, "soft", loudness, (column + 0.5) / born.shape[1])

    def _births(self, world: Universe, view: Area) -> np.ndarray | None:
        """Where cells have come to life since the last look, if generations have gone by."""
        before = self._seen
        if before and before[0] == world.generation:
            return None
        view = view & (world.extent or view)
        height, width = min(view.height, _LARGEST_SIDE), min(view.width, _LARGEST_SIDE)
        if min(height, width) <= 0:
            return None
        area = Area(
            view.top + (view.height - height) // 2, view.left + (view.width - width) // 2, height, width
        )
        self._seen = world.generation, area, world.window(*area) != 0
        if before is None or before[0] > world.generation:
            return None
        return (self._seen[2] if area == before[1] else world.window(*before[1]) != 0) & ~before[2]

    def _move_towards(self, wanted: int) -> None:
        """Go to a nearby note, but never the same one again."""
        nearby = range(max(0, self._degree - _WIDEST_LEAP), min(_HIGHEST, self._degree + _WIDEST_LEAP) + 1)
        others = [degree for degree in nearby if degree != self._degree]
        self._degree = self._chance.choices(others, [0.4 ** abs(degree - wanted) for degree in others])[0]

    def _beats(self, births: int, action: float) -> int:
        """How long to wait after a note, which is long at the end of a phrase."""
        self._usual_births += (births - self._usual_births) / 4
        self._notes_left -= 1
        if self._notes_left:
            return self._chance.choices((1, 2, 3), (0.3 + 2 * action, 1, 1 - action))[0]
        steady = self._usual_births / 2 < births < self._usual_births * 2
        self._steady_phrases = min(self._steady_phrases + 1, 8) if steady else 0
        self._notes_left = self._chance.randint(3, 8)
        return self._chance.randint(5, 8) + 2 * self._steady_phrases
