"""The steppers that run any other stepper on a `Surface`, so that no rule family has to know of them."""

from functools import lru_cache

import numpy as np

from game.common.errors import InputError
from game.common.language import tr
from game.life.limits import MAX_CELLS, MAX_SIDE
from game.life.steppers.ages import Ages
from game.life.steppers.numpy_stepper import aged
from game.life.steppers.stepper import RunResult, Stepper
from game.life.surface import Surface

# Generations between a tube's looks at its ends. It divides the spacing of `RepeatFinder`'s samples.
_LOOK_SPACING = 24


class JoinedStepper(Stepper):
    """A stepper that borders the board with the cells beyond its edges, `reach` deep, at each generation."""

    def __init__(self, inner: Stepper, surface: Surface, reach: int) -> None:
        self.kernels, self._inner, self._surface, self._reach = inner.kernels, inner, surface, reach

    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new array of the cells `n` generations on."""
        inside = (slice(self._reach, -self._reach),) * 2
        border, sources = _border(self._surface, cells.shape, self._reach)
        framed = np.pad(cells, self._reach)
        for _ in range(n):
            framed.put(border, framed.take(sources))
            framed = np.require(self._inner.evolve(framed, 1, False), requirements=("C", "W"))
        return framed[inside].copy()

    def run(self, cells: np.ndarray, ages: Ages, n: int, wrap: bool, generation: int) -> RunResult:
        """Run the board, keeping ages and counting births."""
        values, births = ages.part(), 0
        for _ in range(n):
            before, cells = cells, self.evolve(cells, 1, wrap)
            values, born = aged(before, cells, values)
            births += born
        total_age = int(values.sum(dtype=np.uint64))
        return RunResult(cells, Ages(cells, values), births, int(np.count_nonzero(cells)), total_age)


class EndlessStepper(Stepper):
    """A stepper for a tube or strip. It doubles the board about its middle before anything reaches an end.

    When it does so depends on the generation alone, and not on how a run is cut into calls.
    """

    def __init__(self, inner: Stepper, surface: Surface, reach: int) -> None:
        self.kernels, self._inner, self._surface, self._reach = inner.kernels, inner, surface, reach

    def evolve(self, cells: np.ndarray, n: int, wrap: bool) -> np.ndarray:
        """A new array of the cells `n` generations on, which may be longer."""
        return self.run(cells, Ages.newborn(cells), n, wrap, 0).cells

    def run(self, cells: np.ndarray, ages: Ages, n: int, wrap: bool, generation: int) -> RunResult:
        """Run the board, keeping ages and counting births."""
        spacing = _LOOK_SPACING if self._reach == 1 else 1
        births, end = 0, generation + n
        while generation < end:
            occupied = cells.max(axis=1 - self._surface.axis) != 0
            margin = int(min(occupied.argmax(), occupied[::-1].argmax()))
            safe = generation + margin // self._reach if occupied.any() else end + spacing
            stop = min(safe - safe % spacing, end)
            if stop <= generation:
                cells = self._grown(cells)
                ages = Ages(cells, ages.living())
                continue
            result = self._inner.run(cells, ages, stop - generation, self._surface.letter == "T", generation)
            cells, ages, births, generation = result.cells, result.ages, births + result.births, stop
        return result._replace(births=births)

    def _grown(self, cells: np.ndarray) -> np.ndarray:
        axis = self._surface.axis
        length, longest = cells.shape[axis], min(MAX_SIDE, MAX_CELLS // cells.shape[1 - axis])
        extra = min((length + 1) // 2, (longest - length) // 2)
        if not extra:
            raise InputError(
                tr(
                    "the pattern has reached the end of its board, which cannot grow past {most:,} cells",
                    most=longest,
                )
            )
        return np.pad(cells, ((0, 0), (extra, extra)) if axis else ((extra, extra), (0, 0)))


@lru_cache(maxsize=8)
def _border(surface: Surface, shape: tuple[int, int], reach: int) -> tuple[np.ndarray, np.ndarray]:
    """The flat indices, in the bordered board, of the border's cells and of those that they copy."""
    outside = np.pad(np.zeros(shape, bool), reach, constant_values=True)
    rows, columns = np.nonzero(outside)
    rows, columns, _ = surface.locate(rows - reach, columns - reach, shape)
    return np.flatnonzero(outside), (rows + reach) * outside.shape[1] + columns + reach
