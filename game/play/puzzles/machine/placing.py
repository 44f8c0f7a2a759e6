"""The places and ways round in which a part may be put."""

from collections.abc import Iterator
from itertools import product

from game.play.puzzles.machine.designs import DESIGNS, PartType
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.lattice import CLOCKWISE
from game.play.puzzles.machine.level import MachinePart


def candidates(lanes: LaneMap, part_type: PartType) -> Iterator[MachinePart]:
    """Each way to put a gun on a spot, or another part on a lane, whether or not there is room."""
    level = lanes.level
    mirrorings = (False, True)[: len(DESIGNS[level.period][part_type])]
    if part_type is PartType.GUN:
        places = list(product(sorted(level.spots), CLOCKWISE))
    else:
        places = [(s, lane.heading) for lane in lanes.lanes for s in lane.spots[1:] if s in level.spots]
    return (MachinePart(part_type, *place, mirrored) for place, mirrored in product(places, mirrorings))


def is_legal(lanes: LaneMap, part: MachinePart) -> bool:
    """Whether there is room for one of the candidates. A gun must keep off the lanes, too."""
    if not lanes.level.has_room(part, lanes.parts):
        return False
    if part.type is not PartType.GUN:
        return True
    blocked, (row, column) = lanes.level.shape(part).blocked, part.spot
    return not any(
        ((spot[0] - row, spot[1] - column), lane.heading) in blocked
        for lane in lanes.lanes
        for spot in lane.spots[:-1]
    )
