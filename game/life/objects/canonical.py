"""The naming of an object by its canonical apgcode."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from game.life.objects.apgcode import STRIP, spell
from game.life.objects.canonical_kernel import spelling_length
from game.life.objects.cell_list import pack, unpack
from game.life.objects.effort import EffortMeter
from game.life.objects.identity import Identity, kind_and_prefix
from game.life.objects.kernels import KernelChooser
from game.life.objects.names import name_of
from game.life.objects.sparse import Cycle
from game.life.rules import LIFE

_BYTES_A_CELL = 80
_BAND_CELLS = 1 << 20


def identity_of(cycle: Cycle) -> Identity:
    """The identity of a cycle, which takes a pass over every phase."""
    period, population = cycle.period * cycle.stepper.generations_per_tick, len(cycle.cells)
    kind, prefix = kind_and_prefix(bool(cycle.shift), period, population)
    code = f"{prefix}_{canonical_spelling(cycle.phases(), cycle.stepper.meter)}"
    dy, dx = unpack(cycle.shift)
    name = name_of(code) if cycle.stepper.rule == LIFE else None
    return Identity(kind, period, dx, dy, code, name, population=population)


def canonical_spelling(phases: Iterable[np.ndarray], meter: EffortMeter | None = None) -> str:
    """The canonical apgcode, without its prefix, of the object that has these phases.

    It is the shortest over all phases and orientations, then the first in ASCII order.
    """
    meter = meter or EffortMeter()
    kernels = KernelChooser(meter)
    best = ""
    for phase in phases:
        meter.need(_BYTES_A_CELL * len(phase))
        down, across = unpack(phase)
        down -= down[0]
        across -= across.min()
        for columns, rows in ((down, across), unpack(np.sort(pack(across, down)))):
            for flip_rows, flip_columns in product((False, True), repeat=2):
                meter.report()
                length = kernels.pick(spelling_length, len(phase))(rows, columns, flip_rows, flip_columns)
                if not best or length <= len(best):
                    text = _spell_in_bands(
                        _mirrored(rows, flip_rows), _mirrored(columns, flip_columns), meter
                    )
                    best = text if not best or length < len(best) else min(best, text)
    return best


def _spell_in_bands(rows: np.ndarray, columns: np.ndarray, meter: EffortMeter) -> str:
    """`spell`, taking a huge object some strips at a time so that it can be cancelled."""
    if len(rows) <= _BAND_CELLS:
        return spell(rows, columns)
    bottom = int(rows.max())
    height = STRIP * (1 + bottom * _BAND_CELLS // (STRIP * len(rows)))
    texts, reached = [], 0  # the top row of the last strip that has been spelled
    for top in range(0, bottom + 1, height):
        meter.report()
        inside = np.flatnonzero((rows >= top) & (rows < top + height))
        if len(inside):
            texts.append(spell(rows[inside] - reached, columns[inside]))
            reached = int(rows[inside].max()) // STRIP * STRIP
    return "".join(texts)


def _mirrored(lines: np.ndarray, flip: bool) -> np.ndarray:
    return lines.max() - lines if flip else lines
