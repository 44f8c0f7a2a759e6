"""The generations of a small drawing on the endless plane, and the cycle that they come to."""

from dataclasses import dataclass

from game.common.geometry import Area, Cell
from game.common.progress import Report, no_report
from game.play.puzzles.shapes import CellSet, Heading, cornered, grown, shifted, step

# Every common oscillator and ship comes round in this many generations.
COMMON_PERIOD = 60


@dataclass(frozen=True)
class Evolution:
    """A drawing's generations, until the whole of it repeats or a limit is reached.

    From generation `settled` it repeats every `period`, moved by `shift`. With no repeat, `period` is 0.
    """

    frames: tuple[CellSet, ...]
    settled: int = 0
    period: int = 0
    shift: Cell = (0, 0)

    @property
    def dies(self) -> bool:
        """Whether nothing is left."""
        return not self.frames[-1]

    @property
    def heading(self) -> Heading | None:
        """The way that it travels in the end, if it does."""
        down, right = ((each > 0) - (each < 0) for each in self.shift)
        return Heading((down, right)) if down or right else None

    @property
    def stands_still(self) -> bool:
        """Whether it ends as a still life."""
        return self.period == 1 and not self.dies

    @property
    def calm_from(self) -> int | None:
        """The generation from which its population repeats, even if ships fly apart; None if it does not."""
        if self.period:
            return self.settled
        counts = [len(frame) for frame in self.frames]
        pairs = list(zip(counts, counts[COMMON_PERIOD:], strict=False))
        calm = max(
            (generation + 1 for generation, (now, later) in enumerate(pairs) if now != later), default=0
        )
        return calm if len(pairs) - calm >= COMMON_PERIOD // 2 else None

    @property
    def is_one_piece(self) -> bool:
        """Whether all the cells that it ever uses touch one another, corners included."""
        left = set().union(*self.frames)
        reached = {min(left)}
        while reached:
            left -= reached
            reached = left & grown(reached, 1)
        return not left

    def cells(self, generation: int) -> CellSet:
        """The live cells at a generation, which may be any if it repeats."""
        if generation < len(self.frames):
            return self.frames[generation]
        laps, phase = divmod(generation - self.settled, self.period)
        return shifted(self.frames[self.settled + phase], laps * self.shift[0], laps * self.shift[1])


def evolve(cells: CellSet, limit: int, report: Report = no_report) -> Evolution:
    """Run Life on the cells for at most `limit` generations."""
    frames: list[CellSet] = []
    first_seen: dict[CellSet, int] = {}
    for generation in range(limit + 1):
        report(generation / (limit + 1))
        frames.append(cells)
        if not cells:
            return Evolution(tuple(frames), generation, 1)
        first = first_seen.setdefault(cornered(cells), generation)
        if first < generation:
            before, after = Area.around(frames[first]), Area.around(cells)
            shift = after.top - before.top, after.left - before.left
            return Evolution(tuple(frames), first, generation - first, shift)
        cells = step(cells)
    return Evolution(tuple(frames))
