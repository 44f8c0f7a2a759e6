"""The log, its checkpoints and its population samples, kept within a budget of bytes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.life.universe import Universe
from game.play.session.history.checkpoints import Checkpoint, Checkpoints
from game.play.session.history.costs import checkpoint_spacing
from game.play.session.history.log import LogEntry, MoveLog
from game.play.session.history.timeline import MAX_SAMPLES, Series, Timeline
from game.play.session.moves import Move
from game.play.session.snapshot import Snapshot, Unpacked

DEFAULT_BUDGET = 256 << 20

# Thinning looks at every checkpoint, and has to fit in a frame.
_MOST_CHECKPOINTS = 8192
_FEWEST_CHECKPOINTS = 8
_FEWEST_SAMPLES = 16


class History:
    """The record of what has happened, and the present point in it. It never computes a world."""

    def __init__(self, world: Universe, budget: int = DEFAULT_BUDGET, source: Any = None) -> None:
        self.log = MoveLog(world, source)
        self.checkpoints = Checkpoints(Checkpoint(0, 0, Unpacked(world)))
        self.point = 0
        self._budget = budget
        self._most_samples = min(MAX_SAMPLES, max(_FEWEST_SAMPLES, budget // (16 * Series.SAMPLE_BYTES)))
        self._samples, self._marks = Series(), Series()
        self._samples.note(0, world.generation, world.population)
        self._run_is_open = False
        self._timeline: Timeline | None = None

    @property
    def nbytes(self) -> int:
        """The memory that all of it takes."""
        return self.log.nbytes + self.checkpoints.nbytes + self._samples.nbytes + self._marks.nbytes

    @property
    def present(self) -> LogEntry:
        """How things stand at the present point."""
        return self.log.at(self.point)

    @property
    def timeline(self) -> Timeline:
        """The present game's timeline: the same object until something happens."""
        if self._timeline is None:
            oldest, newest = self.log.ends_of(self.present.game)
            marks = self._marks.between(oldest.point, newest.point)[0]
            marks = marks[np.diff(marks, prepend=-1) != 0]  # np.unique would import numpy.ma at launch
            samples = self._samples.between(oldest.point, newest.point)
            dropped = oldest.point > oldest.game
            self._timeline = Timeline(oldest.generation, newest.generation, dropped, *samples, marks)
        return self._timeline

    def wants_checkpoint(self, work: int, nbytes: int = 0, hurried: bool = False) -> bool:
        """Whether a checkpoint should follow a move that takes this much work and memory."""
        present, latest = self.present, self.checkpoints.before(self.point)
        if present.work - latest.work + work >= checkpoint_spacing(present.board_work, hurried):
            return True
        # History can be dropped only up to a checkpoint.
        return self.log.nbytes_between(latest.point, self.point) + nbytes > self._budget // 8

    def record(self, move: Move, world: Universe, snapshot: Snapshot | None) -> None:
        """Log a move that led to `world`, in place of whatever followed the present."""
        self._cut_after(self.point)
        self.log.append(move, world)
        self.point += 1
        self._run_is_open = False
        self._samples.note(self.point, world.generation, world.population)
        if not move.starts_game:
            self._marks.note(self.point, world.generation, world.population)
        self._trim(snapshot)

    def record_run(
        self,
        samples: Sequence[tuple[int, int]],
        label: str,
        snapshot: Snapshot | None,
        ongoing: bool,
        leapt: bool = False,
    ) -> None:
        """Log plain running, given as generations with their populations, the last being where it ended.

        The future stays unless the run passes one of its edits. `ongoing` segments make one undo step.
        """
        offset = self.point - self.present.generation
        end = samples[-1][0] + offset
        if (room := self.log.running_room(self.point, end)) < end:
            self._cut_after(room)
        if not (leapt or self.present.leapt) and self.log.at(min(end, self.log.last)).leapt:
            # An earlier leap's checkpoints lack the stats that this run has kept.
            self.checkpoints.forget(self.point, end)
        self.log.run(self.point, end - self.point, label, ongoing and self._run_is_open, leapt)
        self.point, self._run_is_open = end, ongoing
        for generation, population in samples:
            self._samples.note(generation + offset, generation, population)
        self._trim(snapshot)

    def close_run(self) -> None:
        """Make any further running a new undo step."""
        self._run_is_open = False

    def move_to(self, point: int) -> None:
        """Make another point the present."""
        self.point, self._run_is_open, self._timeline = point, False, None

    def offer_checkpoint(self, point: int, snapshot: Snapshot) -> None:
        """Keep a checkpoint if there is room. Other checkpoints may go for it, but never any history."""
        self._add_checkpoint(point, snapshot)
        while self._overfull and self._thin():
            pass
        if self._overfull:
            self.checkpoints.cut_after(max(point - 1, self.log.first))

    def _add_checkpoint(self, point: int, snapshot: Snapshot) -> None:
        self.checkpoints.add(Checkpoint(point, self.log.at(point).work, snapshot))

    def _cut_after(self, point: int) -> None:
        for series in (self._samples, self._marks):
            series.forget(point + 1, self.log.last)
        self.checkpoints.cut_after(point)
        self.log.cut_after(point)

    def _trim(self, snapshot: Snapshot | None) -> None:
        if snapshot:
            self._add_checkpoint(self.point, snapshot)
        oldest, newest = self.log.ends_of(self.present.game)
        for series in (self._samples, self._marks):
            series.limit(oldest.point, newest.point, self._most_samples)
        while self._overfull and self._make_room():
            pass
        self._timeline = None

    @property
    def _overfull(self) -> bool:
        return self.nbytes > self._budget or len(self.checkpoints) > _MOST_CHECKPOINTS

    def _make_room(self) -> bool:
        """Give up whatever matters least. False when only the present is left."""
        count, heavy = len(self.checkpoints), self.checkpoints.nbytes > self._budget // 2
        if count > _MOST_CHECKPOINTS or (heavy and count > _FEWEST_CHECKPOINTS):
            return self._thin()
        return (
            self._drop_oldest(self.present.anchor)
            or (heavy and self._thin())
            or self._drop_oldest(self.point)
            or self._thin()
            or self._drop_future()
        )

    def _thin(self) -> bool:
        return self.checkpoints.thin(self.present.work, self.present.anchor)

    def _drop_oldest(self, at_most_to: int) -> bool:
        point = self.checkpoints.second
        if point is None or point > at_most_to:
            return False
        for series in (self._samples, self._marks):
            series.forget(self.log.first, point - 1)
        self.checkpoints.drop_first()
        self.log.drop_before(point)
        return True

    def _drop_future(self) -> bool:
        if self.point == self.log.last:
            return False
        self._cut_after(self.point)
        return True
