"""Every phase of a pattern, so that it can be followed or shown without being run again."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from game.common.geometry import Area, Box
from game.common.progress import Report, no_report
from game.life.board.evolve import evolve
from game.life.pattern import crop
from game.life.rules import Rule
from game.play.editing.flood import with_neighbours

_FLOATS_REACH = 1 << 40  # further out, a float is too coarse for a fraction of a cell


@dataclass(frozen=True, eq=False)
class Phase:
    """The cells of one generation, and where their top left is, counted from that of the first."""

    cells: np.ndarray
    top: int
    left: int

    @property
    def area(self) -> Area:
        """The rectangle that its cells cover."""
        return Area(self.top, self.left, *self.cells.shape)

    @cached_property
    def _bordered(self) -> tuple[bytes, np.ndarray]:
        cells = np.pad(self.cells, 1)
        return cells.tobytes(), with_neighbours(cells != 0)

    def stands_clear_in(self, seen: np.ndarray) -> bool:
        """Whether some cells, with a border of one, hold it with nothing touching it."""
        cells, near = self._bordered
        return bool((seen * near).tobytes() == cells)


@dataclass(frozen=True, eq=False)
class PhaseLoop:
    """Phases that repeat, moved right by `dx` and down by `dy` each time round."""

    phases: tuple[Phase, ...]
    dx: int = 0
    dy: int = 0

    def at(self, tick: int) -> Phase:
        """The phase that many generations after the first, or before it."""
        laps, rest = divmod(tick, len(self.phases))
        phase = self.phases[rest]
        return Phase(phase.cells, phase.top + laps * self.dy, phase.left + laps * self.dx)

    def box_at(self, tick: int, top: int, left: int) -> Box:
        """The room that all the phases take, which glides along with a ship that began at that corner."""
        down, across, height, width = self._room
        laps, rest = divmod(tick, len(self.phases))
        top, left, share = top + laps * self.dy, left + laps * self.dx, rest / len(self.phases)
        down, across = down + share * self.dy, across + share * self.dx
        if max(abs(top), abs(left)) < _FLOATS_REACH:
            return top + down, left + across, height, width
        return top + Fraction(down), left + Fraction(across), Fraction(height), Fraction(width)

    @cached_property
    def _room(self) -> tuple[float, float, float, float]:
        laps = np.arange(len(self.phases))[:, None] / len(self.phases)
        corners = np.array([(phase.top, phase.left) for phase in self.phases]) - laps * (self.dy, self.dx)
        start = corners.min(axis=0)
        end = (corners + np.array([phase.cells.shape for phase in self.phases])).max(axis=0)
        return float(start[0]), float(start[1]), float(end[0] - start[0]), float(end[1] - start[1])


def phases_of(cells: np.ndarray, rule: Rule, count: int, report: Report = no_report) -> list[Phase]:
    """The first `count` generations of some cells, alone on the plane; fewer if they die out."""
    phases = [Phase(cells, 0, 0)]
    while len(phases) < count:
        report(len(phases) / count)
        last = phases[-1]
        cells, top, left = crop(evolve(np.pad(last.cells, 1), 1, rule))
        if not cells.size:
            break
        phases.append(Phase(cells, last.top + top - 1, last.left + left - 1))
    return phases


def loop_of(cells: np.ndarray, rule: Rule, period: int) -> PhaseLoop:
    """The loop of an object with that period. Objects of one shape share it."""
    return _cached_loop(cells.tobytes(), cells.shape[1], rule, period)


@lru_cache(maxsize=512)
def _cached_loop(data: bytes, width: int, rule: Rule, period: int) -> PhaseLoop:
    *phases, again = phases_of(np.frombuffer(data, np.uint8).reshape(-1, width), rule, period + 1)
    return PhaseLoop(tuple(phases), again.left, again.top)
