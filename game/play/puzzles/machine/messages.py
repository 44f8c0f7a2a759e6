"""The messages that say what is wrong with a machine's lanes, and why a run failed."""

from math import dist

from game.common.geometry import Cell
from game.common.language import joined, tr
from game.play.puzzles.machine.designs import PartType
from game.play.puzzles.machine.lanes import LaneMap
from game.play.puzzles.machine.lattice import cell_of
from game.play.puzzles.machine.level import MachineLevel
from game.play.puzzles.machine.referee import Failure, Flaw
from game.play.puzzles.machine.traffic import Traffic

_HITS = {
    PartType.EATER: tr("A glider runs into the side of an eater."),
    PartType.REFLECTOR: tr("A glider runs into the side of a reflector."),
    PartType.GUN: tr("A glider runs into a gun."),
    PartType.DUPLICATOR: tr("A glider runs into the side of a duplicator."),
    PartType.TARGET: tr("A glider runs into the side of a target. It must come along the dotted line."),
    PartType.POND: tr("A glider runs into a pond."),
}
_CRASH = tr("Two streams meet out of step, and crash.")
_FLAWS = {
    Flaw.DAMAGE: tr("Two things are too close together, and disturb each other."),
    Flaw.LEAK: tr("A stream leaves the field. Every stream must end somewhere."),
    Flaw.UNFED: tr("A target that should be fed gets no stream."),
    Flaw.FED: tr("A stream reaches a target that should get none."),
    Flaw.RESTLESS: tr("The machine never settles into a steady rhythm."),
}
OUTLOOKS = (*_HITS.values(), _CRASH, *_FLAWS.values())
"""All that may be said of a machine, for a label to measure."""

# Damage this many cells from a foreseen collision is put down to it.
_BLAME_REACH = 30


def collisions(traffic: Traffic) -> list[tuple[Cell, str]]:
    """Where the forecast has something wrecked, and what."""
    hits = [(lane.hit, _HITS[lane.end.type]) for lane in traffic.hits if lane.hit and lane.end]
    return [*hits, *((cell_of(crossing.spot), _CRASH) for crossing in traffic.crashes)]


def outlook(traffic: Traffic) -> str:
    """The first thing that the forecast finds wrong, or nothing."""
    if foreseen := collisions(traffic):
        return foreseen[0][1]
    if traffic.wrong_targets:
        return _FLAWS[Flaw.FED if traffic.is_fed(traffic.wrong_targets[0]) else Flaw.UNFED]
    return _FLAWS[Flaw.LEAK] if traffic.leaks else ""


def cause(lanes: LaneMap, case: int, failure: Failure) -> str:
    """Why a run failed."""
    if failure.flaw in (Flaw.DAMAGE, Flaw.RESTLESS):
        near = [(dist(cell, failure.cell), words) for cell, words in collisions(Traffic(lanes, case))]
        if near and min(near)[0] <= _BLAME_REACH:
            return min(near)[1]
    return _FLAWS[failure.flaw]


def setting(level: MachineLevel, case: int) -> str:
    """How the inputs stand in a case, such as "A on, B off"."""
    switches = zip(level.inputs, level.cases[case], strict=True)
    return joined(
        ", ", ((tr("{input} on") if on else tr("{input} off")).format(input=name) for name, on in switches)
    )
