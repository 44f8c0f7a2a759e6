"""The forecast that the player is shown before firing. It is worked out on a worker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.common.language import tr
from game.common.progress import Report, no_report
from game.play.puzzles.convoy.aiming import Aim, Aimer, FlightLine, Target, lanes
from game.play.puzzles.convoy.level import Level, Shot
from game.play.puzzles.convoy.packed_level import Ending, unpack
from game.play.puzzles.convoy.referee import Recording, Verdict, record_game, replay
from game.play.puzzles.shapes import PERIOD

# A ghost of the ship is shown within so many cells of where it is met, or of its line.
_NEAR, _LANE = 10, 5
_OUTCOMES = {
    Ending.WON: tr("Look-ahead: you win at generation {generation}."),
    Ending.ESCAPED: tr("Look-ahead: a ship gets away."),
    Ending.DAMAGED: tr("Look-ahead: a protected structure is damaged."),
    Ending.TIMEOUT: tr("Look-ahead: the board does not settle in time."),
    Ending.DEBRIS: tr("Look-ahead: debris is left, where the dots are."),
    Ending.HIDDEN_DEBRIS: tr("Look-ahead: debris is left just outside the field."),
    Ending.FIRING: tr("Look-ahead: gliders are still being fired."),
    Ending.SPILLED: tr("Look-ahead: the wreckage spreads out of control."),
    Ending.BLOCKED: tr("Look-ahead: something is in the way of a launch."),
}


@dataclass(frozen=True, eq=False)
class Forecast:
    """The aims of some shots and their effect, as far as the level lets the player see.

    `verdict` is known only if it falls within `recording`.
    """

    aims: tuple[Aim, ...]
    recording: Recording
    verdict: Verdict | None
    # Masks: what the collisions reach, what they leave, and the ships as they are met or missed.
    blast: np.ndarray
    remains: np.ndarray
    target_mask: np.ndarray

    @property
    def message(self) -> str:
        """The outcome in words, as far as it may be known."""
        if self.verdict is None:
            return tr(
                "Look-ahead: the dots show generation {generation}. Fire to see the rest.",
                generation=self.recording.last,
            )
        return _OUTCOMES[self.verdict.ending].format(generation=self.verdict.generation)


def forecast(
    level: Level, shots: Sequence[Shot], ghost: Shot | None = None, report: Report = no_report
) -> Forecast:
    """An aim for each shot and then for the ghost, which joins in if it is legal, and what they do."""
    flying = [*shots, ghost] if ghost and not level.objection(ghost, shots) else list(shots)
    aimers = [
        (Aimer(level, flying[:index] + flying[index + 1 :], report), shot) for index, shot in enumerate(shots)
    ]
    aimers += [(Aimer(level, shots, report), ghost)] if ghost else []
    aims = tuple(aimer.aim(shot) for aimer, shot in aimers)
    blast, remains, target_mask = np.zeros((3, level.height, level.width), bool)
    for (aimer, _), aim in zip(aimers, aims, strict=True):
        target_mask |= _target_mask(aimer, aim)
    views = [aim.look_ahead for aim in aims if aim.look_ahead]
    if not views:
        missed = replay(level, flying, report)
        return Forecast(aims, missed.recording, missed.verdict, blast, remains, target_mask)
    furthest, first = max(views, key=lambda view: view.recording.last), min(view.first for view in views)
    seen, idle = furthest.recording, record_game(level, (), furthest.recording.last, report)
    count = min(seen.last, idle.last) + 1
    changed = np.bitwise_or.reduce(seen.boards[first:count] & ~idle.boards[first:count])
    blast |= unpack(seen.packed, changed) > 0
    # What the shots leave alone, such as a ship that is still to be aimed at, is not worth showing twice.
    remains |= (seen.cells(seen.last) > 0) & (blast | (idle.cells(seen.last) == 0))
    for cell in level.protected:
        # Saving a structure also changes its cells, but must not look like hitting it.
        blast[cell] = remains[cell] = target_mask[cell] = False
    return Forecast(aims, seen, furthest.verdict, blast, remains, target_mask)


def _target_mask(aimer: Aimer, aim: Aim) -> np.ndarray:
    """The ship as the glider meets it, or else whatever is in its lane as the glider crosses that."""
    level = aimer.level
    mask = np.zeros((level.height, level.width), bool)
    if aim.meeting and aim.meeting.target is Target.SHIP:
        generation, spans = aim.meeting.generation, [_around(place, _NEAR) for place in aim.meeting.cell]
    elif not (aim.meeting or aim.objection) and (crossing := _first_crossing(level, aim.line)):
        cells, lane = crossing
        generation = aim.shot.delay + PERIOD * cells
        spans = [
            slice(None) if way else _around(at, _LANE)
            for at, way in zip(lane.start, lane.heading.value, strict=True)
        ]
    else:
        return mask
    mask[*spans] = aimer.scene.cells(generation)[*spans]
    return mask & (level.cells == 0)


def _around(place: int, reach: int) -> slice:
    return slice(max(place - reach, 0), place + reach + 1)


def _first_crossing(level: Level, flight: FlightLine) -> tuple[int, FlightLine] | None:
    """How many cells a glider flies before it is on a ship's line, and that line."""
    crossings = []
    for lane in lanes(level):
        axis = lane.heading.value.index(0)
        cells = (lane.start[axis] - flight.start[axis]) * flight.heading.value[axis]
        if 0 < cells <= abs(flight.end[0] - flight.start[0]):
            crossings.append((cells, lane))
    return min(crossings, key=lambda crossing: crossing[0], default=None)
