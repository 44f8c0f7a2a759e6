"""The generations of a scene on the plane, which are made by a worker so that no frame waits for them."""

import time
from concurrent.futures import Executor
from functools import partial

from game.common.progress import Report
from game.life.plane import hashlife
from game.life.plane.plane import Plane
from game.play.jobs import Job
from game.play.show.pace import Pace

_LEAPS_A_SECOND = 7
# The processor time that leaps may take: so many seconds, and then this share of the time that passes.
_FREE_SECONDS, _SHARE_OF_A_CORE = 1.0, 0.08


def ready_to_draw(plane: Plane) -> Plane:
    """The plane, once it has worked out what its first picture would otherwise have to."""
    if bounds := plane.bounds:
        plane.density_window(*bounds._replace(height=1, width=1).aligned(16), 16)
    return plane


def _leap(plane: Plane, generations: int, report: Report) -> tuple[Plane, float]:
    start = time.thread_time()
    return ready_to_draw(plane.leap(generations, report)), time.thread_time() - start


class PlaneRun:
    """A plane that is always one leap ahead. A pattern too heavy for its pace runs more slowly."""

    def __init__(self, plane: Plane, pace: Pace, executor: Executor) -> None:
        self.plane = plane
        self._pace, self._executor = pace, executor
        self._made = 0
        self._spent = 0.0
        self._next: Job[tuple[Plane, float]] | None = None

    @property
    def _stride(self) -> int:
        return self._pace.stride_after(self._made, _LEAPS_A_SECOND)

    def generations_by(self, seconds: float) -> float:
        """The generations made, with the part of the next leap that is due, for a camera to glide by."""
        return min(self._pace.generations_by(max(seconds, 0)), self._made + self._stride)

    def play_until(self, seconds: float) -> None:
        """Take in each leap that is due and done."""
        while self._spent <= _FREE_SECONDS + _SHARE_OF_A_CORE * seconds:
            self._next = self._next or Job(self._executor, partial(_leap, self.plane, self._stride))
            if not self._next.done or self._pace.time_of(self._made + self._stride) > seconds:
                return
            (self.plane, cost), self._next = self._next.result(), None
            self._made += self._stride
            self._spent += cost

    def interrupt(self) -> None:
        """Free the worker for other work. The leap is begun again behind it."""
        if self._next and not self._next.done:
            self._next.cancel()
            self._next = None

    def close(self) -> None:
        """Stop, and have HashLife give back its memory."""
        self.interrupt()
        Job.call(self._executor, hashlife.forget)
