"""Where the camera looks: it glides after the action, and never quite stands still."""

import math

import numpy as np
from numpy.typing import NDArray

from game.life.world import World
from game.play.show.camera import Camera, Size
from game.play.show.scene import Setting

_CLOSEST_SPAN = 36
_HEADROOM = 1.45
_STIFFNESS = 0.55  # radians a second
_SWAY = 0.035  # of the span
_BREATH = 0.04
# Seconds. No two share a factor, so the path does not retrace itself.
_SWAY_PERIODS = np.array([37.0, 47.0, 59.0])

_Framing = NDArray[np.float64]
"""Row, column, and the logarithm of the span, so that zooming feels even."""


class CameraWork:
    """A critically damped spring, solved exactly so that its path does not depend on the frame rate."""

    def __init__(self, setting: Setting, random: np.random.Generator, still: bool) -> None:
        rows, columns = self._arena = setting.arena
        self._shot = setting.shot
        self._still = still
        self._sides = np.array([rows.stop - rows.start, columns.stop - columns.start], float)
        self._corner = np.array([rows.start, columns.start], float)
        self._wide: _Framing = np.array([*self._corner + self._sides / 2, math.log(self._sides.min())])
        self._phases = random.uniform(0, math.tau, 3)
        self._since = 0.0
        self._target = self._wide
        self._offset, self._velocity = np.zeros(3), np.zeros(3)
        self.look(setting.world, None, 0.0)
        self._offset = np.zeros(3)

    def look(self, world: World, before: World | None, seconds: float) -> None:
        """Choose a new framing from what has changed since the generation before."""
        if self._still or self._shot == "wide":
            return
        framing, self._velocity = self._glide(seconds)
        self._since = seconds
        if self._shot == "descend":
            self._target = self._below(world)
        else:
            seen = world.cells[self._arena]
            self._target = self._around(seen if before is None else seen != before.cells[self._arena])
        self._offset = framing - self._target

    def camera(self, seconds: float, size: Size) -> Camera:
        """The camera at this time, on a screen of any shape."""
        row, column, log_span = self._glide(seconds)[0]
        if not self._still:
            sway = np.sin(math.tau * seconds / _SWAY_PERIODS + self._phases)
            row += _SWAY * math.exp(log_span) * sway[0]
            column += _SWAY * math.exp(log_span) * sway[1]
            log_span += _BREATH * sway[2]
        return Camera(float(row), float(column), min(size) / math.exp(log_span))

    def _glide(self, seconds: float) -> tuple[_Framing, _Framing]:
        elapsed = max(0.0, seconds - self._since)
        push = self._velocity + _STIFFNESS * self._offset
        decay = math.exp(-_STIFFNESS * elapsed)
        framing = self._target + (self._offset + push * elapsed) * decay
        return framing, (self._velocity - _STIFFNESS * push * elapsed) * decay

    def _below(self, world: World) -> _Framing:
        share = float(np.clip(0.3 + 1.8 * world.living_rows.start / self._sides[0], 0.45, 1))
        return np.array([0.44 * share * self._sides[0], self._wide[1], self._wide[2] + math.log(share)])

    def _around(self, action: NDArray[np.generic]) -> _Framing:
        places = np.argwhere(action)
        if not len(places):
            return self._target
        # A stray glider is not worth pulling back for.
        low, high = np.percentile(places, [4, 96], axis=0) + 0.5
        least = min(1.0, _CLOSEST_SPAN / self._sides.min())
        share = float(np.clip((_HEADROOM * (high - low + 6) / self._sides).max(), least, 1))
        half = share * self._sides / 2
        centre = self._corner + np.clip((low + high) / 2, half, self._sides - half)
        return np.array([*centre, self._wide[2] + math.log(share)])
