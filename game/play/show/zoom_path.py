"""The course of the show's camera in one long zoom out."""

import math

from game.common.geometry import Area
from game.play.show.scene import CloseUp

_ZOOMING_SHARE = 0.92  # of the scene's time
_EASING = 0.6


class ZoomPath:
    """A camera that follows a close-up, and pulls back by a steady factor until it sees all of an area."""

    def __init__(self, close_up: CloseUp, wide: Area, seconds: float, still: bool) -> None:
        self._close_up, self._wide = close_up, wide
        self._seconds, self._still = seconds * _ZOOMING_SHARE, still

    def aim(self, seconds: float, generations: float) -> tuple[float, float, float]:
        """The row and column at the middle of the screen, and the cells across its short side."""
        close, wide = self._close_up, self._wide
        share = 1.0 if self._still else seconds / self._seconds
        # It never quite stops, so that nothing burns in.
        share -= _EASING * (math.sin(math.tau * share) / math.tau if share < 1 else share - 1)
        span = close.span * (min(wide.shape) / close.span) ** share
        # Moving over only towards the end keeps the close-up near the middle while it can be made out.
        moved = min(1.0, max(0.0, (span - close.span) / (min(wide.shape) - close.span)))
        moved *= moved * (3 - 2 * moved)
        row, column = (
            (1 - moved) * (start + speed * generations) + moved * (edge + side / 2)
            for start, speed, edge, side in zip(
                close.middle, close.velocity, wide.corner, wide.shape, strict=True
            )
        )
        return row, column, span
