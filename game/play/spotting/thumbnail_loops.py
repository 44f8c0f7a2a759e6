"""Short loops of a pattern in motion, for thumbnails."""

import numpy as np

from game.common.geometry import Area
from game.common.progress import Report, no_report
from game.life.rules import LIFE
from game.play.library import LibraryEntry
from game.play.spotting.phases import PhaseLoop, loop_of, phases_of
from game.play.spotting.sighting import GUN

_OPENING_GENERATIONS = 32
_HELD_FRAMES = 6
_AROUND_A_GUN = 5


def thumbnail_loop(loop: PhaseLoop) -> np.ndarray:
    """One period as [frame, row, column], with a ship held in the middle."""
    period = len(loop.phases)
    corners = [
        (phase.top - round(loop.dy * tick / period), phase.left - round(loop.dx * tick / period))
        for tick, phase in enumerate(loop.phases)
    ]
    starts = np.array(corners) - np.min(corners, axis=0)
    ends = starts + np.array([phase.cells.shape for phase in loop.phases])
    frames = np.zeros((period, *ends.max(axis=0)), np.uint8)
    for frame, phase, start, end in zip(frames, loop.phases, starts, ends, strict=True):
        frame[start[0] : end[0], start[1] : end[1]] = phase.cells
    return frames


def entry_loop(entry: LibraryEntry, report: Report = no_report) -> np.ndarray:
    """An object's period, a gun firing, or else a pattern's first generations."""
    if entry.apgcode:
        return thumbnail_loop(loop_of(entry.cells, LIFE, entry.period or 1))
    if entry.kind == GUN and entry.period:
        view = Area(0, 0, *entry.cells.shape).grown(_AROUND_A_GUN)
        frames = np.zeros((entry.period, *view.shape), np.uint8)
        firing = phases_of(entry.cells, LIFE, 3 * entry.period, report)[-entry.period :]
        for frame, phase in zip(frames, firing, strict=True):
            frame[phase.area.slices_in(view)] = phase.cells[view.slices_in(phase.area)]
        return frames
    phases = phases_of(entry.cells, LIFE, _OPENING_GENERATIONS, report)
    return thumbnail_loop(PhaseLoop((phases[0],) * _HELD_FRAMES + tuple(phases)))
