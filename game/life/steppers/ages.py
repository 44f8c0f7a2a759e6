"""The ages of a board's cells.

An age takes four bytes to a cell's one. So a huge board keeps only those of its non-dead cells, in reading
order, and is worked on a band of rows at a time. Any other keeps an age for every cell, which is quicker.
"""

from collections.abc import Callable, Iterator

import numpy as np

MAX_AGE = 2**32 - 1  # ages stop here
LARGEST_SPREAD = 1 << 24  # cells of the largest board that keeps an age for each
BAND_CELLS = 1 << 22
ALL = slice(None)


class Ages:
    """The immutable ages of a board.

    `values` may have an age for every cell, or be flat with one for each non-dead cell.
    """

    def __init__(self, cells: np.ndarray, values: np.ndarray) -> None:
        self._cells, self._spread = cells, cells.size <= LARGEST_SPREAD
        if values.ndim == 2 and not self._spread:
            values = np.concatenate([values[rows][cells[rows] != 0] for rows in _bands(cells)])
        elif values.ndim == 1 and self._spread:
            values = _spread(cells, values)
        if not self._spread:
            # Where each row's ages begin, and where the last row's end.
            self._starts = np.cumsum([0, *map(np.count_nonzero, cells)])
        self.values = values
        values.flags.writeable = False

    @classmethod
    def newborn(cls, cells: np.ndarray) -> "Ages":
        """Every age 0."""
        shape = cells.shape if cells.size <= LARGEST_SPREAD else np.count_nonzero(cells)
        return cls(cells, np.zeros(shape, np.uint32))

    def part(self, rows: slice = ALL, columns: slice = ALL) -> np.ndarray:
        """A read-only age for every cell of a rectangle."""
        if self._spread:
            return self.values[rows, columns]
        (top, bottom, _), width = rows.indices(len(self._cells)), self._cells.shape[1]
        cells, left = self._cells[rows, columns], columns.indices(width)[0]
        if cells.shape[1] == width:
            return _spread(cells, self.living(rows))
        lines = [self.values[:0]]
        for row in range(top, bottom):
            start = self._starts[row] + np.count_nonzero(self._cells[row, :left])
            lines.append(self.values[start : start + np.count_nonzero(cells[row - top])])
        return _spread(cells, np.concatenate(lines))

    def living(self, rows: slice = ALL) -> np.ndarray:
        """The ages of the non-dead cells of some rows, in reading order."""
        if self._spread:
            return self.values[rows][self._cells[rows] != 0]
        top, bottom, _ = rows.indices(len(self._cells))
        return self.values[self._starts[top] : self._starts[bottom]]

    def living_within(self, rows: slice, columns: slice) -> np.ndarray:
        """The ages of the non-dead cells of a rectangle, in reading order."""
        within, occupied = np.zeros(self._cells.shape[1], bool), self._cells[rows] != 0
        within[columns] = True
        return self.living(rows)[np.broadcast_to(within, occupied.shape)[occupied]]

    def total(self, rows: slice) -> int:
        """The sum of the ages in some rows."""
        return int((self.values[rows] if self._spread else self.living(rows)).sum(dtype=np.uint64))

    def rewritten(self, cells: np.ndarray, rewrite: Callable[[slice, np.ndarray], np.ndarray]) -> "Ages":
        """The ages of `cells`, a board of the same shape. `rewrite` makes some rows' ages from their old."""
        if self._spread:
            return Ages(cells, rewrite(slice(0, len(cells)), self.values))
        values, done = np.empty(np.count_nonzero(cells), np.uint32), 0
        for rows in _bands(cells):
            living = rewrite(rows, self.part(rows))[cells[rows] != 0]
            values[done : done + len(living)] = living
            done += len(living)
        return Ages(cells, values)

    def after_periods(self, period: int, count: int) -> "Ages":
        """The ages after more periods of a board that has run one. Only cells that never die gain."""
        whole, gain = min(period, MAX_AGE), min(period * count, MAX_AGE)

        def older(rows: slice, ages: np.ndarray) -> np.ndarray:
            return np.where(ages >= whole, np.minimum(ages, MAX_AGE - gain) + gain, ages)

        return self.rewritten(self._cells, older)

    def after_edit(self, cells: np.ndarray) -> "Ages":
        """These ages, but 0 where `cells` differs. Drawing on dead cells shares the array, for speed."""
        if cells is self._cells:
            return self
        if cells.shape != self._cells.shape:
            return Ages.newborn(cells)

        def forget(rows: slice, ages: np.ndarray) -> np.ndarray:
            edited = cells[rows] != self._cells[rows]
            lines = np.flatnonzero(edited.any(axis=1))
            span = slice(lines[0], lines[-1] + 1) if lines.size else slice(0)
            if np.logical_and(ages[span], edited[span]).any():
                ages = ages.copy()
                ages[span] *= ~edited[span]
            return ages

        return self.rewritten(cells, forget)


def _bands(cells: np.ndarray) -> Iterator[slice]:
    height = max(1, BAND_CELLS // cells.shape[1])
    return (slice(top, min(top + height, len(cells))) for top in range(0, len(cells), height))


def _spread(cells: np.ndarray, living: np.ndarray) -> np.ndarray:
    ages = np.zeros(cells.shape, np.uint32)
    if living.any():  # Zeros that are never written take no memory.
        ages[cells != 0] = living
    ages.flags.writeable = False
    return ages
