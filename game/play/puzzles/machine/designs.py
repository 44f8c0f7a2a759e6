"""The designs of the parts: which library patterns make up each, and where, for a lane to the south-east.

Places are measured from the part's spot, and times from the moment at which a glider would pass that spot.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.common.geometry import Cell
from game.play.puzzles.machine.lattice import Spot

PERIODS = (30, 120)
"""The generations between two gliders of a stream: from Gosper's gun, or from Simkin's."""

GUN_CLEAR = 12
"""The time by which a new glider is clear of its gun."""


class PartType(Enum):
    """What a part does. The values are the spellings in level files."""

    EATER = "eater"
    REFLECTOR = "reflector"
    GUN = "gun"
    DUPLICATOR = "duplicator"
    TARGET = "target"
    POND = "pond"


PLAYER_TYPES = (PartType.EATER, PartType.REFLECTOR, PartType.GUN, PartType.DUPLICATOR)


class Piece(NamedTuple):
    """A library pattern, flipped about its diagonal or not, given right turns about its corner, and moved."""

    pattern: str
    flipped: bool
    turns: int
    place: Cell


class Outlet(NamedTuple):
    """Where a lane leaves a part: the spot, the right turns from the way in, and the time at that spot."""

    spot: Spot
    turns: int
    time: int


@dataclass(frozen=True)
class PartDesign:
    """The make-up of a part, which repeats every `period` generations and is as in the library at `time`."""

    pieces: tuple[Piece, ...]
    outlets: tuple[Outlet, ...] = ()
    period: int = 1
    time: int = 0


def _gun(piece: Piece, period: int, time: int) -> PartDesign:
    return PartDesign((piece,), (Outlet((0, 0), 0, 0),), period, time)


def _reflector(piece: Piece, turns: int, delay: int, period: int = 1, time: int = 0) -> PartDesign:
    return PartDesign((piece,), (Outlet((0, 0), turns, delay),), period, time)


_EATER = (PartDesign((Piece("glider-eater", False, 1, (-5, 1)),)),)
_AT_ANY_PERIOD = {
    PartType.EATER: _EATER,
    PartType.TARGET: _EATER,
    PartType.POND: (PartDesign((Piece("pond", False, 0, (-2, -2)),)),),
}

DESIGNS: dict[int, dict[PartType, tuple[PartDesign, ...]]] = {
    30: _AT_ANY_PERIOD
    | {
        PartType.GUN: (
            _gun(Piece("gosper-glider-gun", False, 0, (-4, -18)), 30, -7),
            _gun(Piece("gosper-glider-gun", True, 0, (-17, -4)), 30, -5),
        ),
        PartType.REFLECTOR: (
            _reflector(Piece("buckaroo-reflector", True, 0, (-5, -5)), 1, -7, 30, -16),
            _reflector(Piece("buckaroo-reflector", False, 0, (-4, -5)), -1, -3, 30, -14),
        ),
    },
    120: _AT_ANY_PERIOD
    | {
        PartType.GUN: (
            _gun(Piece("simkin-glider-gun", False, 2, (5, 21)), 120, -94),
            _gun(Piece("simkin-glider-gun", True, 2, (22, 5)), 120, -92),
        ),
        PartType.REFLECTOR: (
            _reflector(Piece("snark", False, 1, (-13, 11)), 1, 2),
            _reflector(Piece("snark", True, 3, (12, -13)), -1, 6),
        ),
        # The duplicator's own two lanes miss the lattice, so a Snark turns each of them on to it.
        PartType.DUPLICATOR: (
            PartDesign(
                (
                    Piece("glider-duplicator", False, 1, (-25, 3)),
                    Piece("snark", True, 1, (-3, -26)),
                    Piece("snark", True, 3, (38, -9)),
                ),
                (Outlet((1, -3), 1, 177), Outlet((1, 1), -1, 191)),
            ),
            PartDesign(
                (
                    Piece("glider-duplicator", True, 3, (4, -25)),
                    Piece("snark", False, 3, (-25, -3)),
                    Piece("snark", False, 1, (-9, 37)),
                ),
                (Outlet((-3, 1), -1, 181), Outlet((1, 1), 1, 187)),
            ),
        ),
    },
}
"""For each period and type, the plain design and any mirrored one. A plain reflector turns right."""
