"""The check that a Machines level is sound: its solution wins, and neither idleness nor luck does."""

from dataclasses import dataclass
from random import Random

from game.common.geometry import Area
from game.common.progress import Report, no_report
from game.formats.writers.encode import as_runs
from game.play.puzzles.machine.bit_grid import BitGrid
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.level import MachineLevel, MachinePart, Parts
from game.play.puzzles.machine.placing import candidates, is_legal
from game.play.puzzles.machine.referee import run_case, starting_cells, wins
from game.play.puzzles.machine.traffic import Traffic
from game.play.puzzles.shapes import CellSet, as_array

RANDOM_ATTEMPTS = 200
MAX_RANDOM_RATE = 0.1
_SEED = 0


@dataclass(frozen=True)
class MachineAudit:
    """The findings from running a level. It is sound if there are no `faults`."""

    name: str
    key: str
    solution_wins: bool
    idle_wins: bool
    random_rate: float
    # The solved machine with every input on, and its population after so many generations on the plane.
    solution_rle: str
    generations: int
    final_population: int
    faults: tuple[str, ...]

    def columns(self) -> dict[str, str]:
        """Its row in the table that `levels` prints."""
        rate = f"{self.random_rate:.1%}"
        return {"Level": self.name, "Generations": str(self.generations), "Random wins": rate}


def random_placement(level: MachineLevel, random: Random) -> Parts:
    """The stock in a random order, each part in any of the ways that a player could put it then."""
    placed: list[MachinePart] = []
    for part_type in random.sample(level.stock, len(level.stock)):
        lanes = LaneMap(level, placed)
        ways = list(candidates(lanes, part_type))
        while ways:
            part = ways.pop(random.randrange(len(ways)))
            if is_legal(lanes, part):
                can_slip = part_type is PartType.GUN and level.guns_can_slip
                placed.append(part._replace(slips=can_slip and random.random() < 0.5))
                break
    return tuple(placed)


def _random_rate(level: MachineLevel, report: Report) -> float:
    """Only the placements that the forecast does not rule out are run, since a run takes far longer."""
    random, verdicts, won = Random(_SEED), dict[Parts, bool](), 0
    for attempt in range(RANDOM_ATTEMPTS):
        report(attempt / RANDOM_ATTEMPTS)
        lanes = LaneMap(level, random_placement(level, random))
        if lanes.parts not in verdicts:
            hopeful = all(Traffic(lanes, case).works for case in range(len(level.cases)))
            verdicts[lanes.parts] = hopeful and wins(lanes, report)
        won += verdicts[lanes.parts]
    return won / RANDOM_ATTEMPTS


def audit(level: MachineLevel, report: Report = no_report) -> MachineAudit:
    """Run the level with its solution, with nothing placed, and with seeded random placements."""
    solved, all_on = LaneMap(level, level.solution), len(level.cases) - 1
    solution_wins = bool(level.solution) and wins(solved, report)
    idle_wins, rate = wins(LaneMap(level, ()), report), _random_rate(level, report)
    checks = {
        "It needs a solution.": not level.solution,
        "The solution loses.": level.solution and not solution_wins,
        "It is won by placing nothing.": idle_wins,
        f"Luck wins {rate:.0%} of placements. Make it harder, or set lesson = true.": (
            rate >= MAX_RANDOM_RATE and not level.lesson
        ),
    }
    cells, generations = starting_cells(solved, all_on), run_case(solved, all_on, report).last
    array = as_array(cells or frozenset({(0, 0)})) * bool(cells)
    header = f"x = {array.shape[1]}, y = {array.shape[0]}, rule = B3/S23\n"
    return MachineAudit(
        name=level.name,
        key=level.key,
        solution_wins=solution_wins,
        idle_wins=idle_wins,
        random_rate=rate,
        solution_rle=header + b"".join(as_runs(array, 2, report)).decode(),
        generations=generations,
        final_population=_population_on_the_plane(cells, generations, report),
        faults=tuple(fault for fault, found in checks.items() if found),
    )


def _population_on_the_plane(cells: CellSet, generations: int, report: Report) -> int:
    """Nothing is taken off at an edge here: the grid is drawn afresh before anything could reach one."""
    stride = 60
    for done in range(0, generations, stride):
        report(done / generations)
        if cells:
            grid = BitGrid(Area.around(cells).grown(stride // 2 + 4))
            cells = grid.cells(grid.step(grid.pack(cells), min(stride, generations - done)))
    return len(cells)
