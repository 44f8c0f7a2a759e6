"""One Machines level being played: building, then watching each case run, then the verdict."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from game.life.world import World
from game.play.jobs import Job
from game.play.puzzles.machine.bit_grid import BitGrid
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.parts_text import parts_text, read_parts
from game.play.puzzles.machine.referee import Failure, MachineRun, run_machine, starting_cells
from game.play.puzzles.machine.workbench import Workbench
from game.play.puzzles.playhead import Playhead
from game.play.puzzles.scores import Scores, Win, score_when_judged
from game.play.puzzles.unfinished import LevelWork

# A case that has passed stays in view this long before the next begins.
_PAUSE_SECONDS = 0.5


class MachineRound:
    """A level in play. The referee runs on `worker`, and the replay only shows what it found."""

    def __init__(
        self, level: MachineLevel, scores: Scores, worker: Executor, clock: Callable[[], float]
    ) -> None:
        self.level, self.bench = level, Workbench(level)
        self.playhead = Playhead(clock)
        # Lanes are long, and longer still with slow guns or several cases.
        self.playhead.change_speed(2 if len(level.cases) == 1 and level.period < 100 else 3)
        # The case on show: at first, with every input on.
        self.case = len(level.cases) - 1
        # Each case up to the first that failed, and those of them that have been watched to the end.
        self.runs: list[MachineRun] = []
        self.seen: set[int] = set()
        self._scores, self._worker, self._clock = scores, worker, clock
        self._judging: Job[list[MachineRun]] | None = None
        self._next_case_at: float | None = None
        self._shown: tuple[object, World] | None = None

    @property
    def started(self) -> bool:
        """Whether the machine has been set running since the last edit."""
        return self._judging is not None

    @property
    def busy(self) -> bool:
        """Whether the picture is about to change of its own accord."""
        return self.playhead.running or self._next_case_at is not None or (self.started and not self.runs)

    @property
    def run(self) -> MachineRun | None:
        """The run on show."""
        return self.runs[self.case] if self.runs else None

    @property
    def generation(self) -> int:
        """The generation on show."""
        return min(self.playhead.generation, self.run.last) if self.run else 0

    @property
    def decided(self) -> bool:
        """Whether the replay has reached the verdict."""
        return len(self.runs) - 1 in self.seen

    @property
    def failure(self) -> Failure | None:
        """What went wrong, in the last of the runs."""
        return self.runs[-1].failure if self.runs else None

    @property
    def lanes(self) -> LaneMap:
        """The lanes on show."""
        return self.bench.forecast(self.case)[0]

    @property
    def world(self) -> World:
        """The field on show."""
        run, wanted = self.run, (self.lanes, self.case, self.generation)
        if self._shown is None or self._shown[0] != wanted:
            grid = BitGrid(self.level.area)
            start = run or MachineRun(grid, [grid.pack(starting_cells(self.lanes, self.case))])
            self._shown = wanted, start.world(self.generation)
        return self._shown[1]

    @property
    def work(self) -> LevelWork:
        """The placed parts."""
        return LevelWork(parts_text(self.bench.parts), self.bench.assisted)

    def resume(self, work: LevelWork) -> None:
        """Take up the parts that were left."""
        if parts := read_parts(work.words(), self.level):
            self.bench.load(parts, work.assisted)

    def edit(self, change: Callable[[], object]) -> None:
        """Go back to building, and do one of the workbench's edits."""
        self.stop()
        self.bench.notice = ""
        change()

    def start(self) -> None:
        """Run the machine as it is placed."""
        self.stop()
        self.bench.ghost, self.bench.notice = None, ""
        self._judging = Job(self._worker, partial(run_machine, self.lanes))

    def leave(self) -> None:
        """Stop. A win whose verdict is on its way still counts."""
        if self._judging and not self.runs:
            score_when_judged(self._judging, self._worker, partial(self._score, self.bench.assisted))
            self._judging = None
        self.stop()

    def stop(self) -> None:
        """Go back to building. A win counts if its verdict has come, even if its replay was not watched."""
        self._collect()
        if self._judging:
            self._judging.cancel()
        self._judging, self.runs, self.seen = None, [], set()
        self.seek(0)

    def seek(self, generation: int) -> None:
        """Stop at a generation of the run on show."""
        self._next_case_at = None
        self.playhead.seek(min(generation, self.run.last) if self.run else 0)

    def pause_or_resume(self) -> None:
        """Stop the replay, or let it go on; from its end, it begins again."""
        if self.busy:
            self.seek(self.generation)
        elif self.run and self.generation < self.run.last:
            self.playhead.play()
        else:
            self.show_case((self.case + 1) % len(self.runs))

    def skip(self) -> None:
        """Go to the verdict."""
        self.case, self.seen = len(self.runs) - 1, set(range(len(self.runs)))
        self.seek(self.runs[-1].last)

    def show_case(self, case: int) -> None:
        """Show a case: its run if it has one, or else its lanes."""
        if case >= len(self.runs):
            self.stop()
        self.case = case
        self.seek(0)
        if self.runs:
            self.playhead.play()

    def update(self) -> None:
        """Collect the verdict when it is ready, and move the replay on from case to case."""
        self._collect()
        if not (run := self.run):
            return
        playing = self.playhead.running
        self.playhead.tick(run.last)
        if self.generation == run.last:
            self.seen.add(self.case)
            if playing and self.case + 1 < len(self.runs):
                self._next_case_at = self._clock() + _PAUSE_SECONDS
        if self._next_case_at is not None and self._clock() >= self._next_case_at:
            self.show_case(self.case + 1)

    def _collect(self) -> None:
        if self._judging and self._judging.done and not self.runs:
            self.runs = self._judging.result()
            self._score(self.bench.assisted, self.runs)
            self.show_case(0)

    def _score(self, assisted: bool, runs: list[MachineRun]) -> None:
        if not runs[-1].failure:
            self._scores.keep_win(self.level, Win(assisted))
