"""Which of a board's cells belong together, found by running it and seeing what affects what."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.life.objects.cells import Area, by_label, unpack
from game.life.objects.meter import SLICE
from game.life.objects.plane import Plane

GENERATION, CONTACTS = 2, 3  # places in Tracks.counts, after the lengths of the two queues
_MOST_CONTACTS = 1 << 20
_NO_LIMIT = 1 << 62


class Tracks(NamedTuple):
    """The kernels' state. The first three are pairs, for even and odd generations."""

    grids: np.ndarray  # each cell's label; a dead wall is one more row and column that stay empty
    queues: np.ndarray  # the cells to visit, as row << 16 | column
    waiting: np.ndarray  # whether each cell is in its queue
    counts: np.ndarray
    parents: np.ndarray
    contacts: np.ndarray  # neighbourhoods of three groups or more; who needs whom there is decided later
    table: np.ndarray
    height: int
    width: int
    touching_joins: bool


class Lineage:
    """A running board on which every cell starts as a group of its own.

    Groups are joined when a cell that they both border lives on or is born, or when it would have lived
    with one of them alone. With `touching_joins`, touching is enough even for cells that are about to die.
    """

    def __init__(self, area: Area, plane: Plane, touching_joins: bool = True) -> None:
        from game.life.objects import lineage_kernel

        self._kernel, self._area, self._meter = lineage_kernel, area, plane.meter
        wall = 0 if area.wrap else 1
        shape = (2, area.height + wall, area.width + wall)
        self._tracks = Tracks(
            grids=np.zeros(shape, np.int32),
            queues=np.empty((2, shape[1] * shape[2] + 1), np.uint32),
            waiting=np.zeros(shape, np.uint8),
            counts=np.zeros(4, np.int64),
            parents=np.arange(len(area.cells) + 1, dtype=np.int32),
            contacts=np.empty((min(8 * len(area.cells) + 16_384, _MOST_CONTACTS), 9), np.int32),
            table=plane.tables[0],
            height=area.height,
            width=area.width,
            touching_joins=touching_joins,
        )
        self._paint(self._tracks.parents[1:])

    @property
    def generation(self) -> int:
        """How far the board has been run."""
        return int(self._tracks.counts[GENERATION])

    @property
    def quiet(self) -> bool:
        """Whether the board now has period 1 or 2, so that running on would show nothing new."""
        return self.generation > 0 and not self._tracks.counts[:2].any()

    def link(self, reach: int) -> None:
        """Before the run, join cells that are at most `reach` rows and columns apart."""
        self._kernel.link(self._tracks, self._area.cells, reach, self._area.wrap)
        self._meter.spend(len(self._area.cells))

    def join_alike(self, labels: np.ndarray) -> None:
        """Join the cells that share a label other than 0."""
        order, starts = by_label(labels)
        leaders = np.repeat(order[starts[:-1]], np.diff(starts))
        self._kernel.join_pairs(self._tracks.parents, order + 1, leaders + 1)

    def close_cycle(self, shift: int) -> None:
        """After one period, join each cell to the group that has made it again."""
        makers = self._tracks.grids[self.generation & 1][unpack(self._area.cells + shift)]
        self._kernel.join_pairs(self._tracks.parents, np.arange(1, len(makers) + 1), makers.astype(np.int64))

    def follow(self, until: int, work: int = _NO_LIMIT) -> None:
        """Run to a generation, or until the work is used up."""
        self._run(until, work, lambda *limits: self._kernel.follow(self._tracks, *limits))

    def watch(self, until: int, restless: np.ndarray, returned: np.ndarray, work: int = _NO_LIMIT) -> None:
        """Like `follow`; also writes in `returned` each group with a restless cell that comes back whole."""
        notes = (self._area.cells, np.flatnonzero(restless) + 1, returned)
        self._run(until, work, lambda *limits: self._kernel.watch(self._tracks, *limits, *notes))

    def groups(self, most: int = 9) -> np.ndarray:
        """Each first cell's group, named by its first member's index plus one.

        Contacts of more than `most` groups are left undecided, for `contacts` to return.
        """
        self._kernel.bind(self._tracks, most)
        self._kernel.flatten(self._tracks.parents)
        return self._tracks.parents[1:].copy()

    def contacts(self) -> np.ndarray:
        """After `groups`, the groups around each cell that stayed dead with three or more beside it."""
        return self._tracks.contacts[: self._tracks.counts[CONTACTS]]

    def _paint(self, labels: np.ndarray) -> None:
        self._tracks.grids[0][unpack(self._area.cells)] = labels

    def _run(self, until: int, work: int, run_slice: Callable[[int, int], int]) -> None:
        if self.generation == 0 and until > 0 and work > 0:
            self._paint(self.groups())  # a neighbourhood with one label is the kernel's quick case
            self._kernel.start(self._tracks, self._area.cells)
        while self.generation < until and work > 0:
            spent = run_slice(until - self.generation, min(work, SLICE))
            work -= spent
            self._meter.spend(spent)
