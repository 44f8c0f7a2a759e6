"""The designs and the table of collisions, held to what Life does with them."""

import pytest

from game.common.geometry import Area
from game.play.puzzles.machine.bit_grid import BitGrid
from game.play.puzzles.machine.designs import DESIGNS, PLAYER_TYPES, PartType
from game.play.puzzles.machine.lanes import CANCELLING_LAGS, TOUCHING_LAGS, LaneMap
from game.play.puzzles.machine.lattice import CLOCKWISE, ahead, glider
from game.play.puzzles.machine.level import MachineLevel, MachinePart
from game.play.puzzles.machine.referee import run_case

EVERY_DESIGN = [
    (period, part_type, bool(mirrored))
    for period, types in DESIGNS.items()
    for part_type in PLAYER_TYPES
    for mirrored in range(len(types.get(part_type, ())))
]


@pytest.mark.parametrize(("period", "part_type", "mirrored"), EVERY_DESIGN)
def test_gliders_leave_each_design_where_and_when_it_says(period, part_type, mirrored):
    heading = CLOCKWISE[EVERY_DESIGN.index((period, part_type, mirrored)) % 4]
    parts = [MachinePart(PartType.GUN, ahead((6, 6), heading, -4), heading, mirrored, timing=7)]
    parts += [MachinePart(part_type, (6, 6), heading, mirrored)] * (part_type is not PartType.GUN)
    level = MachineLevel("trial", "Trial", "", 12, 12, period, tuple(parts), ())
    ways_out = [lane for lane in LaneMap(level, ()).lanes if not lane.end]
    targets = [MachinePart(PartType.TARGET, lane.spots[-2], lane.heading, wants="1") for lane in ways_out]
    lanes = LaneMap(MachineLevel("trial", "Trial", "", 12, 12, period, (*parts, *targets), ()), ())
    run = run_case(lanes, 0)
    assert run.failure is None
    assert len(targets) == {PartType.EATER: 0, PartType.DUPLICATOR: 2}.get(part_type, 1)
    assert [run.arrivals[each][0] for each in targets] == [lanes.time_of(each) - 24 for each in targets]


def test_which_gliders_cancel_and_which_touch():
    grid, vanished, touched = BitGrid(Area(-70, -70, 140, 140)), [], []
    for lag in range(-30, 30):

        def pair(time, lag=lag):
            return grid.pack(glider(CLOCKWISE[0], time) | glider(CLOCKWISE[1], time - lag))

        soon = grid.step(pair(-60), 80)
        vanished += [lag] * (not soon)
        touched += [lag] * (grid.step(soon, 60) != pair(80))
    assert (tuple(vanished), touched) == (CANCELLING_LAGS, list(TOUCHING_LAGS))
