"""The search for the sets of a board's cells that would repeat if they were alone on the plane."""

import numpy as np

from game.life.objects.cell_list import ROW, CellList, any_alike, by_label, count_alike
from game.life.objects.grouping import GroupedBoard
from game.life.objects.search_kernel import Claims, try_groups
from game.life.objects.sparse import SparseStepper

_MARGIN = 32  # room beyond a dead wall, so that an object beside it shows what it is
_FIRST_GENERATIONS = 4  # followed whatever the effort
_SPARE_TICKS = 12  # time for a small ship's body to grow its sparks again and repeat
_REACHES = (2, 4)
_TICKS_A_SLICE = 32  # plain Python steps as many cells as it may take on this often between two reports
# The most that a search or a census holds for each live cell, beside the grids and queues of a GroupedBoard.
BYTES_A_CELL = 52


def search(board: CellList, stepper: SparseStepper, max_period: int, effort: int) -> Claims:
    """Claim the largest repeating sets. A set may still be several objects, or about to be destroyed."""
    finder = _Search(board, stepper, max_period, effort)
    claims = finder.claims
    start = stepper.meter.spent
    finder.try_related(np.ones(len(board.cells), bool))
    if claims.moving.any() and stepper.meter.spent - start < 2 * effort:
        # A ship may have struck an oscillator before all of its pieces had shown that they belong together.
        finder.try_related(~claims.moving)
    finder.try_clusters()
    broken = count_alike(claims.owners) != claims.sizes
    claims.owners[broken] = claims.moving[broken] = 0
    return claims


class _Search:
    """A search that guesses which cells make an object. A guess counts once it has been run and repeats."""

    def __init__(self, board: CellList, stepper: SparseStepper, max_period: int, effort: int) -> None:
        self._stepper, self._max_period, self._effort = stepper, max_period, effort
        margin = 0 if board.wrap else _MARGIN
        self._board = CellList(
            board.cells + margin * (ROW + 1), board.height + 2 * margin, board.width + 2 * margin, board.wrap
        )
        count = len(board.cells)
        self.claims = Claims(
            cells=board.cells,
            height=board.height if board.wrap else 0,
            width=board.width if board.wrap else 0,
            owners=np.zeros(count, np.int32),
            sizes=np.zeros(count, np.int32),
            moving=np.zeros(count, bool),
            unwrapped=np.zeros(count, np.int64),
            serial=np.zeros(1, np.int32),
        )

    def try_related(self, chosen: np.ndarray) -> None:
        """Try the groups of chosen cells that have affected each other by generation 0, 2, 4, 8 and so on."""
        meter = self._stepper.meter
        grouped = GroupedBoard(self._board.only(chosen), self._stepper)
        grouped.link(1)
        for generation in range(0, _FIRST_GENERATIONS + 1, 2):
            grouped.follow(generation)
            self._try_groups_of(grouped, chosen)
        stop = meter.spent + self._effort
        while grouped.generation < self._max_period and not grouped.quiet and meter.spent < stop:
            grouped.follow(min(2 * grouped.generation, self._max_period), stop - meter.spent)
            self._try_groups_of(grouped, chosen)

    def try_clusters(self) -> None:
        """Try what lies close to each unclaimed cell: it may be a large ship that is about to collide."""
        for reach in _REACHES:
            loose = self.claims.owners == 0
            if not 0 < np.count_nonzero(loose) * 16 * _SPARE_TICKS <= self._effort:
                return
            groups = self._clusters(reach)
            groups *= any_alike(groups, loose)
            affordable = self._effort // (8 * int(np.count_nonzero(groups)))
            self._try(groups, min(affordable, self._max_period) + _SPARE_TICKS)

    def _clusters(self, reach: int) -> np.ndarray:
        grouped = GroupedBoard(self._board, self._stepper)
        grouped.link(reach)
        return grouped.groups()

    def _try_groups_of(self, grouped: GroupedBoard, chosen: np.ndarray) -> None:
        groups = grouped.groups()
        if not chosen.all():
            labels = np.arange(1, len(chosen) + 1, dtype=np.int32)[chosen][groups - 1]
            groups = np.zeros(len(chosen), np.int32)
            groups[chosen] = labels
        self._try(groups, min(2 * grouped.generation, self._max_period) + _SPARE_TICKS)

    def _try(self, groups: np.ndarray, ticks: int) -> None:
        """Run each group alone, unless it is within one claim already or would cost too much."""
        owners, meter, kernels = self.claims.owners, self._stepper.meter, self._stepper.kernels
        groups *= any_alike(groups, (owners == 0) | (owners != owners[groups - 1]))
        meter.report()
        groups *= count_alike(groups) <= self._effort // (2 * ticks)
        meter.report()
        order, starts = by_label(groups)
        # A group's run cannot be paused.
        largest = int(np.diff(starts).max(initial=0)) * ticks // _TICKS_A_SLICE
        while len(starts) > 1:
            kernel = kernels.pick(try_groups, largest)
            tried, spent = kernel(self.claims, order, starts, self._stepper.tables, ticks, kernels.slice)
            starts = starts[tried:]
            meter.spend(int(spent))
