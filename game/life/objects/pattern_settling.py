"""The proof that a pattern has settled although ships are leaving it, and the generation when it did."""

from collections import defaultdict
from fractions import Fraction

import numpy as np

from game.life.limits import fits_a_board
from game.life.objects.cell_list import CellList, members, pack, unpack
from game.life.objects.effort import EffortMeter
from game.life.objects.search import BYTES_A_CELL, search
from game.life.objects.sparse import Cycle, SparseStepper
from game.life.objects.split import Cache, split

_LONGEST_SHIP_PERIOD = 256
_SEARCH_EFFORT = 5_000_000
_WIDEST_GAP = 32
_LONGEST_WINDOW = 2400  # two periods of anything that is promised
_REACH = 2  # cells further apart than this share no neighbour


def population_repeats(populations: np.ndarray) -> bool:
    """Whether the population has been periodic of late: a cheap sign that a proof is worth trying."""
    recent = populations[-min(len(populations) // 4 + 1, _LONGEST_WINDOW) :][::-1]
    periods = np.flatnonzero(recent[: len(recent) // 2 + 1] == recent[0])[1:]
    return any(np.array_equal(recent[period:], recent[:-period]) for period in periods)


def parting_cycles(cells: np.ndarray, stepper: SparseStepper, ticks: int) -> tuple[list[Cycle], int] | None:
    """The cells as one cycle for each velocity, and the number of ships; None unless they can never meet."""
    stepper.meter.need(2 * BYTES_A_CELL * len(cells))
    board = _squeezed(cells, stepper.meter)
    if not fits_a_board(board.height, board.width):
        return None
    with stepper.meter.holding(BYTES_A_CELL * len(cells)):
        claims = search(board, stepper, _LONGEST_SHIP_PERIOD, _SEARCH_EFFORT)
    fleets: dict[tuple[Fraction, Fraction], list[Cycle]] = defaultdict(list)
    cache: Cache = {}
    for indices in members(claims.owners * claims.moving):
        for part in split(board.cells[indices], stepper, cache):
            ship = stepper.cycle(cells[indices[part.indices]], part.identity.period or 0)
            if ship is None:
                return None
            fleets[_velocity(ship)].append(ship)
    if not fleets:
        return None
    sets = [np.sort(np.concatenate([ship.cells for ship in fleet])) for fleet in fleets.values()]
    if not claims.moving.all():
        sets.append(cells[~claims.moving])
    cycles = [cycle for cycle in (stepper.cycle(part, ticks) for part in sets) if cycle is not None]
    if len(cycles) < len(sets):
        return None
    boxes = [np.array([_box(ship) for ship in fleet]) for fleet in fleets.values()]
    for ash in cycles[len(fleets) :]:
        boxes.append(np.array([_box(ash)]) if ash.shift else _footprint(ash))
    if _may_meet(cycles, boxes):
        return None
    return cycles, sum(map(len, fleets.values()))


def settling_time(start: np.ndarray, cycles: list[Cycle], now: int) -> tuple[int, int]:
    """The first tick from which a pattern is just the cycles that it is `now`, and its population then."""

    def settled(tick: int) -> np.ndarray:
        return np.sort(np.concatenate([cycle.after(tick - now) for cycle in cycles]))

    early, late, cells = 0, 0 if np.array_equal(start, settled(0)) else now, start
    while late - early > 1:
        middle = (early + late) // 2
        later = cycles[0].stepper.run(cells, middle - early)
        if np.array_equal(later, settled(middle)):
            late = middle
        else:
            early, cells = middle, later
    return late, len(settled(late))


def _squeezed(cells: np.ndarray, meter: EffortMeter) -> CellList:
    """The cells in the same order with wide empty bands narrowed, since ships may be very far out."""
    axes = []
    for lines in unpack(cells):
        meter.report()
        used = np.unique(lines)
        line_of_cell = used.searchsorted(lines)
        axes.append(np.minimum(np.diff(used, prepend=used[0]), _WIDEST_GAP).cumsum()[line_of_cell])
    return CellList(pack(*axes), int(axes[0].max()) + 1, int(axes[1].max()) + 1)


def _velocity(cycle: Cycle) -> tuple[Fraction, Fraction]:
    down, across = unpack(cycle.shift)
    return Fraction(down, cycle.period), Fraction(across, cycle.period)


def _box(cycle: Cycle) -> np.ndarray:
    """The low and high corners of a box that, gliding at the cycle's velocity, always holds it."""
    velocity = np.array(_velocity(cycle), float)
    places = [np.transpose(unpack(phase)) - tick * velocity for tick, phase in enumerate(cycle.phases())]
    return np.array([np.concatenate(places).min(axis=0), np.concatenate(places).max(axis=0)])


def _footprint(cycle: Cycle) -> np.ndarray:
    """Every cell that a stationary cycle ever uses, each as a box."""
    used = cycle.cells
    for phase in cycle.phases():
        both = np.sort(np.concatenate([used, phase]))
        used = both[np.diff(both, prepend=both[0] - 1) > 0]
    return np.repeat(np.transpose(unpack(used))[:, None], 2, axis=1)


def _may_meet(cycles: list[Cycle], boxes: list[np.ndarray]) -> bool:
    """Whether a box of one cycle ever comes within reach of a box of another."""
    reach = _REACH + 0.01  # allows for rounding
    for index, cycle in enumerate(cycles):
        for other, others in zip(cycles[index + 1 :], boxes[index + 1 :], strict=True):
            closing = np.array(_velocity(cycle), float) - np.array(_velocity(other), float)
            # A tiny speed stands in for none: the boxes then overlap on that axis for ever or never.
            closing[closing == 0] = 1e-30
            for low, high in boxes[index]:
                times = np.array([others[:, 0] - high - reach, others[:, 1] - low + reach]) / closing
                arrive, leave = times.min(axis=0).max(axis=1), times.max(axis=0).min(axis=1)
                if ((arrive <= leave) & (leave >= 0) & (arrive < 1e20)).any():
                    return True
                cycle.stepper.meter.spend(len(others))
    return False
