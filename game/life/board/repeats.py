"""Noticing that a running board has come round again, so that whole periods can be skipped.

The board is sampled at uneven gaps that grow, and each sample's digest is kept. Two samples are likely to
fall on one phase once there are about as many as the square root of the period. So finding a period takes
about as long as running through it, and a board that never repeats is hardly slowed.
"""

from hashlib import sha256
from typing import NamedTuple

import numpy as np

from game.life.rules import Rule

_SPACING = 120  # every sample's generation is a multiple, so the common periods show in two samples
_SHORT_RUN, _SHORT_RUN_GAP = 10_000, 9  # generations, and spacings: a short run has little to gain
_WIDEST_GAP = 1 << 23  # spacings; a stepper counts generations in 32 bits


class Repeat(NamedTuple):
    """A number of generations after which a board is as it was, and the births in that time."""

    period: int  # a multiple of the true one
    births: int
    known_from: int  # the generation by which the board had gone through it once


class RepeatFinder:
    """The samples of one unedited run. All its Worlds share it, and it changes only how fast they advance."""

    def __init__(self) -> None:
        self._seen: dict[bytes, tuple[int, int]] = {}  # the generation and the births at each digest
        self._due: int | None = None
        self._repeat: Repeat | None = None

    def repeat_at(self, generation: int) -> Repeat | None:
        """The repeat, if it is known to hold at this generation."""
        repeat = self._repeat
        return repeat if repeat and repeat.known_from <= generation else None

    def stretch(self, generation: int, n: int, lead_in: int = 0) -> int:
        """How many of `n` generations to run before calling `see`. None is sampled in the first `lead_in`."""
        if self._due is None:
            self._due = self._next_due(generation + lead_in, n, 0)
        stop = self._repeat.known_from if self._repeat else self._due
        return min(n, stop - generation if generation < stop else n, _WIDEST_GAP * _SPACING)

    def see(self, cells: np.ndarray, rule: Rule, generation: int, births: int, n: int) -> None:
        """Take note of the board, which has `n` generations still to run, if a sample is due."""
        if self._repeat or generation != self._due:
            return
        digest = sha256(np.packbits(cells).data if rule.two_state else np.ascontiguousarray(cells).data)
        digest.update(repr(cells.shape).encode())
        key = digest.digest()
        then, births_then = self._seen.setdefault(key, (generation, births))
        if then < generation:
            self._repeat, self._seen = Repeat(generation - then, births - births_then, generation), {}
        else:
            self._due = self._next_due(generation, n, int.from_bytes(key[:4]))

    def _next_due(self, generation: int, n: int, jitter: int) -> int:
        gap = min((_SHORT_RUN_GAP if n < _SHORT_RUN else 1) + len(self._seen) // 2, _WIDEST_GAP)
        return (generation // _SPACING + gap + jitter % gap) * _SPACING
