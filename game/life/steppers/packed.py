"""Run a 2D board packed to bits: packing, the plan for the cache and the cores, and unpacking.

A big board is cut into bands that fit a core's cache, and each band runs many generations before the next
starts. Without news from its neighbours a band loses a row at each end every generation, so in time it is a
trapezium. The wedges left between the bands are then filled in, each growing from its seam. Both kinds of
piece work in place and are independent of their own kind, so threads meet only twice in a round, and nothing
is copied or worked out twice.

    time ↑   \\wedge/ band \\wedge/ band \\wedge/
              \\   /        \\   /        \\   /
               \\ /          \\ /          \\ /      rows →
"""

from functools import lru_cache

import numpy as np

from game.life.steppers.ages import Ages
from game.life.steppers.packed_layout import FIRST_DIGIT, HERE, LANES, STRIP, TILE, PackedLayout
from game.life.steppers.threads import KernelThreads, cores

BAND_BYTES = 1 << 18  # all the planes of a band should fit well within a core's level 2 cache
SHARED_VECTORS = 1 << 18  # the least work, in vectors stepped, that repays waking another thread
ROUND_VECTORS = 1 << 21  # work between looks at Ctrl+C, for a board that is not cut up
DEEPEST_ROUND = 512  # generations; a board is seen to have settled only between rounds
SHARED_CELLS = 1 << 21  # the smallest board whose ages are worth sharing out

Logic = tuple[np.ndarray | None, np.ndarray | None]
"""A rule as `next_alive` takes it: its terms by total, or by table, or for Life neither."""


class PackedBoard:
    """A board as planes of bits, for one run of `generations` generations."""

    def __init__(
        self, cells: np.ndarray, logic: Logic, states: int, wrap: bool, generations: int, stats: bool
    ) -> None:
        height, width = cells.shape
        self.layout = layout = PackedLayout.of(height, width, wrap, states, generations * stats)
        self.births = 0
        self._generations = generations
        self._logic = logic
        self._inside = _inside(layout.width)
        planes = FIRST_DIGIT + layout.state_digits + layout.birth_digits + layout.birth_masks
        self._words = _aligned_zeros(planes * layout.plane)
        rows = self._words.view(np.uint8).reshape(planes, layout.height + 3, -1)
        self._bytes = rows[:, 1 : layout.height + 1, 4 * LANES : 4 * LANES + (layout.width + 7) // 8]
        self._bytes[:FIRST_DIGIT] = _pack(cells == 1 if layout.state_digits else cells)
        for digit in range(layout.state_digits):
            self._bytes[FIRST_DIGIT + digit] = _pack(cells & 1 << digit)

    def run(self, threads: KernelThreads) -> None:
        """Run all the generations, in rounds short enough for Ctrl+C to be heard."""
        # Kernels are imported only when they are run, since numba is slow to import.
        from game.life.steppers.kernels.sweep import join_edges, run_pieces

        layout = self.layout
        if layout.wrap:
            join_edges(self._words, layout)
        depth, phases = _plan(layout, self._bands())
        latest: np.ndarray | int = -1  # every tile starts awake
        awake = layout.height * layout.strips
        done = 0
        while done < self._generations and awake:
            count = min(depth, self._generations - done)
            wakes = np.zeros((count + 1, -(-layout.height // TILE), 3), np.int64)
            wakes[0] = latest
            for pieces in phases:
                arguments = (
                    self._words,
                    layout,
                    self._inside,
                    *self._logic,
                    wakes,
                    done,
                    self._generations,
                    pieces,
                )
                wanted = len(pieces) if awake * count >= SHARED_VECTORS else 1
                self.births += sum(threads.share(run_pieces, arguments, wanted))
            done += count
            latest = wakes[-1]
            if done < self._generations:
                awake = TILE * int(np.bitwise_count(wakes[-1, :, HERE].view(np.uint64)).sum())

    def cells(self) -> np.ndarray:
        """The board after the run, as a new uint8 array."""
        if not self.layout.state_digits:
            return self._unpack(self._generations & 1)
        cells = self._unpack(FIRST_DIGIT + self.layout.state_digits - 1)
        for digit in reversed(range(self.layout.state_digits - 1)):
            cells += cells
            cells |= self._unpack(FIRST_DIGIT + digit)
        return cells

    def ages(self, old_ages: Ages, cells: np.ndarray, threads: KernelThreads) -> tuple[Ages, int, int]:
        """The ages of the cells after a run with stats; then the population, and its total age."""
        from game.life.steppers.kernels.ages import write_ages  # late, as in `run`

        shares: list[tuple[int, int]] = []

        def rewrite(rows: slice, before: np.ndarray) -> np.ndarray:
            after = np.zeros(before.shape, np.uint32)
            arguments = (self._words, self.layout, self._inside, self._generations, rows.start, before, after)
            shares.extend(threads.share(write_ages, arguments, 1 + after.size // SHARED_CELLS))
            return after

        ages = old_ages.rewritten(cells, rewrite)
        return ages, sum(population for population, _ in shares), sum(age for _, age in shares)

    def _bands(self) -> int:
        """Enough bands for each to fit the cache, in equal shares for the cores; or one, for little work."""
        if self.layout.height * self.layout.strips * self._generations < SHARED_VECTORS:
            return 1
        threads = cores()
        return -(-self._words.nbytes // (BAND_BYTES * threads)) * threads

    def _unpack(self, plane: int) -> np.ndarray:
        return np.unpackbits(self._bytes[plane], axis=1, count=self.layout.width, bitorder="little")


@lru_cache(maxsize=64)
def _plan(layout: PackedLayout, bands: int) -> tuple[int, list[np.ndarray]]:
    """How many generations make a round, and the pieces (top, bottom, slope) for each of its phases."""
    pairs = layout.height // (2 * TILE)  # a band is at least two tiles high, so that its wedges share no tile
    bands = min(bands, pairs)
    if bands < 2:
        depth = min(ROUND_VECTORS // (layout.height * layout.strips) + 1, DEEPEST_ROUND)
        return depth, [np.array([(0, layout.height, 0)])]
    seams = [band * pairs // bands * 2 * TILE for band in range(bands)]
    trapezia = [(top, bottom, 1) for top, bottom in zip(seams, [*seams[1:], layout.height], strict=True)]
    depth = min(pairs // bands * TILE, DEEPEST_ROUND)
    return depth, [np.array(trapezia), np.array([(seam, seam, -1) for seam in seams])]


def polynomial_terms(truth_table: np.ndarray, group: int) -> np.ndarray:
    """A function's polynomial. Each group of coefficients is the number of a vector that `logic.py` makes."""
    coefficients = truth_table.copy()
    for bit in range(len(truth_table).bit_length() - 1):
        halves = coefficients.reshape(-1, 2, 1 << bit)
        halves[:, 1] ^= halves[:, 0]
    return _pack(coefficients.reshape(-1, group)).ravel().astype(np.uint32) * LANES


@lru_cache(maxsize=256)
def _inside(width: int) -> np.ndarray:
    """A row's vectors, with the bits set that are on the board."""
    return _pack(np.arange(-(-width // STRIP) * STRIP) < width).view(np.uint32)


def _pack(cells: np.ndarray) -> np.ndarray:
    return np.packbits(cells, axis=-1, bitorder="little")


def _aligned_zeros(size: int) -> np.ndarray:
    """Words that start on a cache line, so that no vector straddles two."""
    words = np.zeros(size + LANES, np.uint32)
    start = -words.ctypes.data // words.itemsize % LANES
    return words[start : start + size]
