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

    def __init__(self, board: CellList, stepper: SparseStepper, touching_joins: bool = True) -> None:
        self._kernels, self._board, self._meter = stepper.kernels, board, stepper.meter
        self._longest_queue = 0
        wall = 0 if board.wrap else 1
        shape = (2, board.height + wall, board.width + wall)
        self._state = GroupingState(
            grids=np.zeros(shape, np.int32),
            queues=np.empty((2, shape[1] * shape[2] + 1), np.uint32),
            waiting=np.zeros(shape, np.uint8),
            counts=np.zeros(5, np.int64),
            parents=np.arange(len(board.cells) + 1, dtype=np.int32),
            contacts=np.empty((min(8 * len(board.cells) + 16_384, _MOST_CONTACTS), 9), np.int32),
            table=stepper.tables[0],
            height=board.height,
            width=board.width,
            touching_joins=touching_joins,
        )
        self._check_memory()
        self._paint(self._state.parents[1:])

    @property
    def generation(self) -> int:
        """How far the board has been run."""
        return int(self._state.counts[GENERATION])

    @property
    def quiet(self) -> bool:
        """Whether the board now has period 1 or 2, so that running on would show nothing new."""
        return self.generation > 0 and not self._state.counts[:2].any()

    def link(self, reach: int) -> None:
        """Before the run, join cells that are at most `reach` rows and columns apart."""
        cells = self._board.cells
        for part in self._meter.chunks(len(cells), self._kernels.slice // (2 * reach)):
            self._pick(grouping_kernel.link)(self._state, cells[part], reach, self._board.wrap)
            self._meter.spend(len(cells[part]))

    def join_alike(self, labels: np.ndarray) -> None:
        """Join the cells that share a label other than 0."""
        leaders = np.zeros(int(labels.max()) + 1, np.int32)
        leaders[labels] = np.arange(1, len(labels) + 1, dtype=np.int32)
        leaders[0] = 0
        self._meter.report()
        self._pick(grouping_kernel.join_partners)(self._state.parents, leaders[labels])
        self._meter.report()

    def close_cycle(self, shift: int) -> None:
        """After one period, join each cell to the group that has made it again."""
        makers = self._state.grids[self.generation & 1][unpack(self._board.cells + shift)]
        self._pick(grouping_kernel.join_partners)(self._state.parents, makers)

    def follow(self, until: int, work: int = _NO_LIMIT) -> None:
        """Run to a generation, or until the work is used up."""
        self._run(until, work, grouping_kernel.follow)

    def watch(self, until: int, restless: np.ndarray, returned: np.ndarray, work: int = _NO_LIMIT) -> None:
        """Like `follow`; also writes in `returned` each group with a restless cell that comes back whole."""
        self._run(until, work, grouping_kernel.watch, self._board.cells, np.flatnonzero(restless), returned)

    def groups(self, most: int = 9) -> np.ndarray:
        """Each first cell's group, named by its first member's index plus one.

        Contacts of more than `most` groups are left undecided, for `contacts` to return.
        """
        self._pick(grouping_kernel.bind)(self._state, most)
        self._pick(grouping_kernel.flatten)(self._state.parents)
        self._meter.report()
        return self._state.parents[1:].copy()

    def contacts(self) -> np.ndarray:
        """After `groups`, the groups around each cell that stayed dead with three or more beside it."""
        return self._state.contacts[: self._state.counts[CONTACTS]]

    def _pick(self, kernel: F) -> F:
        return self._kernels.pick(kernel, len(self._board.cells))

    def _check_memory(self) -> None:
        """The arrays take memory only where they are written: the rows in use, and the queues' fronts."""
        state, cells = self._state, self._board.cells
        rows = int(cells[-1] // ROW - cells[0] // ROW) + 2 * self.generation + 3 if len(cells) else 0
        share = min(rows / state.grids.shape[1], 1)
        self._longest_queue = max(self._longest_queue, len(cells), int(state.counts[:2].max()))
        queues = 2 * state.queues.itemsize * self._longest_queue
        self._meter.need(int(share * (state.grids.nbytes + state.waiting.nbytes)) + queues)

    def _paint(self, labels: np.ndarray) -> None:
        for part in self._meter.chunks(len(labels)):
            self._state.grids[0][unpack(self._board.cells[part])] = labels[part]

    def _run(self, until: int, work: int, kernel: Callable[..., int], *notes: np.ndarray) -> None:
        state, cells = self._state, self._board.cells
        if self.generation == 0 and until > 0 and work > 0:
            self._paint(self.groups())  # a neighbourhood with one label is the kernel's quick case
            for part in self._meter.chunks(len(cells), self._kernels.slice // 4):
                self._pick(grouping_kernel.start)(state, cells[part])
                self._check_memory()
        while self.generation < until and (work > 0 or state.counts[CURSOR]):
            spent = self._pick(kernel)(state, until - self.generation, work, self._kernels.slice, *notes)
            work -= spent
            self._meter.spend(spent)
            self._check_memory()
