"""The `identify` function, which says what a pattern is by running it on an unbounded plane."""

from typing import Any

import numpy as np

from game.common.language import ngettext, tr
from game.common.progress import Report
from game.life.arguments import as_cells, as_count
from game.life.objects.canonical import identity_of
from game.life.objects.cell_list import live_cells
from game.life.objects.dense import identify_dense
from game.life.objects.effort import EffortMeter
from game.life.objects.emitters import find_emitter
from game.life.objects.identity import DIES, EMPTY, FILLS, NO_REPEAT, SETTLES, Identity
from game.life.objects.pattern_settling import parting_cycles, population_repeats, settling_time
from game.life.objects.sparse import Cycle, SparseStepper, require_two_states
from game.life.rules import LIFE, Rule, parse_rule

__all__ = ["Identity", "identify"]

MAX_GENERATIONS = 50_000
_EFFORT = 50_000_000  # live cells updated before giving up
_PROMISED_GENERATIONS = 1024  # until then a large pattern may use the greater effort
_GREATER_EFFORT = 300_000_000
_CROWD = 100_000  # a population past this and _SWELLING times the first is taken for endless growth
_SWELLING = 8
_FIRST_CHECK = 32


def identify(
    cells: Any,
    rule: Rule | str = LIFE,
    *,
    max_generations: int = MAX_GENERATIONS,
    progress: Report | None = None,
) -> Identity:
    """What the cells are, or do, on an unbounded plane. `progress` gets fractions and may raise to cancel.

    Raises ValueError for a rule that it does not apply to, or a pattern that would take too much memory.
    """
    rule = parse_rule(rule)
    limit = as_count(max_generations, "max_generations")
    if rule.has_census and (rule.dying_states or rule.cell_shape == "hexagon"):
        meter = EffortMeter(progress, _GREATER_EFFORT // 2)
        return identify_dense(as_cells(cells, rule), rule, limit, _GREATER_EFFORT, meter)
    require_two_states(rule, tr("identifying a pattern"))
    start = live_cells(as_cells(cells, rule))
    if not len(start):
        return Identity(EMPTY)
    if rule.table[0] and rule.table[-1]:
        return Identity(FILLS, generation=1)
    refusal = ngettext(
        "running this {count:,} live cell would take too much memory; identify a smaller part",
        "running these {count:,} live cells would take too much memory; identify a smaller part",
        len(start),
    )
    stepper = SparseStepper(rule, EffortMeter(progress, _EFFORT // 2, refusal))
    return _run(start, stepper, limit // stepper.generations_per_tick)


def _run(start: np.ndarray, stepper: SparseStepper, last_tick: int) -> Identity:
    """Compare every tick with the start, and with a mark that is moved up each time the run doubles."""
    now = mark = start
    tick = marked = work = 0
    history = []
    going = last_tick > 0
    while going:
        check = min(max(2 * marked, _FIRST_CHECK), last_tick)
        now, populations = stepper.run_slice(now, check - tick, start, mark)
        history.append(populations)
        tick += len(populations)
        work += int(populations.sum())
        if not len(now):
            return Identity(DIES, generation=tick * stepper.generations_per_tick)
        if stepper.same_shape(now, start):
            return identity_of(Cycle(stepper, start, tick, int(now[0] - start[0])))
        if stepper.same_shape(now, mark):
            return _settled(start, [Cycle(stepper, now, tick - marked, int(now[0] - mark[0]))], tick)
        effort = _EFFORT if tick >= _PROMISED_GENERATIONS else _GREATER_EFFORT
        going = tick < last_tick and work < effort and len(now) <= max(_CROWD, _SWELLING * len(start))
        if tick == check or not going:
            mark, marked = now, tick
            # Under B0 the background flashes, and ships cannot be told from what they leave behind.
            worth_proving = stepper.generations_per_tick == 1 and population_repeats(np.concatenate(history))
            if worth_proving and (parting := parting_cycles(now, stepper, tick)):
                return _settled(start, parting[0], tick, escaping=parting[1])
    emitter = find_emitter(start, stepper, history)
    return Identity(
        NO_REPEAT, emitter=emitter, generation=tick * stepper.generations_per_tick, population=len(now)
    )


def _settled(start: np.ndarray, cycles: list[Cycle], now: int, escaping: int = 0) -> Identity:
    tick, population = settling_time(start, cycles, now)
    generation = tick * cycles[0].stepper.generations_per_tick
    if len(cycles) > 1:
        return Identity(SETTLES, generation=generation, population=population, escaping=escaping)
    whole = cycles[0]
    becomes = identity_of(Cycle(whole.stepper, whole.after(tick - now), whole.period, whole.shift))
    return (
        Identity(SETTLES, generation=generation, population=population, becomes=becomes) if tick else becomes
    )
