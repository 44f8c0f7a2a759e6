"""The referee, which runs a machine in Life, cell by cell, and says whether it works."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from game.common.geometry import Cell
from game.common.progress import Report, no_report
from game.life.world import World
from game.play.puzzles.machine.bit_grid import BitGrid
from game.play.puzzles.machine.lanes import Lane, LaneMap
from game.play.puzzles.machine.lattice import HOP, cell_of, glider, track
from game.play.puzzles.machine.level import MachinePart
from game.play.puzzles.machine.traffic import Traffic
from game.play.puzzles.shapes import CellSet, grown, shifted

LONGEST_RUN = 4000
# Two gliders that cancel stay within this many cells of their crossing.
_CROSSING_REACH = 7
# A glider is noticed this many generations before the end of its lane.
_NOTICE = 24
# A wreck is left to unfold for this long.
_AFTERMATH = 60


class Flaw(Enum):
    """The ways in which a machine can fail."""

    DAMAGE = auto()
    LEAK = auto()
    UNFED = auto()
    FED = auto()
    RESTLESS = auto()


@dataclass(frozen=True)
class Failure:
    """What went wrong, when and where."""

    flaw: Flaw
    generation: int
    cell: Cell


@dataclass(eq=False)
class MachineRun:
    """One case, run until it failed or was seen to repeat for ever."""

    grid: BitGrid
    boards: list[int]
    # The generations at which each target got a glider.
    arrivals: dict[MachinePart, list[int]] = field(default_factory=dict)
    failure: Failure | None = None

    @property
    def last(self) -> int:
        """Its last generation."""
        return len(self.boards) - 1

    def world(self, generation: int) -> World:
        """The field at a generation."""
        return World(self.grid.array(self.boards[generation]), generation=generation)


def starting_cells(lanes: LaneMap, case: int) -> CellSet:
    """The machine at generation 0, with each part in the phase that its lane needs."""
    level = lanes.level
    present = (part for part in lanes.parts if level.is_on(part, case))
    return _placed((level.shape(part).cells(lanes.time_of(part)), cell_of(part.spot)) for part in present)


def _placed(shapes: Iterable[tuple[CellSet, Cell]]) -> CellSet:
    return frozenset().union(*(shifted(cells, *place) for cells, place in shapes))


def _room(lanes: LaneMap) -> CellSet:
    """The cells that a sound machine may use: its parts, its lanes and their crossings."""
    crossing = grown([(0, 0)], _CROSSING_REACH)
    shapes = [(lanes.level.shape(part).body, cell_of(part.spot)) for part in lanes.parts]
    shapes += [(crossing, cell_of(each.spot)) for each in lanes.crossings]
    for lane in lanes.lanes:
        shapes += [(track(lane.heading), cell_of(spot)) for spot in lane.spots[: None if lane.hit else -1]]
    return _placed(shapes)


class _Sensor:
    """The place near the end of a lane at which whole gliders are noticed."""

    def __init__(self, grid: BitGrid, lane: Lane) -> None:
        self.lane, self.times = lane, list[int]()
        cells = shifted(glider(lane.heading, -_NOTICE), *cell_of(lane.spots[-1]))
        self.cell, self.glider, self.around = min(cells), grid.pack(cells), grid.pack(grown(cells, 1))


def run_case(lanes: LaneMap, case: int, report: Report = no_report) -> MachineRun:
    """Run a machine with its inputs switched for one case.

    The forecast says only how long to run. A glider that reaches the edge is taken off the board.
    """
    level, grid = lanes.level, BitGrid(lanes.level.area)
    board = grid.pack(starting_cells(lanes, case))
    run = MachineRun(grid, [board])
    present = (part for part in lanes.parts if level.is_on(part, case))
    cores = grid.pack(_placed((level.shape(part).core, cell_of(part.spot)) for part in present))
    outside = ~grid.pack(_room(lanes))
    sensors = [
        _Sensor(grid, lane) for lane in lanes.lanes if not lane.hit and (not lane.end or lane.end.wants)
    ]
    run.arrivals = {each.lane.end: each.times for each in sensors if each.lane.end}
    last = min(Traffic(lanes, case).settled_by + 2 * HOP + level.period, LONGEST_RUN)
    for generation in range(1, last + 1):
        report(generation / last)
        board = grid.step(board)
        for sensor in sensors:
            if board & sensor.around == sensor.glider:
                sensor.times.append(generation)
                board ^= 0 if sensor.lane.end else sensor.glider
        run.boards.append(board)
        if wrong := (board & outside) or (board & cores) ^ cores:
            run.failure = Failure(Flaw.DAMAGE, generation, grid.first_cell(wrong))
            _unfold(run)
            return run
    run.failure = _final_failure(lanes, case, run, sensors)
    return run


def _unfold(run: MachineRun) -> None:
    """Run on after the verdict, clearing the edge."""
    top, left, height, width = run.grid.area.grown(-1)
    inside = run.grid.pack((top + row, left + column) for row in range(height) for column in range(width))
    for _ in range(_AFTERMATH):
        run.boards.append(run.grid.step(run.boards[-1] & inside) & inside)


def _final_failure(lanes: LaneMap, case: int, run: MachineRun, sensors: list[_Sensor]) -> Failure | None:
    """Judge the last period, which stands for all time if it ends as it began."""
    start = run.last - lanes.level.period
    busy = [sensor for sensor in sensors if sensor.times and sensor.times[-1] > start]
    for target in lanes.level.targets:
        sensor = next((each for each in busy if each.lane.end == target), None)
        if sensor and target.wants[case] == "0":
            return Failure(Flaw.FED, sensor.times[-1], cell_of(target.spot))
        if not sensor and target.wants[case] == "1":
            return Failure(Flaw.UNFED, run.last, cell_of(target.spot))
    for sensor in busy:
        if not sensor.lane.end:
            return Failure(Flaw.LEAK, sensor.times[-1] - 1, sensor.cell)
    if changed := run.boards[start] ^ run.boards[-1]:
        cell = run.grid.first_cell(changed)
        return Failure(Flaw.RESTLESS, run.last, cell)
    return None


def run_machine(lanes: LaneMap, report: Report = no_report) -> list[MachineRun]:
    """Run each case in turn, up to the first that fails."""
    runs: list[MachineRun] = []
    while len(runs) < len(lanes.level.cases) and not (runs and runs[-1].failure):
        runs.append(run_case(lanes, len(runs), report))
    return runs


def wins(lanes: LaneMap, report: Report = no_report) -> bool:
    """Whether a machine works in every case."""
    return run_machine(lanes, report)[-1].failure is None
