"""The recognition of guns, puffers and rakes: engines that repeat while they give off objects."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import gcd

import numpy as np

from game.common.errors import InputError
from game.life.objects.cell_list import ROW, live_cells, picture, unpack
from game.life.objects.census import UNSETTLED, find_objects
from game.life.objects.identity import GUN, PUFFER, RAKE, Emission, Emitter
from game.life.objects.names import name_of
from game.life.objects.sparse import NOTHING, SparseStepper
from game.life.objects.split import Cache
from game.life.rules import LIFE

_LEAST_LAPS = 3  # periods of steady growth
_LEAST_SHARE = 8  # which must also fill the last eighth of the run
_PROBE = 24  # generations that pick the periods worth testing
_WAITS = (128, 512)  # generations for what is given off to get clear of the engine
_MARGIN = 8
_EFFORT = 4_000_000
_MOST_CELLS = 1 << 25


@dataclass(frozen=True)
class _Stage:
    """A pattern at one generation: its objects, counted, and the rest of its cells, which are the engine."""

    cells: np.ndarray
    objects: Counter[str]
    engine: np.ndarray


def find_emitter(start: np.ndarray, stepper: SparseStepper, history: list[np.ndarray]) -> Emitter | None:
    """The gun, puffer or rake that `start` is or becomes, given the populations of a long run of it."""
    if not (history and stepper.rule.two_state and stepper.rule.has_objects):
        return None
    if (growth := _steady_growth(np.concatenate(history))) is None:
        return None
    onset, period = growth
    cache: Cache = {}
    with suppress(InputError):  # What is too large to examine keeps its plain answer.
        cells = stepper.run(start, onset)
        for wait in _WAITS:
            cells = stepper.run(cells, wait)
            # The population cannot tell an engine from its mirror image, which may come halfway round.
            for lap in (period, 2 * period):
                stages = list(_stages(cells, stepper, lap, cache))
                if len(stages) == _LEAST_LAPS and (emitter := _emitter(stages, stepper, lap)):
                    return emitter
    return None


def _steady_growth(populations: np.ndarray) -> tuple[int, int] | None:
    """The generation from which the population gains the same in every period, and the least such period."""
    gains = np.diff(populations)[::-1]
    periods = np.arange(1, min(len(gains) // (_LEAST_LAPS + 1), len(gains) - _PROBE))
    for back in range(min(_PROBE, len(gains))):
        periods = periods[gains[periods + back] == gains[back]]
    for period in periods.tolist():
        breaks = np.flatnonzero(gains[period:] != gains[:-period])
        steady = period + int(breaks[0]) if len(breaks) else len(gains)
        if steady >= max(_LEAST_LAPS * period, len(gains) // _LEAST_SHARE) and gains[:period].sum() > 0:
            return len(populations) - steady, period
    return None


def _stages(cells: np.ndarray, stepper: SparseStepper, period: int, cache: Cache) -> Iterator[_Stage]:
    """The pattern now and at the next periods, for as long as it is small enough to count."""
    for lap in range(_LEAST_LAPS):
        cells = stepper.run(cells, period if lap else 0)
        rows, columns = unpack(cells)
        if not len(cells) or (np.ptp(rows) + 1) * (np.ptp(columns) + 1) > _MOST_CELLS:
            return
        array, top, left = picture(cells)
        found = find_objects(
            array, stepper.rule, effort=_EFFORT, cache=cache, progress=lambda _share: stepper.meter.report()
        )
        regions = [
            live_cells(each.cells) + (top + each.top) * ROW + left + each.left
            for each in found
            if each.kind == UNSETTLED
        ]
        objects = Counter(each.apgcode for each in found if each.kind != UNSETTLED)
        yield _Stage(cells, objects, np.sort(np.concatenate([NOTHING, *regions])))


def _emitter(stages: list[_Stage], stepper: SparseStepper, period: int) -> Emitter | None:
    """The emitter, if at each stage the same engine has moved alike and the same objects have been added."""
    first, second, third = stages
    gained = second.objects - first.objects
    if not (gained and len(first.engine) and len(second.engine)):
        return None
    shift = int(second.engine[0] - first.engine[0])
    for before, after in ((first, second), (second, third)):
        if after.objects != before.objects + gained or not np.array_equal(
            after.engine, before.engine + shift
        ):
            return None
    dy, dx = unpack(shift)
    # The population's period is too long if what is given off has a period of its own.
    common = gcd(period, dx, dy, *gained.values())
    laps = next(
        laps
        for laps in range(common, 0, -1)
        if laps == 1 or (common % laps == 0 and _comes_back(first, stepper, period // laps, shift // laps))
    )
    emits = tuple(
        Emission(code, name_of(code) if stepper.rule == LIFE else None, count // laps)
        for code, count in sorted(gained.items(), key=lambda item: (-item[1], item[0]))
    )
    kind = GUN if not shift else RAKE if all(code.startswith("xq") for code in gained) else PUFFER
    return Emitter(kind, period // laps, dx // laps, dy // laps, emits)


def _comes_back(stage: _Stage, stepper: SparseStepper, period: int, shift: int) -> bool:
    """Whether the engine and all that lies close round it are the same after a period, but for the shift."""

    def around_engine(cells: np.ndarray) -> np.ndarray:
        near = np.ones(len(cells), bool)
        for lines, own in zip(unpack(cells), unpack(stage.engine), strict=True):
            near &= (own.min() - _MARGIN <= lines) & (lines <= own.max() + _MARGIN)
        return cells[near]

    return np.array_equal(around_engine(stage.cells), around_engine(stepper.run(stage.cells, period) - shift))
