"""An object that was seen on a board, and so is known at every generation until something disturbs it."""

from dataclasses import dataclass

import numpy as np

from game.common.geometry import Box, Cell
from game.life.universe import Universe
from game.play.spotting.phases import PhaseLoop
from game.play.spotting.unedited_run import UneditedRun

GUN = "gun"
# From this size up, an object that lacks a third of its cells is still recognisably there.
_FORGIVING_POPULATION = 7


@dataclass(frozen=True, eq=False)
class Sighting:
    """An object seen on a board. `top` and `left` place its first phase, perhaps beyond a wrapped edge."""

    name: str | None
    kind: str
    apgcode: str  # a gun has none
    loop: PhaseLoop
    generation: int
    top: int
    left: int

    @property
    def period(self) -> int:
        """Generations until it looks the same again."""
        return len(self.loop.phases)

    @property
    def population(self) -> int:
        """Its live cells when it was seen."""
        return int(np.count_nonzero(self.loop.phases[0].cells))

    @property
    def speed(self) -> float:
        """Cells in a generation."""
        return max(abs(self.loop.dx), abs(self.loop.dy)) / self.period

    def box_at(self, generation: int) -> Box:
        """The room that it takes at a generation, whatever its phase."""
        return self.loop.box_at(generation - self.generation, self.top, self.left)

    def encloses(self, cell: Cell, generation: int) -> bool:
        """Whether a cell lies within the rectangle around its live cells at a generation."""
        return self.loop.at(generation - self.generation).area.moved(self.top, self.left).holds(cell)

    def is_in(self, world: Universe) -> bool:
        """Whether it is exactly where it should be in `world`, with nothing touching it."""
        own, seen = self._compare(world)
        if self.kind == GUN:  # Its gliders touch it as they leave.
            return np.array_equal(own, seen[1:-1, 1:-1])
        return self.loop.phases[(world.generation - self.generation) % self.period].stands_clear_in(seen)

    def was_in(self, run: UneditedRun) -> bool:
        """Whether a run's first board held it, even if crowded or, like an eater at work, dented."""
        own, seen = self._compare(run)
        population = int(np.count_nonzero(own))
        missing = int(np.count_nonzero(own > seen[1:-1, 1:-1]))
        return missing <= (population // 3 if population >= _FORGIVING_POPULATION else 0)

    def _compare(self, world: Universe | UneditedRun) -> tuple[np.ndarray, np.ndarray]:
        """Its cells at a board's generation, and the board's in the same place with a border of one."""
        phase = self.loop.at(world.generation - self.generation)
        return phase.cells, world.window(*phase.area.moved(self.top, self.left).grown(1), tiled=True)
