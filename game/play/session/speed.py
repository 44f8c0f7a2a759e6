"""One speed, as a cycle time in milliseconds, and the ways it is shown and set. 0 is top speed."""

import math

from game.common.language import numeral, tr
from game.play.session.leaps import ACCELERATING, LEAPS

TOP_SPEED = 0.0
SLOWEST_MS = 60_000
_SLIDER_SLOW_MS, _SLIDER_FAST_MS = 2000, 50
_ROUND_SPEEDS_MS = (2000, 1000, 500, 200, 100, 50, 1000 / 30, 1000 / 60, 10, 5, 2, 1, TOP_SPEED)
_SLIDER_SPAN = math.log(_SLIDER_SLOW_MS / _SLIDER_FAST_MS)


def slider_share(cycle_ms: float) -> float:
    """Where a speed lies along the logarithmic slider, from 0 to 1."""
    return min(1.0, max(0.0, math.log(_SLIDER_SLOW_MS / max(cycle_ms, _SLIDER_FAST_MS)) / _SLIDER_SPAN))


def from_slider(share: float) -> float:
    """The cycle time at a place on the slider."""
    return float(round(_SLIDER_SLOW_MS / math.exp(share * _SLIDER_SPAN)))


def faster(cycle_ms: float) -> float:
    """The next round speed up."""
    return next((speed for speed in _ROUND_SPEEDS_MS if speed < cycle_ms * 0.99), TOP_SPEED)


def slower(cycle_ms: float) -> float:
    """The next round speed down."""
    return next((speed for speed in reversed(_ROUND_SPEEDS_MS) if speed > cycle_ms * 1.01), cycle_ms)


def next_leap(leap: int, direction: int) -> int:
    """The next leap up (1) or down (-1). Below them all is 0, for none."""
    ladder = (0, *LEAPS)
    return ladder[min(max(ladder.index(leap) + direction, 0), len(LEAPS))]


def describe(cycle_ms: float, leap: int = 0, step_size: int = 1) -> str:
    """A speed in words."""
    if cycle_ms == TOP_SPEED and leap:
        if leap == ACCELERATING:
            return tr("Accelerating")
        return tr("Leaps of 2^{power}", power=leap.bit_length() - 1)
    if cycle_ms != TOP_SPEED and step_size > 1:
        return tr("{rate} steps/s", rate=_rate_text(cycle_ms))
    if cycle_ms == TOP_SPEED:
        return tr("Top speed")
    if cycle_ms > 1000:
        return tr("1 every {seconds:g} s", seconds=round(cycle_ms / 1000, 1))
    return tr("{rate} per second", rate=_rate_text(cycle_ms))


def _rate_text(cycle_ms: float) -> str:
    rate = 1000 / cycle_ms
    return numeral(rate, ",.0f") if rate >= 10 else numeral(rate, ".2g")
