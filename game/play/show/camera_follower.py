"""The control of the show's camera, which glides after the action and never quite stands still."""

import math

import numpy as np
from numpy.typing import NDArray

from game.life.universe import Universe
from game.play.show.scene import SceneBoard

_CLOSEST_SPAN = 42
# Of the widest view. Any closer, and a busy scene or the long zoom out of it sets off the flash limiter.
_CLOSEST_SHARE = 0.62
_SPECK_SPAN = 26
_HEADROOM = 1.45
_STIFFNESS = 0.55  # radians a second
_PACE_MEMORY = 0.8  # from one look to the next
_LONGEST_STRIDE = 4.0  # cells from one look to the next
_SWAY = 0.035  # of the span
_ZOOM_SWAY = 0.04  # of the span's logarithm
# Seconds. No two share a factor, so the path does not retrace itself.
_SWAY_PERIODS = np.array([37.0, 47.0, 59.0])

_Position = NDArray[np.float64]
"""Row, column, and the logarithm of the span, so that zooming feels even."""


class CameraFollower:
    """A camera on a critically damped spring, solved exactly so that the frame rate does not matter."""

    def __init__(self, scene_board: SceneBoard, random: np.random.Generator, still: bool) -> None:
        self._visible = scene_board.visible
        self._framing = scene_board.framing
        self._still = still
        self._whole = scene_board.from_speck
        self._sides = np.array(self._visible.shape, float)
        self._corner = np.array(self._visible.corner, float)
        closest = max(_CLOSEST_SPAN, _CLOSEST_SHARE * self._sides.min())
        self._least_share = min(1.0, (_SPECK_SPAN if scene_board.from_speck else closest) / self._sides.min())
        self._wide: _Position = np.array([*self._corner + self._sides / 2, math.log(self._sides.min())])
        self._phases = random.uniform(0, math.tau, 3)
        self._since = 0.0
        self._target = self._wide
        self._offset, self._velocity = np.zeros(3), np.zeros(3)
        self._middle: NDArray[np.float64] | None = None
        self._pace = np.zeros(2)
        self.look(scene_board.world, None, 0.0)
        self._offset = np.zeros(3)

    def look(self, world: Universe, before: Universe | None, seconds: float) -> None:
        """Choose a new framing from what has changed since the generation before."""
        if self._still or self._framing == "wide":
            return
        framing, self._velocity = self._glide(seconds)
        elapsed, self._since = seconds - self._since, seconds
        if self._framing == "descend":
            self._target = self._below(world)
        else:
            seen = world.window(*self._visible)
            if before is not None and not self._whole:
                seen = seen != before.window(*self._visible)
            self._target = self._around(seen, elapsed)
        self._offset = framing - self._target

    def aim(self, seconds: float) -> tuple[float, float, float]:
        """The row and column at the middle of the screen, and the cells across its short side."""
        row, column, log_span = self._glide(seconds)[0]
        if not self._still:
            sway = np.sin(math.tau * seconds / _SWAY_PERIODS + self._phases)
            row += _SWAY * math.exp(log_span) * sway[0]
            column += _SWAY * math.exp(log_span) * sway[1]
            log_span += _ZOOM_SWAY * sway[2]
        return float(row), float(column), math.exp(log_span)

    def _glide(self, seconds: float) -> tuple[_Position, _Position]:
        elapsed = max(0.0, seconds - self._since)
        push = self._velocity + _STIFFNESS * self._offset
        decay = math.exp(-_STIFFNESS * elapsed)
        framing = self._target + (self._offset + push * elapsed) * decay
        return framing, (self._velocity - _STIFFNESS * push * elapsed) * decay

    def _below(self, world: Universe) -> _Position:
        newest = world.living_area or self._visible
        row, live = newest.top, np.flatnonzero(world.window(*newest))
        breadth = np.ptp(live) / self._sides[1] if len(live) else 1
        share = float(np.clip(max(0.3 + 1.8 * row / self._sides[0], breadth), 0.8, 1))
        return np.array([0.44 * share * self._sides[0], self._wide[1], self._wide[2] + math.log(share)])

    def _around(self, action: NDArray[np.generic], elapsed: float) -> _Position:
        places = np.argwhere(action)
        if not len(places):
            return self._target
        # A stray glider is not worth pulling back for.
        low, high = np.percentile(places, [4, 96], axis=0) + 0.5
        share = float(np.clip((_HEADROOM * (high - low + 6) / self._sides).max(), self._least_share, 1))
        half = share * self._sides / 2
        centre = self._corner + np.clip(self._ahead_of((low + high) / 2, elapsed), half, self._sides - half)
        return np.array([*centre, self._wide[2] + math.log(share)])

    def _ahead_of(self, middle: NDArray[np.float64], elapsed: float) -> NDArray[np.float64]:
        """The spring trails whatever travels, so it aims as far ahead as it would fall behind."""
        if self._middle is not None:
            # A great leap is not travel, but action that has broken out elsewhere.
            step = np.clip(middle - self._middle, -_LONGEST_STRIDE, _LONGEST_STRIDE)
            self._pace = _PACE_MEMORY * self._pace + (1 - _PACE_MEMORY) * step / elapsed
        self._middle = middle
        return middle + 2 * self._pace / _STIFFNESS
