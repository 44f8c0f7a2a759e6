"""The detector that notices that a board has nothing more to show."""

import math
import zlib
from collections import deque

import numpy as np

from game.play.show.scene import Cells

REPEAT_SECONDS = 4.5


class RepeatDetector:
    """A watch for the last `REPEAT_SECONDS` seconds being a rerun of any earlier stretch.

    It compares populations, not cells, which also catches gliders that circle a torus or cross the
    debris. With `exact`, it compares the cells themselves.
    """

    def __init__(self, speed: float, exact: bool) -> None:
        self._exact = exact
        self._recent: deque[int] = deque(maxlen=math.ceil(REPEAT_SECONDS * speed))
        self._stretches: set[int] = set()

    def sees_repeat(self, cells: Cells) -> bool:
        """Watch one more generation."""
        self._recent.append(zlib.crc32(cells.tobytes()) if self._exact else int(np.count_nonzero(cells)))
        stretch = hash(tuple(self._recent))
        seen = stretch in self._stretches
        self._stretches.add(stretch)
        return seen


class StillnessDetector(RepeatDetector):
    """A watch for nothing having moved for `REPEAT_SECONDS` seconds, in a scene whose point is to repeat."""

    def __init__(self, speed: float) -> None:
        super().__init__(speed, exact=True)

    def sees_repeat(self, cells: Cells) -> bool:
        """Watch one more generation."""
        self._recent.append(zlib.crc32(cells.tobytes()))
        return len(self._recent) == self._recent.maxlen and len(set(self._recent)) == 1
