"""The packed worlds from which replays start."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from game.play.session.snapshot import Snapshot, Unpacked

_POINT = attrgetter("point")
_SHARE_THINNED = 8
_FLOAT_BITS = 1000


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The world at a point. `work` is that of the log's entry there."""

    point: int
    work: int
    snapshot: Snapshot | Unpacked


class Checkpoints:
    """The checkpoints, in order. The first is always at the oldest point of the log."""

    def __init__(self, first: Checkpoint) -> None:
        self._kept = [first]
        self.nbytes = first.snapshot.nbytes

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def second(self) -> int | None:
        """The point of the second checkpoint, up to which history can be dropped."""
        return self._kept[1].point if len(self._kept) > 1 else None

    def _index(self, point: int) -> int:
        return bisect_right(self._kept, point, key=_POINT) - 1

    def before(self, point: int) -> Checkpoint:
        """The last checkpoint at or before a point."""
        return self._kept[self._index(point)]

    def add(self, checkpoint: Checkpoint) -> None:
        """Keep a checkpoint, in place of any other at its point."""
        start = bisect_left(self._kept, checkpoint.point, key=_POINT)
        self._remove(start, self._index(checkpoint.point) + 1)
        self._kept.insert(start, checkpoint)
        self.nbytes += checkpoint.snapshot.nbytes

    def cut_after(self, point: int) -> None:
        """Forget those after a point."""
        self._remove(self._index(point) + 1, len(self._kept))

    def forget(self, after: int, last: int) -> None:
        """Forget those after one point, up to another."""
        self._remove(self._index(after) + 1, self._index(last) + 1)

    def drop_first(self) -> None:
        """Forget the oldest."""
        self._remove(0, 1)

    def _remove(self, start: int, end: int) -> None:
        self.nbytes -= sum(checkpoint.snapshot.nbytes for checkpoint in self._kept[start:end])
        del self._kept[start:end]

    def thin(self, present_work: int, anchor: int) -> bool:
        """Forget the few that would be missed least; False if none can go.

        Gaps are allowed to widen with distance from the present. Both ends stay, and the checkpoint from
        which Reset replays goes last.
        """
        if len(self._kept) < 3:
            return False
        # Measured from the present and scaled down, counts of any size fit in floats.
        scale = max(0, self._kept[-1].work.bit_length() - _FLOAT_BITS)
        work = np.array([checkpoint.work - present_work >> scale for checkpoint in self._kept], float)
        gaps = work[2:] - work[:-2]
        loss = gaps / np.sqrt(np.abs(work[1:-1]) + gaps + 1)
        if 0 < (for_reset := self._index(anchor)) <= len(loss):
            loss[for_reset - 1] = np.inf
        dropped: set[int] = set()
        for index in (np.argsort(loss)[: 1 + len(loss) // _SHARE_THINNED] + 1).tolist():
            # Losing a neighbour has already widened this one's gap.
            if index - 1 not in dropped and index + 1 not in dropped:
                dropped.add(index)
        for index in sorted(dropped, reverse=True):
            self._remove(index, index + 1)
        return True
