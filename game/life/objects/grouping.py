"""The grouping of a board's cells, found by running it and seeing what affects what."""

from collections.abc import Callable

import numpy as np

from game.life.objects import grouping_kernel
from game.life.objects.cell_list import ROW, CellList, unpack
from game.life.objects.grouping_kernel import CONTACTS, CURSOR, GENERATION, GroupingState
from game.life.objects.portable import F
from game.life.objects.sparse import SparseStepper

_MOST_CONTACTS = 1 << 20
_NO_LIMIT = 1 << 62


class GroupedBoard:
    """A running board on which every cell starts as a group of its own.

    Groups are joined when a cell that they both border lives on or is born, or when it would have lived
    with one of them alone. With `touching_joins`, touching is enough even for cells that are about to die.
    """

    def __init__(self, area: CellList, plane: SparseStepper, touching_joins: bool = True) -> None:
        self._kernels, self._area, self._meter = plane.kernels, area, plane.meter
        self._longest_queue = 0
        wall = 0 if area.wrap else 1
        shape = (2, area.height + wall, area.width + wall)
        self._tracks = GroupingState(
            grids=np.zeros(shape, np.int32),
            queues=np.empty((2, shape[1] * shape[2] + 1), np.uint32),
            waiting=np.zeros(shape, np.uint8),
            counts=np.zeros(5, np.int64),
            parents=np.arange(len(area.cells) + 1, dtype=np.int32),
            contacts=np.empty((min(8 * len(area.cells) + 16_384, _MOST_CONTACTS), 9), np.int32),
            table=plane.tables[0],
            height=area.height,
            width=area.width,
            touching_joins=touching_joins,
        )
        self._check_memory()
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
        cells = self._area.cells
        for part in self._meter.chunks(len(cells), self._kernels.slice // (2 * reach)):
            self._pick(grouping_kernel.link)(self._tracks, cells[part], reach, self._area.wrap)
            self._meter.spend(len(cells[part]))

    def join_alike(self, labels: np.ndarray) -> None:
        """Join the cells that share a label other than 0."""
        leaders = np.zeros(int(labels.max()) + 1, np.int32)
        leaders[labels] = np.arange(1, len(labels) + 1, dtype=np.int32)
        leaders[0] = 0
        self._meter.report()
        self._pick(grouping_kernel.join_partners)(self._tracks.parents, leaders[labels])
        self._meter.report()

    def close_cycle(self, shift: int) -> None:
        """After one period, join each cell to the group that has made it again."""
        makers = self._tracks.grids[self.generation & 1][unpack(self._area.cells + shift)]
        self._pick(grouping_kernel.join_partners)(self._tracks.parents, makers)

    def follow(self, until: int, work: int = _NO_LIMIT) -> None:
        """Run to a generation, or until the work is used up."""
        self._run(until, work, grouping_kernel.follow)

    def watch(self, until: int, restless: np.ndarray, returned: np.ndarray, work: int = _NO_LIMIT) -> None:
        """Like `follow`; also writes in `returned` each group with a restless cell that comes back whole."""
        self._run(until, work, grouping_kernel.watch, self._area.cells, np.flatnonzero(restless), returned)

    def groups(self, most: int = 9) -> np.ndarray:
        """Each first cell's group, named by its first member's index plus one.

        Contacts of more than `most` groups are left undecided, for `contacts` to return.
        """
        self._pick(grouping_kernel.bind)(self._tracks, most)
        self._pick(grouping_kernel.flatten)(self._tracks.parents)
        self._meter.report()
        return self._tracks.parents[1:].copy()

    def contacts(self) -> np.ndarray:
        """After `groups`, the groups around each cell that stayed dead with three or more beside it."""
        return self._tracks.contacts[: self._tracks.counts[CONTACTS]]

    def _pick(self, kernel: F) -> F:
        return self._kernels.pick(kernel, len(self._area.cells))

    def _check_memory(self) -> None:
        """The arrays take memory only where they are written: the rows in use, and the queues' fronts."""
        tracks, cells = self._tracks, self._area.cells
        rows = int(cells[-1] // ROW - cells[0] // ROW) + 2 * self.generation + 3 if len(cells) else 0
        share = min(rows / tracks.grids.shape[1], 1)
        self._longest_queue = max(self._longest_queue, len(cells), int(tracks.counts[:2].max()))
        queues = 2 * tracks.queues.itemsize * self._longest_queue
        self._meter.need(int(share * (tracks.grids.nbytes + tracks.waiting.nbytes)) + queues)

    def _paint(self, labels: np.ndarray) -> None:
        for part in self._meter.chunks(len(labels)):
            self._tracks.grids[0][unpack(self._area.cells[part])] = labels[part]

    def _run(self, until: int, work: int, kernel: Callable[..., int], *notes: np.ndarray) -> None:
        tracks, cells = self._tracks, self._area.cells
        if self.generation == 0 and until > 0 and work > 0:
            self._paint(self.groups())  # a neighbourhood with one label is the kernel's quick case
            for part in self._meter.chunks(len(cells), self._kernels.slice // 4):
                self._pick(grouping_kernel.start)(tracks, cells[part])
                self._check_memory()
        while self.generation < until and (work > 0 or tracks.counts[CURSOR]):
            spent = self._pick(kernel)(tracks, until - self.generation, work, self._kernels.slice, *notes)
            work -= spent
            self._meter.spend(spent)
            self._check_memory()
